/* The live blocks of one pool, by address. SPDX-License-Identifier: MIT
 *
 * Unlike the heap's, they need have no alignment, and can all be forgotten in one step.
 */
#ifndef PP_POOL_BLOCKS_H
#define PP_POOL_BLOCKS_H

#include "runtime/base/system.h"

struct pp_pool_block {
    uintptr_t address;
    uint64_t size;
    struct pp_pool_holder *holder; /* NULL for no block */
    uint64_t clears;               /* the table's, when it was put there */
};

/* It starts as zeros. */
struct pp_pool_blocks {
    struct pp_pool_block *buckets;
    size_t capacity, count;
    uint64_t clears;
};

/* No block may have its address. False if memory ran out. */
bool pp_pool_blocks_put(struct pp_pool_blocks *blocks, struct pp_pool_block block);

/* Removes a block and returns it. It has no holder if there was none. */
struct pp_pool_block pp_pool_blocks_take(struct pp_pool_blocks *blocks, uintptr_t address);

void pp_pool_blocks_clear(struct pp_pool_blocks *blocks);

#endif
