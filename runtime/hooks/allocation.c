/* Charges each allocation to the caller's node. `new` comes through malloc. SPDX-License-Identifier: MIT */
#include <dlfcn.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "runtime/base/descriptions.h"
#include "runtime/base/settings.h"
#include "runtime/base/text.h"
#include "runtime/hooks/hooks.h"
#include "runtime/libc/glibc.h"
#include "runtime/profile/heap.h"
#include "runtime/profile/nodes.h"
#include "runtime/storage/lock.h"

PP_HOOKED(malloc);
PP_HOOKED(calloc);
PP_HOOKED(realloc);
PP_HOOKED(free);
PP_HOOKED(memalign);
PP_HOOKED(aligned_alloc);
PP_HOOKED(posix_memalign);
PP_HOOKED(valloc);
PP_HOOKED(pvalloc);

void operator_new(void) __asm__("_Znwm") __attribute__((weak));

/* A sanitizer, Valgrind or the program may have a malloc in front of this one. Only a call proves otherwise.
 */
static enum mode { OFF, UNPROVEN, PROVING, COUNTING, TRACKING, BYPASSED } mode;

static __typeof__(malloc) malloc_slowly, malloc_counted;
static __typeof__(free) free_slowly;

/* The least work that the mode allows. Where nothing is counted, a hook is a single jump. */
static __typeof__(malloc) *chosen_malloc = malloc_slowly;
static __typeof__(free) *chosen_free = free_slowly;

static void set_mode(enum mode new_mode)
{
    __typeof__(malloc) *direct = new_mode == OFF || new_mode == BYPASSED ? next_malloc.function : NULL;

    PP_PUBLISH(chosen_free,
               new_mode != TRACKING && next_free.function ? next_free.function : (void *)free_slowly);
    mode = new_mode;
    PP_PUBLISH(chosen_malloc, direct ? direct : new_mode == COUNTING ? malloc_counted : malloc_slowly);
}

void pp_pass_allocations_on(void)
{
    set_mode(mode);
}

static void set_flags(uint32_t flags)
{
    uint64_t mask = pp_lock();

    pp_run->flags = (pp_run->flags & ~(PP_RUN_ALLOCATIONS | PP_RUN_HEAP)) | flags;
    pp_unlock(mask);
}

static void start_counting(void)
{
    set_flags(PP_RUN_ALLOCATIONS | (pp_settings.heap ? PP_RUN_HEAP : 0));
    set_mode(pp_settings.heap ? TRACKING : COUNTING);
}

static void charge(struct pp_node *node, size_t size)
{
    node->stored.bytes += size;
    node->stored.allocations++;
}

static __attribute__((noinline)) void *note_slowly(void *block, size_t size)
{
    struct pp_node *node = block && (mode == COUNTING || mode == TRACKING) ? pp_current_node() : NULL;

    if (node)
        charge(node, size);
    if (node && mode == TRACKING)
        pp_heap_add(node, block, size);
    return block;
}

static inline void *note_counted(void *block, size_t size)
{
    struct pp_node *node = pp_known_node(__profplug_thread.head.current);

    if (!node || !block)
        return note_slowly(block, size);
    charge(node, size);
    return block;
}

static inline void *note(void *block, size_t size)
{
    return mode == COUNTING ? note_counted(block, size) : note_slowly(block, size);
}

static void *malloc_counted(size_t size)
{
    return note_counted(((__typeof__(malloc) *)next_malloc.function)(size), size);
}

static void *malloc_slowly(size_t size)
{
    bool own_call = mode == PROVING;

    if (own_call || mode == UNPROVEN)
        start_counting();

    void *block = PP_NEXT(malloc)(size);
    return own_call ? block : note_slowly(block, size);
}

PP_EXPORT void *malloc(size_t size)
{
    return PP_OBSERVE(chosen_malloc)(size);
}

PP_EXPORT void *calloc(size_t nmemb, size_t size)
{
    return note(PP_NEXT(calloc)(nmemb, size), nmemb * size);
}

PP_EXPORT void *realloc(void *ptr, size_t size)
{
    struct pp_block old = mode == TRACKING && ptr ? pp_heap_remove(ptr) : (struct pp_block){0};
    void *block = PP_NEXT(realloc)(ptr, size);

    if (!block && size)
        pp_heap_restore(ptr, old);
    return note(block, size);
}

static void free_slowly(void *block)
{
    if (mode == TRACKING && block)
        pp_heap_remove(block);
    PP_NEXT(free)(block);
}

PP_EXPORT void free(void *ptr)
{
    PP_OBSERVE(chosen_free)(ptr);
}

PP_EXPORT void *memalign(size_t alignment, size_t size)
{
    return note(PP_NEXT(memalign)(alignment, size), size);
}

PP_EXPORT void *aligned_alloc(size_t alignment, size_t size)
{
    return note(PP_NEXT(aligned_alloc)(alignment, size), size);
}

PP_EXPORT int posix_memalign(void **memptr, size_t alignment, size_t size)
{
    int error = PP_NEXT(posix_memalign)(memptr, alignment, size);

    if (!error)
        note(*memptr, size);
    return error;
}

PP_EXPORT void *valloc(size_t size)
{
    return note(PP_NEXT(valloc)(size), size);
}

PP_EXPORT void *pvalloc(size_t size)
{
    return note(PP_NEXT(pvalloc)(size), size);
}

static bool has_cxx(const struct pp_module *module)
{
    for (const struct pp_description_header *unit = NULL;
         (unit = pp_next_description(module->descriptions, module->descriptions_end, unit));) {
        struct pp_entries centres =
            pp_description_entries(unit, PP_SECTION_CENTRES, sizeof(struct pp_centre_entry));

        for (uint32_t i = 0; i < centres.count; i++) {
            const struct pp_centre_entry *centre = pp_entry(centres, i);
            if (pp_after(pp_description_string(unit, centre->signature), "_Z"))
                return true;
        }
    }
    return false;
}

void pp_watch_allocations(const struct pp_module *module)
{
    if (mode == OFF) {
        void *(*first_malloc)(size_t) = dlsym(RTLD_DEFAULT, "malloc");

        /* The program's own malloc is never called from here. */
        if (pp_in_one_object((void *)first_malloc, (void *)note_slowly) && pp_next(&next_malloc)) {
            set_mode(PROVING);
            free(first_malloc(1));
        }
        if (mode <= PROVING)
            set_mode(UNPROVEN);
    }

    /* An allocator such as jemalloc has its own `new`. Half of the figures would be worse than none. */
    if (operator_new && next_malloc.function &&
        pp_in_one_object((void *)operator_new, next_malloc.function) && has_cxx(module)) {
        set_mode(BYPASSED);
        set_flags(0);
    }
}

/* A thread that was just joined can linger for a moment. */
static bool becomes_only_thread(void)
{
    enum { PATIENCE_MS = 20, FOLDER_LINKS = 2 };
    nlink_t alone = FOLDER_LINKS + (pp_run->clock == PP_CLOCK_WALL ? 2 : 1);

    for (int waited = 0; waited < PATIENCE_MS; waited++) {
        struct stat threads = {0};

        if (pp_sys(newfstatat, AT_FDCWD, "/proc/self/task", &threads, 0) || threads.st_nlink == alone)
            return threads.st_nlink == alone;
        pp_sleep_ns(PP_NS_PER_MS);
    }
    return false;
}

/* Beside other threads libc cannot be asked: then only the buffers of
 * the standard streams are written off. */
void pp_free_library_memory(void)
{
    FILE *streams[] = {stdin, stdout, stderr};

    if (becomes_only_thread()) {
        pp_free_libc_memory();
        return;
    }
    for (size_t i = 0; i < PP_LENGTH(streams); i++)
        if (pp_stream_buffer(streams[i]))
            pp_heap_remove(pp_stream_buffer(streams[i]));
}
