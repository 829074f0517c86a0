#include "report/model/profile/metrics.h"

#include <math.h>
#include <string.h>

#define READ(own, all) offsetof(struct pp_figures, own), offsetof(struct pp_figures, all)
#define COST(field) READ(self.field, inherited.field)
#define NEEDS(flag) offsetof(struct pp_profile, flag)

// clang-format off
static const struct pp_metric_row metrics[PP_METRICS] = {
    /*                  name           key             title          heading    pprof            measure            exact */
    [PP_TIME] =        {"time",        "seconds",      "Nanoseconds", "time",    NULL,            PP_IN_NANOSECONDS, false, COST(time), NEEDS(has_time)},
    [PP_SAMPLES] =     {"samples",     "ticks",        "Samples",     "samples", "samples",       PP_AS_COUNT,       false, COST(ticks), NEEDS(has_time)},
    [PP_BYTES] =       {"bytes",       "bytes",        "Bytes",       "allocated", "alloc_space", PP_IN_BYTES,       true,  COST(bytes), NEEDS(has_allocations)},
    [PP_ALLOCATIONS] = {"allocations", "allocations",  "Allocations", "blocks",  "alloc_objects", PP_AS_COUNT,       true,  COST(allocations), NEEDS(has_allocations)},
    [PP_ENTRIES] =     {"entries",     "entries",      "Entries",     "entries", "entries",       PP_AS_COUNT,       true,  READ(entries, inherited_entries), NEEDS(has_centres)},
    [PP_PEAK] =        {"peak",        "peak_bytes",   "Peak",        "at peak", "inuse_space",   PP_IN_BYTES,       true,  READ(at_peak, at_peak), NEEDS(has_heap)},
    [PP_LEAKED] =      {"leaked",      "leaked_bytes", "Leaked",      "leaked",  "leaked_space",  PP_IN_BYTES,       true,  READ(leaked, leaked), NEEDS(has_leaks)},
};
static const struct pp_metric_row events =
                       {"time",        "events",       "Events",      "events",  NULL,            PP_AS_COUNT,       false, COST(time), NEEDS(has_time)};
// clang-format on

static const struct pp_formatted unknown = {"?"};

const struct pp_metric_row *pp_metric(const struct pp_profile *profile, enum pp_metric metric)
{
    return metric == PP_TIME && profile && profile->counts_events ? &events : &metrics[metric];
}

enum pp_metric pp_metric_named(const char *name)
{
    enum pp_metric metric = 0;

    while (metric < PP_METRICS && strcmp(name, metrics[metric].name) != 0)
        metric++;
    return metric;
}

bool pp_measured(const struct pp_profile *profile, enum pp_metric metric)
{
    return G_STRUCT_MEMBER(const bool, profile, metrics[metric].measured);
}

bool pp_known(const struct pp_profile *profile, enum pp_metric metric)
{
    return pp_measured(profile, metric) && (metrics[metric].exact || profile->total.ticks);
}

enum pp_metric pp_default_metric(const struct pp_profile *profile)
{
    return pp_known(profile, PP_TIME) ? PP_TIME : PP_ENTRIES;
}

uint64_t pp_read(const struct pp_figures *figures, enum pp_metric metric, enum pp_extent extent)
{
    const struct pp_metric_row *row = &metrics[metric];
    return G_STRUCT_MEMBER(const uint64_t, figures, extent == PP_SELF ? row->self : row->inherited);
}

uint64_t pp_read_cost(const struct pp_cost *cost, enum pp_metric metric)
{
    return G_STRUCT_MEMBER(const uint64_t, cost, metrics[metric].self - offsetof(struct pp_figures, self));
}

struct pp_figures pp_plain_figures(uint64_t entries, struct pp_cost self, struct pp_cost inherited)
{
    return (struct pp_figures){entries, entries, self, inherited, 0, 0};
}

uint64_t pp_total(const struct pp_profile *profile, enum pp_metric metric)
{
    const struct pp_figures total = {.inherited_entries = profile->nodes[0].inherited_entries,
                                     .inherited = profile->total,
                                     .at_peak = profile->peak.bytes,
                                     .leaked = profile->leaked.bytes};
    return pp_read(&total, metric, PP_INHERITED);
}

struct pp_figures pp_centre_figures(const struct pp_profile *profile, uint32_t centre)
{
    const struct pp_centre *own = &profile->centres[centre];
    const uint64_t entries = centre ? own->entries : profile->nodes[0].inherited_entries;

    return (struct pp_figures){own->entries,       entries,          own->self, own->inherited,
                               own->at_peak.bytes, own->leaked.bytes};
}

struct pp_figures pp_node_figures(const struct pp_node *node)
{
    return (struct pp_figures){node->entries,   node->inherited_entries, node->self,
                               node->inherited, node->at_peak.bytes,     node->leaked.bytes};
}

struct pp_figures pp_call_figures(const struct pp_call *call)
{
    return pp_plain_figures(call->count, call->self, call->inherited);
}

double pp_time_per_entry(const struct pp_centre *centre)
{
    return centre->entries && centre->inherited.ticks
               ? (double)centre->inherited.time / (double)centre->entries
               : NAN;
}

double pp_share_of(const struct pp_profile *profile, enum pp_metric metric, uint64_t value)
{
    const uint64_t total = pp_total(profile, metric);
    return total ? fmin(1, (double)value / (double)total) : 0;
}

double pp_percent_of(const struct pp_profile *profile, enum pp_metric metric, uint64_t value)
{
    const uint64_t total = pp_total(profile, metric);
    return total ? 100 * (double)value / (double)total : 0;
}

struct pp_formatted pp_format_metric(const struct pp_profile *profile, enum pp_metric metric, uint64_t value)
{
    const enum pp_measure measure = pp_metric(profile, metric)->measure;

    if (!pp_measured(profile, metric))
        return unknown;
    if (measure == PP_IN_NANOSECONDS)
        return pp_format_duration((double)value);
    return measure == PP_IN_BYTES ? pp_format_bytes(value) : pp_format_count(value);
}

struct pp_formatted pp_format_mean(const struct pp_profile *profile, enum pp_metric metric, double value)
{
    const struct pp_metric_row *row = pp_metric(profile, metric);

    if (!pp_measured(profile, metric))
        return unknown;
    if (row->measure == PP_IN_NANOSECONDS)
        return value > 0 && value < 1 ? pp_format("<1 ns") : pp_format_duration(value);
    if (row->measure == PP_IN_BYTES)
        return pp_format_bytes((uint64_t)value);
    return pp_format("%.*f", !row->exact && value < 10 && value != floor(value) ? 2 : 0, value);
}

struct pp_formatted pp_format_share_of(const struct pp_profile *profile, enum pp_metric metric,
                                       uint64_t value)
{
    return pp_known(profile, metric) ? pp_format_share(value, pp_total(profile, metric)) : unknown;
}
