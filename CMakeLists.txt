cmake_minimum_required(VERSION 3.21)
project(profplug VERSION 1.0.0 LANGUAGES C ASM
        DESCRIPTION "Exact profiles and coverage from one compiler plugin for GCC and Clang")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(PROFPLUG_TESTS "Build the tests" OFF)
option(PROFPLUG_RUNTIME_ONLY "Build the runtime alone, as for another processor" OFF)
option(PROFPLUG_WERROR "Treat warnings as errors" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-Wall -Wextra $<$<BOOL:${PROFPLUG_WERROR}>:-Werror>)
add_compile_definitions(_GNU_SOURCE PP_VERSION="${PROJECT_VERSION}")
include_directories(${PROJECT_SOURCE_DIR})

# The build folder is laid out like an installation, so that it serves as a prefix too.
set(PP_PREFIX ${PROJECT_BINARY_DIR})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PP_PREFIX}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PP_PREFIX}/lib)

add_subdirectory(runtime)
if(PROFPLUG_RUNTIME_ONLY)
  return()
endif()

enable_language(CXX)
include(cmake/Libraries.cmake)
include(cmake/Compilers.cmake)
pp_find_compilers()
include(cmake/SelfCoverage.cmake)

add_subdirectory(core)
add_subdirectory(report)
add_subdirectory(gcc-plugin)
add_subdirectory(clang-pass)
include(cmake/Plugin.cmake)
add_subdirectory(core/launcher)
include(cmake/Package.cmake)

if(PROFPLUG_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
