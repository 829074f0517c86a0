/* The profile's text outputs, its parts of the summary and of the JSON report, and its gates. */
#ifndef PP_PROFILE_OUTPUTS_H
#define PP_PROFILE_OUTPUTS_H

#include "report/model/report.h"

pp_stream_output pp_print_flat, pp_print_tree, pp_print_call_graph, pp_print_parts, pp_print_heap,
    pp_print_leaks, pp_print_changes;
pp_gate_check pp_check_growth, pp_check_leaks;
pp_command pp_watch;

/* Totals, the hottest centres and lines, and what changed. The report must have a profile. */
void pp_print_profile_summary(const struct pp_report *report, FILE *out);

/* Times, memory, faults and I/O of the runs that recorded them; nothing if none did. */
void pp_print_resources(const struct pp_dataset *dataset, FILE *out);

/* Writes members of a JSON object, each after a comma. Without a profile, every figure is null. */
void pp_write_profile_json(const struct pp_report *report, FILE *out);

#endif
