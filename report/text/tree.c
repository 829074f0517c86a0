/* --tree: the folded tree, less its cold subtrees. */
#include "report/data/table.h"
#include "report/text/figures.h"
#include "report/util/text.h"

/* Deeper rows state their depth, so that the text grows no faster than the tree. */
#define DEEPEST_INDENT 60

static char *indented(uint32_t depth, const char *mark, const char *title)
{
    if (depth <= DEEPEST_INDENT)
        return g_strdup_printf("%*s%s%s", (int)depth, "", mark, title);
    return g_strdup_printf("%*s[%u] %s%s", DEEPEST_INDENT, "", depth, mark, title);
}

/* The entries in each node's subtree. */
static uint64_t *count_entries(const struct pp_profile *profile)
{
    uint64_t *entries = g_new0(uint64_t, profile->n_nodes);

    for (uint32_t i = profile->n_nodes; i-- > 0;) {
        const struct pp_node *node = &profile->nodes[i];
        entries[i] = pp_sum(entries[i], node->entries);
        for (uint32_t f = 0; f < node->n_folded; f++)
            entries[i] = pp_sum(entries[i], node->folded[f].entries);
        if (i)
            entries[node->parent] = pp_sum(entries[node->parent], entries[i]);
    }
    return entries;
}

static bool is_below(uint64_t part, uint64_t whole, double percent)
{
    return part ? 100 * (double)part < percent * (double)whole : percent > 0;
}

struct tree {
    const struct pp_profile *profile;
    struct pp_grid *grid;
    double prune;
    uint64_t all_entries;
    size_t pruned;
};

static bool is_cold(const struct tree *tree, const struct pp_cost *cost, uint64_t entries)
{
    return is_below(cost->time, tree->profile->total.time, tree->prune) &&
           is_below(cost->bytes, tree->profile->total.bytes, tree->prune) &&
           is_below(entries, tree->all_entries, tree->prune);
}

static void add_folded(struct tree *tree, const struct pp_folded *folded, uint32_t depth)
{
    const struct pp_profile *profile = tree->profile;

    if (is_cold(tree, &folded->self, folded->entries)) {
        tree->pruned++;
        return;
    }
    g_autofree char *name = indented(depth, "(folded) ", profile->centres[folded->centre].title);
    PP_GRID_ADD(tree->grid, PP_DIM, pp_show_count(folded->entries).text,
                pp_show_time_share(profile, &folded->self).text,
                pp_show_bytes_share(profile, &folded->self).text, [6] = name);
}

static void add_node(struct tree *tree, const struct pp_node *node)
{
    const struct pp_profile *profile = tree->profile;
    const struct pp_centre *centre = &profile->centres[node->centre];
    g_autofree char *name = indented(node->depth, "", centre->title);
    g_autofree char *place = pp_show_place(centre);

    PP_GRID_ADD(tree->grid, PP_PLAIN, pp_show_count(node->entries).text,
                pp_show_time_share(profile, &node->self).text, pp_show_bytes_share(profile, &node->self).text,
                pp_show_time_share(profile, &node->inherited).text,
                pp_show_bytes_share(profile, &node->inherited).text,
                pp_show_count(node->inherited.ticks).text, name, place);
    for (uint32_t i = 0; i < node->n_folded; i++)
        add_folded(tree, &node->folded[i], node->depth + 1);
}

bool pp_print_tree(const struct pp_report *report, FILE *out, GError **error)
{
    const struct pp_profile *profile = report->profile;
    const struct pp_column columns[] = {
        {"entries", PP_FIGURE, 0}, {"individual\ntime", PP_FIGURE, 0},
        {"alloc", PP_FIGURE, 1},   {"inherited\ntime", PP_FIGURE, 0},
        {"alloc", PP_FIGURE, 0},   {profile->has_time ? "samples" : NULL, PP_FIGURE, 2},
        {"centre", PP_NAME, 0},    {"source", PP_NOTE, 3},
    };
    g_autofree uint64_t *entries = count_entries(profile);
    struct tree tree = {profile, pp_grid_new(columns, G_N_ELEMENTS(columns)),
                        pp_cli_number(report->options, "prune"), entries[0], 0};

    (void)error;
    for (uint32_t i = 0; i < profile->n_nodes;) {
        const struct pp_node *node = &profile->nodes[i];
        if (i && is_cold(&tree, &node->inherited, entries[i])) {
            tree.pruned += node->end - i;
            i = node->end;
        } else {
            add_node(&tree, node);
            i++;
        }
    }
    pp_print_totals(profile, out);
    fputc('\n', out);
    pp_grid_finish(tree.grid, out);
    if (tree.pruned)
        pp_print_sentence(out,
                          "%zu cold node%s pruned, in subtrees below %g%% of time, bytes and entries; "
                          "--prune=0 shows all",
                          tree.pruned, pp_plural(tree.pruned), tree.prune);
    return true;
}
