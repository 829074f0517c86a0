/* SPDX-License-Identifier: MIT */
#include "runtime/base/memory.h"

#include <sys/mman.h>

#include "runtime/base/system.h"

struct pp_chunk {
    struct pp_chunk *earlier;
    size_t size;
    size_t used;
    _Alignas(16) char bytes[];
};

struct pp_arena pp_lasting;

enum { CHUNK = 256 * PP_KIB, LEAST_DENSE = 64 * PP_KIB };

static struct pp_chunk *map_chunk(size_t size, int flags, struct pp_chunk *earlier)
{
    struct pp_chunk *chunk = pp_map_zeros(NULL, size, flags);

    if (chunk) {
        chunk->earlier = earlier;
        chunk->size = size;
    }
    return chunk;
}

void *pp_allocate(struct pp_arena *arena, size_t size)
{
    struct pp_chunk *chunk = arena->chunk;

    size = pp_round_up(size, 16);
    if (!chunk || size > chunk->size - sizeof *chunk - chunk->used) {
        if (!(chunk = map_chunk(pp_round_up(sizeof *chunk + size, CHUNK), 0, chunk)))
            return NULL;
        PP_PUBLISH(arena->chunk, chunk);
    }
    chunk->used += size;
    return chunk->bytes + chunk->used - size;
}

/* One call maps the pages for far less than a fault each. The chunk goes behind the one being filled. */
void *pp_allocate_dense(struct pp_arena *arena, size_t size)
{
    if (size < LEAST_DENSE)
        return pp_allocate(arena, size);

    struct pp_chunk **place = arena->chunk ? &arena->chunk->earlier : &arena->chunk;
    struct pp_chunk *chunk = map_chunk(sizeof *chunk + size, MAP_POPULATE, *place);
    if (!chunk)
        return NULL;
    chunk->used = size;
    PP_PUBLISH(*place, chunk);
    return chunk->bytes;
}

void pp_release(struct pp_arena *arena)
{
    while (arena->chunk) {
        struct pp_chunk *chunk = arena->chunk;
        arena->chunk = chunk->earlier;
        pp_sys(munmap, chunk, chunk->size);
    }
}
