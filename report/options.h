/* profreport's table of options. A row whose `data` is a pp_action does something when it is given. */
#ifndef PP_REPORT_OPTIONS_H
#define PP_REPORT_OPTIONS_H

#include "report/model/report.h"

enum pp_need { PP_NEEDS_COVERAGE = 1, PP_NEEDS_PROFILE = 2 };

/* Exactly one function is set. */
struct pp_action {
    pp_stream_output *print; /* to standard output, whatever the option's value */
    pp_stream_output *write; /* to the file that the option names */
    pp_path_output *make;
    pp_gate_check *check;
    pp_command *run;
    unsigned needs;          /* what must have been measured; its absence is an error */
    bool also_shapes_others; /* so it prints only if no other output writes its file there */
};

extern const struct pp_cli_program pp_report_program;

#endif
