target_sources(pp_report PRIVATE
  choices.c
  files.c
  growth.c
  increase.c
  inputs.c
  listing.c
  owners.c
  programs.c
  report.c
  trend.c
)
