/* The first page: totals, gates, and the top of each table. */
#include "report/html/cells.h"
#include "report/html/views.h"
#include "report/model/coverage/misses.h"

#include <string.h>

enum { TOP_ROWS = 10, MOST_DETAILS = 20 };

static void put_time_figure(const struct pp_page *page, const struct pp_profile *profile)
{
    if (!profile->has_time) {
        pp_figure(page, "Time", "–", "not measured");
    } else if (!page->html->timed) {
        pp_figure(page, pp_time_title(profile), "–", "too short for a sample");
    } else {
        g_autofree char *printable = pp_text_printable(profile->clock);
        g_autofree char *runs = pp_describe_runs(profile, profile->runs_with_time);
        g_autofree char *clock = g_markup_escape_text(printable, -1);
        pp_figure(page, pp_time_title(profile), pp_format_metric(profile, PP_TIME, profile->total.time).text,
                  "%s, %" PRIu64 " sample%s, %s each%s", clock, profile->total.ticks,
                  pp_plural(profile->total.ticks), pp_format_mean(profile, PP_TIME, profile->interval).text,
                  runs);
    }
}

static void put_figures(const struct pp_page *page)
{
    const struct pp_coverage *coverage = page->html->coverage;
    const struct pp_profile *profile = page->html->profile;
    pp_put(page, "<dl class=figures>\n");
    for (unsigned metric = 0; metric < pp_measured_metrics(coverage); metric++)
        pp_ratio_figure(page, pp_coverage_metric_title(metric), coverage->totals[metric]);
    if (coverage && coverage->patch)
        pp_ratio_figure(page, "Patch", coverage->patch->lines);
    if (profile) {
        g_autofree char *runs = pp_describe_runs(profile, profile->runs_with_allocations);
        put_time_figure(page, profile);
        if (profile->measuring.ticks)
            pp_figure(page, "Measuring", pp_format_metric(profile, PP_TIME, profile->measuring.time).text,
                      "more, in probes and the runtime");
        if (profile->unsampled_matters)
            pp_figure(page, "Not sampled", pp_format_duration((double)profile->unsampled_ns).text,
                      "of CPU time%s", profile->unsampled_is_bound ? ", at least" : "");
        if (profile->has_allocations)
            pp_figure(page, "Allocated", pp_format_bytes(profile->total.bytes).text,
                      "in %" PRIu64 " block%s%s", profile->total.allocations,
                      pp_plural(profile->total.allocations), runs);
        else
            pp_figure(page, "Allocated", "–", "unknown");
        if (profile->has_heap)
            pp_figure(page, "Peak heap", pp_format_bytes(profile->peak.bytes).text, "leaked: %s",
                      profile->has_leaks ? pp_format_bytes(profile->leaked.bytes).text : "unknown");
    }
    pp_put(page, "</dl>\n");
}

static void put_stale_notice(const struct pp_page *page, const struct pp_coverage *coverage)
{
    pp_put(page, "<p class=notice>Counts from an older text are left out of ");
    for (uint32_t i = 0; i < MIN(coverage->stale_count, MOST_DETAILS); i++) {
        pp_put(page, i ? ", <code>" : "<code>");
        pp_put_link(page, pp_line_target(page->html, coverage->stale[i].path, 0), coverage->stale[i].path);
        pp_put(page, "</code>");
    }
    if (coverage->stale_count > MOST_DETAILS)
        pp_putf(page, " and %u more", coverage->stale_count - MOST_DETAILS);
    pp_put(page, ". Rebuild, and run the tests again.</p>\n");
}

/* What a reader must know before trusting the figures. */
static void put_notices(const struct pp_page *page)
{
    const struct pp_dataset *dataset = page->html->report->dataset;
    const struct pp_coverage *coverage = page->html->coverage;
    if (dataset->incomplete)
        pp_put(page, "<p class=notice>The data is incomplete: a run could not store all its counts, or a "
                     "damaged file was skipped.</p>\n");
    if (dataset->cut_short)
        pp_put(page,
               "<p class=notice>A run reached its cap on calling contexts, so the cost tree is cut short. "
               "Entries and coverage are exact.</p>\n");
    if (dataset->n_abnormal_runs)
        pp_putf(page,
                "<p class=notice>%zu of %zu run%s ended abnormally. The counts up to then are kept.</p>\n",
                dataset->n_abnormal_runs, dataset->n_runs, pp_plural(dataset->n_runs));
    if (dataset->n_live_runs)
        pp_putf(page, "<p class=notice>%zu run%s had not ended when this report was made.</p>\n",
                dataset->n_live_runs, pp_plural(dataset->n_live_runs));
    if (coverage && coverage->stale_count)
        put_stale_notice(page, coverage);
    if (coverage && coverage->lower_bounds)
        pp_put(page, "<p class=notice>Counts are lower bounds: some code was built with "
                     "<code>lines=hit</code>.</p>\n");
    if (coverage)
        pp_html_exclusion_notices(page);
    if (coverage && coverage->outside_count)
        pp_putf(page, "<p class=hint>Coverage leaves out %u file%s outside the root; see --root.</p>\n",
                coverage->outside_count, pp_plural(coverage->outside_count));
}

/* The caller closes the <section>. */
static void begin_panel(const struct pp_page *page, const char *title, struct pp_target target,
                        const char *more)
{
    pp_putf(page, "<section%s><h2>%s <a class=more", target.page->view == PP_VIEW_RUNS ? " class=wide" : "",
            title);
    pp_put_href(page, target);
    pp_putf(page, ">%s</a></h2>\n", more);
}

static void put_least_covered(const struct pp_page *page, const struct pp_coverage *coverage)
{
    g_autoptr(GPtrArray) files = pp_files_by_coverage(coverage);
    if (files->len == 0)
        return;

    begin_panel(page, "Least covered files", pp_view_target(page->html, PP_VIEW_FILES), "All files");
    pp_begin_table(page, "least-covered", "File");
    pp_put(page, "<th>Lines<th>Run<th>Branches");
    pp_put_rows(page);
    for (guint i = 0; i < MIN(files->len, TOP_ROWS); i++) {
        const struct pp_covered_file *file = files->pdata[i];
        const char *slash = strrchr(file->path, '/');
        g_autofree char *folder = g_strndup(file->path, slash ? slash - file->path : 0);
        pp_put(page, "\n<tr><th>");
        pp_put_link(page, pp_line_target(page->html, file->path, 0), slash ? slash + 1 : file->path);
        pp_put(page, " ");
        pp_put_element(page, "small", folder);
        pp_ratio_cells(page, file->totals[PP_COVER_LINES]);
        if (file->totals[PP_COVER_BRANCHES].total)
            pp_putf(page, "<td>%s", pp_ratio_text(file->totals[PP_COVER_BRANCHES]).text);
        else
            pp_unknown_cell(page);
    }
    pp_end_table(page);
    pp_put(page, "</section>\n");
}

/* `count` heads the column before the metric's own; alone, if the two are one. */
static void put_top_centres(const struct pp_page *page, const char *title, enum pp_metric metric,
                            enum pp_metric count)
{
    const struct pp_profile *profile = page->html->profile;
    g_auto(pp_ranking) top = pp_html_rank(page->html, pp_query_owners(metric), TOP_ROWS);
    if (top.count == 0)
        return;

    begin_panel(page, title, pp_view_target(page->html, PP_VIEW_CENTRES), "All centres");
    pp_begin_table(page, "top-centres", "Centre");
    pp_metric_heading(page, count);
    pp_put(page, metric == count      ? ""
                 : metric == PP_BYTES ? "<th>Self bytes<th>Share"
                                      : "<th>Self<th>Self share");
    pp_put_rows(page);
    for (uint32_t i = 0; i < top.shown; i++) {
        const struct pp_figures figures = pp_centre_figures(profile, top.rows[i]);
        pp_put(page, "\n<tr>");
        pp_centre_cell(page, top.rows[i]);
        pp_metric_cell(page, count, pp_read(&figures, count, PP_SELF));
        if (metric != count)
            pp_own_cells(page, metric, &figures);
    }
    pp_end_table(page);
    pp_put(page, "</section>\n");
}

static void put_profile_panels(const struct pp_page *page, const struct pp_profile *profile)
{
    /* Panels fill two columns downwards, and this order brings the hottest centres to the top of the second.
     */
    if (page->html->has_bytes)
        put_top_centres(page, "Largest allocators", PP_BYTES, PP_ALLOCATIONS);
    if (profile->allocating_lines.count) {
        const struct pp_target more = {page->html->views[PP_VIEW_CENTRES], .anchor = {"allocating"}};
        begin_panel(page, "Lines that allocate most", more, "More lines");
        pp_html_line_bytes(page, TOP_ROWS);
        pp_put(page, "</section>\n");
    }
    if (page->html->timed)
        put_top_centres(page, "Hottest centres", PP_TIME, PP_ENTRIES);
    if (!page->html->well_sampled)
        put_top_centres(page, "Most entered centres", PP_ENTRIES, PP_ENTRIES);
    if (profile->n_lines) {
        const struct pp_target more = {page->html->views[PP_VIEW_CENTRES], .anchor = {"lines"}};
        begin_panel(page, "Hottest lines", more, "More lines");
        pp_html_line_times(page, TOP_ROWS);
        pp_put(page, "</section>\n");
    }
}

void pp_html_overview(const struct pp_page *page)
{
    const struct pp_html *html = page->html;
    pp_put(page, "<h1>Overview</h1>\n");
    put_figures(page);
    put_notices(page);
    pp_html_verdicts(page);
    pp_put(page, "<div class=panels>\n");
    if (html->coverage)
        put_least_covered(page, html->coverage);
    if (html->profile)
        put_profile_panels(page, html->profile);
    if (html->views[PP_VIEW_RUNS]) {
        size_t runs = html->report->dataset->n_runs;
        g_autofree char *all = g_strdup_printf("All %zu runs", runs);
        begin_panel(page, runs > TOP_ROWS ? "Latest runs" : "Runs", pp_view_target(html, PP_VIEW_RUNS),
                    runs > TOP_ROWS ? all : "Details");
        pp_html_run_table(page, TOP_ROWS);
        pp_put(page, "</section>\n");
    }
    pp_put(page, "</div>\n");
}
