/* --changes: what grew and shrank since the baseline. */
#include "report/text/figures.h"
#include "report/util/error.h"

#include <inttypes.h>

static bool has_changed(const struct pp_comparison *comparison, const struct pp_change *change)
{
    const struct pp_cost *was = &change->before.self;
    const struct pp_cost *is = &change->after.self;

    return change->before.entries != change->after.entries ||
           (comparison->has_time && was->time != is->time) ||
           (comparison->has_allocations && (was->bytes != is->bytes || was->allocations != is->allocations));
}

static struct pp_formatted show_difference(uint64_t before, uint64_t after)
{
    if (before == after)
        return pp_format("0");
    return after > before ? pp_format("+%" PRIu64, after - before) : pp_format("-%" PRIu64, before - after);
}

static struct pp_formatted show_time_change(uint64_t before, uint64_t after, bool is_noise)
{
    return is_noise && before != after ? pp_format("noise") : pp_format_growth(before, after);
}

static void add_change(struct pp_grid *grid, const struct pp_comparison *comparison,
                       const struct pp_change *change, enum pp_style style, const char *name)
{
    const struct pp_figures *was = &change->before;
    const struct pp_figures *is = &change->after;

    PP_GRID_ADD(grid, style, pp_show_time(comparison->before, (double)was->self.time).text,
                pp_show_time(comparison->after, (double)is->self.time).text,
                show_time_change(was->self.time, is->self.time, change->self_is_noise).text,
                show_time_change(was->inherited.time, is->inherited.time, change->inherited_is_noise).text,
                show_difference(was->entries, is->entries).text,
                pp_format_growth(was->entries, is->entries).text,
                show_difference(was->self.bytes, is->self.bytes).text,
                pp_format_growth(was->self.bytes, is->self.bytes).text,
                show_difference(was->self.allocations, is->self.allocations).text, name);
}

void pp_print_change_table(const struct pp_report *report, size_t most, FILE *out)
{
    struct pp_comparison *comparison = pp_comparison_new(report->baseline_profile, report->profile);
    const bool timed = comparison->has_time;
    const bool allocating = comparison->has_allocations;
    const struct pp_column columns[] = {
        {timed ? "self\nbaseline" : NULL, PP_FIGURE, 2},
        {timed ? "now" : NULL, PP_FIGURE, 0},
        {timed ? "change" : NULL, PP_FIGURE, 0},
        {timed ? "inherited\nchange" : NULL, PP_FIGURE, 5},
        {"entries", PP_FIGURE, 3},
        {"entries\nchange", PP_FIGURE, 0},
        {allocating ? "bytes" : NULL, PP_FIGURE, 4},
        {allocating ? "bytes\nchange" : NULL, PP_FIGURE, 1},
        {allocating ? "blocks" : NULL, PP_FIGURE, 6},
        {"centre", PP_NAME, 0},
    };
    struct pp_grid *grid = pp_grid_new(columns, G_N_ELEMENTS(columns));
    size_t changed = 0;

    add_change(grid, comparison, &comparison->total, PP_BOLD, "total");
    for (uint32_t i = 0; i < comparison->n_changes; i++) {
        const struct pp_change *change = &comparison->changes[i];
        if (!has_changed(comparison, change) || changed++ >= most)
            continue;
        g_autofree char *name = g_strconcat(change->centre->title, change->is_new ? " (new)" : "",
                                            change->index == PP_NONE ? " (gone)" : "", NULL);
        add_change(grid, comparison, change, PP_PLAIN, name);
    }
    pp_grid_finish(grid, out);
    pp_print_remainder(out, most, changed, "--changes, without --top");
    pp_print_sentence(out, "%s",
                      timed ? "\"noise\" is a change in time that sampling alone could explain, at 99%."
                            : "Time is not compared: both sides must sample it, with one clock.");
    pp_comparison_free(comparison);
}

bool pp_print_changes(const struct pp_report *report, FILE *out, GError **error)
{
    if (!report->baseline_profile)
        return pp_fail(error, "--changes needs an earlier profile; name it with --baseline=INPUT");
    pp_print_change_table(report, pp_most_rows(report, SIZE_MAX), out);
    return true;
}
