#include "report/model/increase.h"

#include "report/data/table.h"
#include "report/model/owners.h"
#include "report/model/profile/comparison.h"

#include <inttypes.h>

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

/* Each sum times the other side's runs, which compares means and divides nothing. */
static long double scaled_before(const struct pp_increase *increase)
{
    return (long double)increase->before * increase->runs_after;
}

static long double gain(const struct pp_increase *increase)
{
    return (long double)increase->after * increase->runs_before - scaled_before(increase);
}

static int greatest_first(const void *a, const void *b)
{
    const long double x = MAX(gain(a), 0);
    const long double y = MAX(gain(b), 0);
    return (y > x) - (y < x);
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
    struct pp_comparison *comparison = pp_comparison_new(pp_undivided(before), pp_undivided(after));

    for (uint32_t i = 0; i < comparison->n_changes; i++) {
        const struct pp_change *change = &comparison->changes[i];
        const struct pp_delta delta = pp_delta_of(change, metric, PP_SELF);
        const struct pp_increase increase = {pp_name_with_place(change->centre),
                                             delta.before,
                                             delta.after,
                                             pp_runs_behind(before, metric),
                                             pp_runs_behind(after, metric),
                                             change->index == PP_NONE ? NULL : change->centre->file,
                                             change->centre->line};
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
        const struct pp_increase increase = {g_strdup(name), .runs_before = 1, .runs_after = 1,
                                             .path = tally->is_baseline ? NULL : owned->file->path,
                                             .line = owned->function ? owned->function->line : 0};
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
    for (guint i = 0; pp_cli_given(report->options, "per-run") && i < increases->len; i++) {
        g_array_index(increases, struct pp_increase, i).runs_before = report->baseline_dataset->n_runs;
        g_array_index(increases, struct pp_increase, i).runs_after = report->dataset->n_runs;
    }
    g_array_sort(increases, greatest_first);
    return increases;
}

struct pp_increase pp_total_increase(const GArray *increases)
{
    struct pp_increase total = {.runs_before = 1, .runs_after = 1};

    for (guint i = 0; i < increases->len; i++) {
        const struct pp_increase *one = &g_array_index(increases, struct pp_increase, i);
        total = (struct pp_increase){NULL, pp_sum(total.before, one->before), pp_sum(total.after, one->after),
                                     .runs_before = one->runs_before, .runs_after = one->runs_after};
    }
    return total;
}

static struct pp_formatted show_mean(uint64_t sum, uint64_t runs)
{
    return sum % runs ? pp_format("%.2f", (double)sum / (double)runs) : pp_format("%" PRIu64, sum / runs);
}

char *pp_increase_text(const struct pp_increase *increase)
{
    const long double before = MIN(scaled_before(increase), UINT64_MAX);
    const long double after = MIN(scaled_before(increase) + gain(increase), UINT64_MAX);

    return g_strdup_printf("from %s to %s (%s)", show_mean(increase->before, increase->runs_before).text,
                           show_mean(increase->after, increase->runs_after).text,
                           pp_format_growth((uint64_t)before, (uint64_t)after).text);
}

double pp_increase_percent(const struct pp_increase *increase)
{
    const long double one = (long double)increase->runs_before * increase->runs_after;
    return (double)(100 * gain(increase) / (increase->before ? scaled_before(increase) : one));
}

bool pp_grew_past(const struct pp_increase *increase, double percent)
{
    return gain(increase) > 0 && gain(increase) * 100 > scaled_before(increase) * percent;
}
