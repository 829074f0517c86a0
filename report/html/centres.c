/* The flat tables: by centre, by line and by library symbol. */
#include "report/html/cells.h"
#include "report/html/views.h"

enum { MOST_PLACES = 50 };

static uint64_t own_figure(const struct pp_centre *centre, enum pp_centre_order order)
{
    const uint64_t figures[] = {
        [PP_BY_TIME] = centre->self.time,     [PP_BY_BYTES] = centre->self.bytes,
        [PP_BY_ENTRIES] = centre->entries,    [PP_BY_PEAK] = centre->at_peak.bytes,
        [PP_BY_LEAKS] = centre->leaked.bytes,
    };
    return figures[order];
}

static int most_first(const void *left, const void *right, void *order)
{
    uint64_t a = own_figure(*(const struct pp_centre *const *)left, *(enum pp_centre_order *)order);
    uint64_t b = own_figure(*(const struct pp_centre *const *)right, *(enum pp_centre_order *)order);
    return (a < b) - (a > b);
}

GPtrArray *pp_centres_by(const struct pp_html *html, enum pp_centre_order order)
{
    GPtrArray *centres = g_ptr_array_new();
    for (guint i = 0; i < html->ranked->len; i++)
        if (own_figure(html->ranked->pdata[i], order))
            g_ptr_array_add(centres, html->ranked->pdata[i]);
    g_ptr_array_sort_with_data(centres, most_first, &order);
    return centres;
}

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
        pp_put(page, " <small>");
        pp_put_centre(page, line->centre);
        pp_put(page, "</small>");
        pp_time_cell(page, (double)line->time);
        pp_time_share_cell(page, line->time, line->ticks);
    }
    pp_end_table(page);
}

static void put_symbol_times(const struct pp_page *page, const struct pp_profile *profile)
{
    pp_begin_table(page, "libraries", "Symbol");
    pp_putf(page, "<th>%s<th>Share", pp_time_title(profile));
    pp_put_rows(page);
    for (uint32_t i = 0; i < MIN(profile->n_symbols, MOST_PLACES); i++) {
        const struct pp_symbol_time *symbol = &profile->symbols[i];
        pp_put(page, "\n<tr><th>");
        pp_put_text(page, *symbol->symbol ? symbol->symbol : "(unnamed)");
        pp_put(page, " <small>");
        pp_put_text(page, symbol->library);
        pp_put(page, ", under ");
        pp_put_centre(page, symbol->centre);
        pp_put(page, "</small>");
        pp_time_cell(page, (double)symbol->time);
        pp_time_share_cell(page, symbol->time, symbol->ticks);
    }
    pp_end_table(page);
}

static void put_centre_row(const struct pp_page *page, const struct pp_centre *centre)
{
    const struct pp_html *html = page->html;
    pp_put(page, "\n<tr>");
    pp_centre_cell(page, centre - html->profile->centres);
    pp_count_cell(page, centre->entries);
    if (html->timed) {
        pp_time_cell(page, (double)centre->self.time);
        pp_time_share_cell(page, centre->self.time, centre->self.ticks);
        pp_time_share_cell(page, centre->inherited.time, centre->inherited.ticks);
        if (centre->entries && centre->inherited.time)
            pp_time_cell(page, (double)centre->inherited.time / (double)centre->entries);
        else
            pp_unknown_cell(page);
    }
    if (html->has_bytes) {
        pp_count_cell(page, centre->self.allocations);
        pp_bytes_cell(page, centre->self.bytes);
        pp_bytes_cell(page, centre->inherited.bytes);
    }
}

static void put_flat_table(const struct pp_page *page)
{
    const struct pp_html *html = page->html;
    enum pp_centre_order order = html->timed ? PP_BY_TIME : PP_BY_ENTRIES;
    g_autoptr(GPtrArray) centres = g_ptr_array_copy(html->ranked, NULL, NULL);
    g_ptr_array_sort_with_data(centres, most_first, &order);

    pp_begin_table(page, "sortable flat", "Centre");
    pp_put(page, html->timed ? "<th>Entries<th aria-sort=descending>Self<th>Self share<th>Inherited share"
                               "<th>Inherited per entry"
                             : "<th aria-sort=descending>Entries");
    if (html->has_bytes)
        pp_put(page, "<th>Blocks<th>Self bytes<th>Inherited bytes");
    pp_put_rows(page);
    for (guint i = 0; i < centres->len; i++)
        put_centre_row(page, centres->pdata[i]);
    pp_end_table(page);
}

void pp_html_centres(const struct pp_page *page)
{
    const struct pp_html *html = page->html;
    const struct pp_profile *profile = html->profile;
    pp_putf(page,
            "<h1>Cost centres <span>%u of %u ran</span></h1>\n<p class=hint>Self is a centre's own cost; "
            "inherited adds all that it called.",
            html->ranked->len - 1, profile->n_centres - 1);
    if (html->timed)
        pp_putf(page,
                " Shares are of %" PRIu64 " sample%s: ~ marks those with fewer than %d, too few to rely on. "
                "Point at a share for its 99%% confidence interval.",
                profile->total.ticks, pp_plural(profile->total.ticks), PP_ENOUGH_TICKS);
    pp_put(page, "</p>\n");
    put_flat_table(page);

    pp_put(page, "<div class=panels>\n");
    if (profile->n_lines) {
        pp_put(page, "<section><h2>Hottest lines</h2>\n");
        pp_html_line_times(page, MOST_PLACES);
        pp_put(page, "</section>\n");
    }
    if (profile->n_symbols) {
        pp_put(page, "<section><h2>Inside libraries</h2>\n");
        put_symbol_times(page, profile);
        pp_put(page, "</section>\n");
    }
    pp_put(page, "</div>\n");
}
