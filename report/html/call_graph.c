/* A panel for each centre: its callers above it, its callees below, and then its own lines and library calls.
 */
#include "report/html/cells.h"
#include "report/html/views.h"
#include "report/model/profile/centre_lines.h"

#include <string.h>

enum { MOST_LINES = 8, MOST_SYMBOLS = 5 };

static void put_costs(const struct pp_page *page, const struct pp_cost *self, const struct pp_cost *inherited)
{
    if (page->html->timed) {
        pp_metric_cell(page, PP_TIME, self->time);
        pp_metric_cell(page, PP_TIME, inherited->time);
    }
    if (page->html->has_bytes)
        pp_bytes_cell(page, inherited->bytes);
}

static void put_call(const struct pp_page *page, const struct pp_call *call, bool is_caller)
{
    pp_put(page, is_caller ? "\n<tr><td>caller<th>" : "\n<tr><td>callee<th>");
    pp_put_centre(page, is_caller ? call->caller : call->callee);
    if (call->recursive)
        pp_putf(page, " <small>%" PRIu64 " recursive</small>", call->recursive);
    if (call->estimated)
        pp_put(page, " <small>cost estimated</small>");
    pp_putf(page, "<td>%" PRIu64 "/%" PRIu64, call->count,
            page->html->profile->centres[call->callee].entries);
    put_costs(page, &call->self, &call->inherited);
}

static void put_description(const struct pp_page *page, const struct pp_centre *centre)
{
    const struct pp_profile *profile = page->html->profile;
    pp_put(page, "<p>");
    if (strcmp(centre->signature, page->html->brief_titles->pdata[centre - profile->centres]) != 0) {
        pp_put_element(page, "code", centre->signature);
        pp_put(page, " ");
    }
    if (*centre->file)
        pp_put_place(page, centre->file, centre->line, false);
    else
        pp_put(page, "The root of all calls");
    if (page->html->timed && centre->inherited.time)
        pp_putf(page, " · %s of all time (self %s), from %" PRIu64 " sample%s",
                pp_format_share_of(profile, PP_TIME, centre->inherited.time).text,
                pp_format_share_of(profile, PP_TIME, centre->self.time).text, centre->inherited.ticks,
                pp_plural(centre->inherited.ticks));
    const struct pp_formatted focus =
        pp_format("focus=.%s", page->html->centre_tags[centre - profile->centres]);
    pp_put_view_link(page, PP_VIEW_TREE, focus.text, "In the cost tree");
    pp_put_view_link(page, PP_VIEW_FLAME, focus.text, "In the flame graph");
    pp_put(page, "</p>");
}

static void put_time_cells(const struct pp_page *page, uint64_t time, uint64_t ticks)
{
    pp_metric_cell(page, PP_TIME, time);
    pp_time_share_cell(page, time, ticks);
}

static void put_line(const struct pp_page *page, const struct pp_line_time *line)
{
    g_autofree char *quote =
        pp_quote_line(g_hash_table_lookup(page->html->files.by_path, line->file), line->line);
    pp_put(page, "\n<tr><th>");
    pp_put_place(page, line->file, line->line, true);
    pp_put(page, " ");
    pp_put_element(page, "code", quote);
    put_time_cells(page, line->time, line->ticks);
}

static void put_lines(const struct pp_page *page, uint32_t centre)
{
    const struct pp_profile *profile = page->html->profile;
    struct pp_centre_lines lines = pp_lines_of_centre(profile, centre, MOST_LINES);
    const uint32_t others = lines.top.count - lines.top.shown;

    pp_put(page, "<table class=\"data own-lines\"><thead><tr><th class=text>Its own lines<th>Self<th>Self "
                 "share<tbody>");
    for (uint32_t i = 0; i < lines.top.shown; i++)
        put_line(page, &profile->centre_lines[lines.top.rows[i]]);
    if (others) {
        pp_putf(page, "\n<tr><th class=dim>%u other line%s", others, pp_plural(others));
        put_time_cells(page, lines.others.time, lines.others.ticks);
    }
    if (lines.lineless.ticks) {
        pp_put(page, "\n<tr><th class=dim>Code with no line, as in a library");
        put_time_cells(page, lines.lineless.time, lines.lineless.ticks);
    }
    pp_put(page, "</table>");
    pp_ranking_clear(&lines.top);
}

static void put_library_calls(const struct pp_page *page, uint32_t centre)
{
    const struct pp_profile *profile = page->html->profile;
    g_auto(pp_ranking) top = pp_callees_under(profile, centre, MOST_SYMBOLS);
    if (!top.shown)
        return;
    pp_put(page, "<table class=\"data own-calls\"><thead><tr><th class=text>Its dearest library calls");
    pp_library_call_headings(page);
    pp_put_rows(page);
    for (uint32_t i = 0; i < top.shown; i++) {
        const struct pp_library_call *call = &profile->library_callees.rows[top.rows[i]];
        pp_put(page, "\n<tr><th>");
        pp_put_symbol(page, "span", pp_callee_title(call));
        pp_put(page, call->line ? " <small>most at " : " <small>");
        pp_put_place(page, call->file, call->line, true);
        pp_put_text(page, call->line ? "" : pp_library_of(profile, call));
        pp_put(page, "</small>");
        pp_library_call_cells(page, &call->cost);
    }
    pp_put(page, "</table>");
}

static void put_symbols(const struct pp_page *page, uint32_t centre)
{
    const struct pp_profile *profile = page->html->profile;
    g_auto(pp_ranking) top = pp_symbols_under(profile, centre, MOST_SYMBOLS);
    for (uint32_t i = 0; i < top.shown; i++) {
        const struct pp_symbol_time *symbol = &profile->symbols[top.rows[i]];
        pp_putf(page, "%s%s in ", i ? ", " : "<p>Its self time holds ",
                pp_format_metric(profile, PP_TIME, symbol->time).text);
        pp_put_symbol(page, "code", *symbol->symbol ? symbol->symbol : symbol->library);
    }
    pp_put(page, top.shown ? ".</p>" : "");
}

static void put_panel(const struct pp_page *page, const struct pp_centre *centre)
{
    const struct pp_html *html = page->html;
    const struct pp_profile *profile = html->profile;
    const uint32_t index = centre - profile->centres;
    const char *title = html->brief_titles->pdata[index];
    pp_put(page, "<section class=centre");
    pp_put_id(page, pp_centre_target(html, index).anchor.text);
    pp_put(page, ">");
    pp_put_element(page, "h2", title);
    put_description(page, centre);

    pp_put(page, "<table class=\"data calls\"><thead><tr><th>Role<th class=text>Centre<th>Calls");
    pp_put(page, html->timed ? "<th>Self<th>Inherited" : "");
    pp_put(page, html->has_bytes ? "<th>Inherited bytes" : "");
    pp_put_rows(page);
    for (uint32_t i = 0; i < centre->n_callers; i++)
        put_call(page, &profile->calls[centre->callers[i]], true);
    pp_put(page, "\n<tr class=self><td>self<th>");
    pp_put_text(page, title);
    pp_count_cell(page, centre->entries);
    put_costs(page, &centre->self, &centre->inherited);
    for (uint32_t i = 0; i < centre->n_callees; i++)
        put_call(page, &profile->calls[centre->callees[i]], false);
    pp_put(page, "</table>");
    if (profile->n_lines && centre->self.ticks)
        put_lines(page, index);
    put_library_calls(page, index);
    put_symbols(page, index);
    pp_put(page, "</section>\n");
}

static void put_sheets(const struct pp_page *page)
{
    const struct pp_html *html = page->html;
    if (html->ranked.count <= PP_CENTRES_PER_PAGE)
        return;
    pp_put(page, "<div class=parts>Centres");
    for (uint32_t sheet = 0, first = 0; first < html->ranked.count; sheet++, first += PP_CENTRES_PER_PAGE) {
        pp_put(page, sheet == page->sheet ? " <a aria-current=page" : " <a");
        pp_put_href(page, pp_sheet_target(page, sheet));
        pp_putf(page, ">%u–%u</a>", first + 1, MIN(first + PP_CENTRES_PER_PAGE, html->ranked.count));
    }
    pp_put(page, "</div>\n");
}

void pp_html_call_graph(const struct pp_page *page)
{
    const pp_ranking *ranked = &page->html->ranked;
    pp_put(page, "<h1>Call graph</h1>\n<p class=hint>Each centre stands between its callers and its callees, "
                 "the greatest inherited cost first. 3/5 is three of the callee's five entries; the costs "
                 "beside it are those of the three.</p>\n");
    put_sheets(page);
    uint32_t first = page->sheet * PP_CENTRES_PER_PAGE;
    for (uint32_t i = first; i < MIN(first + PP_CENTRES_PER_PAGE, ranked->count); i++)
        put_panel(page, &page->html->profile->centres[ranked->rows[i]]);
}
