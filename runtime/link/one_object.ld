/* Joins the static runtime's code, so that a tick in it can be told from one in the program. */
SECTIONS
{
  .text 0 : { HIDDEN(pp_code_start = .); *(.text .text.*) HIDDEN(pp_code_end = .); }
}
