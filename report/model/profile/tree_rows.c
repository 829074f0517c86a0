#include "report/model/profile/tree_rows.h"

#include "report/model/profile/builder.h"
#include "report/model/profile/stacks.h"

static const enum pp_metric deciding[] = {PP_TIME, PP_BYTES, PP_ENTRIES};

static struct pp_tree_row node_row(const struct pp_node *node)
{
    return (struct pp_tree_row){PP_TREE_NODE, node->depth, node->centre, .figures = pp_node_figures(node)};
}

static struct pp_tree_row folded_row(const struct pp_node *node, uint32_t index)
{
    const struct pp_folded *folded = &node->folded[index];
    return (struct pp_tree_row){PP_TREE_FOLDED, node->depth + 1, folded->centre,
                                .figures = pp_folded_figures(folded)};
}

static void add(GArray *rows, struct pp_tree_row row)
{
    g_array_append_val(rows, row);
}

/* Nothing is divided, so that a share of exactly `percent` is not lost to rounding. */
bool pp_row_is_cold(const struct pp_profile *profile, const struct pp_tree_row *row, double percent)
{
    for (size_t i = 0; i < G_N_ELEMENTS(deciding); i++) {
        const uint64_t value = pp_read(&row->figures, deciding[i], PP_INHERITED);
        if (value && 100 * (double)value >= percent * (double)pp_total(profile, deciding[i]))
            return false;
    }
    return percent > 0;
}

static bool is_cold(const struct pp_profile *profile, struct pp_tree_row row, double percent)
{
    return pp_row_is_cold(profile, &row, percent);
}

GArray *pp_pruned_tree(const struct pp_profile *profile, double percent, size_t *pruned)
{
    GArray *rows = g_array_new(false, false, sizeof(struct pp_tree_row));

    *pruned = 0;
    for (uint32_t n = 0; n < profile->n_nodes;) {
        const struct pp_node *node = &profile->nodes[n];
        if (n && is_cold(profile, node_row(node), percent)) {
            *pruned += node->end - n;
            n = node->end;
            continue;
        }
        add(rows, node_row(node));
        for (uint32_t i = 0; i < node->n_folded; i++) {
            if (is_cold(profile, folded_row(node, i), percent))
                ++*pruned;
            else
                add(rows, folded_row(node, i));
        }
        n++;
    }
    return rows;
}

static double greatest_share(const struct pp_profile *profile, const struct pp_node *node)
{
    const struct pp_figures figures = pp_node_figures(node);
    double greatest = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(deciding); i++) {
        const double share = pp_share_of(profile, deciding[i], pp_read(&figures, deciding[i], PP_INHERITED));
        greatest = MAX(greatest, share);
    }
    return greatest;
}

/* Of equals, the earlier comes first, and so a parent before its child. */
static int greatest_first(const void *a, const void *b, void *shares)
{
    const uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
    const double *share = shares;

    return share[x] != share[y] ? (share[x] < share[y]) - (share[x] > share[y]) : pp_compare(x, y);
}

static bool *find_top(const struct pp_profile *profile, uint32_t most)
{
    g_autofree double *shares = g_new(double, profile->n_nodes);
    bool *kept = g_new0(bool, profile->n_nodes);

    for (uint32_t n = 0; n < profile->n_nodes; n++)
        shares[n] = greatest_share(profile, &profile->nodes[n]);
    g_autofree uint32_t *order = pp_sorted_numbers(profile->n_nodes, greatest_first, shares);
    for (uint32_t i = 0; i < MIN(profile->n_nodes, most); i++)
        kept[order[i]] = true;
    return kept;
}

static void add_rest(GArray *rows, const struct pp_node *nodes, const bool *kept, uint32_t parent)
{
    struct pp_figures rest = {0};
    bool any = false;

    for (uint32_t child = parent + 1; child < nodes[parent].end; child = nodes[child].end) {
        if (kept[child])
            continue;
        any = true;
        rest.entries = rest.inherited_entries = pp_sum(rest.entries, nodes[child].inherited_entries);
        pp_cost_add(&rest.self, nodes[child].inherited);
        for (uint32_t n = child; n < nodes[child].end; n++) {
            rest.at_peak = pp_sum(rest.at_peak, nodes[n].at_peak.bytes);
            rest.leaked = pp_sum(rest.leaked, nodes[n].leaked.bytes);
        }
    }
    rest.inherited = rest.self;
    if (any)
        add(rows, (struct pp_tree_row){PP_TREE_REST, nodes[parent].depth + 1, PP_NONE, .figures = rest});
}

GArray *pp_top_of_tree(const struct pp_profile *profile, uint32_t most)
{
    GArray *rows = g_array_new(false, false, sizeof(struct pp_tree_row));
    g_autofree bool *kept = find_top(profile, most);

    for (uint32_t n = 0; n < profile->n_nodes; n++) {
        const struct pp_node *node = &profile->nodes[n];
        if (!kept[n])
            continue;
        const struct pp_figures own = pp_unfolded_figures(node);
        add(rows, (struct pp_tree_row){PP_TREE_NODE, node->depth, node->centre, own,
                                       node->self.time - own.self.time});
        for (uint32_t i = 0; i < node->n_folded; i++)
            add(rows, folded_row(node, i));
        add_rest(rows, profile->nodes, kept, n);
    }
    return rows;
}
