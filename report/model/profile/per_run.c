/* --per-run.
 *
 * Note [Means of whole numbers]
 *
 * Figures are whole, and must add up. So the rows of costs are divided before anything is built from them,
 * and what one row has over is carried to the next of its centre. Each centre's own figures are then its
 * means, rounded to the nearest. Samples are evidence, not cost, and stay sums. Gates and JSON, which must
 * not round, read a second profile that was left undivided.
 */
#include "report/model/profile/builder.h"
#include "report/model/profile/metrics.h"
#include "report/util/text.h"

uint64_t pp_runs_behind(const struct pp_profile *profile, enum pp_metric metric)
{
    const size_t runs[PP_METRICS] = {
        [PP_TIME] = profile->runs_with_time,
        [PP_BYTES] = profile->runs_with_allocations,
        [PP_ALLOCATIONS] = profile->runs_with_allocations,
        [PP_ENTRIES] = profile->profiled_runs,
        [PP_LEAKED] = profile->profiled_runs - profile->runs_without_leaks,
    };
    return profile->per_run ? MAX(runs[metric], 1) : 1;
}

uint64_t pp_divisor(const struct pp_profile *profile, enum pp_metric metric)
{
    return profile->sums ? 1 : pp_runs_behind(profile, metric);
}

uint64_t pp_builder_mean(const struct pp_profile_builder *builder, enum pp_metric metric, uint64_t sum)
{
    const uint64_t runs = builder->profile.sums ? pp_runs_behind(&builder->profile, metric) : 1;
    return sum / runs + (sum % runs != 0);
}

/* `over` starts as 0, which stands for half a run. */
static void divide(uint64_t *figure, uint64_t runs, uint64_t *over)
{
    const uint64_t rest = *figure % runs + (*over + runs / 2) % runs;

    *figure = *figure / runs + rest / runs;
    *over = (rest + runs - runs / 2) % runs;
}

void pp_divide_by_runs(struct pp_profile_builder *builder)
{
    const struct pp_profile *profile = &builder->profile;

    if (profile->per_run)
        pp_builder_note(builder, "Costs and entries are means over %zu run%s; samples are sums",
                        profile->profiled_runs, pp_plural(profile->profiled_runs));
    if (!profile->sums)
        return;

    struct pp_raw_cost *rows =
        pp_builder_keep(builder, g_memdup2(builder->costs, builder->n_costs * sizeof *rows));
    g_autofree struct pp_raw_cost *carried = g_new0(struct pp_raw_cost, profile->n_centres);
    const uint64_t profiled = pp_runs_behind(profile, PP_ENTRIES);
    const uint64_t timed = pp_runs_behind(profile, PP_TIME);
    const uint64_t allocating = pp_runs_behind(profile, PP_BYTES);
    for (uint32_t i = 0; i < builder->n_costs; i++) {
        struct pp_raw_cost *over = &carried[builder->placements[rows[i].context].centre];
        divide(&rows[i].entries, profiled, &over->entries);
        divide(&rows[i].bytes, allocating, &over->bytes);
        divide(&rows[i].allocations, allocating, &over->allocations);
        if (rows[i].clock == builder->clock)
            divide(&rows[i].amount, timed, &over->amount);
    }
    builder->costs = rows;
}
