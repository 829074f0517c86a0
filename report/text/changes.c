/* --changes: what grew and shrank since the baseline. */
#include "report/model/profile/comparison.h"
#include "report/text/figures.h"
#include "report/util/error.h"

#include <inttypes.h>

static struct pp_formatted show_difference(const struct pp_change *change, enum pp_metric metric)
{
    const struct pp_delta delta = pp_delta_of(change, metric, PP_SELF);

    if (delta.gain)
        return pp_format("+%" PRIu64, delta.gain);
    return delta.loss ? pp_format("-%" PRIu64, delta.loss) : pp_format("0");
}

static struct pp_formatted show_growth(const struct pp_change *change, enum pp_metric metric,
                                       enum pp_extent extent)
{
    const struct pp_delta delta = pp_delta_of(change, metric, extent);
    return delta.is_noise ? pp_format("noise") : pp_format_growth(delta.before, delta.after);
}

static void add_change(struct pp_grid *grid, const struct pp_comparison *comparison,
                       const struct pp_change *change, enum pp_style style, const char *name)
{
    PP_GRID_ADD(grid, style, pp_format_metric(comparison->before, PP_TIME, change->before.self.time).text,
                pp_format_metric(comparison->after, PP_TIME, change->after.self.time).text,
                show_growth(change, PP_TIME, PP_SELF).text, show_growth(change, PP_TIME, PP_INHERITED).text,
                show_difference(change, PP_ENTRIES).text, show_growth(change, PP_ENTRIES, PP_SELF).text,
                show_difference(change, PP_BYTES).text, show_growth(change, PP_BYTES, PP_SELF).text,
                show_growth(change, PP_BYTES, PP_INHERITED).text,
                show_difference(change, PP_ALLOCATIONS).text, name);
}

void pp_print_change_table(const struct pp_report *report, size_t most, FILE *out)
{
    static const enum pp_metric shown[] = {PP_TIME, PP_ENTRIES, PP_BYTES, PP_ALLOCATIONS};
    struct pp_comparison *comparison = pp_comparison_new(report->baseline_profile, report->profile);
    const bool timed = pp_compares(comparison, PP_TIME);
    const bool allocating = pp_compares(comparison, PP_BYTES);
    const struct pp_column columns[] = {
        {timed ? "self\nbaseline" : NULL, PP_FIGURE, 2},
        {timed ? "now" : NULL, PP_FIGURE, 0},
        {timed ? "change" : NULL, PP_FIGURE, 0},
        {timed ? "inherited\nchange" : NULL, PP_FIGURE, 5},
        {"entries", PP_FIGURE, 3},
        {"entries\nchange", PP_FIGURE, 0},
        {allocating ? "bytes" : NULL, PP_FIGURE, 4},
        {allocating ? "bytes\nchange" : NULL, PP_FIGURE, 1},
        {allocating ? "inherited\nchange" : NULL, PP_FIGURE, 5},
        {allocating ? "blocks" : NULL, PP_FIGURE, 6},
        {"centre", PP_NAME, 0},
    };
    struct pp_grid *grid = pp_grid_new(columns, G_N_ELEMENTS(columns));
    g_auto(pp_ranking) changed = pp_changed_in(comparison, shown, G_N_ELEMENTS(shown), most);

    add_change(grid, comparison, &comparison->total, PP_BOLD, "total");
    for (uint32_t i = 0; i < changed.shown; i++) {
        const struct pp_change *change = &comparison->changes[changed.rows[i]];
        g_autofree char *name = g_strconcat(change->centre->title, change->is_new ? " (new)" : "",
                                            change->index == PP_NONE ? " (gone)" : "", NULL);
        add_change(grid, comparison, change, PP_PLAIN, name);
    }
    pp_grid_finish(grid, out);
    pp_print_remainder(out, changed.shown, changed.count, "--changes, without --top");
    pp_print_sentence(out, "%s",
                      timed ? "\"noise\" is a change in time that sampling alone could explain, at 99%."
                            : "Time is not compared: both sides must sample it, with one clock.");
    pp_comparison_free(comparison);
}

bool pp_print_changes(const struct pp_report *report, FILE *out, GError **error)
{
    if (!report->baseline_profile)
        return pp_fail(error, "--changes needs an earlier profile; name it with --baseline=INPUT");
    pp_print_notes(report->profile, out);
    pp_print_change_table(report, pp_most_rows(report, PP_ALL), out);
    return true;
}
