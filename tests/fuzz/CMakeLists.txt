# scripts/fuzz builds these in a folder of its own, with Clang and the sanitizers. In any other build they are
# only compiled, so that they keep up with the code and clang-tidy knows their flags.
set(targets folder merged imports log patch markers tokens ini settle objects dwarf)

add_library(pp_fuzz OBJECT harness.c)
target_link_libraries(pp_fuzz PUBLIC pp_report)
foreach(target IN LISTS targets)
  if(PROFPLUG_FUZZ)
    add_executable(fuzz_${target} ${target}.c)
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${target} OBJECT ${target}.c)
  endif()
  if(NOT target STREQUAL settle)
    target_link_libraries(fuzz_${target} PRIVATE pp_fuzz)
  endif()
endforeach()
foreach(source base/descriptions.c base/table.c storage/merge.c storage/merge_counts.c)
  target_sources(fuzz_settle PRIVATE ${PROJECT_SOURCE_DIR}/runtime/${source})
endforeach()

add_test(NAME fuzz COMMAND ${PROJECT_SOURCE_DIR}/scripts/fuzz --quick --build=${CMAKE_CURRENT_BINARY_DIR}/sanitized)
