/* The profile as text: for the table of options, and for the summary. */
#ifndef PP_TEXT_PROFILE_H
#define PP_TEXT_PROFILE_H

#include "report/model/report.h"

pp_stream_output pp_print_flat, pp_print_tree, pp_print_bottom_up, pp_print_call_graph, pp_print_parts,
    pp_print_heap, pp_print_leaks, pp_print_changes, pp_print_growth;
pp_command pp_watch;

/* Totals, the hottest centres and lines, and what changed. The report must have a profile. */
void pp_print_profile_summary(const struct pp_report *report, FILE *out);

/* Times, memory, faults and I/O of the runs that recorded them; nothing if none did. */
void pp_print_resources(const struct pp_dataset *dataset, FILE *out);

#endif
