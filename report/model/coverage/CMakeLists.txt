target_sources(pp_report PRIVATE
  align.c
  build.c
  changes.c
  coverage.c
  gather.c
  join.c
  lexer.c
  markers.c
  merge.c
  misses.c
  outline.c
  patch.c
  queries.c
)
