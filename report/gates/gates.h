/* The gates, for the table of options. Each records its verdict in the report. */
#ifndef PP_GATES_H
#define PP_GATES_H

#include "report/model/report.h"

pp_gate_check pp_check_lines, pp_check_branches, pp_check_functions, pp_check_mcdc;
pp_gate_check pp_check_files, pp_check_patch, pp_check_ratchet;

pp_gate_check pp_check_growth, pp_check_power, pp_check_leaks;

#endif
