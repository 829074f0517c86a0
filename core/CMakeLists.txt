add_library(pp_core STATIC
  hash.c
)
set_target_properties(pp_core PROPERTIES C_VISIBILITY_PRESET hidden)
target_link_libraries(pp_core PUBLIC PkgConfig::GLIB PRIVATE PkgConfig::XXHASH)
add_subdirectory(cli)
