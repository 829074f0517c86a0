/* How an exact figure rose since the baseline, in all and in each centre or function. */
#ifndef PP_INCREASE_H
#define PP_INCREASE_H

#include "report/model/coverage/coverage.h"
#include "report/model/profile/metrics.h"
#include "report/model/report.h"

struct pp_increase {
    char *name;                       /* with its place; NULL for a total */
    uint64_t before, after;           /* sums */
    uint64_t runs_before, runs_after; /* what --per-run divides them by; else 1 */
    const char *path;                 /* of its place today; NULL if it is gone */
    uint32_t line;
};

/* Each returns an array of struct pp_increase, the greatest first, for the caller to free. */
GArray *pp_increases_of_centres(const struct pp_profile *before, const struct pp_profile *after,
                                enum pp_metric metric);

/* Of the lines run in each function that the filters leave. */
GArray *pp_increases_of_lines(const struct pp_report *report);

struct pp_increase pp_total_increase(const GArray *increases);

/* Such as "from 10 to 12.5 (+25.0%)", newly allocated. */
char *pp_increase_text(const struct pp_increase *increase);

/* From nothing, it is taken as from 1. */
double pp_increase_percent(const struct pp_increase *increase);

/* Exact, so that an increase of just `percent` is not past it. */
bool pp_grew_past(const struct pp_increase *increase, double percent);

/* "signature (file:line)", newly allocated. */
char *pp_name_with_place(const struct pp_centre *centre);

#endif
