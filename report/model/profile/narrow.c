/* --focus, --ignore and --hide.
 *
 * Note [Narrowing]
 *
 * The filters act on folded stacks, which are what the pprof export holds, so pprof's own filters give the
 * same costs. A stack is kept or dropped as it is; then hidden centres are taken out of it. What a hidden
 * centre spent goes to the innermost centre that is left. Its entries go nowhere: they are not its caller's.
 */
#include "report/model/profile/builder.h"

#include <fnmatch.h>
#include <string.h>

/* The text itself comes first, for names such as operator[] and *@12. */
bool pp_glob_matches(const char *glob, const char *text)
{
    return strcmp(glob, text) == 0 || fnmatch(glob, text, 0) == 0;
}

bool pp_glob_names_centre(const char *glob, const struct pp_centre *centre)
{
    return pp_glob_matches(glob, centre->name) || pp_glob_matches(glob, centre->signature) ||
           strcmp(glob, centre->title) == 0;
}

const char *pp_filter_name(enum pp_filter filter)
{
    static const char *const names[PP_FILTERS] = {"focus", "ignore", "hide"};
    return names[filter];
}

static bool is_given(const struct pp_profile_builder *builder, enum pp_filter filter)
{
    return builder->options->filters[filter] && *builder->options->filters[filter];
}

/* For each centre, a bit for each filter that matches it. */
static uint8_t *match_centres(struct pp_profile_builder *builder, GString *asked)
{
    uint8_t *matches = g_new0(uint8_t, builder->profile.n_centres);

    for (enum pp_filter filter = 0; filter < PP_FILTERS; filter++) {
        for (const char *const *glob = builder->options->filters[filter]; glob && *glob; glob++) {
            bool any = false;
            for (uint32_t i = filter == PP_HIDE; i < builder->profile.n_centres; i++) {
                if (builder->ran[i] && pp_glob_names_centre(*glob, &builder->centres[i])) {
                    matches[i] |= 1 << filter;
                    any = true;
                }
            }
            g_string_append_printf(asked, " --%s=%s", pp_filter_name(filter), *glob);
            if (!any)
                pp_builder_warn(builder,
                                "--%s=%s matches no centre that ran; a pattern must match a whole name, as "
                                "--flat shows it, and * stands for any text",
                                pp_filter_name(filter), *glob);
        }
    }
    return matches;
}

/* What becomes of each of the stacks. */
struct outcome {
    uint32_t stack; /* in the narrowed table; 0 if no kept stack leads through it */
    uint8_t matches;
    bool kept, needed;
};

static struct outcome *judge_stacks(const struct pp_table *table, const uint8_t *matches, bool focused)
{
    const struct pp_stack *stacks = pp_table_row(table, 0);
    struct outcome *outcomes = g_new0(struct outcome, table->n_rows);

    for (uint32_t i = 0; i < table->n_rows; i++) {
        const uint8_t all = outcomes[i].matches =
            outcomes[stacks[i].parent].matches | matches[stacks[i].centre];
        outcomes[i].kept = outcomes[i].needed = (!focused || all & 1 << PP_FOCUS) && !(all & 1 << PP_IGNORE);
    }
    for (uint32_t i = table->n_rows; i-- > 1;)
        outcomes[stacks[i].parent].needed |= outcomes[i].needed;
    return outcomes;
}

static void narrow_stacks(struct pp_table *table, const uint8_t *matches, struct outcome *outcomes)
{
    const struct pp_stack *stacks = pp_table_row(table, 0);
    struct pp_table narrowed = PP_STACKS;

    pp_table_add(&narrowed, &stacks[0]);
    for (uint32_t i = 1; i < table->n_rows; i++) {
        const uint32_t parent = outcomes[stacks[i].parent].stack;
        if (outcomes[i].needed)
            outcomes[i].stack = matches[stacks[i].centre] & 1 << PP_HIDE
                                    ? parent
                                    : pp_table_add(&narrowed, &(struct pp_stack){parent, stacks[i].centre});
    }
    pp_table_clear(table);
    *table = narrowed;
}

static void narrow_contexts(struct pp_profile_builder *builder, const struct pp_table *narrowed,
                            const uint8_t *matches, const struct outcome *outcomes)
{
    const struct pp_stack *stacks = pp_table_row(narrowed, 0);

    for (uint32_t i = 0; i < builder->profile.n_centres; i++) {
        builder->centres[i].left_out = builder->ran[i];
        builder->ran[i] = false;
    }
    for (uint32_t i = 0; i < narrowed->n_rows; i++)
        builder->ran[stacks[i].centre] = true;
    for (uint32_t i = 0; i < builder->raw->tables[PP_RAW_CONTEXTS].n_rows; i++) {
        struct pp_placement *at = &builder->placements[i];
        const bool hidden = matches[at->centre] & 1 << PP_HIDE;
        const struct outcome *outcome = &outcomes[at->node];

        builder->fates[i] = !outcome->kept ? PP_DROPPED : hidden ? PP_HIDDEN_CENTRE : PP_KEPT;
        builder->centres[at->centre].left_out &= !outcome->kept;
        at->node = outcome->stack;
        at->home = hidden ? at->node : outcomes[at->home].stack;
        at->centre = hidden ? (uint32_t)stacks[at->node].centre : at->centre;
    }
}

static void narrow_costs(struct pp_profile_builder *builder)
{
    struct pp_raw_cost *kept = pp_builder_keep(builder, g_new(struct pp_raw_cost, builder->n_costs));
    uint32_t count = 0;

    for (uint32_t i = 0; i < builder->n_costs; i++) {
        const enum pp_fate fate = builder->fates[builder->costs[i].context];
        kept[count] = builder->costs[i];
        kept[count].entries *= fate == PP_KEPT;
        count += fate != PP_DROPPED;
    }
    builder->costs = kept;
    builder->n_costs = count;
}

void pp_narrow(struct pp_profile_builder *builder, struct pp_table *stacks)
{
    struct pp_profile *profile = &builder->profile;

    builder->fates = pp_builder_keep(builder, g_new0(uint8_t, builder->raw->tables[PP_RAW_CONTEXTS].n_rows));
    profile->drops_stacks = is_given(builder, PP_FOCUS) || is_given(builder, PP_IGNORE);
    if (!profile->drops_stacks && !is_given(builder, PP_HIDE))
        return;

    g_autoptr(GString) asked = g_string_new(NULL);
    g_autofree uint8_t *matches = match_centres(builder, asked);
    g_autofree struct outcome *outcomes = judge_stacks(stacks, matches, is_given(builder, PP_FOCUS));
    narrow_stacks(stacks, matches, outcomes);
    narrow_contexts(builder, stacks, matches, outcomes);
    narrow_costs(builder);
    profile->keeps_nothing = !outcomes[0].needed;
    pp_builder_note(builder, "Narrowed by%s%s", asked->str,
                    profile->keeps_nothing  ? ", which leaves nothing"
                    : profile->drops_stacks ? "; totals and shares are of the stacks that are left"
                                            : "");
    if (profile->dataset->cut_short)
        pp_builder_warn(builder, "the stacks under (cut short) are unknown, so the filters see only their "
                                 "last centres; raise PROFPLUG_CONTEXT_MB");
    if (profile->dataset->lacks_stacks)
        pp_builder_warn(builder,
                        "freestanding code has no stacks, so the filters see each of its centres alone");
}
