/* The live heap: a stacked chart for each way to split it, and who held it at the peak and at the exit. */
#include "report/model/profile/heap.h"
#include "report/html/cells.h"
#include "report/html/chart.h"
#include "report/html/views.h"
#include "report/model/profile/stacks.h"

#include <math.h>
#include <string.h>

enum { MOST_POINTS = 400, MOST_HOLDERS = 30, NEAREST_CALLERS = 5 };

/* In the chart's coordinates. */
enum { LABEL_HEIGHT = 12, LABEL_MARGIN = 8 };

static double x_of(const struct pp_heap_chart *chart, double time)
{
    return pp_chart_x(time / chart->duration);
}

static double y_of(const struct pp_heap_chart *chart, double bytes)
{
    return pp_chart_y(bytes / chart->height);
}

static void put_axes(const struct pp_page *page, const struct pp_heap_chart *chart)
{
    uint64_t bytes_step = (uint64_t)exp2(MAX(ceil(log2(chart->height / 6)), 0));
    for (uint64_t bytes = 0; (double)bytes <= chart->height; bytes += bytes_step)
        pp_put_grid_line(page, y_of(chart, (double)bytes), pp_format_bytes(bytes).text);
    double step = pow(10, floor(log10(chart->duration)));
    step /= chart->duration < 2 * step ? 5 : chart->duration < 5 * step ? 2 : 1;
    for (int i = 0; i * step <= chart->duration; i++)
        pp_put_axis_label(page, x_of(chart, i * step), "middle", pp_format_duration(i * step).text);
}

static void put_band(const struct pp_page *page, const struct pp_heap_chart *chart, uint32_t band)
{
    const struct pp_heap_point *points = (const struct pp_heap_point *)chart->points->data;
    guint count = chart->points->len;
    pp_putf(page, "<polygon style=\"--hue:%u\" points=\"", pp_chart_hue(band));
    for (guint i = 0; i < 2 * count; i++) {
        const struct pp_heap_point *point = &points[i < count ? i : 2 * count - 1 - i];
        pp_putf(page, "%.0f,%.1f ", x_of(chart, (double)point->time),
                y_of(chart, (double)point->edges[band + (i < count)]));
    }
    pp_put(page, "\">");
    pp_put_element(page, "title", chart->names[band]);
    pp_put(page, "</polygon>\n");
}

/* The number ties a band to the legend without the help of colour. */
static void put_band_number(const struct pp_page *page, const struct pp_heap_chart *chart, uint32_t band)
{
    const struct pp_heap_point *point = pp_thickest_point(chart, band);
    double top = y_of(chart, (double)point->edges[band + 1]),
           bottom = y_of(chart, (double)point->edges[band]);
    if (bottom - top >= LABEL_HEIGHT)
        pp_putf(page, "<text class=band x=\"%.0f\" y=\"%.0f\" text-anchor=\"middle\">%u</text>\n",
                CLAMP(x_of(chart, (double)point->time), pp_chart_x(0) + LABEL_MARGIN,
                      pp_chart_x(1) - LABEL_MARGIN),
                (top + bottom) / 2 + 4, band + 1);
}

/* Titles are unique, so a band's name tells its centre. */
static void put_band_name(const struct pp_page *page, enum pp_heap_split split, const char *name)
{
    const struct pp_html *html = page->html;
    for (uint32_t i = 0; split == PP_HEAP_BY_CENTRE && i < html->ranked.count; i++) {
        if (strcmp(html->profile->centres[html->ranked.rows[i]].title, name) == 0) {
            pp_put_centre(page, html->ranked.rows[i]);
            return;
        }
    }
    pp_put_link(page, pp_line_target(html, split == PP_HEAP_BY_FILE ? name : "", 0), name);
}

static void put_chart(const struct pp_page *page, const struct pp_heap_series *series,
                      enum pp_heap_split split)
{
    struct pp_heap_chart chart = pp_heap_chart(series, MOST_POINTS);
    g_autofree char *description =
        g_strdup_printf("Live bytes over time, by %s. The table lists the bands from the bottom up.",
                        pp_heap_split_name(split));
    pp_begin_chart(page, description);
    put_axes(page, &chart);
    for (uint32_t band = 0; band < chart.bands; band++)
        put_band(page, &chart, band);
    for (uint32_t band = 0; band < chart.bands; band++)
        put_band_number(page, &chart, band);
    pp_end_chart(page);

    pp_begin_table(page, "legend", "Band, from the bottom up");
    pp_put(page, "<th>Greatest sample");
    pp_put_rows(page);
    for (uint32_t band = 0; band < chart.bands; band++) {
        pp_putf(page, "\n<tr><th><span class=swatch style=--hue:%u>%u</span> ", pp_chart_hue(band), band + 1);
        put_band_name(page, split, chart.names[band]);
        pp_bytes_cell(page, pp_band_thickness(pp_thickest_point(&chart, band), band));
    }
    pp_end_table(page);
    g_array_unref(chart.points);
}

static void put_charts(const struct pp_page *page)
{
    if (page->html->profile->pool)
        return;
    for (enum pp_heap_split split = 0; split < PP_HEAP_SPLITS; split++) {
        struct pp_heap_series *series = pp_heap_series_new(page->html->profile, split);
        if (series->n_samples > 1 && series->n_bands > 0) {
            pp_putf(page, "<details class=split%s><summary>Over time, by %s</summary>\n",
                    split == PP_HEAP_BY_CENTRE || split == PP_HEAP_BY_BIOGRAPHY ? " open" : "",
                    pp_heap_split_name(split));
            if (split == PP_HEAP_BY_BIOGRAPHY)
                pp_put(page, "<p class=hint>A live block is in lag before its first use, in use until its "
                             "last, and in drag after that. One that is never used is void.</p>\n");
            put_chart(page, series, split);
            pp_put(page, "</details>\n");
        } else if (split == PP_HEAP_BY_CENTRE) {
            pp_put(page, "<p class=hint>The run was too short for a chart. Lower PROFPLUG_HEAP_MS.</p>\n");
        }
        pp_heap_series_free(series);
    }
}

static void put_holders(const struct pp_page *page, const char *title, enum pp_metric metric)
{
    const struct pp_profile *profile = page->html->profile;
    const bool leaks = metric == PP_LEAKED;
    g_auto(pp_ranking) top = pp_html_rank(page->html, pp_query_owners(metric), MOST_HOLDERS);
    if (top.count == 0)
        return;
    pp_putf(page, "<section><h2>%s", title);
    pp_put_cut(page, top.shown, top.count, "centres");
    pp_put(page, "</h2>\n");
    pp_begin_table(page, leaks ? "leaks" : "peak", "Centre");
    pp_put(page, leaks ? "<th>Bytes<th>Share<th>Blocks" : "<th>Bytes<th>Share");
    pp_put_rows(page);
    for (uint32_t i = 0; i < top.shown; i++) {
        const struct pp_figures figures = pp_centre_figures(profile, top.rows[i]);
        pp_put(page, "\n<tr>");
        pp_centre_cell(page, top.rows[i]);
        pp_own_cells(page, metric, &figures);
        if (leaks)
            pp_count_cell(page, profile->centres[top.rows[i]].leaked.count);
    }
    pp_end_table(page);
    pp_put(page, "</section>\n");
}

static void put_unused(const struct pp_page *page)
{
    const struct pp_profile *profile = page->html->profile;
    g_auto(pp_ranking) top = pp_rank_by_unused(profile, MOST_HOLDERS);
    if (top.count == 0)
        return;
    pp_put(page, "<section><h2>Never used");
    pp_put_cut(page, top.shown, top.count, "centres");
    pp_put(page, "</h2>\n");
    pp_begin_table(page, "unused", "Centre");
    pp_put(page, "<th>Bytes<th>Blocks");
    pp_put_rows(page);
    for (uint32_t i = 0; i < top.shown; i++) {
        pp_put(page, "\n<tr>");
        pp_centre_cell(page, top.rows[i]);
        pp_bytes_cell(page, profile->centres[top.rows[i]].unused.bytes);
        pp_count_cell(page, profile->centres[top.rows[i]].unused.count);
    }
    pp_end_table(page);
    pp_put(page, "</section>\n");
}

static void put_caller(const struct pp_page *page, uint32_t node)
{
    pp_put(page, " ← ");
    pp_put_centre(page, page->html->profile->nodes[node].centre);
}

/* The centre that allocated, and then its callers outwards, short of MAIN. */
static void put_stack(const struct pp_page *page, const struct pp_holding_stack *stack)
{
    const struct pp_node *nodes = page->html->profile->nodes;
    const bool folded = nodes[stack->node].centre != stack->centre;
    uint32_t node = folded || !stack->node ? stack->node : nodes[stack->node].parent;

    pp_put(page, folded ? "↻ " : "");
    pp_put_centre(page, stack->centre);
    for (uint32_t i = 0; node && (i < NEAREST_CALLERS || nodes[node].depth == 1);
         i++, node = nodes[node].parent)
        put_caller(page, node);
    if (!node)
        return;
    pp_putf(page, " <details><summary>%u more</summary>", nodes[node].depth);
    for (; node; node = nodes[node].parent)
        put_caller(page, node);
    pp_put(page, "</details>");
}

static void put_stacks(const struct pp_page *page, const char *title, enum pp_metric metric)
{
    const struct pp_profile *profile = page->html->profile;
    const bool leaks = metric == PP_LEAKED;
    g_autoptr(GArray) stacks = pp_holding_stacks(profile, metric);
    if (stacks->len == 0)
        return;
    pp_putf(page, "<section><h2>%s", title);
    pp_put_cut(page, MOST_HOLDERS, stacks->len, "stacks");
    pp_put_view_link(page, PP_VIEW_FLAME, pp_format("metric=%s", pp_metric(profile, metric)->name).text,
                     "All, as a flame graph");
    pp_put(page, "</h2>\n");
    pp_begin_table(page, leaks ? "stacks leak-stacks" : "stacks peak-stacks", "Centre ← its callers");
    pp_put(page, leaks ? "<th>Bytes<th>Share<th>Blocks" : "<th>Bytes<th>Share");
    pp_put_rows(page);
    for (guint i = 0; i < MIN(stacks->len, MOST_HOLDERS); i++) {
        const struct pp_holding_stack *stack = &g_array_index(stacks, struct pp_holding_stack, i);
        pp_put(page, "\n<tr><th>");
        put_stack(page, stack);
        pp_own_cells(page, metric,
                     &(struct pp_figures){.at_peak = stack->blocks.bytes, .leaked = stack->blocks.bytes});
        if (leaks)
            pp_count_cell(page, stack->blocks.count);
    }
    pp_end_table(page);
    pp_put(page, "</section>\n");
}

void pp_html_heap(const struct pp_page *page)
{
    const struct pp_profile *profile = page->html->profile;
    pp_put(page, "<h1>Heap</h1>\n<dl class=\"figures brief\">\n");
    pp_figure(page, "Peak", pp_format_bytes(profile->peak.bytes).text, "live at once");
    if (profile->has_leaks)
        pp_figure(page, "Leaked", pp_format_bytes(profile->leaked.bytes).text, "in %" PRIu64 " block%s",
                  profile->leaked.count, pp_plural(profile->leaked.count));
    else
        pp_figure(page, "Leaked", "unknown", "as no run reached its exit");
    if (profile->has_biography)
        pp_figure(page, "Never used", pp_format_bytes(profile->unused.bytes).text, "in %" PRIu64 " block%s",
                  profile->unused.count, pp_plural(profile->unused.count));
    pp_put(page, "</dl>\n");
    if (profile->dataset->n_runs > 1)
        pp_put(
            page,
            "<p class=hint>The peak and the charts are of the run whose heap was greatest. Other figures are "
            "of all runs.</p>\n");
    put_charts(page);
    pp_put(page, "<div class=panels>\n");
    put_holders(page, "Held at the peak", PP_PEAK);
    if (profile->has_leaks)
        put_holders(page, "Leaked", PP_LEAKED);
    if (profile->has_biography)
        put_unused(page);
    pp_put(page, "</div>\n");
    put_stacks(page, "Stacks at the peak", PP_PEAK);
    if (profile->has_leaks)
        put_stacks(page, "Stacks that leaked", PP_LEAKED);
}
