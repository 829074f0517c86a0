# GCC is built without RTTI, and its headers must not count towards our warnings.
function(pp_add_gcc_backend target name headers)
  set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${target} MODULE ${sources})
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_MODE GROUP CXX_STANDARD 17 VISIBILITY_INLINES_HIDDEN ON)
  # GCC's headers take longer to compile than most of these files, so each folder is compiled as one.
  # Clang's analyser looks into included sources only if the name of their includer holds "UnifiedSource".
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH room)
    cmake_path(GET room FILENAME room)
    string(MAKE_C_IDENTIFIER ${room} room)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP UnifiedSource_${room})
  endforeach()
  target_include_directories(${target} SYSTEM PRIVATE ${headers})
  target_compile_options(${target} PRIVATE -fno-rtti -fno-exceptions -fplt)
  # See Note [Front-end symbols] in compat.h.
  target_link_options(${target} PRIVATE -Wl,-z,lazy -Wl,-Bsymbolic -Wl,--exclude-libs,ALL)
  target_link_libraries(${target} PRIVATE pp_core)
endfunction()
