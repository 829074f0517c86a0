/* --tree: the folded tree, less its cold subtrees. */
#include "report/data/table.h"
#include "report/profile/text/text.h"
#include "report/util/text.h"

/* Deeper rows state their depth, so that the text grows no faster than the tree. */
#define DEEPEST_INDENT 60

static char *indented(uint32_t depth, const char *text, const char *suffix)
{
    if (depth <= DEEPEST_INDENT)
        return g_strdup_printf("%*s%s%s", (int)depth, "", text, suffix);
    return g_strdup_printf("%*s[%u] %s%s", DEEPEST_INDENT, "", depth, text, suffix);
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

static void add_node(struct pp_grid *grid, const struct pp_profile *profile, const struct pp_node *node)
{
    const struct pp_centre *centre = &profile->centres[node->centre];
    g_autofree char *name = indented(node->depth, centre->title, "");
    g_autofree char *place = pp_show_place(centre);

    PP_GRID_ADD(grid, PP_PLAIN, pp_show_count(node->entries).text,
                pp_show_time_share(profile, &node->self).text, pp_show_bytes_share(profile, &node->self).text,
                pp_show_time_share(profile, &node->inherited).text,
                pp_show_bytes_share(profile, &node->inherited).text,
                pp_show_count(node->inherited.ticks).text, name, place);
    for (uint32_t i = 0; i < node->n_folded; i++) {
        const struct pp_folded *folded = &node->folded[i];
        g_autofree char *guest =
            indented(node->depth + 1, profile->centres[folded->centre].title, " (folded)");
        PP_GRID_ADD(grid, PP_DIM, pp_show_count(folded->entries).text,
                    pp_show_time_share(profile, &folded->self).text,
                    pp_show_bytes_share(profile, &folded->self).text, [6] = guest);
    }
}

bool pp_print_tree(const struct pp_report *report, FILE *out, GError **error)
{
    const struct pp_profile *profile = report->profile;
    const double prune = pp_cli_number(report->options, "prune");
    const struct pp_column columns[] = {
        {"entries", PP_FIGURE, 0}, {"individual\ntime", PP_FIGURE, 0},
        {"alloc", PP_FIGURE, 1},   {"inherited\ntime", PP_FIGURE, 0},
        {"alloc", PP_FIGURE, 0},   {profile->has_time ? "samples" : NULL, PP_FIGURE, 2},
        {"centre", PP_NAME, 0},    {"source", PP_NOTE, 3},
    };
    struct pp_grid *grid = pp_grid_new(columns, G_N_ELEMENTS(columns));
    g_autofree uint64_t *entries = count_entries(profile);
    uint32_t pruned = 0;

    (void)error;
    for (uint32_t i = 0; i < profile->n_nodes;) {
        const struct pp_node *node = &profile->nodes[i];
        if (i && is_below(node->inherited.time, profile->total.time, prune) &&
            is_below(node->inherited.bytes, profile->total.bytes, prune) &&
            is_below(entries[i], entries[0], prune)) {
            pruned += node->end - i;
            i = node->end;
        } else {
            add_node(grid, profile, node);
            i++;
        }
    }
    pp_print_totals(profile, out);
    fputc('\n', out);
    pp_grid_finish(grid, out);
    if (pruned)
        pp_print_sentence(out,
                          "%u cold node%s pruned, in subtrees below %g%% of time, bytes and entries; "
                          "--prune=0 shows all",
                          pruned, pp_plural(pruned), prune);
    return true;
}
