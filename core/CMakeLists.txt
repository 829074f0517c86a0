add_library(pp_core STATIC
  format/hash.c
  plan/graph.c
  plan/heap_use.c
  plan/opening.c
  plan/plan_bumps.c
  plan/plan_contexts.c
  plan/plan_counters.c
  plan/plan_entries.c
  plan/purity.c
  plan/residence.c
  plan/shape.c
  probes/aarch64.c
  probes/code_map.c
  probes/portable.c
  probes/probes.c
  probes/x86_64.c
  unit/bodies.c
  unit/calls.c
  unit/centres.c
  unit/decision.c
  unit/describe.c
  unit/filters.c
  unit/flow.c
  unit/mcdc.c
  unit/options.c
  unit/prune.c
  unit/sites.c
  unit/source_text.c
  unit/sources.c
  unit/tallies.c
  unit/unit.c
  unit/witness.c
)
set_target_properties(pp_core PROPERTIES C_VISIBILITY_PRESET hidden)
target_link_libraries(pp_core PUBLIC PkgConfig::GLIB PRIVATE PkgConfig::XXHASH)
add_subdirectory(cli)
