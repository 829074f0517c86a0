#include "report/model/increase.h"

#include "report/data/table.h"
#include "report/model/owners.h"
#include "report/model/profile/comparison.h"

static void clear_increase(void *increase)
{
    g_free(((struct pp_increase *)increase)->name);
}

static GArray *new_increases(void)
{
    GArray *increases = g_array_new(false, false, sizeof(struct pp_increase));

    g_array_set_clear_func(increases, clear_increase);
    return increases;
}

static int greatest_first(const void *a, const void *b)
{
    const struct pp_increase *x = a;
    const struct pp_increase *y = b;
    return pp_compare(y->after - MIN(y->before, y->after), x->after - MIN(x->before, x->after));
}

char *pp_name_with_place(const struct pp_centre *centre)
{
    return *centre->file ? g_strdup_printf("%s (%s:%u)", centre->signature, centre->file, centre->line)
                         : g_strdup(centre->name);
}

GArray *pp_increases_of_centres(const struct pp_profile *before, const struct pp_profile *after,
                                enum pp_metric metric)
{
    GArray *increases = new_increases();
    struct pp_comparison *comparison = pp_comparison_new(before, after);

    for (uint32_t i = 0; i < comparison->n_changes; i++) {
        const struct pp_change *change = &comparison->changes[i];
        const struct pp_delta delta = pp_delta_of(change, metric, PP_SELF);
        const struct pp_increase increase = {pp_name_with_place(change->centre), delta.before, delta.after};
        g_array_append_val(increases, increase);
    }
    pp_comparison_free(comparison);
    g_array_sort(increases, greatest_first);
    return increases;
}

struct tally {
    GArray *increases;
    GHashTable *places; /* from a name to its increase */
    bool is_baseline;
};

static void add_line(const struct pp_owned_line *owned, void *data)
{
    const struct tally *tally = data;
    g_autofree char *name = owned->function
                                ? g_strdup_printf("%s (%s)", owned->function->name, owned->file->path)
                                : g_strdup(owned->file->path);

    if (!g_hash_table_contains(tally->places, name)) {
        const struct pp_increase increase = {g_strdup(name), 0, 0};
        g_hash_table_insert(tally->places, increase.name, GUINT_TO_POINTER(tally->increases->len));
        g_array_append_val(tally->increases, increase);
    }
    struct pp_increase *increase = &g_array_index(tally->increases, struct pp_increase,
                                                  GPOINTER_TO_UINT(g_hash_table_lookup(tally->places, name)));
    uint64_t *sum = tally->is_baseline ? &increase->before : &increase->after;
    *sum = pp_sum(*sum, owned->line->count);
}

GArray *pp_increases_of_lines(const struct pp_report *report)
{
    GArray *increases = new_increases();
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);

    pp_each_owned_line(report->coverage, report->profile, add_line,
                       &(struct tally){increases, places, false});
    pp_each_owned_line(report->baseline_coverage, report->baseline_profile, add_line,
                       &(struct tally){increases, places, true});
    g_array_sort(increases, greatest_first);
    return increases;
}

struct pp_increase pp_total_increase(const GArray *increases)
{
    struct pp_increase total = {0};

    for (guint i = 0; i < increases->len; i++) {
        total.before = pp_sum(total.before, g_array_index(increases, struct pp_increase, i).before);
        total.after = pp_sum(total.after, g_array_index(increases, struct pp_increase, i).after);
    }
    return total;
}

double pp_increase_percent(const struct pp_increase *increase)
{
    return 100 * ((double)increase->after - (double)increase->before) / (double)MAX(increase->before, 1);
}

bool pp_grew_past(const struct pp_increase *increase, double percent)
{
    const uint64_t before = increase->before, after = increase->after;
    return after > before && (long double)(after - before) * 100 > (long double)before * percent;
}
