pp_require_library(JANSSON jansson libjansson-dev)
pp_require_library(LIBXML2 libxml-2.0 libxml2-dev)

add_library(pp_report STATIC
  options.c
  report.c
  sources.c
  util/error.c
  util/format.c
  util/json.c
  util/output.c
  util/parallel.c
  util/terminal.c
  util/text.c
  util/xml.c
)
target_link_libraries(pp_report PUBLIC pp_cli pp_core PkgConfig::GLIB PkgConfig::JANSSON PkgConfig::LIBXML2 m)

add_subdirectory(coverage)

add_executable(profreport EXCLUDE_FROM_ALL main.c)
target_link_libraries(profreport PRIVATE pp_report)
