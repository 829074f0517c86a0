# Lets another build of profplug measure this one's core/ and report/. scripts/self-coverage uses it.

set(PROFPLUG_MEASURE_WITH "" CACHE PATH "A profplug installation or build folder, to measure this build with")
mark_as_advanced(PROFPLUG_MEASURE_WITH)

# Applies to the targets that are defined after it.
if(PROFPLUG_MEASURE_WITH)
  set(keys lines include=${PROJECT_SOURCE_DIR}/core/* include=${PROJECT_SOURCE_DIR}/report/*
           dir=${PROJECT_BINARY_DIR}/self-data)
  list(TRANSFORM keys PREPEND -fplugin-arg-profplug-)
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:-fplugin=${PROFPLUG_MEASURE_WITH}/lib/profplug.so;${keys}>")
  link_libraries(-L${PROFPLUG_MEASURE_WITH}/lib -Wl,-rpath,${PROFPLUG_MEASURE_WITH}/lib -lprofplug)
endif()
