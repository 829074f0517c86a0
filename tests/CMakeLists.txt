# The C files of each folder AREA become one Criterion program, test_AREA, which ctest knows as AREA.
# A folder that needs more, such as a library to link, says so in a CMakeLists.txt of its own.

pp_require_library(CRITERION criterion libcriterion-dev)
pp_require_library(LIBXML2 libxml-2.0 libxml2-dev)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
# Criterion's macros expand to much code, which is slow to optimise and runs once.
add_compile_options(-O0)
add_subdirectory(support)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/results)

set(not_criterion benchmarks cases fuzz support)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.c */CMakeLists.txt)
list(TRANSFORM sources REPLACE "/.*" "" OUTPUT_VARIABLE areas)
list(REMOVE_DUPLICATES areas)
list(REMOVE_ITEM areas support)

foreach(area IN LISTS areas)
  set(area_sources ${sources})
  list(FILTER area_sources INCLUDE REGEX "^${area}/.*\\.c$")
  if(area_sources AND NOT area IN_LIST not_criterion)
    add_executable(test_${area} ${area_sources})
    target_link_libraries(test_${area} PRIVATE pp_test_support)
    if(NOT area STREQUAL "long") # left to scripts/test-long
      # A skip prints a warning, and scripts/report-skips judges it by the TAP file.
      add_test(NAME ${area} COMMAND test_${area} --ignore-warnings --tap=results/${area}.tap)
    endif()
  endif()
  if("${area}/CMakeLists.txt" IN_LIST sources)
    add_subdirectory(${area})
  endif()
endforeach()
