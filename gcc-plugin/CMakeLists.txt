# GCC is built without RTTI, and its headers must not count towards our warnings.
function(pp_add_gcc_backend target name headers)
  set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${target} MODULE ${sources})
  set_target_properties(${target} PROPERTIES CXX_STANDARD 17 VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(${target} SYSTEM PRIVATE ${headers})
  target_compile_options(${target} PRIVATE -fno-rtti -fno-exceptions -fplt)
  # See Note [Front-end symbols] in compat.h.
  target_link_options(${target} PRIVATE -Wl,-z,lazy -Wl,-Bsymbolic -Wl,--exclude-libs,ALL)
  target_link_libraries(${target} PRIVATE pp_core)
endfunction()
