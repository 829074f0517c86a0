#include "report/model/profile/stacks.h"

#include "report/model/profile/builder.h"

struct pp_figures pp_unfolded_figures(const struct pp_node *node)
{
    struct pp_figures figures = pp_node_figures(node);
    for (uint32_t i = 0; i < node->n_folded; i++) {
        pp_cost_subtract(&figures.self, node->folded[i].self);
        figures.at_peak -= node->folded[i].at_peak;
        figures.leaked -= node->folded[i].leaked;
    }
    return figures;
}

struct pp_figures pp_folded_figures(const struct pp_folded *folded)
{
    struct pp_figures figures = pp_plain_figures(folded->entries, folded->self, folded->self);
    figures.at_peak = folded->at_peak;
    figures.leaked = folded->leaked;
    return figures;
}

void pp_each_stack(const struct pp_profile *profile,
                   void (*visit)(const struct pp_call_stack *stack, void *data), void *data)
{
    g_autofree uint32_t *centres = g_new(uint32_t, (size_t)profile->n_nodes + 1);
    for (const struct pp_node *node = profile->nodes; node < profile->nodes + profile->n_nodes; node++) {
        const struct pp_folded *end = node->folded + node->n_folded;
        const struct pp_cost cost = pp_unfolded_figures(node).self;
        centres[node->depth] = node->centre;
        visit(&(struct pp_call_stack){centres, node->depth + 1, pp_plain_figures(node->entries, cost, cost)},
              data);
        for (const struct pp_folded *folded = node->folded; folded < end; folded++) {
            centres[node->depth + 1] = folded->centre;
            visit(&(struct pp_call_stack){centres, node->depth + 2,
                                          pp_plain_figures(folded->entries, folded->self, folded->self)},
                  data);
        }
    }
}

static void add_holding(GArray *stacks, struct pp_holding_stack stack)
{
    if (stack.blocks.bytes || stack.blocks.count)
        g_array_append_val(stacks, stack);
}

static int greatest_holding_first(const void *a, const void *b)
{
    return pp_compare(((const struct pp_holding_stack *)b)->blocks.bytes,
                      ((const struct pp_holding_stack *)a)->blocks.bytes);
}

GArray *pp_holding_stacks(const struct pp_profile *profile, enum pp_metric metric)
{
    GArray *stacks = g_array_new(false, false, sizeof(struct pp_holding_stack));

    for (uint32_t i = 0; metric == PP_LEAKED && i < profile->n_leaks; i++) {
        const struct pp_leak *leak = &profile->leaks[i];
        add_holding(stacks, (struct pp_holding_stack){leak->node, leak->centre, leak->blocks});
    }
    for (uint32_t n = 0; metric == PP_PEAK && n < profile->n_nodes; n++) {
        const struct pp_node *node = &profile->nodes[n];
        add_holding(stacks,
                    (struct pp_holding_stack){n, node->centre, {pp_unfolded_figures(node).at_peak, 0}});
        for (uint32_t i = 0; i < node->n_folded; i++)
            add_holding(stacks,
                        (struct pp_holding_stack){n, node->folded[i].centre, {node->folded[i].at_peak, 0}});
    }
    g_array_sort(stacks, greatest_holding_first);
    return stacks;
}
