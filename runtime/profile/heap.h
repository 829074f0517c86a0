/* PROFPLUG_HEAP: who holds the live blocks, at the peak, over time and at the end. SPDX-License-Identifier:
 * MIT
 *
 * The heap has a lock of its own, which blocks no signal and is taken before that of Note [One lock].
 */
#ifndef PP_HEAP_H
#define PP_HEAP_H

#include "runtime/profile/blocks.h"

struct pp_node;

/* See Note [Allocation before the start]. The blocks that are left go to `heir`, unless that is NULL. */
void pp_heap_add_early(const void *address, size_t size);
void pp_heap_start(struct pp_node *heir);

/* Starts the biography of new blocks, if live blocks are tracked. */
void pp_heap_watch_use(void);

/* Notes a load or a store. Needs pp_biography_is_on(). */
void pp_heap_touch(const void *address);

/* Takes a census if one is due, so that uses on either side of a wait fall in different eras. */
void pp_heap_look(void);

void pp_heap_add(struct pp_node *node, const void *address, size_t size);

/* Call it before the block is freed, since another thread may get the address at once. The result is what
 * pp_heap_restore() needs if a realloc fails. */
struct pp_block pp_heap_remove(const void *address);
void pp_heap_restore(const void *address, struct pp_block block);

/* From a tick: takes a census that is due, so that a run that is killed or still going shows its last change.
 */
void pp_heap_tick(void);

void pp_heap_last_census(void);

/* With the runtime's lock held. The blocks that a child inherits are its parent's to account for. */
void pp_heap_after_fork(void);

#endif
