pp_require_library(LIBXML2 libxml-2.0 libxml2-dev)

add_library(pp_report STATIC options.c reset.c)
target_link_libraries(pp_report PUBLIC pp_cli pp_core PkgConfig::GLIB PkgConfig::JANSSON PkgConfig::LIBXML2 m)

add_subdirectory(util)
add_subdirectory(data)
add_subdirectory(model/coverage)
add_subdirectory(model/profile)
add_subdirectory(model)
add_subdirectory(gates)
add_subdirectory(text)
add_subdirectory(html)
add_subdirectory(export)

add_executable(profreport main.c)
target_link_libraries(profreport PRIVATE pp_report)
install(TARGETS profreport DESTINATION bin)
pp_install_manual(profreport)
