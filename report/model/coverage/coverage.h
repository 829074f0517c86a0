/* The coverage model. Every output reads it, so their totals agree.
 *
 * It is immutable once built, owns all it points to but its sources, and may be read by many threads.
 * What is excluded is in no list of lines, branches, conditions or functions. Strings are bytes from
 * users' files: pass them through report/util/text.h.
 */
#ifndef PP_COVERAGE_H
#define PP_COVERAGE_H

#include "report/data/sources.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum pp_coverage_metric { PP_COVER_LINES, PP_COVER_BRANCHES, PP_COVER_FUNCTIONS, PP_COVER_MCDC };
#define PP_COVER_METRICS 4

struct pp_ratio {
    uint64_t hit;
    uint64_t total;
    uint64_t excluded;     /* not part of the total */
    uint64_t excluded_hit; /* those of them that ran */
    uint64_t unknown;      /* of lines: those in the total that could not be counted */
};

/* One outcome. Those of one condition (true, then false) or one switch are adjacent, and share `block`.
 * A condition has only one if the other leads to __builtin_unreachable(). */
struct pp_branch {
    const char *text;    /* the condition, or the switch's expression; "" if the file is imported */
    const char *outcome; /* "true", "false", "case 'a'", "default" or "no match"; or such as "branch 0.1" */
    uint64_t count;
    uint32_t column;
    uint32_t block;     /* from 0 on each line */
    const char *macros; /* those whose bodies add the decision, between spaces; may be NULL */
    GBytes *tests;      /* like pp_line.tests; only for --minimal-tests and HTML, and NULL for none */
};

/* A condition under MC/DC. It is met when both counts are above 0. */
struct pp_mcdc_condition {
    const char *text;
    uint64_t decided[2]; /* how often false, and true, decided the outcome unmasked */
    uint32_t column;
    uint32_t decision;  /* shared by the conditions of one decision; unique in the file */
    const char *macros; /* these two are as in pp_branch */
    GBytes *tests[2];
    const char *needs[2]; /* for pp_needed_values() */
};

/* A coverable line. */
struct pp_line {
    uint64_t count;
    const char *unknown; /* why code on it could not be counted, which makes the count 0; or NULL */
    const struct pp_branch *branches;
    const struct pp_mcdc_condition *conditions;
    const uint32_t *tests; /* those that ran it: ascending indexes into pp_coverage.tests */
    uint32_t number;
    uint32_t branch_count;
    uint32_t condition_count;
    uint32_t test_count;
    bool changed;       /* the patch changes code that starts on it */
    bool change_missed; /* some of that code never ran, even if other code on the line did */
};

struct pp_covered_function {
    const char *name;
    uint64_t count;
    uint32_t line;
    uint32_t end_line;
    uint32_t column;
    bool has_unknown; /* it holds code that could not be counted */
    GBytes *tests;    /* as in pp_branch */
};

struct pp_line_range {
    uint32_t first;
    uint32_t last;
};

/* What one marker, or one match of an option, left out. */
struct pp_exclusion {
    const char *rule;   /* such as "LCOV_EXCL_LINE" or "--exclude-macro=CHECK" */
    const char *reason; /* what follows the marker, or NULL */
    struct pp_line_range lines;
    struct pp_ratio totals[PP_COVER_METRICS]; /* how many it took, and how many of those were covered */
};

/* Arrays are in the order of the source. */
struct pp_covered_file {
    const char *path; /* relative to the root */
    const struct pp_source *source;
    const struct pp_text *text; /* NULL if the file is missing; its counts are kept */
    const struct pp_line *lines;
    const struct pp_covered_function *functions;
    const uint32_t *excluded_lines; /* coverable but for an exclusion */
    const struct pp_exclusion *exclusions;
    const struct pp_line_range
        *changes; /* the lines that the patch adds, code or not, and the changed ones */
    uint32_t line_count;
    uint32_t function_count;
    uint32_t excluded_line_count;
    uint32_t exclusion_count;
    uint32_t change_count;
    bool imported;                /* its counts come from LCOV or Cobertura */
    bool lacks[PP_COVER_METRICS]; /* if so, that tool did not measure its branches, or its functions */
    bool has_mcdc;                /* it was built with mcdc */
    bool outdated; /* in a baseline: it describes an older text, so it has neither text nor markers */
    struct pp_ratio totals[PP_COVER_METRICS];
    struct pp_ratio patch; /* its changed lines */
};

/* A file that was edited after it was compiled. The counts from its older text are left out. */
struct pp_stale_file {
    const char *path;
    bool has_current_data; /* another build measured today's text */
    const struct pp_source *source;
};

struct pp_patch_coverage {
    struct pp_ratio lines;
    const char **uncompiled; /* changed sources that no build compiled, and nothing excludes */
    uint32_t uncompiled_count;
    const uint32_t *tests; /* those that ran a changed line or a function around a change */
    uint32_t test_count;
};

struct pp_coverage {
    const struct pp_covered_file *files; /* those with code, sorted by path */
    const struct pp_stale_file *stale;   /* sorted by path */
    const char *
        *codeless;      /* sorted paths of the files that were built with line counters, and have no code */
    const char **tests; /* labels, sorted */
    const struct pp_source **unmeasured; /* those of --sources that the data does not know, sorted by path */
    uint32_t unmeasured_count;
    uint32_t file_count;
    uint32_t stale_count;
    uint32_t codeless_count;
    uint32_t test_count;
    uint32_t outside_count; /* files with code that lie outside the root */
    struct pp_ratio totals[PP_COVER_METRICS];
    const struct pp_patch_coverage *patch; /* NULL without --patch or --since */
    const char **warnings;                 /* for the caller to print; ends with NULL */
    bool has_mcdc;                         /* else MC/DC is unknown, not zero */
    bool lower_bounds;                     /* some counts come from lines=hit */
};

/* NULL if there is no such file, or the line is not coverable. */
const struct pp_covered_file *pp_coverage_file(const struct pp_coverage *coverage, const char *path);
const struct pp_line *pp_covered_line(const struct pp_covered_file *file, uint32_t number);

/* Whether the file's present text was built with line counters, with or without code. */
bool pp_coverage_measured(const struct pp_coverage *coverage, const char *path);

uint32_t pp_line_branches_taken(const struct pp_line *line);
bool pp_branch_is_of_condition(const struct pp_branch *branch);
bool pp_mcdc_met(const struct pp_mcdc_condition *condition);

/* The ranges of coverable lines that were not hit, as struct pp_line_range; the caller frees them. An unknown
 * line is a range of its own, and so is one that ran without its change. */
GArray *pp_uncovered_ranges(const struct pp_covered_file *file, bool changed_only);

/* A printable name for each function. Overloads and lambdas get their line, as in "f@12", and then "f@12.2".
 */
GPtrArray *pp_unique_function_names(const struct pp_covered_file *file);

/* How many of enum pp_coverage_metric were measured: all, or all but MC/DC. */
static inline unsigned pp_metrics_with(bool has_mcdc)
{
    return has_mcdc ? PP_COVER_METRICS : PP_COVER_MCDC;
}

/* The same for a whole report; none for NULL. */
static inline unsigned pp_measured_metrics(const struct pp_coverage *coverage)
{
    return coverage ? pp_metrics_with(coverage->has_mcdc) : 0;
}

/* "lines", "branches", "functions" or "mcdc". */
const char *pp_coverage_metric_key(enum pp_coverage_metric metric);

/* "Lines", "Branches", "Functions" or "MC/DC". */
const char *pp_coverage_metric_title(enum pp_coverage_metric metric);

void pp_ratio_add(struct pp_ratio *sum, struct pp_ratio more);

/* From 0 to 100; NAN for an empty total. */
double pp_ratio_percent(struct pp_ratio ratio);

/* Such as "87.5%", rounded down so that only all is 100.0%; "-" for an empty total. */
struct pp_percent_text {
    char text[16];
};
struct pp_percent_text pp_ratio_text(struct pp_ratio ratio);

#endif
