target_sources(pp_report PRIVATE
  listing.c
  programs.c
  report.c
  stacks.c
)
