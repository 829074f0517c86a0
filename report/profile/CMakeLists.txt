find_library(PP_LIBIBERTY iberty)
if(NOT PP_LIBIBERTY)
  message(FATAL_ERROR "The library libiberty is missing. On Debian, install libiberty-dev.")
endif()

target_sources(pp_report PRIVATE
  calls.c
  centres.c
  comparison.c
  gates.c
  heap.c
  json.c
  parts.c
  places.c
  profile.c
  signature.c
  statistics.c
  text/call_graph.c
  text/changes.c
  text/flat.c
  text/grid.c
  text/heap.c
  text/parts.c
  text/summary.c
  text/text.c
  text/tree.c
  text/watch.c
  trace.c
  tree.c
)
target_link_libraries(pp_report PUBLIC ${PP_LIBIBERTY})
