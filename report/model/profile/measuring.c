/* The cost of measuring, and the centres whose time it distorts. */
#include "report/model/profile/builder.h"
#include "report/model/profile/metrics.h"
#include "report/model/profile/statistics.h"

/* Probes overlap with the code around them and take its registers, so what is left of a centre that they
 * dominate is no longer what the plain build would spend. */
#define LEAST_OF_SELF 0.5
#define LEAST_OF_TOTAL 0.05
enum { MOST_CAUTIONS = 5 };

static bool is_slowed(const struct pp_profile *profile, const struct pp_centre *centre)
{
    const double probes = (double)centre->probes.time;

    return centre->kind == PP_CENTRE_FUNCTION && pp_enough_samples(&centre->probes) &&
           probes >= LEAST_OF_SELF * (double)centre->self.time &&
           probes >= LEAST_OF_TOTAL * (double)profile->total.time;
}

static int most_probes_first(const void *a, const void *b, void *centres)
{
    const struct pp_centre *x = (const struct pp_centre *)centres + *(const uint32_t *)a;
    const struct pp_centre *y = (const struct pp_centre *)centres + *(const uint32_t *)b;
    const int order = pp_cost_order(&x->probes, &y->probes);

    return order ? order : pp_compare(*(const uint32_t *)a, *(const uint32_t *)b);
}

static void name_slowed_centres(struct pp_profile_builder *builder)
{
    const struct pp_profile *profile = &builder->profile;
    g_autofree uint32_t *order = pp_sorted_numbers(profile->n_centres, most_probes_first, builder->centres);

    for (uint32_t i = 0; i < profile->n_centres && builder->cautions->len < MOST_CAUTIONS; i++) {
        const struct pp_centre *centre = &builder->centres[order[i]];
        if (is_slowed(profile, centre))
            g_ptr_array_add(
                builder->cautions,
                g_strdup_printf("The probes of %s took %s beside its own %s, so its share may "
                                "mislead; skip=%s takes them out.",
                                centre->title, pp_format_metric(profile, PP_TIME, centre->probes.time).text,
                                pp_format_metric(profile, PP_TIME, centre->self.time).text, centre->name));
    }
}

static void mark_kept_calls(struct pp_profile_builder *builder)
{
    const struct pp_profile *profile = &builder->profile;

    for (size_t u = 0; u < profile->dataset->n_units; u++) {
        const struct pp_description *description = profile->dataset->units[u].description;
        for (uint32_t i = 0; i < description->n_centres; i++)
            if (description->centres[i].flags & PP_CENTRE_CALLS_KEPT)
                builder->centres[pp_builder_centre(builder, description->centres[i].id)].calls_kept = true;
    }
    for (uint32_t i = 0; i < profile->n_centres; i++) {
        const struct pp_centre *centre = &builder->centres[i];
        if (centre->calls_kept && centre->inherited.ticks &&
            pp_share_of(profile, PP_TIME, centre->inherited.time) >= LEAST_OF_TOTAL)
            g_ptr_array_add(
                builder->cautions,
                g_strdup_printf("The plain build may hoist or merge calls of %s, which is pure but for "
                                "its probes, and so spend less there; skip=%s shows how much.",
                                centre->title, centre->name));
    }
}

void pp_build_measuring(struct pp_profile_builder *builder)
{
    const struct pp_raw_place *places = PP_RAW_ROWS(builder->raw, PP_RAW_PLACES);
    struct pp_profile *profile = &builder->profile;

    for (uint32_t i = 0; profile->has_time && i < builder->raw->tables[PP_RAW_PLACES].n_rows; i++) {
        const struct pp_raw_place *place = &places[i];
        const struct pp_cost cost = {.time = place->amount, .ticks = place->ticks};

        if (place->path || place->clock != builder->clock || builder->fates[place->context] == PP_DROPPED)
            continue;
        pp_cost_add(&profile->measuring, cost);
        if (place->line == PP_IN_PROBES && builder->fates[place->context] == PP_KEPT)
            pp_cost_add(&builder->centres[builder->placements[place->context].centre].probes, cost);
    }
    profile->measuring.time = pp_builder_mean(builder, PP_TIME, profile->measuring.time);
    for (uint32_t i = 0; i < profile->n_centres; i++)
        builder->centres[i].probes.time = pp_builder_mean(builder, PP_TIME, builder->centres[i].probes.time);
    if (profile->measuring.ticks)
        name_slowed_centres(builder);
    mark_kept_calls(builder);
    profile->cautions = (const char *const *)builder->cautions->pdata;
    profile->n_cautions = builder->cautions->len;
}
