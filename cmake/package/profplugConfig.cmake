# find_package(profplug). Paths start at this file, so the installation can be moved.
if(CMAKE_VERSION VERSION_LESS 3.21)
  set(profplug_FOUND FALSE)
  set(profplug_NOT_FOUND_MESSAGE "profplug needs CMake 3.21 or later.")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/profplugFunctions.cmake")
get_filename_component(profplug_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." REALPATH)
_profplug_import("${profplug_PREFIX}")
