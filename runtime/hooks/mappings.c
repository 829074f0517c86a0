/* Anonymous mappings, as the pool "mmap". libc's own never come here. SPDX-License-Identifier: MIT
 *
 * Any part of a mapping can be given back, so under PROFPLUG_HEAP they are kept as ranges. A call that gives
 * some back is made with the lock held, or another thread could get those addresses before they were
 * forgotten.
 */
#undef _FILE_OFFSET_BITS /* which would give mmap the name mmap64 */

#include <stdarg.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/types.h>

#include "runtime/base/settings.h"
#include "runtime/hooks/hooks.h"
#include "runtime/profile/pools.h"

#define POOL "mmap"

enum { FIRST_CAPACITY = 1024 };

PP_HOOKED(mmap);
PP_HOOKED(munmap);
PP_HOOKED(mremap);

struct range {
    uintptr_t start, end;
    struct pp_pool_holder *holder;
};

/* The highest first, since that is the order in which the kernel hands them out. */
static struct ranges {
    struct range *all;
    size_t count, capacity;
    uint32_t generation;
} ranges;

static bool enter(void)
{
    if (!pp_settings.heap || !pp_pools_are_on() || !pp_pools_enter())
        return false;
    if (ranges.generation != pp_pools_generation())
        ranges = (struct ranges){.generation = pp_pools_generation()};
    return true;
}

/* The place of the first range that starts below an address. */
static size_t place_below(uintptr_t address)
{
    size_t low = 0;

    for (size_t high = ranges.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (ranges.all[middle].start >= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool make_room(void)
{
    size_t capacity = ranges.capacity ? 2 * ranges.capacity : FIRST_CAPACITY;
    size_t size = capacity * sizeof *ranges.all;
    struct range *all =
        ranges.all ? pp_remap(ranges.all, size / 2, size, MREMAP_MAYMOVE, NULL) : pp_map_zeros(NULL, size, 0);

    if (!all) {
        pp_mark_run(PP_RUN_INCOMPLETE);
        return false;
    }
    ranges.all = all;
    ranges.capacity = capacity;
    return true;
}

static void hold(struct range range)
{
    size_t place = place_below(range.start);

    if (!range.holder || range.start >= range.end || (ranges.count == ranges.capacity && !make_room()))
        return;
    for (size_t i = ranges.count++; i > place; i--)
        ranges.all[i] = ranges.all[i - 1];
    ranges.all[place] = range;
    pp_pool_change(range.holder, range.end - range.start, 1);
}

/* Returns whether any of it was held. */
static bool release(const void *address, size_t length)
{
    uintptr_t page = getauxval(AT_PAGESZ);
    uintptr_t start = (uintptr_t)address;
    uintptr_t end = start + (length + page - 1) / page * page;
    bool any = false;

    for (size_t place;
         length && (place = place_below(end)) < ranges.count && ranges.all[place].end > start;) {
        struct range old = ranges.all[place];

        for (ranges.count--; place < ranges.count; place++)
            ranges.all[place] = ranges.all[place + 1];
        pp_pool_change(old.holder, old.start - old.end, -1);
        hold((struct range){end, old.end, old.holder});
        hold((struct range){old.start, start, old.holder});
        any = true;
    }
    return any;
}

/* It may have replaced others. */
static void note_mapping(void *address, size_t length, bool anonymous)
{
    release(address, length);
    if (anonymous)
        hold((struct range){(uintptr_t)address, (uintptr_t)address + length, pp_pool_charge(POOL, length)});
}

static void *note_mmap(void *mapped, size_t len, int flags)
{
    if (mapped != MAP_FAILED && flags & (MAP_ANONYMOUS | MAP_FIXED) && enter()) {
        note_mapping(mapped, len, flags & MAP_ANONYMOUS);
        pp_pools_leave();
    } else if (mapped != MAP_FAILED && flags & MAP_ANONYMOUS && pp_pools_are_on()) {
        pp_pool_charge(POOL, len);
    }
    return mapped;
}

PP_EXPORT void *mmap(void *addr, size_t len, int prot, int flags, int fd, off_t offset)
{
    return note_mmap(PP_NEXT(mmap)(addr, len, prot, flags, fd, offset), len, flags);
}

#ifdef __GLIBC__
PP_HOOKED(mmap64);

PP_EXPORT void *mmap64(void *addr, size_t len, int prot, int flags, int fd, off64_t offset)
{
    return note_mmap(PP_NEXT(mmap64)(addr, len, prot, flags, fd, offset), len, flags);
}
#endif

PP_EXPORT int munmap(void *addr, size_t len)
{
    __typeof__(munmap) *next = PP_NEXT(munmap);

    if (!enter())
        return next(addr, len);

    int result = next(addr, len);
    if (!result)
        release(addr, len);
    pp_pools_leave();
    return result;
}

/* Like realloc, it allocates its new size. */
PP_EXPORT void *mremap(void *addr, size_t old_len, size_t new_len, int flags, ...)
{
    __typeof__(mremap) *next = PP_NEXT(mremap);
    va_list arguments;

    va_start(arguments, flags);
    void *wanted = flags & ~MREMAP_MAYMOVE ? va_arg(arguments, void *) : NULL;
    va_end(arguments);
    if (!enter())
        return next(addr, old_len, new_len, flags, wanted);

    void *mapped = next(addr, old_len, new_len, flags, wanted);
    if (mapped != MAP_FAILED)
        note_mapping(mapped, new_len, release(addr, old_len));
    pp_pools_leave();
    return mapped;
}
