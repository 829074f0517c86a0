add_executable(profplug command.c doctor.c main.c samples.c)
target_compile_definitions(profplug PRIVATE PP_OLDEST_GCC=${PP_OLDEST_gcc} PP_OLDEST_CLANG=${PP_OLDEST_clang})
# With the hash in it, the launcher changes when a back end does: `ccache profplug gcc` checks only the launcher.
target_link_libraries(profplug PRIVATE pp_cli pp_core pp_backends_hash PkgConfig::JANSSON)
install(TARGETS profplug RUNTIME DESTINATION bin)
pp_install_manual(profplug)
