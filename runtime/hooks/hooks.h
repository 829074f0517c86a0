/* What differs between the shared runtime and the static one. SPDX-License-Identifier: MIT
 *
 * Note [Hooks are hidden from the linker]
 *
 * The shared runtime stands in front of some functions of libc and libgomp. A linker that saw its malloc
 * would take it for the program's allocator, and leave out the real one if that came later on the line. So
 * programs link against a stub that exports no hook. The static runtime cannot hide a definition, and has
 * only the hooks that can do no such harm, pthread_create and sigaltstack.
 *
 * Nothing here may be called with the lock held.
 */
#ifndef PP_HOOKS_H
#define PP_HOOKS_H

#include "core/format/abi.h"
#include "runtime/base/system.h"

/* When the first module registers. */
void pp_hooks_start(void);

/* For each module that has centres. Sets the run's flags if allocations can be seen. */
void pp_watch_allocations(const struct pp_module *module);

/* The function of libc, or of a library before it, that a hook stands in front of. */
void *pp_find_next(const char *name);

/* In the shared runtime: whether calls of a function of libc go straight to its hook. */
bool pp_hook_comes_first(const char *name);

struct pp_next {
    const char *name;
    void *function;
};

static inline void *pp_next(struct pp_next *next)
{
    void *function = PP_OBSERVE(next->function);

    if (!function)
        PP_PUBLISH(next->function, function = pp_find_next(next->name));
    return function;
}

/* PP_HOOKED(malloc); at file scope, then PP_NEXT(malloc)(size). */
#define PP_HOOKED(name) static struct pp_next next_##name = {#name, NULL}
#define PP_NEXT(name) ((__typeof__(name) *)pp_next(&next_##name))

#endif
