/* SPDX-License-Identifier: MIT */
#include "runtime/profile/quiet_map.h"

#include <sys/mman.h>

/* Cells are set within one line at a time, and the lines are logged, so clearing costs no more than setting.
 */
enum { CELLS_IN_LINE = 64, MOST_LINES = 1 << 20, ADDRESS_BITS = sizeof(void *) == 8 ? 48 : 32 };

static struct {
    uint8_t *cells;
    uintptr_t mask;
    uint64_t **lines;
    size_t line_count;
} quiet;

void pp_quiet_map_start(void)
{
    static uint8_t never;
    const size_t size = (size_t)1 << (ADDRESS_BITS - PP_CELL_BITS);

    if (quiet.cells) {
        pp_quiet_map_clear_all();
        return;
    }
    quiet.lines = pp_map_sparse(MOST_LINES * sizeof *quiet.lines);
    quiet.cells = quiet.lines ? pp_map_sparse(size) : NULL;
    if (quiet.cells) {
        pp_sys(madvise, quiet.cells, size, MADV_DONTDUMP);
        quiet.mask = size - 1;
    } else {
        quiet.cells = &never;
    }
}

void pp_quiet_map_find(const uint8_t **map, uintptr_t *mask)
{
    if (!quiet.cells)
        return;
    *map = quiet.cells;
    PP_PUBLISH(*mask, quiet.mask);
}

void pp_quiet_map_set(const struct pp_lives *lives, uintptr_t address)
{
    const uintptr_t cell = address >> PP_CELL_BITS, line = cell - cell % CELLS_IN_LINE;
    const uint32_t number = pp_life_number_at(lives, address);

    if (!quiet.mask)
        return;
    if (quiet.line_count == MOST_LINES)
        pp_quiet_map_clear_all();

    uint64_t *words = (void *)&quiet.cells[line & quiet.mask], was_set = 0;
    for (size_t i = 0; i < CELLS_IN_LINE / sizeof *words; i++)
        was_set |= words[i];
    if (!was_set)
        quiet.lines[quiet.line_count++] = words;
    for (uintptr_t at = cell;
         at < line + CELLS_IN_LINE && pp_life_number_at(lives, at << PP_CELL_BITS) == number; at++)
        quiet.cells[at & quiet.mask] = 1;
    for (uintptr_t at = cell; at > line && pp_life_number_at(lives, (at - 1) << PP_CELL_BITS) == number; at--)
        quiet.cells[(at - 1) & quiet.mask] = 1;
}

void pp_quiet_map_clear(uintptr_t block, uint64_t size)
{
    if (size >> PP_CELL_BITS >= quiet.line_count * CELLS_IN_LINE) {
        pp_quiet_map_clear_all();
        return;
    }
    for (uintptr_t at = block >> PP_CELL_BITS; at <= (block + size - (size > 0)) >> PP_CELL_BITS; at++)
        if (quiet.cells[at & quiet.mask])
            quiet.cells[at & quiet.mask] = 0;
}

void pp_quiet_map_clear_all(void)
{
    while (quiet.line_count) {
        volatile uint64_t *words = quiet.lines[--quiet.line_count];

        for (size_t i = 0; i < CELLS_IN_LINE / sizeof *words; i++)
            words[i] = 0;
    }
}
