/* SPDX-License-Identifier: MIT */
#include "runtime/profile/pool_blocks.h"

#include "runtime/base/memory.h"

enum { FIRST_CAPACITY = 128 };

static bool is_taken(const struct pp_pool_blocks *blocks, size_t bucket)
{
    return blocks->buckets[bucket].holder && blocks->buckets[bucket].clears == blocks->clears;
}

static size_t home_of(const struct pp_pool_blocks *blocks, uintptr_t address)
{
    return pp_mix(address, 0) & (blocks->capacity - 1);
}

/* The address's bucket, or the empty one where it would go. */
static size_t seek(const struct pp_pool_blocks *blocks, uintptr_t address)
{
    size_t bucket = home_of(blocks, address);

    while (is_taken(blocks, bucket) && blocks->buckets[bucket].address != address)
        bucket = (bucket + 1) & (blocks->capacity - 1);
    return bucket;
}

static PP_COLD bool grow(struct pp_pool_blocks *blocks)
{
    struct pp_pool_blocks grown = *blocks;

    grown.capacity = blocks->capacity ? 2 * blocks->capacity : FIRST_CAPACITY;
    grown.buckets = pp_map_zeros(NULL, grown.capacity * sizeof *grown.buckets, 0);
    if (!grown.buckets)
        return false;
    for (size_t i = 0; i < blocks->capacity; i++)
        if (is_taken(blocks, i))
            grown.buckets[seek(&grown, blocks->buckets[i].address)] = blocks->buckets[i];
    if (blocks->buckets)
        pp_sys(munmap, blocks->buckets, blocks->capacity * sizeof *blocks->buckets);
    *blocks = grown;
    return true;
}

bool pp_pool_blocks_put(struct pp_pool_blocks *blocks, struct pp_pool_block block)
{
    if (2 * blocks->count >= blocks->capacity && !grow(blocks))
        return false;
    block.clears = blocks->clears;
    blocks->buckets[seek(blocks, block.address)] = block;
    blocks->count++;
    return true;
}

struct pp_pool_block pp_pool_blocks_take(struct pp_pool_blocks *blocks, uintptr_t address)
{
    size_t mask = blocks->capacity - 1;
    size_t hole = blocks->count ? seek(blocks, address) : 0;

    if (!blocks->count || !is_taken(blocks, hole))
        return (struct pp_pool_block){0};

    /* Each later block whose search passes the hole moves into it. */
    struct pp_pool_block taken = blocks->buckets[hole];
    for (size_t next = (hole + 1) & mask; is_taken(blocks, next); next = (next + 1) & mask) {
        if (((next - home_of(blocks, blocks->buckets[next].address)) & mask) >= ((next - hole) & mask)) {
            blocks->buckets[hole] = blocks->buckets[next];
            hole = next;
        }
    }
    blocks->buckets[hole].holder = NULL;
    blocks->count--;
    return taken;
}

void pp_pool_blocks_clear(struct pp_pool_blocks *blocks)
{
    blocks->clears++;
    blocks->count = 0;
}
