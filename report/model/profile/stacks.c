#include "report/model/profile/stacks.h"

#include "report/model/profile/builder.h"

void pp_each_stack(const struct pp_profile *profile,
                   void (*visit)(const struct pp_call_stack *stack, void *data), void *data)
{
    g_autofree uint32_t *centres = g_new(uint32_t, (size_t)profile->n_nodes + 1);
    for (const struct pp_node *node = profile->nodes; node < profile->nodes + profile->n_nodes; node++) {
        const struct pp_folded *end = node->folded + node->n_folded;
        struct pp_cost cost = node->self;
        for (const struct pp_folded *folded = node->folded; folded < end; folded++)
            pp_cost_subtract(&cost, folded->self);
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
