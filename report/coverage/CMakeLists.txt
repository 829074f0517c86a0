target_sources(pp_report PRIVATE
  align.c
  annotate.c
  build.c
  changes.c
  cobertura.c
  coverage.c
  gates.c
  gather.c
  github.c
  json.c
  lcov.c
  listing.c
  markdown.c
  markers.c
  merge.c
  misses.c
  patch.c
  sonar.c
  tests.c
  text.c
  xml.c
)
install(FILES profplug.xsd DESTINATION share/profplug)
