/* The static runtime's side of hooks.h. SPDX-License-Identifier: MIT */
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <threads.h>

#include "runtime/hooks/hooks.h"

/* Only libc.a has this name. A weak reference takes nothing out of an archive, but thrd_create needs it too.
 */
extern __typeof__(pthread_create) __pthread_create __attribute__((weak));
static __typeof__(thrd_create) *const brings_pthread_create __attribute__((used)) = thrd_create;

void *pp_find_next(const char *name)
{
    return __pthread_create ? (void *)__pthread_create : dlsym(RTLD_NEXT, name);
}

/* Handlers point into the runtime, so a library that holds it must outlast dlclose(). Naming dlopen here
 * would make every static link warn. */
void pp_hooks_start(void)
{
    struct dl_find_object own;

    if (_dl_find_object((void *)pp_hooks_start, &own) == 0 && *own.dlfo_link_map->l_name) {
        __typeof__(dlopen) *open_library = dlsym(RTLD_DEFAULT, "dlopen");

        if (open_library)
            open_library(own.dlfo_link_map->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    }
}

/* See Note [Hooks are hidden from the linker]: allocation stays unknown. */
void pp_watch_allocations(const struct pp_module *module)
{
    (void)module;
}

void pp_free_library_memory(void) {}
