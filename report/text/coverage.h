/* Coverage as text: for the table of options, and for the summary. */
#ifndef PP_TEXT_COVERAGE_H
#define PP_TEXT_COVERAGE_H

#include "report/model/coverage/coverage.h"
#include "report/model/report.h"

pp_stream_output pp_print_files, pp_print_misses, pp_print_exclusions, pp_print_annotated, pp_print_github;
pp_stream_output pp_print_tests, pp_print_tests_at, pp_print_affected_tests, pp_print_minimal_tests;

void pp_print_coverage_summary(const struct pp_coverage *coverage, FILE *out);

#endif
