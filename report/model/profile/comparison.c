/* What changed since a baseline.
 *
 * Note [Matching centres]
 *
 * An edit moves everything below it, so lines cannot match centres. A function is known by its file and
 * signature, a label by its name, and a call by its file, caller and callee. Centres that agree in all
 * that, such as two calls of one function, are matched in the order of the source. What is left over is
 * matched again by the base name of its file, since a baseline is often built in another folder.
 */
#include "report/model/profile/comparison.h"

#include "report/data/table.h"
#include "report/model/profile/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static char *key_of(const struct pp_centre *centre, bool whole_path)
{
    const char *line = centre->kind == PP_CENTRE_CALL ? strrchr(centre->name, '@') : NULL;
    g_autofree char *what =
        line ? g_strndup(centre->name, (size_t)(line - centre->name)) : g_strdup(centre->signature);
    g_autofree char *file = whole_path ? g_strdup(centre->file) : g_path_get_basename(centre->file);

    return g_strdup_printf("%d\n%s\n%s\n%s", centre->kind, centre->kind == PP_CENTRE_LABEL ? "" : file,
                           centre->caller, what);
}

/* Pairs centres that have no partner yet. `partners` has the baseline's for each of today's, or PP_NONE. */
static void match(const struct pp_comparison *comparison, bool whole_paths, uint32_t *partners, bool *matched)
{
    const struct pp_profile *before = comparison->before;
    const struct pp_profile *after = comparison->after;
    g_autoptr(GHashTable) first = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree uint32_t *next = g_new0(uint32_t, before->n_centres);

    for (uint32_t i = before->n_centres; i-- > 1;) {
        if (matched[i])
            continue;
        char *key = key_of(&before->centres[i], whole_paths);
        next[i] = GPOINTER_TO_UINT(g_hash_table_lookup(first, key));
        g_hash_table_insert(first, key, GUINT_TO_POINTER(i));
    }
    for (uint32_t i = 1; i < after->n_centres; i++) {
        if (partners[i] != PP_NONE)
            continue;
        char *key = key_of(&after->centres[i], whole_paths);
        const uint32_t found = GPOINTER_TO_UINT(g_hash_table_lookup(first, key));
        if (found) {
            partners[i] = found;
            matched[found] = true;
        }
        g_hash_table_insert(first, key, GUINT_TO_POINTER(next[found]));
    }
}

bool pp_compares(const struct pp_comparison *comparison, enum pp_metric metric)
{
    return pp_measured(comparison->before, metric) && pp_measured(comparison->after, metric) &&
           (pp_metric(NULL, metric)->exact ||
            strcmp(comparison->before->clock, comparison->after->clock) == 0);
}

static void judge_noise(const struct pp_comparison *comparison, struct pp_change *change)
{
    change->self_is_noise =
        !pp_compares(comparison, PP_TIME) ||
        pp_change_is_noise(comparison->before, &change->before.self, comparison->after, &change->after.self);
    change->inherited_is_noise =
        !pp_compares(comparison, PP_TIME) || pp_change_is_noise(comparison->before, &change->before.inherited,
                                                                comparison->after, &change->after.inherited);
}

static void add(struct pp_comparison *comparison, struct pp_change change)
{
    judge_noise(comparison, &change);
    comparison->changes[comparison->n_changes++] = change;
}

static double moved(uint64_t before, uint64_t after, uint64_t total_before, uint64_t total_after)
{
    return before == after ? 0
                           : fabs((double)after - (double)before) / (double)MAX(total_before, total_after);
}

static const enum pp_metric deciding[] = {PP_ENTRIES, PP_TIME, PP_BYTES};

/* A change as a share of its total; 0 if it is noise. */
static double weight_in(const struct pp_comparison *comparison, const struct pp_change *change,
                        struct pp_key key)
{
    const struct pp_delta one = pp_delta_of(change, key.metric, key.extent);
    const struct pp_delta all = pp_delta_of(&comparison->total, key.metric, PP_SELF);

    return one.is_noise || !pp_compares(comparison, key.metric)
               ? 0
               : moved(one.before, one.after, all.before, all.after);
}

/* The greatest of the centre's changes. */
static double weight(const struct pp_comparison *comparison, const struct pp_change *change,
                     enum pp_extent extent)
{
    double most = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(deciding); i++)
        most = fmax(most, weight_in(comparison, change, (struct pp_key){deciding[i], extent}));
    return most;
}

static int greatest_first(const void *a, const void *b, void *comparison)
{
    const struct pp_change *x = a;
    const struct pp_change *y = b;
    const double difference = weight(comparison, y, PP_SELF) - weight(comparison, x, PP_SELF);
    int order = (difference > 0) - (difference < 0);

    order = order ? order : pp_compare(y->after.self.time, x->after.self.time);
    order = order ? order : pp_compare(x->index, y->index);
    return order ? order : pp_compare((uintptr_t)x->centre, (uintptr_t)y->centre);
}

struct pp_comparison *pp_comparison_new(const struct pp_profile *before, const struct pp_profile *after)
{
    struct pp_comparison *comparison = g_new(struct pp_comparison, 1);
    g_autofree uint32_t *partners = g_new(uint32_t, after->n_centres);
    g_autofree bool *matched = g_new0(bool, before->n_centres);

    *comparison = (struct pp_comparison){
        .before = before,
        .after = after,
        .total = {.centre = &after->centres[0],
                  .before = pp_plain_figures(pp_total(before, PP_ENTRIES), before->total, before->total),
                  .after = pp_plain_figures(pp_total(after, PP_ENTRIES), after->total, after->total)},
        .changes = g_new(struct pp_change, (size_t)before->n_centres + after->n_centres),
    };
    for (uint32_t i = 0; i < after->n_centres; i++)
        partners[i] = i ? PP_NONE : 0;
    matched[0] = true;
    match(comparison, true, partners, matched);
    match(comparison, false, partners, matched);

    judge_noise(comparison, &comparison->total);
    for (uint32_t i = 0; i < after->n_centres; i++) {
        struct pp_change change = {&after->centres[i], i, partners[i], partners[i] == PP_NONE,
                                   .after = pp_centre_figures(after, i)};
        if (!change.is_new)
            change.before = pp_centre_figures(before, partners[i]);
        if (pp_centre_ran(after, i) || (!change.is_new && pp_centre_ran(before, partners[i])))
            add(comparison, change);
    }
    for (uint32_t i = 0; i < before->n_centres; i++)
        if (!matched[i] && pp_centre_ran(before, i))
            add(comparison,
                (struct pp_change){&before->centres[i], PP_NONE, i, .before = pp_centre_figures(before, i)});
    qsort_r(comparison->changes, comparison->n_changes, sizeof *comparison->changes, greatest_first,
            comparison);
    return comparison;
}

void pp_comparison_free(struct pp_comparison *comparison)
{
    if (!comparison)
        return;
    g_free(comparison->changes);
    g_free(comparison);
}

struct pp_delta pp_delta_of(const struct pp_change *change, enum pp_metric metric, enum pp_extent extent)
{
    const uint64_t before = pp_read(&change->before, metric, extent);
    const uint64_t after = pp_read(&change->after, metric, extent);
    const bool noise = extent == PP_SELF ? change->self_is_noise : change->inherited_is_noise;

    return (struct pp_delta){before, after, after - MIN(before, after), before - MIN(before, after),
                             noise && before != after && !pp_metric(NULL, metric)->exact};
}

pp_ranking pp_changed_in(const struct pp_comparison *comparison, const enum pp_metric *metrics, size_t count,
                         size_t most)
{
    pp_ranking ranking = {.rows = g_new(uint32_t, comparison->n_changes)};

    for (uint32_t row = 0; row < comparison->n_changes; row++) {
        bool differs = false;
        for (size_t i = 0; i < count; i++) {
            const struct pp_change *change = &comparison->changes[row];
            const struct pp_delta own = pp_delta_of(change, metrics[i], PP_SELF);
            const struct pp_delta all = pp_delta_of(change, metrics[i], PP_INHERITED);
            /* What MAIN inherits is the total. */
            const bool inherits = change->index != 0 && all.before != all.after && !all.is_noise;
            differs |= (own.before != own.after || inherits) && pp_compares(comparison, metrics[i]);
        }
        if (differs)
            ranking.rows[ranking.count++] = row;
    }
    ranking.shown = MIN(ranking.count, most);
    return ranking;
}

enum pp_metric pp_most_changed_metric(const struct pp_comparison *comparison)
{
    enum pp_metric metric = PP_ENTRIES;
    double most = 0;

    for (uint32_t row = 0; row < comparison->n_changes; row++) {
        for (size_t i = 0; i < G_N_ELEMENTS(deciding); i++) {
            const double share =
                weight_in(comparison, &comparison->changes[row], (struct pp_key){deciding[i], PP_INHERITED});
            metric = share > most ? deciding[i] : metric;
            most = fmax(most, share);
        }
    }
    return metric;
}

static double greater_weight(const struct pp_comparison *comparison, uint32_t row)
{
    const struct pp_change *change = &comparison->changes[row];
    return fmax(weight(comparison, change, PP_SELF),
                change->index ? weight(comparison, change, PP_INHERITED) : 0);
}

static int greater_weight_first(const void *a, const void *b, void *comparison)
{
    const uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
    const double difference = greater_weight(comparison, y) - greater_weight(comparison, x);

    return difference != 0 ? (difference > 0) - (difference < 0) : pp_compare(x, y);
}

void pp_weigh_inherited(const struct pp_comparison *comparison, pp_ranking *changed)
{
    if (changed->count)
        qsort_r(changed->rows, changed->count, sizeof *changed->rows, greater_weight_first,
                (void *)comparison);
}

static bool read_gains(const void *changes, uint32_t row, uint64_t *keys)
{
    const struct pp_change *change = (const struct pp_change *)changes + row;

    keys[0] = pp_delta_of(change, PP_TIME, PP_SELF).gain;
    keys[1] = pp_delta_of(change, PP_ENTRIES, PP_SELF).gain;
    keys[2] = change->after.self.time;
    keys[3] = change->after.entries;
    return true;
}

pp_ranking pp_rank_gains(const struct pp_comparison *comparison, size_t most)
{
    return pp_rank(comparison->n_changes, read_gains, comparison->changes, most);
}
