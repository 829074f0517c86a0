/* The flat tables: by centre, by line, by library call and by symbol. */
#include "report/html/cells.h"
#include "report/html/views.h"
#include "report/model/profile/centre_lines.h"

#include <math.h>

enum { MOST_PLACES = 50 };

void pp_html_line_times(const struct pp_page *page, size_t most)
{
    const struct pp_profile *profile = page->html->profile;
    pp_begin_table(page, "hot-lines", "Line");
    pp_putf(page, "<th>%s<th>Share", pp_time_title(profile));
    pp_put_rows(page);
    for (const struct pp_line_time *line = profile->lines;
         line < profile->lines + MIN(profile->n_lines, most); line++) {
        pp_put(page, "\n<tr><th>");
        pp_put_place(page, line->file, line->line, true);
        pp_put(page, pp_line_is_shared(profile, line) ? " <small>most of all in " : " <small>in ");
        pp_put_centre(page, line->centre);
        pp_put(page, "</small>");
        pp_metric_cell(page, PP_TIME, line->time);
        pp_time_share_cell(page, line->time, line->ticks);
    }
    pp_end_table(page);
}

void pp_html_line_bytes(const struct pp_page *page, size_t most)
{
    const struct pp_library_calls *lines = &page->html->profile->allocating_lines;
    pp_begin_table(page, "allocating-lines", "Line");
    pp_put(page, "<th>Blocks<th>Bytes<th>Share");
    pp_put_rows(page);
    for (const struct pp_library_call *line = lines->rows; line < lines->rows + MIN(lines->count, most);
         line++) {
        pp_put(page, "\n<tr><th>");
        pp_put_place(page, line->file, line->line, true);
        pp_put(page, " <small>in ");
        pp_put_centre(page, line->centre);
        pp_put(page, "</small>");
        pp_count_cell(page, line->cost.allocations);
        pp_own_cells(page, PP_BYTES, &(struct pp_figures){.self = line->cost});
    }
    pp_end_table(page);
}

static void put_library_calls(const struct pp_page *page, size_t most)
{
    const struct pp_library_calls *calls = &page->html->profile->library_calls;
    pp_begin_table(page, "library-calls", "Callee");
    pp_library_call_headings(page);
    pp_put_rows(page);
    for (const struct pp_library_call *call = calls->rows; call < calls->rows + MIN(calls->count, most);
         call++) {
        pp_put(page, "\n<tr><th>");
        pp_put_symbol(page, "span", pp_callee_title(call));
        pp_put(page, " <small>from ");
        pp_put_centre(page, call->centre);
        pp_put(page, " ");
        pp_put_place(page, call->file, call->line, true);
        pp_put(page, "</small>");
        pp_library_call_cells(page, &call->cost);
    }
    pp_end_table(page);
}

static void put_symbol_times(const struct pp_page *page, size_t most)
{
    const struct pp_profile *profile = page->html->profile;
    pp_begin_table(page, "libraries", "Symbol");
    pp_putf(page, "<th>%s<th>Share", pp_time_title(profile));
    pp_put_rows(page);
    for (uint32_t i = 0; i < MIN(profile->n_symbols, most); i++) {
        const struct pp_symbol_time *symbol = &profile->symbols[i];
        pp_put(page, "\n<tr><th>");
        pp_put_symbol(page, "span", *symbol->symbol ? symbol->symbol : "(unnamed)");
        pp_put(page, " <small>");
        pp_put_text(page, symbol->library);
        pp_put(page, ", under ");
        pp_put_centre(page, symbol->centre);
        pp_put(page, "</small>");
        pp_metric_cell(page, PP_TIME, symbol->time);
        pp_time_share_cell(page, symbol->time, symbol->ticks);
    }
    pp_end_table(page);
}

/* The exact costs that were measured: first each count, then each size as self and as inherited. */
static GArray *exact_columns(const struct pp_profile *profile)
{
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(struct pp_key));
    guint counts = 0;
    for (enum pp_metric cost = 0; cost < PP_COSTS; cost++) {
        const struct pp_metric_row *row = pp_metric(profile, cost);
        const struct pp_key both[] = {{cost, PP_SELF}, {cost, PP_INHERITED}};
        if (!row->exact || !pp_measured(profile, cost))
            continue;
        if (row->measure == PP_AS_COUNT)
            g_array_insert_vals(columns, counts++, both, 1);
        else
            g_array_append_vals(columns, both, 2);
    }
    return columns;
}

static void put_heading(const struct pp_page *page, struct pp_key column)
{
    const struct pp_metric_row *row = pp_metric(page->html->profile, column.metric);
    if (row->measure == PP_AS_COUNT)
        pp_metric_heading(page, column.metric);
    else
        pp_putf(page, "<th>%s %s", column.extent == PP_SELF ? "Self" : "Inherited", row->name);
}

static void put_centre_row(const struct pp_page *page, uint32_t index, const GArray *columns)
{
    const struct pp_profile *profile = page->html->profile;
    const struct pp_figures figures = pp_centre_figures(profile, index);
    pp_put(page, "\n<tr>");
    pp_centre_cell(page, index);
    pp_count_cell(page, figures.entries);
    if (page->html->timed) {
        const double per_entry = pp_time_per_entry(&profile->centres[index]);
        pp_own_cells(page, PP_TIME, &figures);
        pp_time_share_cell(page, figures.inherited.time, figures.inherited.ticks);
        if (isnan(per_entry))
            pp_unknown_cell(page);
        else
            pp_mean_time_cell(page, per_entry);
    }
    for (guint i = 0; i < columns->len; i++) {
        const struct pp_key column = g_array_index(columns, struct pp_key, i);
        pp_metric_cell(page, column.metric, pp_read(&figures, column.metric, column.extent));
    }
}

static void put_flat_table(const struct pp_page *page)
{
    const struct pp_html *html = page->html;
    g_auto(pp_ranking) centres =
        pp_html_rank(html, pp_query_by(pp_default_metric(html->profile), PP_SELF), PP_ALL);
    g_autoptr(GArray) columns = exact_columns(html->profile);

    pp_begin_table(page, "sortable flat", "Centre");
    pp_put(page, html->timed ? "<th>Entries<th aria-sort=descending>Self<th>Self share<th>Inherited share"
                               "<th>Inherited per entry"
                             : "<th aria-sort=descending>Entries");
    for (guint i = 0; i < columns->len; i++)
        put_heading(page, g_array_index(columns, struct pp_key, i));
    pp_put_rows(page);
    for (uint32_t i = 0; i < centres.shown; i++)
        put_centre_row(page, centres.rows[i], columns);
    pp_end_table(page);
}

static void put_panel(const struct pp_page *page, const char *anchor, const char *title, size_t rows,
                      void (*put_table)(const struct pp_page *page, size_t most))
{
    if (!rows)
        return;
    pp_put(page, "<section");
    pp_put_id(page, anchor);
    pp_putf(page, "><h2>%s", title);
    pp_put_cut(page, MOST_PLACES, rows, "rows");
    pp_put(page, "</h2>\n");
    put_table(page, MOST_PLACES);
    pp_put(page, "</section>\n");
}

void pp_html_centres(const struct pp_page *page)
{
    const struct pp_html *html = page->html;
    const struct pp_profile *profile = html->profile;
    pp_putf(page,
            "<h1>Cost centres <span>%u of %u ran</span></h1>\n<p class=hint>Self is a centre's own cost; "
            "inherited adds all that it called.",
            html->ranked.count - 1, profile->n_centres - 1);
    if (html->timed)
        pp_putf(page,
                " Shares are of %" PRIu64 " sample%s: ~ marks those with fewer than %d, too few to rely on. "
                "Point at a share for its 99%% confidence interval.",
                profile->total.ticks, pp_plural(profile->total.ticks), PP_ENOUGH_TICKS);
    pp_put(page, "</p>\n");
    for (size_t i = 0; i < profile->n_cautions; i++) {
        pp_put(page, "<p class=notice>");
        pp_put_text(page, profile->cautions[i]);
        pp_put(page, "</p>\n");
    }
    put_flat_table(page);

    pp_put(page, "<div class=panels>\n");
    put_panel(page, "lines", "Hottest lines", profile->n_lines, pp_html_line_times);
    put_panel(page, "allocating", "Lines that allocate most", profile->allocating_lines.count,
              pp_html_line_bytes);
    put_panel(page, "calls", "Library calls", profile->library_calls.count, put_library_calls);
    put_panel(page, "symbols", "Inside libraries and other functions", profile->n_symbols, put_symbol_times);
    pp_put(page, "</div>\n");
}
