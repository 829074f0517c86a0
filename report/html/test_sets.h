/* The tests that ran each line of a page. Lines share a few sets of tests, and each set is listed once. */
#ifndef PP_HTML_TEST_SETS_H
#define PP_HTML_TEST_SETS_H

#include "report/html/markup.h"

struct pp_test_sets *pp_test_sets_new(const struct pp_page *page);

/* The cell that links a line to its set. Lines come in ascending order, from one file. */
void pp_put_test_cell(struct pp_test_sets *sets, const struct pp_line *line);

/* Lists the sets, and frees them. */
void pp_test_sets_end(struct pp_test_sets *sets);

/* A list of test labels. */
void pp_put_tests(const struct pp_page *page, const uint32_t *tests, uint32_t count);

#endif
