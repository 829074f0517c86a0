cmake_minimum_required(VERSION 3.20)
project(profplug VERSION 1.0.0 LANGUAGES C CXX ASM
        DESCRIPTION "Exact profiles and coverage from one compiler plugin for GCC and Clang")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(PROFPLUG_TESTS "Build the tests" OFF)
option(PROFPLUG_WERROR "Treat warnings as errors" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-Wall -Wextra $<$<BOOL:${PROFPLUG_WERROR}>:-Werror>)
add_compile_definitions(_GNU_SOURCE PP_VERSION="${PROJECT_VERSION}")
include_directories(${PROJECT_SOURCE_DIR})

# The build folder is laid out like an installation, so that it serves as a prefix too.
set(PP_PREFIX ${PROJECT_BINARY_DIR})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PP_PREFIX}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PP_PREFIX}/lib)

find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)

add_subdirectory(core)
