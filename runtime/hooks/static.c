/* The static runtime's side of hooks.h. SPDX-License-Identifier: MIT */
#include <dlfcn.h>

#include "runtime/hooks/hooks.h"
#include "runtime/libc/libc.h"

void *pp_find_next(const char *name)
{
    return pp_static_pthread_create() ? pp_static_pthread_create() : dlsym(RTLD_NEXT, name);
}

/* Handlers point into the runtime, so a library that holds it must outlast dlclose(). Naming dlopen here
 * would make every static link warn. */
void pp_hooks_start(void)
{
    struct pp_object own;

    if (pp_object_at((void *)pp_hooks_start, &own) && *own.path) {
        __typeof__(dlopen) *open_library = dlsym(RTLD_DEFAULT, "dlopen");

        if (open_library)
            open_library(own.path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    }
}

/* See Note [Hooks are hidden from the linker]: allocation stays unknown. */
void pp_watch_allocations(const struct pp_module *module)
{
    (void)module;
}
