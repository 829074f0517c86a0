/* What the runtime reads of earlier runs: descriptions, then one live or totals file. Memory and the units
 * file are supplied from here, so that the sanitizers see every bound. */
#include "runtime/storage/folder.h"
#include "runtime/storage/merge.h"

#include <stdlib.h>
#include <string.h>

struct pp_chunk {
    struct pp_chunk *earlier;
    void *bytes;
};

static struct pp_rows units_file;

void *pp_allocate(struct pp_arena *arena, size_t size)
{
    struct pp_chunk *chunk = size < 4 * PP_MIB ? malloc(sizeof *chunk) : NULL;

    if (!chunk)
        return NULL;
    *chunk = (struct pp_chunk){arena->chunk, calloc(size ? size : 1, 1)};
    arena->chunk = chunk;
    return chunk->bytes;
}

void *pp_allocate_dense(struct pp_arena *arena, size_t size)
{
    return pp_allocate(arena, size);
}

void pp_release(struct pp_arena *arena)
{
    for (struct pp_chunk *chunk; (chunk = arena->chunk); free(chunk)) {
        arena->chunk = chunk->earlier;
        free(chunk->bytes);
    }
}

struct pp_name pp_units_name(uint64_t units)
{
    (void)units;
    return (struct pp_name){""};
}

long pp_open_plain(int folder, const char *name, int flags, size_t *size)
{
    (void)folder, (void)name, (void)flags;
    *size = units_file.size;
    return 0;
}

void *pp_map(void *at, size_t size, int protection, int flags, int fd)
{
    (void)at, (void)size, (void)protection, (void)flags, (void)fd;
    return units_file.bytes;
}

/* Only to close and to unmap that file. */
long pp_syscall(long number, long a, long b, long c, long d, long e, long f)
{
    (void)number, (void)a, (void)b, (void)c, (void)d, (void)e, (void)f;
    return 0;
}

static struct pp_rows copy(struct pp_arena *arena, const uint8_t *bytes, size_t size)
{
    char *own = pp_allocate(arena, size);

    return (struct pp_rows){own ? memcpy(own, bytes, size) : NULL, own ? size : 0};
}

static bool starts_runs(const uint8_t *bytes)
{
    uint32_t magic;

    memcpy(&magic, bytes, sizeof magic);
    return magic == PP_LIVE_MAGIC || magic == PP_TOTALS_MAGIC;
}

/* A mutation seldom leaves a row's check right, and would then get no further. */
static void mend_checks(struct pp_rows rows)
{
    for (size_t at = 0; at < rows.size;) {
        struct pp_row *row = (void *)(rows.bytes + at);

        row->check = pp_row_check(row->size, row->kind);
        at += row->size && row->size % sizeof(uint64_t) == 0 ? row->size : rows.size;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const size_t header = sizeof(struct pp_data_header);
    struct pp_arena arena = {0};
    struct pp_rows once, twice;
    size_t at = 0;

    size -= size % sizeof(uint64_t);
    while (at + header < size && !starts_runs(data + at))
        at += sizeof(uint64_t);
    if (at + header >= size)
        return 0;
    units_file = copy(&arena, data, at);

    struct pp_rows rows = copy(&arena, data + at + header, size - at - header);
    mend_checks(rows);

    /* Merging again finds nothing more to add up. */
    if (units_file.bytes && rows.bytes && pp_merge_rows(0, &arena, rows, &once) &&
        pp_merge_rows(0, &arena, once, &twice) && twice.size > once.size)
        abort();
    pp_release(&arena);
    return 0;
}
