/* What still lacks a test, in words that every output shares. */
#ifndef PP_COVERAGE_MISSES_H
#define PP_COVERAGE_MISSES_H

#include "report/model/coverage/coverage.h"

/* Said of each of pp_coverage.unmeasured. */
#define PP_UNMEASURED "never compiled in"

struct pp_miss {
    const char *path;
    struct pp_line_range lines;
    char *message; /* such as "never ran" or "`n > 0` was never false" */
};

/* An array of struct pp_miss, which frees their messages. */
GArray *pp_misses_new(void);

/* Adds a file's misses of one metric, in the order of the source. */
void pp_misses_add(GArray *misses, const struct pp_covered_file *file, enum pp_coverage_metric metric,
                   bool changed_only);

/* Those of all files. */
GArray *pp_coverage_misses(const struct pp_coverage *coverage, enum pp_coverage_metric metric,
                           bool changed_only);

/* A file's missed lines, with all that the lines that ran missed, sorted by line. */
GArray *pp_file_misses(const struct pp_covered_file *file, bool changed_only);

/* A condition, and the value that a test must give it. */
struct pp_needed_value {
    char *text;
    bool value;
};

/* Of struct pp_needed_value, in the order of evaluation: a test in which that value of the condition decides
 * the outcome. The conditions that it does not evaluate are left out. Empty for data from an older plugin. */
GArray *pp_needed_values(const struct pp_mcdc_condition *condition, bool value);

/* These return strings for the caller to free. */
char *pp_range_text(struct pp_line_range range); /* "10" or "10-14" */
char *pp_miss_text(const struct pp_miss *miss);  /* "src/a.c:10-14: never ran" */
/* "`a` true, `b` false", for each value that the condition lacks, with "; and one with" between. May be "".
 */
char *pp_needs_text(const struct pp_mcdc_condition *condition);
char *pp_exclusion_text(const struct pp_exclusion *exclusion); /* "3 lines (1 ran), 2 branches" */

/* A file's uncovered ranges, such as "3, 10-14, 20?", and an ellipsis after the first `most`. The mark is
 * that of an unknown line. */
char *pp_uncovered_text(const struct pp_covered_file *file, bool changed_only, unsigned most);

/* The files that have coverable lines, the least covered first, and of equals the longest. */
GPtrArray *pp_files_by_coverage(const struct pp_coverage *coverage);

#endif
