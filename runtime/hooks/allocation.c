/* Charges each allocation to the caller's node. `new` comes through malloc. SPDX-License-Identifier: MIT
 *
 * Note [Allocation before the start]
 *
 * A plain library may be initialised before any measured module, when it is still unknown whether anything
 * will be counted. So allocations are set aside from the first. The first module with centres adopts them; if
 * main is reached without one, they are forgotten.
 */
#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

#include "runtime/base/descriptions.h"
#include "runtime/base/settings.h"
#include "runtime/base/text.h"
#include "runtime/hooks/hooks.h"
#include "runtime/hooks/operator_new.h"
#include "runtime/libc/libc.h"
#include "runtime/profile/biography.h"
#include "runtime/profile/calls.h"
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
PP_HOOKED(__libc_start_main);

/* UNPROVEN: a sanitizer, Valgrind or the program has a malloc in front of this one, which may yet call it. */
static enum mode { EARLY, OFF, UNPROVEN, COUNTING, TRACKING, BYPASSED } mode;

static struct {
    uint64_t bytes;
    uint64_t allocations;
    enum { UNDECIDED, WITH_BLOCKS, WITHOUT_BLOCKS } detail;
    uint32_t libstdcxx_seen;
} early;

static pp_main_function *program_main;

static __typeof__(malloc) malloc_slowly, malloc_counted;
static __typeof__(free) free_slowly;

/* The least work that the mode allows. Where nothing is counted, a hook is a single jump. */
static __typeof__(malloc) *chosen_malloc = malloc_slowly;
static __typeof__(free) *chosen_free = free_slowly;

static enum mode current_mode(void)
{
    return __atomic_load_n(&mode, __ATOMIC_RELAXED);
}

/* False if another thread changed the mode first. */
static bool change_mode(enum mode from, enum mode to)
{
    if (!__atomic_compare_exchange_n(&mode, &from, to, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
        return false;
    do {
        __typeof__(malloc) *next = PP_NEXT(malloc);

        to = current_mode();
        PP_PUBLISH(chosen_free, to == TRACKING ? free_slowly : PP_NEXT(free));
        PP_PUBLISH(chosen_malloc, to == OFF || to == BYPASSED ? next
                                  : to == COUNTING            ? malloc_counted
                                                              : malloc_slowly);
        __atomic_thread_fence(__ATOMIC_SEQ_CST);
    } while (to != current_mode());
    return true;
}

/* The settings are not read yet, and before libc is initialised there is not even an environment. */
static bool tracks_early_blocks(void)
{
    if (PP_OBSERVE(early.detail) == UNDECIDED && environ)
        PP_PUBLISH(early.detail, pp_variable("PROFPLUG_HEAP") ? WITH_BLOCKS : WITHOUT_BLOCKS);
    return PP_OBSERVE(early.detail) != WITHOUT_BLOCKS;
}

static bool tracks_blocks(void)
{
    enum mode now = current_mode();

    return now == TRACKING || (now == EARLY && tracks_early_blocks());
}

static void start_counting(enum mode from)
{
    struct pp_node *heir = from == EARLY && PP_OBSERVE(early.allocations) ? pp_current_node() : NULL;

    pp_wake();
    if (pp_settings.heap)
        pp_heap_start(heir);
    if (change_mode(from, pp_settings.heap ? TRACKING : COUNTING))
        pp_mark_run(PP_RUN_ALLOCATIONS | (pp_settings.heap ? PP_RUN_HEAP : 0));
    if (heir) {
        heir->stored.bytes += PP_OBSERVE(early.bytes);
        heir->stored.allocations += PP_OBSERVE(early.allocations);
    }
}

/* Where PP_ALLOCATORS_NEST, only the outermost counts. */
static inline bool is_nested(void)
{
    return PP_ALLOCATORS_NEST && __profplug_thread.allocators;
}

static inline void enter_allocator(void)
{
    if (PP_ALLOCATORS_NEST)
        __profplug_thread.allocators++;
}

static inline void *leave_allocator(void *block)
{
    if (PP_ALLOCATORS_NEST)
        __profplug_thread.allocators--;
    return block;
}

static void charge(struct pp_node *node, size_t size)
{
    node->stored.bytes += size;
    node->stored.allocations++;
}

static void note_early(void *block, size_t size)
{
    __atomic_add_fetch(&early.bytes, size, __ATOMIC_RELAXED);
    __atomic_add_fetch(&early.allocations, 1, __ATOMIC_RELAXED);
    if (tracks_early_blocks())
        pp_heap_add_early(block, size);
}

static __attribute__((noinline)) void *note_slowly(void *block, size_t size)
{
    enum mode now = block && !is_nested() ? current_mode() : OFF;
    struct pp_node *node = now == COUNTING || now == TRACKING ? pp_current_node() : NULL;

    if (now == EARLY)
        note_early(block, size);
    if (node) {
        charge(node, size);
        pp_charge_call(node, 0, size);
    }
    if (node && now == TRACKING)
        pp_heap_add(pp_allocating_node(node), block, size);
    return block;
}

static inline void *note_counted(void *block, size_t size)
{
    struct pp_slot *slot = __profplug_thread.head.current;
    struct pp_node *node = pp_known_node(slot);
    struct pp_call_row *call = pp_remembered_call(slot);

    if (!node || !call || !block || is_nested())
        return note_slowly(block, size);
    charge(node, size);
    call->bytes += size;
    call->allocations++;
    return block;
}

static inline void *note(void *block, size_t size)
{
    return current_mode() == COUNTING ? note_counted(block, size) : note_slowly(block, size);
}

static void *malloc_counted(size_t size)
{
    return note_counted(((__typeof__(malloc) *)next_malloc.function)(size), size);
}

/* libstdc++ begins by setting memory aside for exceptions. No program asks for that, or can free it. */
static bool is_exception_pool(const void *caller)
{
    return pp_in_libstdcxx(caller) && !__atomic_exchange_n(&early.libstdcxx_seen, true, __ATOMIC_RELAXED) &&
           !pp_in_operator_new(caller);
}

static void *malloc_slowly(size_t size)
{
    enum mode now = current_mode();

    if (__profplug_thread.testing_malloc) {
        __profplug_thread.testing_malloc = false;
        return NULL;
    }
    if (now == UNPROVEN)
        start_counting(UNPROVEN);

    void *block = PP_NEXT(malloc)(size);
    return now == EARLY && is_exception_pool(__builtin_return_address(0)) ? block : note_slowly(block, size);
}

PP_EXPORT void *malloc(size_t size)
{
    return PP_OBSERVE(chosen_malloc)(size);
}

PP_EXPORT void *calloc(size_t nmemb, size_t size)
{
    enter_allocator();
    return note(leave_allocator(PP_NEXT(calloc)(nmemb, size)), nmemb * size);
}

/* Copying counts as a use of both blocks. */
PP_EXPORT void *realloc(void *ptr, size_t size)
{
    if (size)
        pp_touch(ptr);

    struct pp_block old = ptr && tracks_blocks() ? pp_heap_remove(ptr) : (struct pp_block){0};
    void *block = PP_NEXT(realloc)(ptr, size);

    if (!block && size)
        pp_heap_restore(ptr, old);
    note(block, size);
    if (old.holder)
        pp_touch(block);
    return block;
}

static void free_slowly(void *block)
{
    if (block && tracks_blocks())
        pp_heap_remove(block);
    PP_NEXT(free)(block);
}

PP_EXPORT void free(void *ptr)
{
    PP_OBSERVE(chosen_free)(ptr);
}

PP_EXPORT void *memalign(size_t alignment, size_t size)
{
    enter_allocator();
    return note(leave_allocator(PP_NEXT(memalign)(alignment, size)), size);
}

PP_EXPORT void *aligned_alloc(size_t alignment, size_t size)
{
    return note(PP_NEXT(aligned_alloc)(alignment, size), size);
}

PP_EXPORT int posix_memalign(void **memptr, size_t alignment, size_t size)
{
    enter_allocator();

    int error = PP_NEXT(posix_memalign)(memptr, alignment, size);
    leave_allocator(NULL);
    if (!error)
        note(*memptr, size);
    return error;
}

PP_EXPORT void *valloc(size_t size)
{
    enter_allocator();
    return note(leave_allocator(PP_NEXT(valloc)(size)), size);
}

#ifdef __GLIBC__
PP_HOOKED(pvalloc);

PP_EXPORT void *pvalloc(size_t size)
{
    return note(PP_NEXT(pvalloc)(size), size);
}
#endif

static void *allocate_for_new(size_t alignment, size_t size, size_t asked)
{
    return note(alignment ? PP_NEXT(aligned_alloc)(alignment, size) : PP_NEXT(malloc)(size), asked);
}

static int enter_main(int argc, char **argv, char **environment)
{
    change_mode(EARLY, OFF);
    return program_main(argc, argv, environment);
}

/* Both calls are jumps, and leave no frame. */
PP_EXPORT int __libc_start_main(pp_main_function *main, int argc, char **argv, void *init, void *fini,
                                void *loader_fini, void *stack_end)
{
    program_main = main;
    return PP_NEXT(__libc_start_main)(enter_main, argc, argv, init, fini, loader_fini, stack_end);
}

/* Valgrind replaces a malloc wherever it stands, so only a call can tell. The program's own is never called.
 */
static bool malloc_is_reached(void)
{
    __typeof__(malloc) *volatile first = malloc;
    volatile bool *testing = &__profplug_thread.testing_malloc;

    if (!pp_hook_comes_first("malloc"))
        return false;
    *testing = true;
    free(first(1));

    bool reached = !*testing;
    *testing = false;
    return reached;
}

static bool has_cxx(const struct pp_module *module)
{
    for (const struct pp_description_header *unit = NULL;
         (unit = pp_next_description(module->descriptions, module->descriptions_end, unit));) {
        struct pp_entries centres =
            pp_description_entries(unit, PP_SECTION_CENTRES, sizeof(struct pp_centre_entry));

        for (uint32_t i = 0; i < centres.count; i++) {
            const struct pp_centre_entry *centre = pp_entry(centres, i);
            if (pp_after(pp_description_string(unit, PP_FIELD(centre->signature)), "_Z"))
                return true;
        }
    }
    return false;
}

void pp_watch_allocations(const struct pp_module *module)
{
    /* An allocator such as jemalloc has its own `new`. Half of the figures would be worse than none. */
    bool bypassed = pp_has_own_new(pp_next(&next_malloc)) && has_cxx(module);
    bool first = current_mode() <= OFF && !bypassed;

    if (first) {
        /* Where nothing is counted, the hook would not notice a call. */
        PP_PUBLISH(chosen_malloc, malloc_slowly);

        bool reached = malloc_is_reached();
        for (enum mode now; (now = current_mode()) <= OFF;)
            if (reached)
                start_counting(now);
            else
                change_mode(now, UNPROVEN);
    }

    if (bypassed) {
        while (!change_mode(current_mode(), BYPASSED))
            continue;
        pp_wake();
        pp_unmark_run(PP_RUN_ALLOCATIONS | PP_RUN_HEAP);
    } else if (current_mode() == COUNTING || current_mode() == TRACKING) {
        pp_watch_new(first ? NULL : module->descriptions, allocate_for_new);
    }
}
