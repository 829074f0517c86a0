find_path(PROFPLUG_PRISM components/prism-core.min.js PATH_SUFFIXES share/nodejs/prismjs lib/node_modules/prismjs
          DOC "The folder of Prism, which colours sources in the HTML report")
if(PROFPLUG_PRISM)
  find_file(PROFPLUG_PRISM_LICENCE NAMES LICENSE copyright REQUIRED NO_DEFAULT_PATH
            PATHS ${PROFPLUG_PRISM} ${PROFPLUG_PRISM}/../../doc/node-prismjs)
  set(prism core clike c cpp fortran)
  list(TRANSFORM prism REPLACE ".+" "${PROFPLUG_PRISM}/components/prism-\\0.min.js")
else()
  message(STATUS "Prism is missing, so the HTML report will not colour sources. On Debian, install node-prismjs; "
                 "elsewhere, set PROFPLUG_PRISM to the folder of the npm package prismjs.")
endif()

function(pp_embed name)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DNAME=pp_asset_${name} -DOUTPUT=${output} "-DINPUTS=${ARGN}" -P embed.cmake
    DEPENDS embed.cmake ${ARGN}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    VERBATIM)
  target_sources(pp_html_assets PRIVATE ${output})
endfunction()

add_library(pp_html_assets STATIC)
pp_embed(style assets/base.css assets/tables.css assets/source.css assets/charts.css)
pp_embed(script assets/base.js ${prism} assets/figures.js assets/address.js assets/table.js assets/syntax.js
         assets/source.js assets/search.js assets/costs.js assets/narrowing.js assets/tree.js assets/flame.js
         assets/main.js)
pp_embed(licences ${PROFPLUG_PRISM_LICENCE})
pp_embed(page assets/page.html)
pp_embed(source_tools assets/source-tools.html)
pp_embed(tree_tools assets/tree-tools.html)
pp_embed(narrowing_tools assets/narrowing-tools.html)
pp_embed(flame assets/flame.html)

target_sources(pp_report PRIVATE
  baseline.c
  call_graph.c
  cells.c
  centres.c
  chart.c
  exclusions.c
  files.c
  folder.c
  gates.c
  growth.c
  heap.c
  history.c
  html.c
  lines.c
  markup.c
  overview.c
  pages.c
  runs.c
  search.c
  source.c
  tags.c
  test_sets.c
  tests.c
  tree.c
  tree_data.c
)
target_link_libraries(pp_report PRIVATE pp_html_assets)
