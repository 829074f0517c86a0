target_sources(pp_report PRIVATE
  demangle.c
  error.c
  format.c
  json.c
  output.c
  parallel.c
  terminal.c
  text.c
  xml.c
)
target_link_libraries(pp_report PUBLIC supc++)
