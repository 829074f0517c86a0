/* The cost tree. Its page has the nodes that matter most as rows; the script, which also draws the flame
 * graph, gets many more as data. */
#include "report/html/assets.h"
#include "report/html/cells.h"
#include "report/html/views.h"
#include "report/model/profile/tree_rows.h"

enum { MOST_ROWS = 500, MOST_SCRIPTED_NODES = 100000 };
#define LEAST_TURNED_PERCENT 0.01

/* assets/tree.js makes the same cells. */
static void put_row(const struct pp_page *page, const struct pp_tree_row *row)
{
    const struct pp_profile *profile = page->html->profile;
    const struct pp_cost *self = &row->figures.self, *inherited = &row->figures.inherited;
    const bool folded = row->kind == PP_TREE_FOLDED;
    pp_putf(page, "\n<tr%s style=--d:%u><th>", folded ? " class=folded" : "", row->depth);
    pp_put_centre(page, row->centre);
    pp_put(page, folded ? " <small>↻ folded</small>" : "");
    pp_count_cell(page, row->figures.entries);
    if (page->html->timed)
        pp_putf(page, "<td>%s<td>%s<td>%s", pp_format_share_of(profile, PP_TIME, self->time).text,
                folded ? "" : pp_format_metric(profile, PP_TIME, inherited->time).text,
                folded ? "" : pp_format_share_of(profile, PP_TIME, inherited->time).text);
    if (page->html->has_bytes)
        pp_putf(page, "<td>%s<td>%s", pp_format_metric(profile, PP_BYTES, self->bytes).text,
                folded ? "" : pp_format_metric(profile, PP_BYTES, inherited->bytes).text);
}

static bool is_turned(const struct pp_html *html)
{
    return pp_cli_given(html->report->options, "bottom-up");
}

static GArray *turned_rows(const struct pp_profile *profile)
{
    size_t pruned;
    return pp_bottom_up_tree(profile, profile->n_nodes <= MOST_ROWS ? 0 : LEAST_TURNED_PERCENT, &pruned);
}

/* assets/tree.js makes the same cells. */
static void put_turned_row(const struct pp_page *page, const struct pp_tree_row *row)
{
    const struct pp_profile *profile = page->html->profile;
    const struct pp_cost *cost = &row->figures.inherited;
    pp_putf(page, "\n<tr style=--d:%u><th>", row->depth);
    pp_put_centre(page, row->centre);
    pp_count_cell(page, row->figures.inherited_entries);
    if (page->html->timed)
        pp_putf(page, "<td>%s<td>%s", pp_format_metric(profile, PP_TIME, cost->time).text,
                pp_format_share_of(profile, PP_TIME, cost->time).text);
    if (page->html->has_bytes)
        pp_putf(page, "<td>%s", pp_format_metric(profile, PP_BYTES, cost->bytes).text);
}

static void put_turned_tree(const struct pp_page *page)
{
    g_autoptr(GArray) rows = turned_rows(page->html->profile);
    pp_put(page,
           "<h1>Cost tree <span>bottom up</span></h1>\n<p class=hint>Each centre stands above its callers. "
           "A caller's row has what the centre itself did when it was reached that way.</p>\n");
    if (rows->len > MOST_ROWS)
        pp_putf(page,
                "<noscript><p class=notice>Without JavaScript, only %d rows are shown.</p></noscript>\n",
                MOST_ROWS);
    pp_put(page, pp_asset_tree_tools);
    pp_begin_table(page, "sortable nested cost-tree", "Centre, then its callers");
    pp_putf(page, "<th>Entries%s%s", page->html->timed ? "<th>Self<th>Self share" : "",
            page->html->has_bytes ? "<th>Self bytes" : "");
    pp_put_rows(page);
    for (guint i = 0; i < MIN(rows->len, MOST_ROWS); i++)
        put_turned_row(page, &g_array_index(rows, struct pp_tree_row, i));
    pp_end_table(page);
}

void pp_html_tree(const struct pp_page *page)
{
    const struct pp_html *html = page->html;
    const struct pp_profile *profile = html->profile;
    if (is_turned(html)) {
        put_turned_tree(page);
        return;
    }
    pp_putf(page,
            "<h1>Cost tree <span>%u calling context%s</span></h1>\n<p class=hint>A call to a centre that is "
            "already on the stack is folded (↻): its cost stays in the caller's row, and what it calls hangs "
            "under that row.</p>\n",
            profile->n_nodes, pp_plural(profile->n_nodes));
    if (profile->n_nodes > MOST_ROWS)
        pp_putf(page,
                "<noscript><p class=notice>Without JavaScript, only the %d greatest are shown.</p>"
                "</noscript>\n",
                MOST_ROWS);
    pp_put(page, pp_asset_tree_tools);

    pp_begin_table(page, "sortable nested cost-tree", "Centre");
    pp_put(page, "<th>Entries");
    pp_put(page, html->timed ? "<th>Self share<th>Inherited<th>Inherited share" : "");
    pp_put(page, html->has_bytes ? "<th>Self bytes<th>Inherited bytes" : "");
    pp_put_rows(page);
    g_autoptr(GArray) rows = pp_top_of_tree(profile, MOST_ROWS);
    for (guint i = 0; i < rows->len; i++) {
        const struct pp_tree_row *row = &g_array_index(rows, struct pp_tree_row, i);
        if (row->kind != PP_TREE_REST)
            put_row(page, row);
    }
    pp_end_table(page);
}

void pp_html_flame(const struct pp_page *page)
{
    pp_putf(page, "<h1>Flame graph%s</h1>\n", is_turned(page->html) ? " <span>bottom up</span>" : "");
    pp_put(page, pp_asset_flame);
}

/* Most nodes cost nothing measurable, so the zeros at the end are left out. */
static void append_row(const struct pp_html *html, const struct pp_tree_row *row, GString *out)
{
    const struct pp_cost *self = &row->figures.self;
    const bool folded = row->kind == PP_TREE_FOLDED;
    const uint32_t rank = row->kind == PP_TREE_REST ? PP_NONE : html->rank[row->centre];
    g_string_append_printf(out, "[%u,%" PRId64 ",%" PRIu64, row->depth, rank == PP_NONE ? -1 : (int64_t)rank,
                           row->figures.entries);
    if (self->time || self->bytes || folded)
        g_string_append_printf(out, ",%" PRIu64 ",%" PRIu64, self->time, self->bytes);
    g_string_append(out, folded ? ",1]," : "],");
}

/* The file chooses the colour, and the name shades it so that neighbouring frames differ. */
static unsigned hue(const struct pp_centre *centre)
{
    return (g_str_hash(centre->file) * 47 % 360 + g_str_hash(centre->title) % 50) % 360;
}

static void append_centres(const struct pp_html *html, GString *out)
{
    for (guint i = 0; i < html->ranked.count; i++) {
        const struct pp_centre *centre = &html->profile->centres[html->ranked.rows[i]];
        g_string_append_c(out, '[');
        pp_append_json(out, centre->title);
        g_string_append(out, ",\"");
        pp_append_address(out, NULL, pp_centre_target(html, html->ranked.rows[i]));
        g_string_append_printf(out, "\",%u],", hue(centre));
    }
}

void pp_html_tree_data(const struct pp_html *html, GString *out)
{
    const struct pp_profile *profile = html->profile;
    g_string_append_printf(out, "{bottomUp:%s,", is_turned(html) ? "true" : "false");
    g_string_append_printf(out, "timed:%s,countsEvents:%s,hasBytes:%s,firstMetric:\"%s\",\ncentres:[",
                           html->timed ? "true" : "false", profile->counts_events ? "true" : "false",
                           html->has_bytes ? "true" : "false", html->well_sampled ? "time" : "entries");
    append_centres(html, out);
    g_string_append(out, "],\nnodes:[");
    g_autoptr(GArray) rows =
        is_turned(html) ? turned_rows(profile) : pp_top_of_tree(profile, MOST_SCRIPTED_NODES);
    for (guint i = 0; i < rows->len; i++)
        append_row(html, &g_array_index(rows, struct pp_tree_row, i), out);
    g_string_append(out, "]}");
}
