add_library(pp_core STATIC
  centres.c
  describe.c
  graph.c
  hash.c
  mcdc.c
  opening.c
  options.c
  plan_bumps.c
  plan_contexts.c
  plan_counters.c
  probes.c
  residence.c
  shape.c
  sites.c
  sources.c
  tidy_text.c
  unit.c
)
set_target_properties(pp_core PROPERTIES C_VISIBILITY_PRESET hidden)
target_link_libraries(pp_core PUBLIC PkgConfig::GLIB PRIVATE PkgConfig::XXHASH)
add_subdirectory(cli)
