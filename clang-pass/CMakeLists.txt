# Defines the back end for one Clang. It links to neither Clang nor LLVM: the compiler that loads it has them.
function(pp_add_clang_backend target output_name llvm_config)
  execute_process(COMMAND ${llvm_config} --includedir
    OUTPUT_VARIABLE headers OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(sources
    plugin.cpp
    front/accounts.cpp
    front/bodies.cpp
    front/consumer.cpp
    front/decisions.cpp
    front/edits.cpp
    front/expressions.cpp
    front/finder.cpp
    front/folds.cpp
    front/loops.cpp
    front/names.cpp
    front/openmp.cpp
    front/source.cpp
    front/spelling.cpp
    front/statements.cpp
    front/switches.cpp
    front/tree.cpp
    front/walker.cpp
    passes/actions.cpp
    passes/calls.cpp passes/code_map.cpp
    passes/heap_use.cpp passes/lower.cpp
    passes/mark.cpp
    passes/mark_scopes.cpp
    passes/mark_tallies.cpp
    passes/markers.cpp
    passes/module.cpp
    passes/pipeline.cpp
    passes/portable.cpp
    passes/scopes.cpp
    passes/tail_calls.cpp
  )
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/)
  add_library(${target} MODULE ${sources})
  # Clang's headers take longer to compile than all of these files, so they are compiled as one.
  # The group's name lets the analyser look into them: see gcc-plugin/CMakeLists.txt.
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP UnifiedSource_clang)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${output_name} UNITY_BUILD ON UNITY_BUILD_MODE GROUP
    CXX_STANDARD 17 CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(${target} SYSTEM PRIVATE ${headers})
  target_compile_definitions(${target} PRIVATE NDEBUG)
  # GCC misjudges Clang's lazy pointers, once they are inlined from its headers, as calls on null.
  target_compile_options(${target} PRIVATE -O1 -fno-rtti -fno-exceptions -Wno-nonnull)
  target_link_libraries(${target} PRIVATE pp_core ${CMAKE_DL_LIBS})
endfunction()
