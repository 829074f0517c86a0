pp_require_library(LIBELF libelf libelf-dev)
pp_require_library(LIBDW libdw libdw-dev)

target_sources(pp_report PRIVATE
  byte_order.c
  cobertura_reader.c
  collection.c
  cost_rows.c
  counts.c
  description.c
  difference.c
  dumps.c
  errors.c
  files.c
  fold.c
  folder.c
  imported.c
  inputs.c
  lcov_reader.c
  load.c
  log.c
  merged_reader.c
  merged_writer.c
  objects.c
  pool_rows.c
  raw_profile.c
  run_file.c
  running.c
  samples.c
  sizes.c
  sources.c
  table.c
  units.c
)
target_link_libraries(pp_report PUBLIC PkgConfig::LIBDW PkgConfig::LIBELF)
