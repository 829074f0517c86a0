/* What outputs rank, filter and add up of coverage. The caller frees the arrays. */
#ifndef PP_COVERAGE_QUERIES_H
#define PP_COVERAGE_QUERIES_H

#include "report/model/coverage/coverage.h"

/* Whether it did not run, or has an outcome or MC/DC condition that lacks a test. */
bool pp_line_has_miss(const struct pp_line *line);

/* The numbers of the lines at which a miss starts, as an array of uint32_t. Lines that did not run are one
 * miss as long as they follow each other in one function, and with `changed_only` in one change. Any other
 * line with a miss is one by itself. */
GArray *pp_miss_starts(const struct pp_covered_file *file, bool changed_only);

/* Of such starts, which must not be empty: the nearest before and after a range, going round at the ends. */
struct pp_line_range pp_misses_around(const GArray *starts, struct pp_line_range range);

bool pp_has_exclusions(const struct pp_coverage *coverage);

/* Adds each metric's ratio. */
void pp_totals_add(struct pp_ratio *sum, const struct pp_ratio *more);

/* ---- Functions ---- */

/* So many of a file's `functions`, from `first`. */
struct pp_function_span {
    uint32_t first, count, uncalled;
};

/* Those that start in a range. */
struct pp_function_span pp_functions_in(const struct pp_covered_file *file, struct pp_line_range range);

/* A function's own lines: that of its name, and those that no function inside it takes. If it was never
 * called, what other code did on them is left out. An array of struct pp_line. */
GArray *pp_own_lines(const struct pp_covered_file *file, const struct pp_covered_function *function);

/* Adds the line, its branches and its MC/DC conditions. */
void pp_totals_add_line(struct pp_ratio *sum, const struct pp_line *line);

/* ---- Tests. Arrays have an element for each label. ---- */

struct pp_test_reach {
    uint64_t lines;
    uint64_t alone; /* those that no other test ran */
};

struct pp_test_reach *pp_reach_of_tests(const struct pp_coverage *coverage);

/* Whether each ran a line of the range; NULL if it has no coverable line. There must be labels. */
bool *pp_tests_in(const struct pp_coverage *coverage, const struct pp_covered_file *file,
                  struct pp_line_range range);

/* ---- Against a baseline ---- */

struct pp_file_change {
    const struct pp_covered_file *before, *after; /* one may be NULL */
};

/* Of struct pp_file_change: the files that are new or differ in the first `metrics`, then those gone. */
GArray *pp_changed_files(const struct pp_coverage *before, const struct pp_coverage *after, unsigned metrics);

/* In percentage points; NAN if either is empty. */
double pp_ratio_change(struct pp_ratio before, struct pp_ratio after);

#endif
