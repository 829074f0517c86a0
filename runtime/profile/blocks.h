/* The live blocks of the heap, by address. Callers hold the heap's lock. SPDX-License-Identifier: MIT */
#ifndef PP_BLOCKS_H
#define PP_BLOCKS_H

#include "runtime/base/system.h"

struct pp_block {
    uintptr_t address; /* 0 for no block */
    uint64_t size;
    uint32_t holder; /* an offset in the store */
    uint32_t born_ms;
};

/* It starts as zeros. */
struct pp_blocks {
    struct pp_block *places;
    size_t capacity;
    size_t count;
};

/* Where the block is, or the empty place where it belongs, which pp_blocks_fill() takes. NULL if memory ran
 * out. */
struct pp_block *pp_blocks_place(struct pp_blocks *blocks, uintptr_t address);
void pp_blocks_fill(struct pp_blocks *blocks, struct pp_block *place, struct pp_block block);

/* Removes a block and returns it; its address is 0 if there was none. */
struct pp_block pp_blocks_take(struct pp_blocks *blocks, uintptr_t address);

#endif
