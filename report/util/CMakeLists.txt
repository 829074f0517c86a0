target_sources(pp_report PRIVATE
  error.c
  format.c
  json.c
  output.c
  parallel.c
  terminal.c
  text.c
  xml.c
)
