target_sources(pp_report PRIVATE
  align.c
  build.c
  changes.c
  coverage.c
  gather.c
  markers.c
  merge.c
  misses.c
  patch.c
)
