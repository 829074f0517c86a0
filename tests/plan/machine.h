/* Carries out actions as the probes and the runtime would: see Note [Records and slots].
 *
 * A stack is written as its root and its centres, as in "A/1/3", with direct recursion folded.
 */
#ifndef PPT_MACHINE_H
#define PPT_MACHINE_H

#include "core/plan/graph.h"

#include <glib.h>

/* Slots outside the function's records. Each of the first is the root of stacks, from "A" on. */
enum { PPT_CALLER = 1, PPT_FIRST_CAPTURED, PPT_LAST_CAPTURED = PPT_FIRST_CAPTURED + 1, PPT_STRAY_SLOT };

struct ppt_machine {
    const struct pp_plan *plan;
    uint64_t context;
    uint64_t *variables;
    GPtrArray *records;  /* the stack that each lies under */
    GHashTable *entries; /* a count for each stack */
    uint64_t *counters;
    uint32_t counter_count;
    char *fault; /* the first thing that a probe did wrong */
};

void ppt_machine_act(struct ppt_machine *machine, const struct pp_action *action);

/* The stack that a slot stands for, as an interned string. */
const char *ppt_machine_stack(const struct ppt_machine *machine, uint64_t slot);

const char *ppt_stack_push(const char *stack, uint64_t centre);
void ppt_count_stack(GHashTable *counts, const char *stack, uint64_t amount);

#endif
