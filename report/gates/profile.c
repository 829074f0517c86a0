/* --fail-over and --fail-on-leaks. */
#include "report/model/profile/profile.h"
#include "report/data/table.h"
#include "report/gates/gates.h"
#include "report/model/coverage/coverage.h"
#include "report/util/error.h"
#include "report/util/format.h"
#include "report/util/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum metric { ENTRIES, BYTES, ALLOCATIONS, LINES_RUN, METRICS };
static const char *const metric_names[METRICS] = {"entries", "bytes", "allocations", "lines-run"};

/* One centre's or function's part of a metric. */
struct growth {
    char *name;
    uint64_t before, after;
};

static void clear_growth(void *growth)
{
    g_free(((struct growth *)growth)->name);
}

static uint64_t figure_of(const struct pp_figures *figures, enum metric metric)
{
    if (metric == ENTRIES)
        return figures->entries;
    return metric == BYTES ? figures->self.bytes : figures->self.allocations;
}

static char *name_with_place(const struct pp_centre *centre)
{
    return *centre->file ? g_strdup_printf("%s (%s:%u)", centre->signature, centre->file, centre->line)
                         : g_strdup(centre->name);
}

static bool grow_centres(const struct pp_report *report, enum metric metric, GArray *growths, GError **error)
{
    if (!report->profile || !report->baseline_profile)
        return pp_fail(error,
                       "--fail-over=%s needs a profile, which %s lacks; build with a policy such as "
                       "-fplugin-arg-profplug-auto-top",
                       metric_names[metric], report->profile ? "the baseline" : "the data");
    if (metric != ENTRIES && !(report->profile->has_allocations && report->baseline_profile->has_allocations))
        return pp_fail(error,
                       "--fail-over=%s needs allocation, which %s could not see; use the C library's "
                       "malloc, or gate on entries",
                       metric_names[metric], report->profile->has_allocations ? "the baseline" : "a run");

    struct pp_comparison *comparison = pp_comparison_new(report->baseline_profile, report->profile);
    for (uint32_t i = 0; i < comparison->n_changes; i++) {
        const struct pp_change *change = &comparison->changes[i];
        const struct growth growth = {name_with_place(change->centre), figure_of(&change->before, metric),
                                      figure_of(&change->after, metric)};
        g_array_append_val(growths, growth);
    }
    pp_comparison_free(comparison);
    return true;
}

/* Adds each line's count to the innermost function around it. `places` maps a name to its growth. */
static void add_lines(const struct pp_covered_file *file, bool is_baseline, GHashTable *places,
                      GArray *growths)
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
            const struct growth growth = {g_strdup(name), 0, 0};
            g_hash_table_insert(places, growth.name, GUINT_TO_POINTER(growths->len));
            g_array_append_val(growths, growth);
        }
        struct growth *growth =
            &g_array_index(growths, struct growth, GPOINTER_TO_UINT(g_hash_table_lookup(places, name)));
        uint64_t *sum = is_baseline ? &growth->before : &growth->after;
        *sum = pp_sum(*sum, line->count);
    }
}

static bool grow_lines(const struct pp_report *report, GArray *growths, GError **error)
{
    const struct pp_coverage *sides[] = {report->coverage, report->baseline_coverage};
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);

    for (size_t side = 0; side < G_N_ELEMENTS(sides); side++) {
        const struct pp_coverage *coverage = sides[side];
        if (!coverage || !coverage->file_count || coverage->lower_bounds)
            return pp_fail(error,
                           "--fail-over=lines-run needs exact counts of lines under the root, which %s "
                           "lacks; build with -fplugin-arg-profplug-lines",
                           side ? "the baseline" : "the data");
        for (uint32_t i = 0; !side && i < coverage->stale_count; i++)
            if (!coverage->stale[i].has_current_data)
                return pp_fail(error,
                               "--fail-over=lines-run: %s changed after it was compiled; build and run again",
                               coverage->stale[i].path);
        for (uint32_t i = 0; i < coverage->file_count; i++)
            add_lines(&coverage->files[i], side != 0, places, growths);
    }
    return true;
}

static bool grew_past(uint64_t before, uint64_t after, double percent)
{
    return after > before && (long double)(after - before) * 100 > (long double)before * percent;
}

static int most_growth_first(const void *a, const void *b)
{
    const struct growth *x = a;
    const struct growth *y = b;
    return pp_compare(y->after - MIN(y->before, y->after), x->after - MIN(x->before, x->after));
}

static void judge(struct pp_report *report, const char *option, enum metric metric, double limit,
                  GArray *growths)
{
    const struct growth *parts = (const struct growth *)growths->data;
    uint64_t before = 0;
    uint64_t after = 0;

    g_array_sort(growths, most_growth_first);
    for (uint32_t i = 0; i < growths->len; i++) {
        before = pp_sum(before, parts[i].before);
        after = pp_sum(after, parts[i].after);
    }
    const bool passed = !grew_past(before, after, limit);
    const double percent = 100 * ((double)after - (double)before) / (double)MAX(before, 1);
    struct pp_gate *gate =
        pp_report_add_gate(report, option, passed, percent, limit,
                           "%s went from %" PRIu64 " to %" PRIu64 " (%s), and may grow by %g%%",
                           metric_names[metric], before, after, pp_format_growth(before, after).text, limit);
    for (uint32_t i = 0; !passed && i < growths->len; i++)
        if (grew_past(parts[i].before, parts[i].after, limit))
            g_ptr_array_add(gate->details,
                            g_strdup_printf("%s: from %" PRIu64 " to %" PRIu64 " (%s)", parts[i].name,
                                            parts[i].before, parts[i].after,
                                            pp_format_growth(parts[i].before, parts[i].after).text));
}

static bool parse_rule(const char *rule, enum metric *metric, double *limit)
{
    g_auto(GStrv) halves = g_strsplit(rule, ":", 2);
    char *end;

    if (g_strv_length(halves) != 2)
        return false;
    for (*metric = ENTRIES; *metric < METRICS && strcmp(halves[0], metric_names[*metric]) != 0;)
        ++*metric;
    *limit = g_ascii_strtod(halves[1], &end);
    return *metric < METRICS && end != halves[1] && (!*end || strcmp(end, "%") == 0) && isfinite(*limit) &&
           *limit >= 0;
}

bool pp_check_growth(struct pp_report *report, const char *option, GError **error)
{
    for (const char *const *rule = pp_cli_list(report->options, option); *rule; rule++) {
        g_autoptr(GArray) growths = g_array_new(false, false, sizeof(struct growth));
        enum metric metric;
        double limit;

        g_array_set_clear_func(growths, clear_growth);
        if (!parse_rule(*rule, &metric, &limit))
            return pp_fail(error,
                           "--%s=%s: write METRIC:PERCENT, as in entries:5; the metrics are entries, "
                           "bytes, allocations and lines-run",
                           option, *rule);
        if (!report->baseline_dataset)
            return pp_fail(error, "--%s needs an earlier run; name it with --baseline=INPUT", option);
        if (!(metric == LINES_RUN ? grow_lines(report, growths, error)
                                  : grow_centres(report, metric, growths, error)))
            return false;
        judge(report, option, metric, limit, growths);
    }
    return true;
}

bool pp_check_leaks(struct pp_report *report, const char *option, GError **error)
{
    const struct pp_profile *profile = report->profile;
    const char *text = pp_cli_text(report->options, option);
    guint64 limit;

    if (!g_ascii_string_to_unsigned(text, 10, 0, UINT64_MAX, &limit, NULL))
        return pp_fail(error, "--%s takes a whole number of bytes, not '%s'", option, text);
    if (!pp_leaks_are_known(profile, option, error))
        return false;

    const bool passed = profile->leaked.bytes <= limit;
    const char *note = profile->runs_without_leaks ? "; the leaks of some runs are unknown" : "";
    struct pp_gate *gate =
        pp_report_add_gate(report, option, passed, (double)profile->leaked.bytes, (double)limit,
                           "%" PRIu64 " byte%s leaked, and %" PRIu64 " may%s", profile->leaked.bytes,
                           pp_plural(profile->leaked.bytes), (uint64_t)limit, note);
    for (uint32_t i = 0; !passed && i < profile->n_leaks; i++) {
        const struct pp_leak *leak = &profile->leaks[i];
        g_autofree char *name = name_with_place(&profile->centres[leak->centre]);
        g_ptr_array_add(gate->details, g_strdup_printf("%s: %" PRIu64 " byte%s in %" PRIu64 " block%s", name,
                                                       leak->blocks.bytes, pp_plural(leak->blocks.bytes),
                                                       leak->blocks.count, pp_plural(leak->blocks.count)));
    }
    return true;
}
