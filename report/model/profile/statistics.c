#include "report/model/profile/statistics.h"

#include "report/model/profile/metrics.h"

#include <math.h>

/* The standard normal deviate that leaves 0.5 % in each tail. */
#define Z_99 2.5758293

#define HOT_PERCENT 1

bool pp_is_hot(const struct pp_profile *profile, uint64_t time)
{
    return time >= profile->total.time / 100 * HOT_PERCENT;
}

/* Note [Confidence]
 *
 * Each tick falls on a centre or does not, so a share is a binomial proportion, and has the usual normal
 * interval: 12 of 800 ticks in 8 s are 31 to 209 ms. That interval shrinks to nothing as the ticks on either
 * side run out, so there Wilson's score interval takes its place.
 */
struct pp_share pp_time_share(const struct pp_profile *profile, const struct pp_cost *cost)
{
    const uint64_t ticks = profile->total.ticks;
    const double p = pp_share_of(profile, PP_TIME, cost->time);
    struct pp_share share = {.share = p, .high = 1, .too_few = !pp_enough_samples(cost)};

    if (!ticks)
        return share;
    const double zz = Z_99 * Z_99 / (double)ticks;
    double middle = p;
    double half = sqrt(zz * p * (1 - p));
    if (share.too_few || ticks - MIN(cost->ticks, ticks) < PP_ENOUGH_TICKS) {
        middle = (p + zz / 2) / (1 + zz);
        half = sqrt(zz * p * (1 - p) + zz * zz / 4) / (1 + zz);
    }
    share.low = fmax(0, fmin(p, middle - half));
    share.high = fmin(1, fmax(p, middle + half));
    return share;
}

double pp_speed_up(const struct pp_profile *profile, const struct pp_cost *cost)
{
    const double rest = 1 - pp_share_of(profile, PP_TIME, cost->time);

    if (!pp_enough_samples(cost))
        return NAN;
    return rest > 0 ? 1 / rest : INFINITY;
}

double pp_imbalance(uint64_t greatest, uint64_t sum, uint32_t parts)
{
    return sum ? fmax(0, (double)greatest * parts / (double)sum - 1) : 0;
}

/* Between runs the number of ticks is not fixed, so each count is a Poisson variable. */
static double variance(const struct pp_profile *profile, const struct pp_cost *cost)
{
    const double tick = profile->interval / (double)pp_runs_behind(profile, PP_TIME);
    return (double)MAX(cost->ticks, 1) * tick * tick;
}

bool pp_change_is_noise(const struct pp_profile *before, const struct pp_cost *was,
                        const struct pp_profile *after, const struct pp_cost *is)
{
    const double change = fabs((double)is->time / (double)pp_divisor(after, PP_TIME) -
                               (double)was->time / (double)pp_divisor(before, PP_TIME));
    return change <= Z_99 * sqrt(variance(before, was) + variance(after, is));
}
