/* How costs grow with the size of the problem. */
#include "report/model/growth.h"
#include "report/html/cells.h"
#include "report/html/views.h"

enum { MOST_ROWS = 1000 };

static void put_row(const struct pp_page *page, const GArray *subjects, const struct pp_growth_row *row)
{
    const struct pp_report *report = page->html->report;
    const struct pp_trend *trend = row->trend;
    const struct pp_trend_text text = pp_show_trend(report, row);
    const uint32_t index = row->subject - (const struct pp_subject *)subjects->data;

    pp_put(page, "\n<tr><th>");
    if (subjects == report->growth->subjects && report->profile && index < report->profile->n_centres)
        pp_put_centre(page, index);
    else
        pp_put_text(page, row->subject->name);
    pp_put(page, " <small>");
    pp_put_place(page, row->subject->file, row->subject->line, true);
    pp_putf(page, "</small><td class=text>%s<td>%s<td>%s<td class=text>%s",
            pp_growth_metric_name(row->metric), text.power.text, text.fit.text,
            trend->shape ? trend->shape : "");
    pp_putf(page, "<td data-v=%.0f>%s<td data-v=%.0f>%s<td class=bar style=--v:%.0f data-v=%.6f>%s",
            trend->values[0], text.first.text, trend->values[report->growth->n_sizes - 1], text.last.text,
            100 * trend->share, trend->share, text.share.text);
}

static void put_table(const struct pp_page *page, const GArray *subjects, const char *title)
{
    const struct pp_growth *growth = page->html->report->growth;
    const double largest = growth->sizes[growth->n_sizes - 1];
    g_autoptr(GArray) rows = pp_growth_rows(subjects);

    if (!rows->len)
        return;
    pp_putf(page, "<h2>%ss</h2>\n", title);
    pp_begin_table(page, "sortable growth", title);
    pp_putf(
        page,
        "<th class=text>Figure<th>Power<th>Fit<th class=text>Like<th>At %.15g<th>At %.15g<th>Share at %.15g",
        growth->sizes[0], largest, PP_SIZE_FACTOR * largest);
    pp_put_rows(page);
    for (guint i = 0; i < MIN(rows->len, MOST_ROWS); i++)
        put_row(page, subjects, &g_array_index(rows, struct pp_growth_row, i));
    pp_end_table(page);
    if (rows->len > MOST_ROWS)
        pp_putf(page, "<p class=hint>%u more have smaller shares.</p>\n", rows->len - MOST_ROWS);
}

void pp_html_growth(const struct pp_page *page)
{
    const struct pp_growth *growth = page->html->report->growth;
    g_autofree char *sizes = pp_describe_sizes(growth);

    pp_put(page, "<h1>Growth</h1>\n<p class=hint>");
    pp_put_text(page, sizes);
    pp_put(page, ". Each figure grows as the size to its power; the last column is a prediction.</p>\n");
    put_table(page, growth->subjects, "Centre");
    put_table(page, growth->lines, "Line");
}
