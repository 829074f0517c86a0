/* What changed between two profiles: a baseline and today's, or two looks at a running program. */
#ifndef PP_COMPARISON_H
#define PP_COMPARISON_H

#include "report/model/profile/ranking.h"

struct pp_change {
    const struct pp_centre *centre; /* today's, or the baseline's if it is gone */
    uint32_t index;                 /* of today's; PP_NONE if it is gone */
    uint32_t before_index;          /* likewise of the baseline's */
    bool is_new;
    struct pp_figures before, after;
    bool self_is_noise, inherited_is_noise; /* sampling alone could explain the change in time */
};

/* Borrows from both profiles. */
struct pp_comparison {
    const struct pp_profile *before, *after;
    struct pp_change total;    /* `entries` is that of all centres; `centre` is MAIN */
    struct pp_change *changes; /* centres that either entered: the greatest change first */
    uint32_t n_changes;
};

struct pp_comparison *pp_comparison_new(const struct pp_profile *before, const struct pp_profile *after);
void pp_comparison_free(struct pp_comparison *comparison);

/* Whether both measured it, and by the same clock if it is sampled. */
bool pp_compares(const struct pp_comparison *comparison, enum pp_metric metric);

struct pp_delta {
    uint64_t before, after;
    uint64_t gain, loss; /* at least one is 0 */
    bool is_noise;       /* they differ, but sampling alone could explain it */
};

struct pp_delta pp_delta_of(const struct pp_change *change, enum pp_metric metric, enum pp_extent extent);

/* Of `changes`, in their order: those whose own or inherited figure differs in any of these metrics that is
 * compared. */
pp_ranking pp_changed_in(const struct pp_comparison *comparison, const enum pp_metric *metrics, size_t count,
                         size_t most);

/* Of entries, time and bytes, the one in which some centre changed most, as a share of the total. */
enum pp_metric pp_most_changed_metric(const struct pp_comparison *comparison);

/* Reorders such a ranking, so that a change in what a centre inherits counts as much as one of its own. */
void pp_weigh_inherited(const struct pp_comparison *comparison, pp_ranking *changed);

/* Of `changes`: by the time and then the entries that they gained. */
pp_ranking pp_rank_gains(const struct pp_comparison *comparison, size_t most);

#endif
