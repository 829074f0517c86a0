/* The rows of annotated source, for a file's own pages and for the patch. */
#ifndef PP_HTML_LINES_H
#define PP_HTML_LINES_H

#include "report/html/markup.h"

/* Lines are put in ascending order, so each of a file's lists is passed once. */
struct pp_lines {
    const struct pp_page *page;
    const struct pp_measured_file *listing;
    uint32_t *excerpt_rows; /* on the patch's page, the rows so far; NULL on the file's own */
    uint32_t line, excluded, change, function, centre, time; /* positions in those lists */
    uint32_t rows, previous;
    GHashTable *test_set_numbers;
    GPtrArray *test_sets; /* a struct pp_line for each */
};

struct pp_lines pp_lines_begin(const struct pp_page *page, const struct pp_measured_file *listing,
                               uint32_t *excerpt_rows);

/* Puts those of the lines that have text or a count, and were not put yet. */
void pp_lines_put(struct pp_lines *lines, uint32_t first, uint32_t last);
void pp_lines_end(struct pp_lines *lines);

/* A list of test labels. */
void pp_put_tests(const struct pp_page *page, const uint32_t *tests, uint32_t count);

#endif
