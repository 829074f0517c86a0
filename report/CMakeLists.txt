pp_require_library(JANSSON jansson libjansson-dev)
pp_require_library(LIBXML2 libxml-2.0 libxml2-dev)

add_library(pp_report STATIC
  json.c
  options.c
  report.c
  sources.c
  summary.c
  util/error.c
  util/format.c
  util/json.c
  util/output.c
  util/parallel.c
  util/terminal.c
  util/text.c
  util/xml.c
)
target_link_libraries(pp_report PUBLIC pp_cli pp_core PkgConfig::GLIB PkgConfig::JANSSON PkgConfig::LIBXML2 m)

add_subdirectory(coverage)
add_subdirectory(data)
add_subdirectory(export)
add_subdirectory(html)
add_subdirectory(profile)

add_executable(profreport main.c)
target_link_libraries(profreport PRIVATE pp_report)
install(TARGETS profreport DESTINATION bin)
pp_install_manual(profreport)
