/* Loaded objects, where libc can find them without a lock. SPDX-License-Identifier: MIT */
#include "runtime/libc/libc.h"

#include <dlfcn.h>

void pp_list_objects(void) {}

bool pp_object_at(const void *address, struct pp_object *object)
{
    struct dl_find_object found;

    if (_dl_find_object((void *)address, &found) != 0)
        return false;

    const struct link_map *map = found.dlfo_link_map;
    *object = (struct pp_object){map,       map->l_name,          map->l_addr,
                                 map->l_ld, found.dlfo_map_start, found.dlfo_map_end};
    return true;
}

static const struct link_map *first_map(void)
{
    struct pp_object own;
    const struct link_map *map = pp_object_at((void *)first_map, &own) ? own.id : NULL;

    while (map && map->l_prev)
        map = map->l_prev;
    return map;
}

/* An object that another thread is still loading is not found by address. */
bool pp_next_object(struct pp_object *object)
{
    const struct link_map *last = object->id;

    for (const struct link_map *map = last ? last->l_next : first_map(); map; map = map->l_next)
        if (pp_object_at(map->l_ld, object))
            return true;
    return false;
}
