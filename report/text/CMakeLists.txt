target_sources(pp_report PRIVATE
  annotate.c
  call_graph.c
  changes.c
  coverage.c
  figures.c
  flat.c
  github.c
  grid.c
  growth.c
  heap.c
  parts.c
  profile_summary.c
  summary.c
  tests.c
  tree.c
  watch.c
)
