/* SPDX-License-Identifier: MIT */
#include "runtime/profile/blocks.h"

#include <sys/mman.h>

#include "runtime/base/system.h"

#define REGION (4 * PP_MIB)

enum { ALIGNMENT = 8, FIRST_CAPACITY = 4096 };

static __attribute__((noinline)) uint32_t *find_map(struct pp_blocks *blocks, uintptr_t region, bool make)
{
    uint64_t key = pp_mix(region, 0);
    uint32_t *map = pp_table_find(&blocks->maps, key);

    if (!map && make) {
        map = pp_map_sparse(REGION / ALIGNMENT * sizeof *map);
        if (map && !pp_table_add(&blocks->maps, &blocks->arena, key, map))
            return NULL;
    }
    blocks->last_region = region;
    return blocks->last_map = map;
}

static uint32_t *find_cell(struct pp_blocks *blocks, const void *address, bool make)
{
    uintptr_t region = (uintptr_t)address / REGION;
    uint32_t *map =
        blocks->last_map && region == blocks->last_region ? blocks->last_map : find_map(blocks, region, make);

    return map ? &map[(uintptr_t)address % REGION / ALIGNMENT] : NULL;
}

static PP_COLD bool grow_pool(struct pp_blocks *blocks)
{
    uint32_t capacity = blocks->capacity ? 2 * blocks->capacity : FIRST_CAPACITY;
    size_t size = capacity * sizeof *blocks->pool;
    struct pp_block *pool =
        blocks->pool ? pp_remap(blocks->pool, blocks->capacity * sizeof *pool, size, MREMAP_MAYMOVE, NULL)
                     : pp_map_zeros(NULL, size, 0);

    if (!pool)
        return false;
    blocks->pool = pool;
    blocks->capacity = capacity;
    return true;
}

struct pp_block *pp_blocks_put(struct pp_blocks *blocks, const void *address)
{
    uint32_t *cell = find_cell(blocks, address, true);

    if (!cell)
        return NULL;
    if (*cell)
        return &blocks->pool[*cell];
    if (blocks->first_free) {
        *cell = blocks->first_free;
        blocks->first_free = (uint32_t)blocks->pool[*cell].size;
    } else if (blocks->used + 1 < blocks->capacity || grow_pool(blocks)) {
        *cell = ++blocks->used;
    }
    return *cell ? &blocks->pool[*cell] : NULL;
}

struct pp_block pp_blocks_take(struct pp_blocks *blocks, const void *address)
{
    uint32_t *cell = find_cell(blocks, address, false);

    if (!cell || !*cell)
        return (struct pp_block){0};

    struct pp_block taken = blocks->pool[*cell];
    blocks->pool[*cell] = (struct pp_block){.size = blocks->first_free};
    blocks->first_free = *cell;
    *cell = 0;
    return taken;
}
