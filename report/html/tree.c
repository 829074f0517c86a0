/* The cost tree. Its page has the nodes that matter most as rows; the script, which also draws the flame
 * graph, gets many more as data. */
#include "report/html/assets.h"
#include "report/html/cells.h"
#include "report/html/views.h"

enum { MOST_ROWS = 500, MOST_SCRIPTED_NODES = 100000 };

struct selection {
    const struct pp_profile *profile;
    uint64_t *entries; /* of each node's subtree, folded ones too */
    double *weights;
    bool *kept;
};

static double fraction(uint64_t part, uint64_t whole)
{
    return whole ? (double)part / (double)whole : 0;
}

static int weightiest_first(const void *left, const void *right, void *weights)
{
    double a = ((double *)weights)[*(const uint32_t *)left],
           b = ((double *)weights)[*(const uint32_t *)right];
    return (a < b) - (a > b);
}

/* A node's weight is its greatest share of time, bytes or entries. None outweighs its parent, and the sort is
 * stable, so a node that is kept has its parent kept. */
static struct selection select_nodes(const struct pp_profile *profile, uint32_t most)
{
    uint32_t count = profile->n_nodes;
    struct selection selection = {profile, g_new0(uint64_t, count), g_new(double, count),
                                  g_new0(bool, count)};
    for (uint32_t n = count; n-- > 0;) {
        const struct pp_node *node = &profile->nodes[n];
        selection.entries[n] += node->entries;
        for (uint32_t f = 0; f < node->n_folded; f++)
            selection.entries[n] += node->folded[f].entries;
        if (n > 0)
            selection.entries[node->parent] += selection.entries[n];
    }
    g_autofree uint32_t *order = g_new(uint32_t, count);
    for (uint32_t n = 0; n < count; n++) {
        const struct pp_cost *cost = &profile->nodes[n].inherited;
        double weight =
            MAX(fraction(cost->time, profile->total.time), fraction(cost->bytes, profile->total.bytes));
        selection.weights[n] = MAX(weight, fraction(selection.entries[n], selection.entries[0]));
        order[n] = n;
    }
    if (count > most)
        g_qsort_with_data(order, (int)count, sizeof *order, weightiest_first, selection.weights);
    for (uint32_t i = 0; i < MIN(count, most); i++)
        selection.kept[order[i]] = true;
    return selection;
}

static void clear_selection(struct selection *selection)
{
    g_free(selection->entries);
    g_free(selection->weights);
    g_free(selection->kept);
}

/* `inherited` is NULL for a folded centre. assets/tree.js makes the same cells. */
static void put_row(const struct pp_page *page, uint32_t depth, uint32_t centre, uint64_t entries,
                    const struct pp_cost *self, const struct pp_cost *inherited)
{
    const struct pp_html *html = page->html;
    const struct pp_cost *total = &html->profile->total;
    pp_putf(page, "\n<tr%s style=--d:%u><th>", inherited ? "" : " class=folded", depth);
    pp_put_centre(page, centre);
    pp_put(page, inherited ? "" : " <small>↻ folded</small>");
    pp_count_cell(page, entries);
    if (html->timed) {
        pp_putf(page, "<td>%s<td>", pp_format_share(self->time, total->time).text);
        pp_put(page, inherited ? pp_time_text(html->profile, (double)inherited->time).text : "");
        pp_putf(page, "<td>%s", inherited ? pp_format_share(inherited->time, total->time).text : "");
    }
    if (html->has_bytes)
        pp_putf(page, "<td>%s<td>%s", pp_format_bytes(self->bytes).text,
                inherited ? pp_format_bytes(inherited->bytes).text : "");
}

void pp_html_tree(const struct pp_page *page)
{
    const struct pp_html *html = page->html;
    const struct pp_profile *profile = html->profile;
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
    struct selection selection = select_nodes(profile, MOST_ROWS);
    for (uint32_t n = 0; n < profile->n_nodes; n++) {
        const struct pp_node *node = &profile->nodes[n];
        if (!selection.kept[n])
            continue;
        put_row(page, node->depth, node->centre, node->entries, &node->self, &node->inherited);
        for (const struct pp_folded *folded = node->folded; folded < node->folded + node->n_folded; folded++)
            put_row(page, node->depth + 1, folded->centre, folded->entries, &folded->self, NULL);
    }
    clear_selection(&selection);
    pp_end_table(page);
}

void pp_html_flame(const struct pp_page *page)
{
    pp_put(page, "<h1>Flame graph</h1>\n");
    pp_put(page, pp_asset_flame);
}

/* Most nodes cost nothing measurable, so the zeros at the end are left out. */
static void append_node(GString *out, uint32_t depth, int64_t centre, uint64_t entries,
                        const struct pp_cost *self, bool folded)
{
    g_string_append_printf(out, "[%u,%" PRId64 ",%" PRIu64, depth, centre, entries);
    if (self->time || self->bytes || folded)
        g_string_append_printf(out, ",%" PRIu64 ",%" PRIu64, self->time, self->bytes);
    g_string_append(out, folded ? ",1]," : "],");
}

/* One node stands for all the children that were left out, so that the sums hold. */
static void append_rest(GString *out, const struct selection *selection, uint32_t parent)
{
    const struct pp_node *nodes = selection->profile->nodes;
    struct pp_cost cost = {0};
    uint64_t entries = 0;
    bool any = false;
    for (uint32_t child = parent + 1; child < nodes[parent].end; child = nodes[child].end) {
        if (selection->kept[child])
            continue;
        any = true;
        entries += selection->entries[child];
        cost.time += nodes[child].inherited.time;
        cost.bytes += nodes[child].inherited.bytes;
    }
    if (any)
        append_node(out, nodes[parent].depth + 1, -1, entries, &cost, false);
}

/* The file chooses the colour, and the name shades it so that neighbouring frames differ. */
static unsigned hue(const struct pp_centre *centre)
{
    return (g_str_hash(centre->file) * 47 % 360 + g_str_hash(centre->title) % 50) % 360;
}

static void append_centres(const struct pp_html *html, GString *out)
{
    for (guint i = 0; i < html->ranked->len; i++) {
        const struct pp_centre *centre = html->ranked->pdata[i];
        g_string_append_c(out, '[');
        pp_append_json(out, centre->title);
        g_string_append(out, ",\"");
        pp_append_address(out, NULL, pp_centre_target(html, centre - html->profile->centres));
        g_string_append_printf(out, "\",%u],", hue(centre));
    }
}

static int64_t scripted_centre(const struct pp_html *html, uint32_t centre)
{
    return html->rank[centre] == PP_NONE ? -1 : (int64_t)html->rank[centre];
}

void pp_html_tree_data(const struct pp_html *html, GString *out)
{
    const struct pp_profile *profile = html->profile;
    g_string_append_printf(out, "{timed:%s,countsEvents:%s,hasBytes:%s,firstMetric:\"%s\",\ncentres:[",
                           html->timed ? "true" : "false", profile->counts_events ? "true" : "false",
                           html->has_bytes ? "true" : "false", html->well_sampled ? "time" : "entries");
    append_centres(html, out);
    g_string_append(out, "],\nnodes:[");
    struct selection selection = select_nodes(profile, MOST_SCRIPTED_NODES);
    for (uint32_t n = 0; n < profile->n_nodes; n++) {
        const struct pp_node *node = &profile->nodes[n];
        if (!selection.kept[n])
            continue;
        append_node(out, node->depth, scripted_centre(html, node->centre), node->entries, &node->self, false);
        for (const struct pp_folded *folded = node->folded; folded < node->folded + node->n_folded; folded++)
            append_node(out, node->depth + 1, scripted_centre(html, folded->centre), folded->entries,
                        &folded->self, true);
        append_rest(out, &selection, n);
    }
    clear_selection(&selection);
    g_string_append(out, "]}");
}
