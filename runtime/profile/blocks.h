/* The live blocks of the heap, by address. Callers hold the heap's lock. SPDX-License-Identifier: MIT
 *
 * Each region of the address space has a map with a cell for every place where a block can start. Unlike a
 * hash table's, the cells that are used together lie together, as the blocks do.
 */
#ifndef PP_BLOCKS_H
#define PP_BLOCKS_H

#include "runtime/base/memory.h"

struct pp_block {
    uint64_t size;
    uint32_t holder; /* an offset in the store; 0 for no block */
    uint32_t born_ms;
};

/* It starts as zeros. */
struct pp_blocks {
    struct pp_arena arena;
    struct pp_table maps;
    uintptr_t last_region;
    uint32_t *last_map;
    struct pp_block *pool; /* cells hold indexes into it, from 1. A free one's size is the next free index */
    uint32_t capacity;
    uint32_t used;
    uint32_t first_free;
};

/* The block at an address, to be overwritten: it has no holder if it is new. NULL if memory ran out. */
struct pp_block *pp_blocks_put(struct pp_blocks *blocks, const void *address);

/* Removes a block and returns it. It has no holder if there was none. */
struct pp_block pp_blocks_take(struct pp_blocks *blocks, const void *address);

#endif
