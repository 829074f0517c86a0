add_library(pp_cli STATIC completion.c file.c help.c nearest.c parse.c)
target_link_libraries(pp_cli PUBLIC PkgConfig::GLIB)

# Installs the manual page and the completion scripts that a program prints about itself.
function(pp_install_manual target)
  if(CMAKE_CROSSCOMPILING)
    return()
  endif()
  set(options --manual --completion=bash --completion=zsh --completion=fish)
  set(files
    share/man/man1/${target}.1
    share/bash-completion/completions/${target}
    share/zsh/vendor-completions/_${target}
    share/fish/vendor_completions.d/${target}.fish)
  foreach(option file IN ZIP_LISTS options files)
    get_filename_component(folder ${file} DIRECTORY)
    add_custom_command(TARGET ${target} POST_BUILD
      COMMAND ${CMAKE_COMMAND} -E make_directory ${PP_PREFIX}/${folder}
      COMMAND $<TARGET_FILE:${target}> ${option} > ${PP_PREFIX}/${file}
      BYPRODUCTS ${PP_PREFIX}/${file}
      VERBATIM)
    install(FILES ${PP_PREFIX}/${file} DESTINATION ${folder})
  endforeach()
endfunction()
