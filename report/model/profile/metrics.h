/* What a profile measures, and how each is named, read and shown.
 *
 * Note [One table of metrics]
 *
 * Outputs and gates loop over the table in metrics.c, or name a row of it, so a new cost needs code in this
 * folder alone: a field in struct pp_cost and its sums, a name in the lists below, and a row. --weight, XML,
 * Callgrind, pprof and speedscope then have it; if it is exact, so do the flat tables, JSON and --fail-over.
 * The XML schema and the manual are contracts, and get it by hand.
 */
#ifndef PP_METRICS_H
#define PP_METRICS_H

#include "report/model/profile/profile.h"
#include "report/util/format.h"

/* Costs come first: they are what a struct pp_cost holds. Costs and entries can weigh a stack. */
enum pp_metric { PP_TIME, PP_SAMPLES, PP_BYTES, PP_ALLOCATIONS, PP_ENTRIES, PP_PEAK, PP_LEAKED, PP_METRICS };
#define PP_COSTS PP_ENTRIES
#define PP_WEIGHTS (PP_ENTRIES + 1)

/* For the table of options. */
#define PP_WEIGHT_NAMES "time|samples|bytes|allocations|entries"
#define PP_EXACT_NAMES "entries, bytes, allocations"

enum pp_measure { PP_AS_COUNT, PP_IN_BYTES, PP_IN_NANOSECONDS };

struct pp_metric_row {
    const char *name;    /* as options take it */
    const char *key;     /* in JSON and XML, which give nanoseconds as seconds */
    const char *title;   /* one capitalised word, as Callgrind names an event */
    const char *heading; /* over a column of a table */
    const char *pprof;   /* as in Go's own profiles; NULL for the name of the clock */
    enum pp_measure measure;
    bool exact; /* counted, not sampled */

    /* Private. */
    size_t self, inherited; /* offsets in struct pp_figures */
    size_t measured;        /* the offset of a flag in struct pp_profile */
};

/* The row of PP_TIME depends on whether the profile's clock counts events. NULL stands for any profile. */
const struct pp_metric_row *pp_metric(const struct pp_profile *profile, enum pp_metric metric);

/* PP_METRICS if there is none. */
enum pp_metric pp_metric_named(const char *name);

bool pp_measured(const struct pp_profile *profile, enum pp_metric metric);

/* Whether it was measured and, if it is sampled, there is a sample. */
bool pp_known(const struct pp_profile *profile, enum pp_metric metric);

/* Time, or entries if there is no sample. */
enum pp_metric pp_default_metric(const struct pp_profile *profile);

/* ---- Reading ---- */

/* Entries of a centre or a call, and the heap's metrics, are the same in both. */
enum pp_extent { PP_SELF, PP_INHERITED };

uint64_t pp_read(const struct pp_figures *figures, enum pp_metric metric, enum pp_extent extent);

/* `metric` must be below PP_COSTS. */
uint64_t pp_read_cost(const struct pp_cost *cost, enum pp_metric metric);

uint64_t pp_total(const struct pp_profile *profile, enum pp_metric metric);

/* How many runs a metric is the mean of: 1 without --per-run. */
uint64_t pp_runs_behind(const struct pp_profile *profile, enum pp_metric metric);

/* The same, but 1 if the profile's figures were divided already. */
uint64_t pp_divisor(const struct pp_profile *profile, enum pp_metric metric);

/* MAIN inherits all entries. */
struct pp_figures pp_centre_figures(const struct pp_profile *profile, uint32_t centre);
struct pp_figures pp_node_figures(const struct pp_node *node);
struct pp_figures pp_call_figures(const struct pp_call *call);
struct pp_figures pp_plain_figures(uint64_t entries, struct pp_cost self, struct pp_cost inherited);

/* A centre's inherited time for each entry; NAN if it has no entry or no sample. */
double pp_time_per_entry(const struct pp_centre *centre);

/* Of the profile's total: from 0 to 1, and in hundredths. */
double pp_share_of(const struct pp_profile *profile, enum pp_metric metric, uint64_t value);
double pp_percent_of(const struct pp_profile *profile, enum pp_metric metric, uint64_t value);

/* ---- Showing. What is unknown is "?". ---- */

struct pp_formatted pp_format_metric(const struct pp_profile *profile, enum pp_metric metric, uint64_t value);

/* The same for a figure that need not be whole. */
struct pp_formatted pp_format_mean(const struct pp_profile *profile, enum pp_metric metric, double value);

/* As a percentage of the profile's total. */
struct pp_formatted pp_format_share_of(const struct pp_profile *profile, enum pp_metric metric,
                                       uint64_t value);

#endif
