/* A panel for each centre: its callers above it, its callees below. */
#include "report/html/cells.h"
#include "report/html/views.h"

#include <string.h>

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
    if (strcmp(centre->signature, centre->title) != 0) {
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
    pp_put(page, "</p>");
}

static void put_panel(const struct pp_page *page, const struct pp_centre *centre)
{
    const struct pp_html *html = page->html;
    const struct pp_profile *profile = html->profile;
    pp_put(page, "<section class=centre");
    pp_put_id(page, 'c', centre - profile->centres);
    pp_put(page, ">");
    pp_put_element(page, "h2", centre->title);
    put_description(page, centre);

    pp_put(page, "<table class=data><thead><tr><th>Role<th class=text>Centre<th>Calls");
    pp_put(page, html->timed ? "<th>Self<th>Inherited" : "");
    pp_put(page, html->has_bytes ? "<th>Bytes" : "");
    pp_put_rows(page);
    for (uint32_t i = 0; i < centre->n_callers; i++)
        put_call(page, &profile->calls[centre->callers[i]], true);
    pp_put(page, "\n<tr class=self><td>self<th>");
    pp_put_text(page, centre->title);
    pp_count_cell(page, centre->entries);
    put_costs(page, &centre->self, &centre->inherited);
    for (uint32_t i = 0; i < centre->n_callees; i++)
        put_call(page, &profile->calls[centre->callees[i]], false);
    pp_put(page, "</table></section>\n");
}

static void put_sheets(const struct pp_page *page)
{
    const struct pp_html *html = page->html;
    if (html->ranked.count <= PP_CENTRES_PER_PAGE)
        return;
    pp_put(page, "<div class=parts>Centres");
    for (uint32_t sheet = 0, first = 0; first < html->ranked.count; sheet++, first += PP_CENTRES_PER_PAGE) {
        pp_put(page, sheet == page->sheet ? " <a aria-current=page" : " <a");
        pp_put_href(page, (struct pp_target){.page = html->pages->pdata[page->index - page->sheet + sheet]});
        pp_putf(page, ">%u–%u</a>", first + 1, MIN(first + PP_CENTRES_PER_PAGE, html->ranked.count));
    }
    pp_put(page, "</div>\n");
}

void pp_html_call_graph(const struct pp_page *page)
{
    const pp_ranking *ranked = &page->html->ranked;
    pp_put(page, "<h1>Call graph</h1>\n<p class=hint>Each centre stands between its callers and its callees, "
                 "the greatest inherited cost first. 3/5 is three of the callee's five entries; the costs "
                 "beside it are those of the three, and bytes are inherited.</p>\n");
    put_sheets(page);
    uint32_t first = page->sheet * PP_CENTRES_PER_PAGE;
    for (uint32_t i = first; i < MIN(first + PP_CENTRES_PER_PAGE, ranked->count); i++)
        put_panel(page, &page->html->profile->centres[ranked->rows[i]]);
}
