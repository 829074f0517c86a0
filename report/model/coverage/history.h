/* --history: the totals of earlier reports, as a file with one JSON object on each line. */
#ifndef PP_COVERAGE_HISTORY_H
#define PP_COVERAGE_HISTORY_H

#include "report/model/coverage/coverage.h"

struct pp_history_entry {
    int64_t time;                             /* seconds since 1970 */
    char commit[65];                          /* hexadecimal; "" if it is not known */
    struct pp_ratio totals[PP_COVER_METRICS]; /* a total of 0 where there is no figure */
};

struct pp_history {
    GArray *entries; /* in the file's order, and last the present report's */
    char *line;      /* what the file is to gain */
};

/* A missing file is an empty history. Errors name the file and the line. */
struct pp_history *pp_history_load(const char *path, const struct pp_coverage *coverage, int64_t time,
                                   const char *root, GError **error);
void pp_history_free(struct pp_history *history);

/* How many of enum pp_coverage_metric any entry has: all, or all but MC/DC. */
unsigned pp_history_metrics(const struct pp_history *history);

/* A multiple of 10 % that no figure is below, for the bottom of a chart. It is less than 100. */
unsigned pp_history_floor(const struct pp_history *history);

#endif
