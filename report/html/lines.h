/* The rows of annotated source, for a file's own pages and for the patch. */
#ifndef PP_HTML_LINES_H
#define PP_HTML_LINES_H

#include "report/html/markup.h"

/* Lines are put in ascending order, so each of a file's lists is passed once. */
struct pp_lines {
    const struct pp_page *page;
    const struct pp_measured_file *listing;
    bool excerpts;          /* it is on the patch's page, not on the file's own */
    const GArray *misses;   /* from pp_miss_starts(), or NULL */
    uint32_t misses_before; /* those of other files that come before them on the page */
    uint32_t line, excluded, exclusion, change, function, centre, time, call,
        miss; /* positions in those lists */
    uint32_t rows, previous;
    struct pp_test_sets *test_sets;
};

/* The caller has set the members up to the positions, and left the others 0. */
void pp_lines_begin(struct pp_lines *lines);

/* Puts those of the lines that have text or a count, and were not put yet. */
void pp_lines_put(struct pp_lines *lines, uint32_t first, uint32_t last);
void pp_lines_end(struct pp_lines *lines);

#endif
