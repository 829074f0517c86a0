target_sources(pp_report PRIVATE
  coverage.c
  profile.c
)
