/* SPDX-License-Identifier: MIT */
#include "runtime/profile/blocks.h"

enum { FIRST_CAPACITY = 1024 };

/* Blocks that are close in memory are made and freed close in time, so they get neighbouring places. */
static size_t home_of(const struct pp_blocks *blocks, uintptr_t address)
{
    return (((address >> 8) * UINT64_C(0x9e3779b97f4a7c15) >> 30) + (address >> 5 & 7)) &
           (blocks->capacity - 1);
}

static struct pp_block *find(const struct pp_blocks *blocks, uintptr_t address)
{
    size_t at = home_of(blocks, address);

    while (blocks->places[at].address && blocks->places[at].address != address)
        at = (at + 1) & (blocks->capacity - 1);
    return &blocks->places[at];
}

static PP_COLD bool grow(struct pp_blocks *blocks)
{
    struct pp_blocks old = *blocks;
    size_t capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    struct pp_block *places = pp_map_zeros(NULL, capacity * sizeof *places, 0);

    if (!places)
        return false;
    *blocks = (struct pp_blocks){places, capacity, old.count};
    for (size_t i = 0; i < old.capacity; i++)
        if (old.places[i].address)
            *find(blocks, old.places[i].address) = old.places[i];
    if (old.places)
        pp_sys(munmap, old.places, old.capacity * sizeof *places);
    return true;
}

struct pp_block *pp_blocks_place(struct pp_blocks *blocks, uintptr_t address)
{
    return 3 * blocks->count < blocks->capacity || grow(blocks) ? find(blocks, address) : NULL;
}

void pp_blocks_fill(struct pp_blocks *blocks, struct pp_block *place, struct pp_block block)
{
    blocks->count += !place->address;
    *place = block;
}

struct pp_block pp_blocks_take(struct pp_blocks *blocks, uintptr_t address)
{
    struct pp_block *place = blocks->count ? find(blocks, address) : NULL;

    if (!place || !place->address)
        return (struct pp_block){0};

    struct pp_block taken = *place;
    size_t mask = blocks->capacity - 1;
    size_t hole = place - blocks->places;

    /* Move up the blocks that the hole would cut off from their homes. */
    for (size_t at = (hole + 1) & mask; blocks->places[at].address; at = (at + 1) & mask) {
        if (((at - home_of(blocks, blocks->places[at].address)) & mask) >= ((at - hole) & mask)) {
            blocks->places[hole] = blocks->places[at];
            hole = at;
        }
    }
    blocks->places[hole].address = 0;
    blocks->count--;
    return taken;
}
