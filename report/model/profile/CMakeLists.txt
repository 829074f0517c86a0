find_library(PP_LIBIBERTY iberty)
if(NOT PP_LIBIBERTY)
  message(FATAL_ERROR "The library libiberty is missing. On Debian, install libiberty-dev.")
endif()

target_sources(pp_report PRIVATE
  biography.c
  bottom_up.c
  brief_titles.c
  calls.c
  centre_lines.c
  centres.c
  comparison.c
  heap.c
  heap_chart.c
  holders.c
  library_calls.c
  measuring.c
  metrics.c
  narrow.c
  parts.c
  per_run.c
  places.c
  pool.c
  profile.c
  ranking.c
  signature.c
  stacks.c
  statistics.c
  trace.c
  tree.c
  tree_rows.c
)
target_link_libraries(pp_report PUBLIC ${PP_LIBIBERTY})
