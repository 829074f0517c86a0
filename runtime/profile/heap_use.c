/* The entry points of Note [Watching the heap]. SPDX-License-Identifier: MIT */
#include <stdlib.h>

#include "runtime/base/memory.h"
#include "runtime/base/settings.h"
#include "runtime/profile/biography.h"
#include "runtime/profile/heap.h"
#include "runtime/profile/quiet_map.h"
#include "runtime/storage/lock.h"

typedef void any_function(void);

static struct pp_table watched;

/* Most calls are of a few functions, which are kept at hand. */
static inline bool is_watched(any_function *function)
{
    enum { RECENT = 1024, USUAL_ALIGNMENT = 16 };
    static any_function *recent[RECENT];
    any_function **place = &recent[(uintptr_t)function / USUAL_ALIGNMENT % RECENT];

    if (!function)
        return false;
    if (PP_OBSERVE(*place) == function)
        return true;
    if (!pp_table_find(&watched, pp_mix((uintptr_t)function, 0)))
        return false;
    PP_PUBLISH(*place, function);
    return true;
}

PP_EXPORT void __profplug_watched(any_function *function)
{
    if (!pp_settings.heap)
        return;

    uint64_t mask = pp_lock();
    if (!is_watched(function))
        pp_table_add(&watched, &pp_lasting, pp_mix((uintptr_t)function, 0), &watched);
    pp_unlock(mask);
}

PP_EXPORT void __profplug_touch(const void *address)
{
    if (pp_biography_is_on())
        pp_heap_touch(address);
}

PP_EXPORT void __profplug_find_quiet_map(const uint8_t **map, uintptr_t *mask)
{
    pp_quiet_map_find(map, mask);
}

PP_EXPORT void __profplug_hand(any_function *callee, const void *address)
{
    if (pp_biography_is_on() && callee != (any_function *)free && !is_watched(callee))
        pp_heap_touch(address);
}

PP_EXPORT void __profplug_allocated(const void *block)
{
    struct pp_life *life = pp_life_at(&pp_lives, block);

    if (life)
        life->is_watched = true;
}

PP_EXPORT void __profplug_allocated_at(void *const *block)
{
    if (pp_biography_is_on())
        __profplug_allocated(*block);
}

PP_EXPORT void __profplug_returned(any_function *callee, const void *result)
{
    if (!pp_biography_is_on() || is_watched(callee))
        return;
    if (callee == (any_function *)malloc || callee == (any_function *)calloc ||
        callee == (any_function *)realloc)
        __profplug_allocated(result);
    else
        pp_heap_look();
}
