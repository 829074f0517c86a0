# What users of find_package(profplug) and of FetchContent get. docs/build-systems.md describes it.
cmake_policy(VERSION 3.21...3.25)

# `prefix` is an installation or a build folder. Further arguments are the targets that fill it.
function(_profplug_import prefix)
  if(TARGET profplug::header)
    return()
  endif()
  set_property(GLOBAL PROPERTY PROFPLUG_PREFIX "${prefix}")

  add_library(profplug::header INTERFACE IMPORTED GLOBAL)
  # Imported folders would count as system folders, and code from system macros is not measured.
  set_target_properties(profplug::header PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${prefix}/include" IMPORTED_NO_SYSTEM ON)

  add_library(profplug::runtime INTERFACE IMPORTED GLOBAL)
  set_target_properties(profplug::runtime PROPERTIES
    INTERFACE_LINK_DIRECTORIES "${prefix}/lib"
    INTERFACE_LINK_LIBRARIES -lprofplug)

  add_executable(profplug::profreport IMPORTED GLOBAL)
  set_target_properties(profplug::profreport PROPERTIES IMPORTED_LOCATION "${prefix}/bin/profreport")

  if(ARGN)
    add_dependencies(profplug::runtime ${ARGN})
    add_dependencies(profplug::profreport ${ARGN})
  endif()
endfunction()

function(_profplug_label_tests folder)
  set(script "${CMAKE_BINARY_DIR}/CMakeFiles/profplugLabelTests.cmake")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/profplugLabelTests.cmake.in" "${script}" @ONLY)
  get_property(scripts DIRECTORY "${folder}" PROPERTY TEST_INCLUDE_FILES)
  set_property(DIRECTORY "${folder}" PROPERTY TEST_INCLUDE_FILES "${script}" ${scripts})
endfunction()

# $<TARGET_OBJECTS> brings an object library's code without its libraries, so each target that takes it needs the runtime.
function(_profplug_link_borrowed_objects target)
  foreach(scope IN ITEMS "" INTERFACE_)
    get_property(sources TARGET ${target} PROPERTY ${scope}SOURCES)
    get_property(libraries TARGET ${target} PROPERTY ${scope}LINK_LIBRARIES)
    string(REGEX MATCHALL "TARGET_OBJECTS:[^>]+" lenders "${sources};${libraries}")
    list(TRANSFORM lenders REPLACE "^TARGET_OBJECTS:" "")
    foreach(lender IN LISTS lenders)
      set(needs "")
      if(TARGET "${lender}")
        get_property(needs TARGET ${lender} PROPERTY INTERFACE_LINK_LIBRARIES)
      endif()
      if(needs MATCHES "profplug::runtime")
        set_property(TARGET ${target} APPEND PROPERTY ${scope}LINK_LIBRARIES "$<BUILD_INTERFACE:profplug::runtime>")
        set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES "$<BUILD_INTERFACE:profplug::runtime>")
        return()
      endif()
    endforeach()
  endforeach()
endfunction()

# Runs once the whole project is read, so that it reaches every folder.
function(_profplug_finish)
  set(folders "${CMAKE_SOURCE_DIR}")
  while(folders)
    list(POP_FRONT folders folder)
    _profplug_label_tests("${folder}")
    get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
      _profplug_link_borrowed_objects(${target})
    endforeach()
    get_property(children DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
    list(APPEND folders ${children})
  endwhile()
endfunction()

# See Note [ccache and edits that the preprocessor drops], in the launcher.
function(_profplug_configure_ccache target)
  foreach(property IN ITEMS C_COMPILER_LAUNCHER CXX_COMPILER_LAUNCHER)
    get_target_property(launcher ${target} ${property})
    if(launcher MATCHES "(^|/)ccache$")
      set_property(TARGET ${target} PROPERTY ${property} env CCACHE_DEPEND=1 "${launcher}")
    endif()
  endforeach()
endfunction()

# profplug_instrument(TARGET... [POLICY NAME...] [LINES] [HIT] [MCDC]
#                     [INCLUDE GLOB...] [EXCLUDE GLOB...] [SKIP GLOB...] [KEYS KEY...])
function(profplug_instrument)
  cmake_parse_arguments(PARSE_ARGV 0 arg "LINES;HIT;MCDC" "" "POLICY;INCLUDE;EXCLUDE;SKIP;KEYS")
  if(NOT arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "profplug_instrument needs a target, as in profplug_instrument(app POLICY auto-top LINES).")
  endif()

  list(TRANSFORM arg_INCLUDE PREPEND include=)
  list(TRANSFORM arg_EXCLUDE PREPEND exclude=)
  list(TRANSFORM arg_SKIP PREPEND skip=)
  set(flags ${arg_POLICY} ${arg_INCLUDE} ${arg_EXCLUDE} ${arg_SKIP} ${arg_KEYS})
  if(arg_HIT)
    list(APPEND flags lines=hit)
  elseif(arg_LINES)
    list(APPEND flags lines)
  endif()
  if(arg_MCDC)
    list(APPEND flags mcdc)
  endif()
  list(TRANSFORM flags REPLACE ">" "$<ANGLE-R>")
  list(TRANSFORM flags PREPEND -fplugin-arg-profplug-)
  get_property(prefix GLOBAL PROPERTY PROFPLUG_PREFIX)
  list(PREPEND flags "-fplugin=${prefix}/lib/profplug.so")

  get_property(has_run GLOBAL PROPERTY PROFPLUG_OBJECTS SET)
  if(NOT has_run)
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _profplug_finish)
  endif()

  foreach(target IN LISTS arg_UNPARSED_ARGUMENTS)
    set(type "")
    if(TARGET ${target})
      get_target_property(type ${target} TYPE)
    endif()
    if(NOT type MATCHES "^(EXECUTABLE|(STATIC|SHARED|MODULE|OBJECT)_LIBRARY)$")
      message(FATAL_ERROR "profplug_instrument: ${target} is no target that compiles sources, and none of the keywords "
                          "POLICY, LINES, HIT, MCDC, INCLUDE, EXCLUDE, SKIP and KEYS.")
    endif()

    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C,CXX,Fortran>:${flags}>")
    # Not target_link_libraries, whose two signatures cannot both be used on a target.
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES "$<BUILD_INTERFACE:profplug::header;profplug::runtime>")
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES "$<BUILD_INTERFACE:profplug::runtime>")
    _profplug_configure_ccache(${target})
    if(type STREQUAL "OBJECT_LIBRARY")
      set_property(GLOBAL APPEND PROPERTY PROFPLUG_OBJECTS "$<TARGET_OBJECTS:${target}>")
    else()
      set_property(GLOBAL APPEND PROPERTY PROFPLUG_OBJECTS "$<TARGET_FILE:${target}>")
    endif()
  endforeach()
endfunction()

# profplug_add_report(NAME [PROFREPORT_OPTION...])
function(profplug_add_report name)
  get_property(objects GLOBAL PROPERTY PROFPLUG_OBJECTS)
  if(NOT objects)
    message(FATAL_ERROR "profplug_add_report comes after profplug_instrument.")
  endif()
  if(NOT ARGN)
    set(ARGN --html)
  endif()
  add_custom_target(${name}
    COMMAND profplug::profreport "--root=${CMAKE_SOURCE_DIR}" "--objects=$<JOIN:${objects},;--objects=>" ${ARGN} profplug-data
    WORKING_DIRECTORY "${CMAKE_BINARY_DIR}"
    COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM)
endfunction()
