/* What changed since --baseline. */
#include "report/html/cells.h"
#include "report/html/views.h"

enum unit { COUNT, BYTES, TIME };

static struct pp_formatted amount(const struct pp_page *page, enum unit unit, uint64_t value)
{
    if (unit == TIME)
        return pp_time_text(page->html->profile, (double)value);
    if (unit == BYTES)
        return pp_format_bytes(value);
    struct pp_formatted count;
    g_snprintf(count.text, sizeof count.text, "%" PRIu64, value);
    return count;
}

/* Three cells: before, after, and the difference. */
static void put_change(const struct pp_page *page, enum unit unit, uint64_t before, uint64_t after,
                       bool noise)
{
    pp_putf(page, "<td class=\"dim first\" data-v=%" PRIu64 ">%s", before, amount(page, unit, before).text);
    pp_putf(page, "<td data-v=%" PRIu64 ">%s", after, amount(page, unit, after).text);
    if (before == after) {
        pp_put(page, "<td class=dim data-v=0>=");
        return;
    }
    bool grew = after > before;
    uint64_t difference = grew ? after - before : before - after;
    pp_putf(page, "<td class=%s data-v=%s%" PRIu64 ">%s%s",
            noise  ? "dim"
            : grew ? "worse"
                   : "better",
            grew ? "" : "-", difference, grew ? "+" : "−", amount(page, unit, difference).text);
    if (noise || before)
        pp_putf(page, " <small>(%s)</small>", noise ? "noise" : pp_format_share(difference, before).text);
}

static void put_changes(const struct pp_page *page, const struct pp_comparison *comparison,
                        const struct pp_change *change, bool is_total)
{
    const struct pp_cost *before = is_total ? &change->before.inherited : &change->before.self;
    const struct pp_cost *after = is_total ? &change->after.inherited : &change->after.self;
    put_change(page, COUNT, change->before.entries, change->after.entries, false);
    if (comparison->has_time)
        put_change(page, TIME, before->time, after->time,
                   is_total ? change->inherited_is_noise : change->self_is_noise);
    if (comparison->has_allocations)
        put_change(page, BYTES, before->bytes, after->bytes, false);
}

static bool differs(const struct pp_comparison *comparison, const struct pp_change *change)
{
    return change->before.entries != change->after.entries ||
           (comparison->has_time && change->before.self.time != change->after.self.time) ||
           (comparison->has_allocations && change->before.self.bytes != change->after.self.bytes);
}

static void put_centre_changes(const struct pp_page *page, const struct pp_comparison *comparison)
{
    pp_put(page,
           "<h2>Cost centres</h2>\n<p class=hint>Each centre's own cost, the greatest change first; those "
           "with none are left out. Noise is a change that sampling alone could explain.</p>\n");
    pp_begin_table(page, "sortable changes", "Centre");
    pp_put(page, "<th>Entries before<th>Now<th>Change");
    if (comparison->has_time)
        pp_putf(page, "<th>%s before<th>Now<th>Change", pp_time_title(comparison->after));
    if (comparison->has_allocations)
        pp_put(page, "<th>Bytes before<th>Now<th>Change");
    pp_put_rows(page);
    pp_put(page, "\n<tr class=total><th>Total");
    put_changes(page, comparison, &comparison->total, true);
    for (uint32_t i = 0; i < comparison->n_changes; i++) {
        const struct pp_change *change = &comparison->changes[i];
        if (!differs(comparison, change))
            continue;
        pp_put(page, "\n<tr><th>");
        pp_put_link(page, pp_centre_target(page->html, change->index), change->centre->title);
        pp_put(page, change->index == PP_NONE ? " <small>gone</small>"
                     : change->is_new         ? " <small>new</small>"
                                              : "");
        put_changes(page, comparison, change, false);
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
        double change = pp_ratio_percent(now) - pp_ratio_percent(was);
        if (!was.total || !now.total)
            pp_unknown_cell(page);
        else if (change == 0)
            pp_put(page, "<td class=dim data-v=0>=");
        else
            pp_putf(page, "<td class=%s data-v=%.4f>%s%.2f", change > 0 ? "better" : "worse", change,
                    change > 0 ? "+" : "−", ABS(change));
    }
}

static bool same_ratios(const struct pp_ratio *a, const struct pp_ratio *b, unsigned metrics)
{
    for (unsigned metric = 0; metric < metrics; metric++)
        if (a[metric].hit != b[metric].hit || a[metric].total != b[metric].total)
            return false;
    return true;
}

static void put_file_changes(const struct pp_page *page, const struct pp_coverage *before,
                             const struct pp_coverage *after)
{
    unsigned metrics = MIN(pp_measured_metrics(before), pp_measured_metrics(after));
    pp_put(page,
           "<h2>Coverage</h2>\n<p class=hint>Changes are in percentage points. Files with none are left "
           "out.</p>\n");
    pp_begin_table(page, "sortable coverage-changes", "File");
    for (unsigned metric = 0; metric < metrics; metric++)
        pp_putf(page, "<th>%s before<th>Now<th class=worst-first>Change", pp_coverage_metric_title(metric));
    pp_put_rows(page);
    pp_put(page, "\n<tr class=total><th>Total");
    put_coverage_changes(page, before->totals, after->totals, metrics);
    for (const struct pp_covered_file *file = after->files; file < after->files + after->file_count; file++) {
        const struct pp_covered_file *old = pp_coverage_file(before, file->path);
        if (old && same_ratios(old->totals, file->totals, metrics))
            continue;
        pp_put(page, "\n<tr><th>");
        pp_put_link(page, pp_line_target(page->html, file->path, 0), file->path);
        pp_put(page, old ? "" : " <small>new</small>");
        put_coverage_changes(page, old ? old->totals : NULL, file->totals, metrics);
    }
    for (const struct pp_covered_file *old = before->files; old < before->files + before->file_count; old++) {
        if (pp_coverage_file(after, old->path))
            continue;
        pp_put(page, "\n<tr><th>");
        pp_put_text(page, old->path);
        pp_put(page, " <small>gone</small>");
        put_coverage_changes(page, old->totals, NULL, metrics);
    }
    pp_end_table(page);
}

void pp_html_baseline(const struct pp_page *page)
{
    const struct pp_report *report = page->html->report;
    pp_put(page, "<h1>Changes since the baseline</h1>\n");
    if (report->coverage && report->baseline_coverage)
        put_file_changes(page, report->baseline_coverage, report->coverage);
    if (report->profile && report->baseline_profile) {
        struct pp_comparison *comparison = pp_comparison_new(report->baseline_profile, report->profile);
        put_centre_changes(page, comparison);
        pp_comparison_free(comparison);
    }
}
