/* What sampling lets one say. */
#ifndef PP_STATISTICS_H
#define PP_STATISTICS_H

#include "report/model/profile/profile.h"

/* Fewer ticks than this are "too few samples". */
#define PP_ENOUGH_TICKS 10

static inline bool pp_enough_samples(const struct pp_cost *cost)
{
    return cost->ticks >= PP_ENOUGH_TICKS;
}

/* Whether so much time is worth pointing out in a listing. */
bool pp_is_hot(const struct pp_profile *profile, uint64_t time);

/* Fractions of the total time. */
struct pp_share {
    double share, low, high; /* the bounds hold with 99 % confidence */
    bool too_few;
};

struct pp_share pp_time_share(const struct pp_profile *profile, const struct pp_cost *cost);

/* How many times faster the whole would be without this cost; INFINITY if it is the whole, and NAN
 * from too few samples. */
double pp_speed_up(const struct pp_profile *profile, const struct pp_cost *cost);

/* How far the greatest of `parts` figures lies above their mean: 0 if they are equal, 1 if it is twice it. */
double pp_imbalance(uint64_t greatest, uint64_t sum, uint32_t parts);

/* Whether two samplings of the same true time could differ this much, at 99 % confidence. */
bool pp_change_is_noise(const struct pp_profile *before, const struct pp_cost *was,
                        const struct pp_profile *after, const struct pp_cost *is);

#endif
