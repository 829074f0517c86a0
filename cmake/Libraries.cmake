find_package(PkgConfig)
if(NOT PKG_CONFIG_FOUND)
  message(FATAL_ERROR "pkg-config is missing. On Debian, install pkgconf.")
endif()

# Defines the target PkgConfig::NAME, or stops and names the package to install.
function(pp_require_library name module debian_package)
  pkg_check_modules(${name} QUIET IMPORTED_TARGET ${module})
  if(NOT ${name}_FOUND)
    message(FATAL_ERROR "The library ${module} is missing. On Debian, install ${debian_package}.")
  endif()
endfunction()

pp_require_library(GLIB glib-2.0>=2.68 libglib2.0-dev)
# With these, a call that RHEL 9's GLib lacks draws a warning from any newer one.
target_compile_definitions(PkgConfig::GLIB INTERFACE
  GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_68 GLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_68)
pp_require_library(JANSSON jansson libjansson-dev)
pp_require_library(XXHASH libxxhash libxxhash-dev)
