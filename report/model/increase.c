#include "report/model/increase.h"

#include "report/data/table.h"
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

/* Adds each line's count to the innermost function around it. `places` maps a name to its increase. */
static void add_lines(const struct pp_covered_file *file, bool is_baseline, GHashTable *places,
                      GArray *increases)
{
    g_autofree uint32_t *open = g_new(uint32_t, file->function_count + 1);
    uint32_t depth = 0;

    for (uint32_t i = 0, next = 0; i < file->line_count; i++) {
        const struct pp_line *line = &file->lines[i];
        for (; next < file->function_count && file->functions[next].line <= line->number; next++)
            open[depth++] = next;
        while (depth && file->functions[open[depth - 1]].end_line < line->number)
            depth--;

        g_autofree char *name =
            depth ? g_strdup_printf("%s (%s)", file->functions[open[depth - 1]].name, file->path)
                  : g_strdup(file->path);
        if (!g_hash_table_contains(places, name)) {
            const struct pp_increase increase = {g_strdup(name), 0, 0};
            g_hash_table_insert(places, increase.name, GUINT_TO_POINTER(increases->len));
            g_array_append_val(increases, increase);
        }
        struct pp_increase *increase = &g_array_index(increases, struct pp_increase,
                                                      GPOINTER_TO_UINT(g_hash_table_lookup(places, name)));
        uint64_t *sum = is_baseline ? &increase->before : &increase->after;
        *sum = pp_sum(*sum, line->count);
    }
}

GArray *pp_increases_of_lines(const struct pp_coverage *before, const struct pp_coverage *after)
{
    GArray *increases = new_increases();
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);

    for (uint32_t i = 0; i < after->file_count; i++)
        add_lines(&after->files[i], false, places, increases);
    for (uint32_t i = 0; i < before->file_count; i++)
        add_lines(&before->files[i], true, places, increases);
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
