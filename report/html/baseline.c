/* What changed since --baseline. */
#include "report/html/assets.h"
#include "report/html/cells.h"
#include "report/html/views.h"

/* In percentage points: anything less would be rounded to nothing. */
#define LEAST_SHOWN_CHANGE 0.005

static const enum pp_metric shown[] = {PP_ENTRIES, PP_TIME, PP_BYTES, PP_ALLOCATIONS};

static void put_difference(const struct pp_page *page, enum pp_metric metric, struct pp_delta delta)
{
    const struct pp_profile *profile = page->html->profile;
    const uint64_t difference = delta.gain ? delta.gain : delta.loss;
    if (!difference) {
        pp_put(page, "<td class=dim data-v=0>=");
        return;
    }
    pp_putf(page, "<td class=%s data-v=%s%" PRIu64 ">%s%s",
            delta.is_noise ? "dim"
            : delta.gain   ? "worse"
                           : "better",
            delta.gain ? "" : "-", difference, delta.gain ? "+" : "−",
            pp_format_metric(profile, metric, difference).text);
    if (delta.is_noise || delta.before)
        pp_putf(page, " <small>(%s)</small>",
                delta.is_noise ? "noise" : pp_format_share(difference, delta.before).text);
}

static void put_figure(const struct pp_page *page, const char *classes, enum pp_metric metric, uint64_t value)
{
    pp_putf(page, "<td%s data-v=%" PRIu64 ">%s", classes, value,
            pp_format_metric(page->html->profile, metric, value).text);
}

/* Three cells: before, after, and the difference. */
static void put_change(const struct pp_page *page, enum pp_metric metric, struct pp_delta delta)
{
    put_figure(page, " class=\"dim first\"", metric, delta.before);
    put_figure(page, "", metric, delta.after);
    put_difference(page, metric, delta);
}

static void put_changes(const struct pp_page *page, const struct pp_comparison *comparison,
                        const struct pp_change *change)
{
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++) {
        const enum pp_metric metric = shown[i];
        if (!pp_compares(comparison, metric))
            continue;
        if (metric == PP_ALLOCATIONS)
            put_difference(page, metric, pp_delta_of(change, metric, PP_SELF));
        else
            put_change(page, metric, pp_delta_of(change, metric, PP_SELF));
        if (metric == PP_TIME || metric == PP_BYTES) {
            const struct pp_delta inherited = pp_delta_of(change, metric, PP_INHERITED);
            put_figure(page, " class=first", metric, inherited.after);
            put_difference(page, metric, inherited);
        }
    }
}

static void put_centre_changes(const struct pp_page *page, const struct pp_comparison *comparison)
{
    pp_put(page, "<h2>Cost centres</h2>\n<p class=hint>Each centre's own and inherited cost, the "
                 "greatest change first; those with no change are left out. Noise is a change that "
                 "sampling alone could explain.</p>\n");
    pp_begin_table(page, "sortable changes", "Centre");
    pp_put(page, "<th>Entries before<th>Now<th>Change");
    if (pp_compares(comparison, PP_TIME))
        pp_put(page, "<th>Self before<th>Now<th>Change<th>Inherited<th>Change");
    if (pp_compares(comparison, PP_BYTES))
        pp_put(page,
               "<th>Self bytes before<th>Now<th>Change<th>Inherited bytes<th>Change<th>Change in blocks");
    pp_put_rows(page);
    pp_put(page, "\n<tr class=total><th>Total");
    put_changes(page, comparison, &comparison->total);
    g_auto(pp_ranking) changed = pp_changed_in(comparison, shown, G_N_ELEMENTS(shown), PP_ALL);
    pp_weigh_inherited(comparison, &changed);
    for (uint32_t i = 0; i < changed.shown; i++) {
        const struct pp_change *change = &comparison->changes[changed.rows[i]];
        pp_put(page, "\n<tr>");
        if (change->index == PP_NONE) {
            pp_put(page, "<th>");
            pp_put_text(page, change->centre->title);
        } else {
            pp_centre_cell(page, change->index);
        }
        pp_put(page, change->index == PP_NONE ? " <small>gone</small>"
                     : change->is_new         ? " <small>new</small>"
                                              : "");
        put_changes(page, comparison, change);
    }
    pp_end_table(page);
}

/* Either side may be NULL. */
static void put_coverage_changes(const struct pp_page *page, const struct pp_ratio *before,
                                 const struct pp_ratio *after, unsigned metrics)
{
    for (unsigned metric = 0; metric < metrics; metric++) {
        struct pp_ratio was = before ? before[metric] : (struct pp_ratio){0};
        struct pp_ratio now = after ? after[metric] : (struct pp_ratio){0};
        pp_putf(page, "<td class=\"dim first\">%s<td>%s", was.total ? pp_ratio_text(was).text : "–",
                now.total ? pp_ratio_text(now).text : "–");
        double change = pp_ratio_change(was, now);
        if (!was.total || !now.total)
            pp_unknown_cell(page);
        else if (change == 0)
            pp_put(page, "<td class=dim data-v=0>=");
        else if (ABS(change) < LEAST_SHOWN_CHANGE)
            pp_putf(page, "<td class=dim data-v=%.6f>≈", change);
        else
            pp_putf(page, "<td class=%s data-v=%.4f>%s%.2f", change > 0 ? "better" : "worse", change,
                    change > 0 ? "+" : "−", ABS(change));
    }
}

static void put_file_changes(const struct pp_page *page, const struct pp_coverage *before,
                             const struct pp_coverage *after)
{
    unsigned metrics = MIN(pp_measured_metrics(before), pp_measured_metrics(after));
    pp_put(page, "<h2>Coverage</h2>\n<p class=hint>Changes are in percentage points, and ≈ is less than "
                 "0.005. Files with none are left out.</p>\n");
    pp_begin_table(page, "sortable coverage-changes", "File");
    for (unsigned metric = 0; metric < metrics; metric++)
        pp_putf(page, "<th>%s before<th>Now<th class=worst-first>Change", pp_coverage_metric_title(metric));
    pp_put_rows(page);
    pp_put(page, "\n<tr class=total><th>Total");
    put_coverage_changes(page, before->totals, after->totals, metrics);
    g_autoptr(GArray) changes = pp_changed_files(before, after, metrics);
    for (guint i = 0; i < changes->len; i++) {
        const struct pp_covered_file *old = g_array_index(changes, struct pp_file_change, i).before;
        const struct pp_covered_file *file = g_array_index(changes, struct pp_file_change, i).after;
        pp_put(page, "\n<tr><th>");
        if (file)
            pp_put_link(page, pp_line_target(page->html, file->path, 0), file->path);
        else if (old)
            pp_put_text(page, old->path);
        pp_put(page, !file ? " <small>gone</small>" : old ? "" : " <small>new</small>");
        put_coverage_changes(page, old ? old->totals : NULL, file ? file->totals : NULL, metrics);
    }
    pp_end_table(page);
}

static void put_difference_graph(const struct pp_page *page)
{
    pp_put(page,
           "<section class=\"difference scripted\"><h2>Where the cost changed</h2>\n<p class=hint>A frame is "
           "as wide "
           "as all the changes under it, up or down. It is red if it inherits more than before, and green if "
           "less. Times are sampled, so their small changes are noise.</p>\n");
    pp_put(page, pp_asset_narrowing_tools);
    pp_put(page, pp_asset_flame);
    pp_put(page, "</section>\n");
}

void pp_html_baseline(const struct pp_page *page)
{
    const struct pp_report *report = page->html->report;
    pp_put(page, "<h1>Changes since the baseline</h1>\n");
    if (report->coverage && report->baseline_coverage)
        put_file_changes(page, report->baseline_coverage, report->coverage);
    if (page->html->comparison) {
        put_difference_graph(page);
        put_centre_changes(page, page->html->comparison);
    }
}
