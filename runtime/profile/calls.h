/* Costs by call: see Note [Calls that leave the centres]. SPDX-License-Identifier: MIT */
#ifndef PP_CALLS_H
#define PP_CALLS_H

#include "runtime/profile/nodes.h"

/* The id of the call that a slot stands for. 0 for a slot that is in no record. */
uint64_t pp_call_of(const struct pp_slot *slot);

/* A node's row with the key of `wanted`, less its `node`. Takes the lock if it must. NULL past the memory
 * cap. */
struct pp_call_row *pp_call_row(const struct pp_node *node, struct pp_call_row wanted);

/* The same for a caller that holds the lock. */
struct pp_call_row *pp_call_row_locked(const struct pp_node *node, struct pp_call_row wanted);

/* A slot remembers the row of its allocations where it would remember a record. No probe takes the one for
 * the other, since a row starts with its size, which is even, and a key is odd. NULL if it remembers none. */
static inline struct pp_call_row *pp_remembered_call(struct pp_slot *slot)
{
    const uint64_t size = sizeof(struct pp_call_row), check = pp_row_check(size, PP_ROW_CALL);
    uint64_t *start = (void *)((char *)slot + slot->callee);

    return *start == (size | (uint64_t)PP_ROW_CALL << 32 | check << 48) ? (void *)start : NULL;
}

/* Charges an allocation from the heap, or from the pool with this text, to the caller's slot. `node` is
 * pp_current_node(). */
void pp_charge_call(const struct pp_node *node, uint64_t pool, size_t size);

#endif
