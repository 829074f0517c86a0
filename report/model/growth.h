/* How costs grow with PROFPLUG_SIZE: what --growth and --fail-over-growth read. It borrows from the report.
 */
#ifndef PP_GROWTH_H
#define PP_GROWTH_H

#include "report/model/profile/ranking.h"
#include "report/model/report.h"
#include "report/model/trend.h"

/* The exact ones come first. All are self costs, and means over the runs of a size. */
enum pp_growth_metric { PP_GROW_ENTRIES, PP_GROW_LINES, PP_GROW_BYTES, PP_GROW_TIME, PP_GROWTH_METRICS };

/* "entries", "lines-run", "bytes" or "time". */
const char *pp_growth_metric_name(enum pp_growth_metric metric);

/* A centre, or a function that is none and so has only its lines; or one line, which has only its count. */
struct pp_subject {
    const char *name, *file; /* a line has its function's name */
    uint32_t line;
    struct pp_trend trends[PP_GROWTH_METRICS];
};

struct pp_growth {
    double *sizes; /* at least PP_LEAST_SIZES, the smallest first */
    size_t n_sizes;
    size_t unsized_runs; /* left out */
    bool measured[PP_GROWTH_METRICS];
    GArray *subjects; /* the profile's centres, by their indexes, and then the other functions */
    GArray *lines;    /* those that ran */
    GPtrArray *values;
};

/* Fails if there are too few sizes. */
struct pp_growth *pp_growth_new(const struct pp_report *report, GError **error);
void pp_growth_free(struct pp_growth *growth);

/* One figure of one subject. */
struct pp_growth_row {
    const struct pp_subject *subject;
    enum pp_growth_metric metric;
    const struct pp_trend *trend;
};

/* Of `subjects` or `lines`: the figures that are not 0 at the largest size, the greatest predicted share
 * first. The caller frees the array. */
GArray *pp_growth_rows(const GArray *subjects);

/* A trend as the cells of a table. What cannot be told is "?". */
struct pp_trend_text {
    struct pp_formatted power, fit, first, last, share;
};

struct pp_trend_text pp_show_trend(const struct pp_report *report, const struct pp_growth_row *row);

/* A sentence on the sizes and on what was left out, newly allocated. */
char *pp_describe_sizes(const struct pp_growth *growth);

#endif
