/* Coverage from report to report, as --history has it. */
#include "report/model/coverage/history.h"
#include "report/html/cells.h"
#include "report/html/chart.h"
#include "report/html/views.h"

enum { MOST_ROWS = 1000, MOST_DOTS = 100, GRID_STEPS = 5, COMMIT_DIGITS = 10, DAY_LENGTH = 10 };

struct chart {
    const struct pp_history_entry *entries;
    guint count;
    unsigned floor; /* the percentage at the bottom */
};

/* Reports are evenly spaced, whatever their dates. */
static double x_of(const struct chart *chart, guint entry)
{
    return pp_chart_x(chart->count > 1 ? (double)entry / (chart->count - 1) : 1);
}

static double y_of(const struct chart *chart, double percent)
{
    return pp_chart_y((percent - chart->floor) / (100 - chart->floor));
}

static void put_axes(const struct pp_page *page, const struct chart *chart)
{
    for (unsigned percent = chart->floor; percent <= 100; percent += (100 - chart->floor) / GRID_STEPS)
        pp_put_grid_line(page, y_of(chart, percent), pp_format("%u%%", percent).text);
    for (guint i = 0; i < chart->count; i += MAX(chart->count - 1, 1))
        pp_put_axis_label(page, x_of(chart, i), i + 1 < chart->count ? "start" : "end",
                          pp_format("%.*s", DAY_LENGTH, pp_format_date(chart->entries[i].time).text).text);
}

/* The curve has a gap where a report has no figure. A move of no length is drawn as a dot. */
static void put_curve(const struct pp_page *page, const struct chart *chart, enum pp_coverage_metric metric)
{
    g_autoptr(GString) dots = g_string_new(NULL);
    pp_putf(page, "<g class=\"curve %s\" style=--hue:%u><title>%s</title><path d=\"",
            pp_coverage_metric_key(metric), pp_chart_hue(metric), pp_coverage_metric_title(metric));
    for (guint i = 0; i < chart->count; i++) {
        const struct pp_ratio ratio = chart->entries[i].totals[metric];
        if (!ratio.total)
            continue;
        const bool joined = i && chart->entries[i - 1].totals[metric].total;
        const double x = x_of(chart, i), y = y_of(chart, pp_ratio_percent(ratio));
        pp_putf(page, "%c%.1f,%.1f", joined ? 'L' : 'M', x, y);
        if (!joined || chart->count <= MOST_DOTS)
            g_string_append_printf(dots, "M%.1f,%.1fh0", x, y);
    }
    pp_putf(page, "\"></path><path class=dots d=\"%s\"></path></g>\n", dots->str);
}

static void put_chart(const struct pp_page *page, const struct pp_history *history, unsigned metrics)
{
    const struct chart chart = {(const struct pp_history_entry *)history->entries->data,
                                history->entries->len, pp_history_floor(history)};
    pp_begin_chart(page, "Coverage in each report, the oldest first. The table has the figures.");
    put_axes(page, &chart);
    for (unsigned metric = 0; metric < metrics; metric++)
        put_curve(page, &chart, metric);
    pp_end_chart(page);

    pp_put(page, "<p class=curves>");
    for (unsigned metric = 0; metric < metrics; metric++)
        pp_putf(page,
                "<span><svg viewBox=\"0 0 36 8\" aria-hidden=true><g class=\"curve %s\" style=--hue:%u>"
                "<path d=\"M0,4h36\"></path></g></svg> %s</span> ",
                pp_coverage_metric_key(metric), pp_chart_hue(metric), pp_coverage_metric_title(metric));
    pp_put(page, "</p>\n");
}

void pp_html_history(const struct pp_page *page)
{
    const struct pp_history *history = page->html->report->history;
    const guint count = history->entries->len;
    const unsigned metrics = pp_history_metrics(history);

    pp_putf(page, "<h1>History <span>%u report%s</span></h1>\n", count, pp_plural(count));
    put_chart(page, history, metrics);
    pp_put(page, "<h2>The latest first");
    pp_put_cut(page, MOST_ROWS, count, "reports");
    pp_put(page, "</h2>\n");
    pp_begin_table(page, "sortable history", "Report");
    pp_ratio_headings(page, metrics);
    pp_put_rows(page);
    for (guint i = 0; i < MIN(count, MOST_ROWS); i++) {
        const struct pp_history_entry *entry =
            &g_array_index(history->entries, struct pp_history_entry, count - 1 - i);
        pp_putf(page, "\n<tr><th>%s <code>%.*s</code>%s", pp_format_date(entry->time).text, COMMIT_DIGITS,
                entry->commit, i ? "" : " <small>this report</small>");
        for (unsigned metric = 0; metric < metrics; metric++)
            pp_ratio_cells(page, entry->totals[metric]);
    }
    pp_end_table(page);
}
