# Builds a back end for each of PP_BACKENDS, and the loader that chooses among them.

set(backend_targets "")
set(backend_files "")
foreach(name IN LISTS PP_BACKENDS)
  set(target pp_${name})
  cmake_language(CALL pp_add_${PP_${name}_FAMILY}_backend ${target} ${name} "${PP_${name}_HEADERS}")
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PP_PREFIX}/lib/profplug)
  install(TARGETS ${target} LIBRARY DESTINATION lib/profplug)
  list(APPEND backend_targets ${target})
  list(APPEND backend_files $<TARGET_FILE:${target}>)
endforeach()

# ccache hashes the file that -fplugin= names, and knows nothing of the back end that it loads.
# So the loader carries a hash of them all, and changes whenever one of them does.
set(stamp ${PROJECT_BINARY_DIR}/backends_hash.c)
add_custom_command(OUTPUT ${stamp}
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${stamp} "-DFILES=${backend_files}" -P ${CMAKE_CURRENT_LIST_DIR}/HashBackends.cmake
  DEPENDS ${backend_targets} ${CMAKE_CURRENT_LIST_DIR}/HashBackends.cmake
  VERBATIM)

add_library(pp_backends_hash OBJECT ${stamp})

add_library(pp_loader MODULE core/loader/loader.c)
set_target_properties(pp_loader PROPERTIES PREFIX "" OUTPUT_NAME profplug)
target_link_libraries(pp_loader PRIVATE pp_backends_hash ${CMAKE_DL_LIBS})
install(TARGETS pp_loader LIBRARY DESTINATION lib)
