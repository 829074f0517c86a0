/* The profile as a list of call stacks, each with its own cost, which is how most viewers want it.
 *
 * Note [Folded centres are leaves]
 *
 * In a > b > a, the tree charges the inner a to b's node. A viewer that added up the tree by name would then
 * show b as dearer than the flat table does. So the stack a > b > a is listed too, with the part of b's node
 * that a spent: sums by innermost centre equal the flat table, and sums by prefix equal the tree.
 */
#ifndef PP_STACKS_H
#define PP_STACKS_H

#include "report/model/profile/profile.h"
#include "report/model/report.h"

struct pp_stack {
    const uint32_t *centres; /* MAIN first */
    uint32_t length;
    uint64_t entries;
    struct pp_cost cost;
};

/* Visits each stack in preorder, those that cost nothing too. A stack lasts until the visit returns. */
void pp_each_stack(const struct pp_profile *profile, void (*visit)(const struct pp_stack *stack, void *data),
                   void *data);

enum pp_weight { PP_WEIGH_TIME, PP_WEIGH_SAMPLES, PP_WEIGH_BYTES, PP_WEIGH_ALLOCATIONS, PP_WEIGH_ENTRIES };
#define PP_WEIGHTS 5

/* As --weight takes it. */
const char *pp_weight_name(enum pp_weight weight);

bool pp_weight_measured(const struct pp_profile *profile, enum pp_weight weight);
uint64_t pp_weigh(enum pp_weight weight, const struct pp_cost *cost, uint64_t entries);

/* Time, or entries if there is no sample. */
enum pp_weight pp_default_weight(const struct pp_profile *profile);

/* What --weight names, or the default. Fails if that was not measured. */
bool pp_chosen_weight(const struct pp_report *report, enum pp_weight *weight, GError **error);

#endif
