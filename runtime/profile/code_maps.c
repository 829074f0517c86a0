/* SPDX-License-Identifier: MIT */
#include "runtime/profile/code_maps.h"

#include "runtime/base/text.h"

enum { PAGE = 4096 };

/* The maps that reach into one page of code. */
struct listing {
    const struct pp_code_map *map;
    struct listing *next;
};

static const struct pp_shape_path *paths_of(const struct pp_code_map *map)
{
    return (const void *)(map + 1);
}

static const struct pp_code_range *ranges_of(const struct pp_code_map *map)
{
    return (const void *)(paths_of(map) + map->shape.paths);
}

static size_t size_of(const struct pp_code_map *map)
{
    return sizeof *map + map->shape.paths * sizeof(struct pp_shape_path) +
           map->ranges * sizeof(struct pp_code_range);
}

/* gold keeps the maps of code that it drops, with their offsets in a section for addresses. Those are 0, or
 * lie in the middle of some other function. */
static bool is_usable(const struct pp_code_map *map, const struct pp_elf *elf)
{
    enum { LONGEST_PREAMBLE = 16 };
    uintptr_t start = elf->bias + map->start, function = pp_elf_function_start(elf, start + map->size - 1);

    if (function && start - function >= LONGEST_PREAMBLE)
        return false;
    for (uint32_t path = 1; path < map->shape.paths; path++)
        if (paths_of(map)[path].parent >= path)
            return false;
    return map->start && map->ranges;
}

static void list(struct pp_code_maps *maps, const struct pp_code_map *map)
{
    for (uint64_t page = map->start / PAGE; page <= (map->start + map->size) / PAGE; page++) {
        struct listing *first = pp_table_find(&maps->by_page, pp_mix(page, 0));
        struct listing *added = pp_allocate(&pp_lasting, sizeof *added);

        if (!added)
            return;
        *added = (struct listing){map, first ? first->next : NULL};
        if (first)
            first->next = added;
        else
            pp_table_add(&maps->by_page, &pp_lasting, pp_mix(page, 0), added);
    }
}

bool pp_code_maps_read(struct pp_code_maps *maps, struct pp_bytes file, const struct pp_elf *elf)
{
    struct pp_bytes section = pp_elf_file_section(file, PP_CODE_MAP_SECTION);
    char *copy = section.size ? pp_allocate(&pp_lasting, section.size) : NULL;

    if (!copy)
        return false;
    memcpy(copy, section.start, section.size);
    for (size_t at = 0; section.size - at >= sizeof(struct pp_code_map);) {
        const struct pp_code_map *map = (const void *)(copy + at);

        if (size_of(map) > section.size - at)
            break;
        if (is_usable(map, elf))
            list(maps, map);
        at += size_of(map);
    }
    return true;
}

static const struct pp_code_range *range_at(const struct pp_code_map *map, uint32_t offset)
{
    uint32_t low = 1, high = map->ranges;

    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (ranges_of(map)[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return &ranges_of(map)[low - 1];
}

struct pp_instruction pp_instruction_at(const struct pp_code_maps *maps, uint64_t address, bool late)
{
    const struct listing *listing = pp_table_find(&maps->by_page, pp_mix(address / PAGE, 0));

    while (listing && address - listing->map->start >= listing->map->size)
        listing = listing->next;
    if (!listing)
        return (struct pp_instruction){0};

    const struct pp_code_map *map = listing->map;
    uint32_t offset = (uint32_t)(address - map->start);
    const struct pp_code_range *range = range_at(map, offset);
    uint32_t path = range->role & PP_CODE_PATH;
    bool is_probe = range->role & PP_CODE_PROBE;

    if (late && offset == range->offset)
        is_probe =
            offset && !(range->role & PP_CODE_TARGET) && range_at(map, offset - 1)->role & PP_CODE_PROBE;
    return (struct pp_instruction){&map->shape, path < map->shape.paths ? path : 0, is_probe,
                                   range->role & PP_CODE_MOVABLE};
}
