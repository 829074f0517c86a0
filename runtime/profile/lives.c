/* SPDX-License-Identifier: MIT */
#include "runtime/profile/lives.h"

enum { MOST_BATCHES = 1 << 15 };

bool pp_lives_start(struct pp_lives *lives)
{
    lives->batches = pp_map_sparse(MOST_BATCHES * sizeof(void *));
    if (lives->batches)
        PP_PUBLISH(lives->regions, pp_map_sparse(PP_REGIONS * sizeof(void *)));
    return lives->regions;
}

static bool fill(struct pp_lives *lives, uintptr_t start, uint64_t size, uint32_t number)
{
    const uintptr_t page = 1 << PP_PAGE_BITS, end = start + (size ? (uintptr_t)size : 1);

    for (uintptr_t at = start, next; at < end; at = next) {
        struct pp_region **region = &lives->regions[(at >> PP_REGION_BITS) % PP_REGIONS];
        uintptr_t offset = at % (1 << PP_REGION_BITS), rest_of_page = page - at % page;
        uintptr_t length = end - at < rest_of_page ? end - at : rest_of_page;

        if (!*region && number)
            PP_PUBLISH(*region, pp_map_sparse(sizeof **region));
        if (!*region)
            return false;
        if (length == page)
            (*region)->pages[offset >> PP_PAGE_BITS] = number;
        else
            for (uintptr_t cell = offset >> PP_CELL_BITS; cell <= (offset + length - 1) >> PP_CELL_BITS;
                 cell++)
                (*region)->cells[cell] = number;
        next = at + length;
    }
    return true;
}

static uint32_t take_number(struct pp_lives *lives)
{
    uint32_t number = lives->first_free, batch = (lives->used + 1) / PP_LIVES_IN_BATCH;

    if (number) {
        lives->first_free = pp_life_numbered(lives, number)->holder;
        return number;
    }
    if (batch < MOST_BATCHES && !lives->batches[batch])
        lives->batches[batch] = pp_map_sparse(PP_LIVES_IN_BATCH * sizeof(struct pp_life));
    return batch < MOST_BATCHES && lives->batches[batch] ? ++lives->used : 0;
}

static void release(struct pp_lives *lives, const void *block, uint32_t number)
{
    struct pp_life *life = pp_life_numbered(lives, number);

    fill(lives, (uintptr_t)block, life->size, 0);
    *life = (struct pp_life){.holder = lives->first_free};
    lives->first_free = number;
}

bool pp_lives_add(struct pp_lives *lives, const void *block, struct pp_life life)
{
    uint32_t number = take_number(lives);

    if (!number)
        return false;
    *pp_life_numbered(lives, number) = life;
    if (fill(lives, (uintptr_t)block, life.size, number))
        return true;
    release(lives, block, number);
    return false;
}

void pp_lives_remove(struct pp_lives *lives, const void *block)
{
    release(lives, block, pp_life_number_at(lives, (uintptr_t)block));
}
