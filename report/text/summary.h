/* What profreport prints when no output is asked for. */
#ifndef PP_SUMMARY_H
#define PP_SUMMARY_H

#include "report/model/report.h"

pp_stream_output pp_print_summary;

/* What is at fault in a gate, one on a line, up to a screenful or so. */
void pp_print_gate_details(const struct pp_gate *gate, FILE *out);

#endif
