/* The outputs and gates of coverage, for the table of options. */
#ifndef PP_COVERAGE_OUTPUTS_H
#define PP_COVERAGE_OUTPUTS_H

#include "report/model/coverage/coverage.h"
#include "report/model/report.h"

pp_stream_output pp_print_files, pp_print_misses, pp_print_annotated, pp_print_github;
pp_stream_output pp_print_tests, pp_print_tests_at, pp_print_affected_tests;
pp_stream_output pp_write_lcov, pp_write_cobertura, pp_write_sonar, pp_write_markdown, pp_write_xml;

pp_gate_check pp_check_lines, pp_check_branches, pp_check_functions, pp_check_mcdc;
pp_gate_check pp_check_files, pp_check_patch, pp_check_ratchet;

/* Parts of larger outputs. The first writes null for NULL. */
void pp_write_coverage_json(const struct pp_coverage *coverage, FILE *out);
void pp_print_coverage_summary(const struct pp_coverage *coverage, FILE *out);

#endif
