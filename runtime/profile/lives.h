/* The life of each watched block, found from any address inside it. SPDX-License-Identifier: MIT
 *
 * A region of the address space has a cell for every 8 bytes, and one for every page, which serves the pages
 * that lie wholly inside a block. Cells hold the numbers of lives, from 1. Any thread may look without a
 * lock; those that add or remove hold the heap's.
 */
#ifndef PP_LIVES_H
#define PP_LIVES_H

#include "core/format/abi.h"
#include "runtime/base/system.h"

/* Its times are eras: see Note [Eras]. */
struct pp_life {
    uint32_t first_use, last_use; /* 0 if there was none */
    uint32_t born;                /* 0 if the life is over */
    uint32_t holder;              /* its number; in a life that is over, the next free number */
    uint64_t size;
    bool is_watched; /* measured code allocated it */
};

enum { PP_REGION_BITS = 26, PP_PAGE_BITS = 12, PP_REGIONS = 1 << 22, PP_LIVES_IN_BATCH = 1 << 16 };

struct pp_region {
    uint32_t pages[1 << (PP_REGION_BITS - PP_PAGE_BITS)];
    uint32_t cells[1 << (PP_REGION_BITS - PP_CELL_BITS)];
};

struct pp_lives {
    struct pp_region **regions; /* NULL until pp_lives_start() */
    struct pp_life **batches;
    uint32_t used, first_free;
};

/* False if memory ran out. */
bool pp_lives_start(struct pp_lives *lives);

static inline struct pp_life *pp_life_numbered(const struct pp_lives *lives, uint32_t number)
{
    return &lives->batches[number / PP_LIVES_IN_BATCH][number % PP_LIVES_IN_BATCH];
}

static inline uint32_t pp_life_number_at(const struct pp_lives *lives, uintptr_t address)
{
    struct pp_region **regions = PP_OBSERVE(lives->regions);
    const struct pp_region *region =
        regions ? PP_OBSERVE(regions[(address >> PP_REGION_BITS) % PP_REGIONS]) : NULL;
    uintptr_t offset = address % (1 << PP_REGION_BITS);

    if (!region)
        return 0;
    return region->pages[offset >> PP_PAGE_BITS] ? region->pages[offset >> PP_PAGE_BITS]
                                                 : region->cells[offset >> PP_CELL_BITS];
}

/* NULL outside all blocks. */
static inline struct pp_life *pp_life_at(const struct pp_lives *lives, const void *address)
{
    uint32_t number = pp_life_number_at(lives, (uintptr_t)address);

    return number ? pp_life_numbered(lives, number) : NULL;
}

/* False if memory ran out. */
bool pp_lives_add(struct pp_lives *lives, const void *block, struct pp_life life);

/* The block must have a life. */
void pp_lives_remove(struct pp_lives *lives, const void *block);

#endif
