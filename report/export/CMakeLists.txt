pp_require_library(PROTOBUF_C libprotobuf-c libprotobuf-c-dev)
pp_require_library(ZLIB zlib zlib1g-dev)
find_program(PROFPLUG_PROTOC_C protoc-c)
if(NOT PROFPLUG_PROTOC_C)
  message(FATAL_ERROR "protoc-c is missing. On Debian, install protobuf-c-compiler.")
endif()

add_custom_command(
  OUTPUT pprof.pb-c.c pprof.pb-c.h
  COMMAND ${PROFPLUG_PROTOC_C} --proto_path=${CMAKE_CURRENT_SOURCE_DIR} --c_out=. pprof.proto
  DEPENDS pprof.proto
  VERBATIM)
add_library(pp_pprof_messages STATIC pprof.pb-c.c)
target_include_directories(pp_pprof_messages SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(pp_pprof_messages PUBLIC PkgConfig::PROTOBUF_C)

target_sources(pp_report PRIVATE
  badge.c
  callgrind.c
  cobertura.c
  dot.c
  folded.c
  ghc_json.c
  gitlab.c
  history.c
  hp.c
  json.c
  json_coverage.c
  json_growth.c
  json_profile.c
  lcov.c
  markdown.c
  merged.c
  pprof.c
  sonar.c
  speedscope.c
  trace.c
  xml.c
)
target_link_libraries(pp_report PRIVATE pp_pprof_messages PkgConfig::ZLIB)
install(FILES profplug.xsd DESTINATION share/profplug)
