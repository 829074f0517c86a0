/* The cost tree's page, with the nodes that matter most as rows. The script replaces them from tree_data.c.
 */
#include "report/html/assets.h"
#include "report/html/cells.h"
#include "report/html/views.h"
#include "report/model/profile/tree_rows.h"

enum { MOST_ROWS = 500 };
#define LEAST_TURNED_PERCENT 0.01

static void begin_row(const struct pp_page *page, const struct pp_tree_row *row)
{
    pp_putf(page, "\n<tr%s style=--d:%u>", row->kind == PP_TREE_FOLDED ? " class=folded" : "", row->depth);
    pp_centre_cell(page, row->centre);
    pp_put(page, row->kind == PP_TREE_FOLDED ? " <small>↻ folded</small>" : "");
}

/* assets/tree.js makes the same cells. */
static void put_row(const struct pp_page *page, const struct pp_tree_row *row)
{
    const struct pp_profile *profile = page->html->profile;
    const struct pp_cost *self = &row->figures.self, *inherited = &row->figures.inherited;
    const bool folded = row->kind == PP_TREE_FOLDED;
    begin_row(page, row);
    pp_count_cell(page, row->figures.entries);
    if (page->html->timed)
        pp_putf(page, "<td>%s<td>%s<td>%s<td>%s", pp_format_share_of(profile, PP_TIME, self->time).text,
                row->folded_time ? pp_format_share_of(profile, PP_TIME, row->folded_time).text : "",
                folded ? "" : pp_format_metric(profile, PP_TIME, inherited->time).text,
                folded ? "" : pp_format_share_of(profile, PP_TIME, inherited->time).text);
    if (page->html->has_bytes)
        pp_putf(page, "<td>%s<td>%s", pp_format_metric(profile, PP_BYTES, self->bytes).text,
                folded ? "" : pp_format_metric(profile, PP_BYTES, inherited->bytes).text);
}

/* assets/tree.js makes the same cells. */
static void put_turned_row(const struct pp_page *page, const struct pp_tree_row *row)
{
    const struct pp_profile *profile = page->html->profile;
    const struct pp_cost *cost = &row->figures.inherited;
    begin_row(page, row);
    pp_count_cell(page, row->figures.inherited_entries);
    if (page->html->timed)
        pp_putf(page, "<td>%s<td>%s", pp_format_metric(profile, PP_TIME, cost->time).text,
                pp_format_share_of(profile, PP_TIME, cost->time).text);
    if (page->html->has_bytes)
        pp_putf(page, "<td>%s", pp_format_metric(profile, PP_BYTES, cost->bytes).text);
}

static void put_turned_table(const struct pp_page *page)
{
    const struct pp_profile *profile = page->html->profile;
    size_t pruned;
    g_autoptr(GArray) rows =
        pp_bottom_up_tree(profile, profile->n_nodes <= MOST_ROWS ? 0 : LEAST_TURNED_PERCENT, &pruned);
    if (rows->len > MOST_ROWS || pruned)
        pp_putf(page,
                "<noscript><p class=notice>Without JavaScript, only %u rows are shown.</p></noscript>\n",
                MIN(rows->len, MOST_ROWS));
    pp_begin_table(page, "sortable nested cost-tree", "Centre, then its callers");
    pp_putf(page, "<th>Entries%s%s", page->html->timed ? "<th>Self<th>Self share" : "",
            page->html->has_bytes ? "<th>Self bytes" : "");
    pp_put_rows(page);
    for (guint i = 0; i < MIN(rows->len, MOST_ROWS); i++)
        put_turned_row(page, &g_array_index(rows, struct pp_tree_row, i));
    pp_end_table(page);
}

static void put_table(const struct pp_page *page)
{
    const struct pp_html *html = page->html;
    if (html->profile->n_nodes > MOST_ROWS)
        pp_putf(page,
                "<noscript><p class=notice>Without JavaScript, only the %d greatest are shown.</p>"
                "</noscript>\n",
                MOST_ROWS);
    pp_begin_table(page, "sortable nested cost-tree", "Centre");
    pp_put(page, "<th>Entries");
    pp_put(page, html->timed ? "<th>Self share<th>Folded in<th>Inherited<th>Inherited share" : "");
    pp_put(page, html->has_bytes ? "<th>Self bytes<th>Inherited bytes" : "");
    pp_put_rows(page);
    g_autoptr(GArray) rows = pp_top_of_tree(html->profile, MOST_ROWS);
    for (guint i = 0; i < rows->len; i++) {
        const struct pp_tree_row *row = &g_array_index(rows, struct pp_tree_row, i);
        if (row->kind != PP_TREE_REST)
            put_row(page, row);
    }
    pp_end_table(page);
}

void pp_html_tree(const struct pp_page *page)
{
    const struct pp_profile *profile = page->html->profile;
    const bool turned = pp_cli_given(page->html->report->options, "bottom-up");

    pp_putf(page, "<h1>Cost tree <span>%u calling context%s</span>", profile->n_nodes,
            pp_plural(profile->n_nodes));
    pp_put_view_link(page, PP_VIEW_FLAME, NULL, "As a flame graph");
    pp_putf(page,
            "</h1>\n<p class=\"hint top-down\"%s>A call to a centre that is already on the stack is folded "
            "(↻). Its "
            "self cost has a row under the caller, and what it calls hangs beside that row.</p>\n"
            "<p class=\"hint bottom-up\"%s>Bottom up, each centre stands above its callers. A caller's row "
            "has what "
            "the centre itself did when it was reached that way.</p>\n",
            turned ? " hidden" : "", turned ? "" : " hidden");
    pp_put(page, pp_asset_narrowing_tools);
    pp_put(page, pp_asset_tree_tools);
    (turned ? put_turned_table : put_table)(page);
}

void pp_html_flame(const struct pp_page *page)
{
    pp_put(page, "<h1>Flame graph");
    pp_put_view_link(page, PP_VIEW_TREE, NULL, "As a table");
    pp_put(page, "</h1>\n<noscript><p class=notice>The flame graph needs JavaScript. The cost tree has the "
                 "same figures.</p></noscript>\n");
    pp_put(page, pp_asset_narrowing_tools);
    pp_put(page, pp_asset_flame);
}
