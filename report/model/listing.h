/* Source files with both their coverage and their centres, for --annotate and --xml. */
#ifndef PP_COVERAGE_LISTING_H
#define PP_COVERAGE_LISTING_H

#include "report/model/coverage/coverage.h"
#include "report/model/profile/profile.h"
#include "report/model/report.h"

/* What all centres spent on one line. */
struct pp_line_cost {
    uint32_t line;
    struct pp_cost cost;
};

struct pp_listing {
    const struct pp_source *source;
    const struct pp_text *text;             /* NULL if it is missing, stale, filtered or outside the root */
    const struct pp_covered_file *coverage; /* or NULL */
    GArray *centres;                        /* indexes into the profile's, by line */
    GArray *costs;                          /* struct pp_line_cost, by line; a line may have several */
};

/* Of struct pp_listing, sorted by path. */
GPtrArray *pp_listings_new(const struct pp_report *report);

/* One line of a listing: of its text, or else one that only the data knows. */
struct pp_listed_line {
    uint32_t number;
    const char *text;           /* or NULL */
    const struct pp_line *line; /* NULL if it is not coverable */
    bool excluded;
    struct pp_cost cost;
    guint next_line; /* the cursor's own */
    guint next_excluded;
    guint next_cost;
};

/* Steps a cursor, which starts as {0}, to the next line. False at the end. */
bool pp_listing_next(const struct pp_listing *listing, struct pp_listed_line *cursor);

#endif
