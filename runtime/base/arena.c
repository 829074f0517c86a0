/* SPDX-License-Identifier: MIT */
#include "runtime/base/memory.h"

#include "runtime/base/system.h"

struct pp_chunk {
    struct pp_chunk *earlier;
    size_t size;
    size_t used;
    _Alignas(16) char bytes[];
};

struct pp_arena pp_lasting;

void *pp_allocate(struct pp_arena *arena, size_t size)
{
    struct pp_chunk *chunk = arena->chunk;

    size = pp_round_up(size, 16);
    if (!chunk || size > chunk->size - sizeof *chunk - chunk->used) {
        size_t mapped = pp_round_up(sizeof *chunk + size, 256 * PP_KIB);

        if (!(chunk = pp_map_zeros(NULL, mapped, 0)))
            return NULL;
        chunk->earlier = arena->chunk;
        chunk->size = mapped;
        PP_PUBLISH(arena->chunk, chunk);
    }
    chunk->used += size;
    return chunk->bytes + chunk->used - size;
}

void pp_release(struct pp_arena *arena)
{
    while (arena->chunk) {
        struct pp_chunk *chunk = arena->chunk;
        arena->chunk = chunk->earlier;
        pp_sys(munmap, chunk, chunk->size);
    }
}
