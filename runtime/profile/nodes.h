/* Calling contexts; see Note [Nodes]. Each thread has its own. SPDX-License-Identifier: MIT
 *
 * Note [What a slot knows]
 *
 * Most slots are never observed, so a slot learns its node on first use. Its `runtime` word is the offset of
 * the node in the store plus 1; until then, the even distance back to its record; and 0 in pp_void, where it
 * stands for the root.
 *
 * A fiber that changes threads brings slots of its old thread along. Their nodes are good to read, and the
 * new thread goes on from its own twins of them.
 */
#ifndef PP_NODES_H
#define PP_NODES_H

#include "runtime/storage/store.h"
#include "runtime/storage/thread.h"

struct pp_node {
    struct pp_node_row stored;
    struct pp_slot slot; /* stands for the node where no frame does */
    uint32_t top;        /* the offset of a node that pushed the last centre of this one's stack */
    uint32_t below;      /* the `top` of that node's parent; 0 under the root */
    uint32_t owner;
    uint32_t type;   /* under PROFPLUG_HEAP, calls that allocate a type get a twin of their own */
    uint32_t holder; /* an offset, or 0 */
};

/* NULL until the slot has learnt it. */
static inline struct pp_node *pp_known_node(const struct pp_slot *slot)
{
    uint32_t word = __atomic_load_n(&slot->runtime, __ATOMIC_RELAXED);
    return word & 1 ? pp_store_at(word - 1) : NULL;
}

/* The caller's node. Takes the lock if it must. NULL if memory ran out. */
struct pp_node *pp_current_node(void);

/* The twin of the caller's node that has the type which was just announced, if one was. Takes the lock if it
 * must. */
struct pp_node *pp_allocating_node(struct pp_node *node);

/* The thread's node for the same centre with the stack forgotten, if it has one. Takes no lock. */
struct pp_node *pp_find_cut_node(const struct pp_thread *thread, const struct pp_node *node);

/* The thread's own node for the same context, if it has one. Takes no lock. */
struct pp_node *pp_find_twin(const struct pp_thread *thread, const struct pp_node *node);

/* The rest need the lock, and return NULL if memory ran out. */

/* The thread's own node for a slot, or for a node, of any thread. */
struct pp_node *pp_node_of(struct pp_thread *thread, struct pp_slot *slot);
struct pp_node *pp_twin(struct pp_thread *thread, const struct pp_node *node);

/* Whether the slot is in a record of this shape. */
bool pp_slot_has_shape(const struct pp_slot *slot, const struct pp_shape *shape);

/* The node of a path of the function that is running, whether or not that has made `slot` its own yet. */
struct pp_node *pp_leaf_node(struct pp_thread *thread, struct pp_slot *slot, const struct pp_shape *shape,
                             uint32_t path);

struct pp_node *pp_cut_node(struct pp_thread *thread, const struct pp_node *node);

/* Gives every row the part of this run, once its rank and pid are known. */
void pp_assign_parts(void);

void pp_inherit_node(struct pp_node *to, const struct pp_node *from);

#endif
