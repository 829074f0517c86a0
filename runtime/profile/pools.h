/* Pools: the blocks of the program's own allocators, and its anonymous mappings. SPDX-License-Identifier: MIT
 *
 * What is allocated is counted without a lock, in a row for each pool and node. Live blocks have a lock of
 * their own, which like the heap's blocks no signal and is taken before that of Note [One lock].
 */
#ifndef PP_POOLS_H
#define PP_POOLS_H

#include "runtime/storage/store.h"

/* Whom a live block is charged to. Its stored row counts only under PROFPLUG_HEAP. */
struct pp_pool_holder;

/* Whether anything is counted yet. If so, a fork has been noticed. */
bool pp_pools_are_on(void);

/* Counts an allocation by the caller's node. NULL if memory ran out. */
struct pp_pool_holder *pp_pool_charge(const char *pool, size_t size);

/* False in a signal handler that interrupted the work on live blocks. */
bool pp_pools_enter(void);
void pp_pools_leave(void);

/* Between those two: adds to what a holder holds, modulo 2^64. */
void pp_pool_change(struct pp_pool_holder *holder, uint64_t bytes, uint64_t blocks);

/* Changes in the child of a fork, where the holders of before are no longer good. */
uint32_t pp_pools_generation(void);

/* With the runtime's lock held. The blocks that a child inherits are its parent's to account for. */
void pp_pools_after_fork(void);

#endif
