/* The profile as a list of call stacks, each with its own cost, which is how most viewers want it.
 *
 * Note [Folded centres are leaves]
 *
 * In a > b > a, the tree charges the inner a to b's node. A viewer that added up the tree by name would then
 * show b as dearer than the flat table does. So the stack a > b > a is listed too, with the share of b's node
 * that a spent: sums by innermost centre equal the flat table, and sums by prefix equal the tree.
 */
#ifndef PP_STACKS_H
#define PP_STACKS_H

#include "report/model/profile/metrics.h"

/* A node's figures, less those of the centres that are folded there. What it inherits stays whole. */
struct pp_figures pp_unfolded_figures(const struct pp_node *node);
struct pp_figures pp_folded_figures(const struct pp_folded *folded);

struct pp_call_stack {
    const uint32_t *centres; /* MAIN first */
    uint32_t length;
    struct pp_figures figures; /* its own; it inherits nothing more */
};

/* Visits each stack in preorder, those that cost nothing too. A stack lasts until the visit returns. */
void pp_each_stack(const struct pp_profile *profile,
                   void (*visit)(const struct pp_call_stack *stack, void *data), void *data);

/* A stack under which blocks were allocated: that of a node, and then the centre if it is folded there. */
struct pp_holding_stack {
    uint32_t node, centre;
    struct pp_blocks blocks;
};

/* Of struct pp_holding_stack, for PP_PEAK or PP_LEAKED: the greatest first. The caller frees them. */
GArray *pp_holding_stacks(const struct pp_profile *profile, enum pp_metric metric);

#endif
