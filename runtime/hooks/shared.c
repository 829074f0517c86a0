/* Finds the hooked functions for the shared runtime. SPDX-License-Identifier: MIT
 *
 * Note [Hooks do not call dlsym]
 *
 * A hook can be called at any time: from a sanitizer that is setting itself up, in a signal handler, in a
 * vfork child, or by dlsym() itself, which frees its last error message. dlsym() is safe in none of these,
 * and would also clear the error that the program is about to ask for. So the loaded objects are searched
 * directly.
 */
#include <dlfcn.h>

#include "runtime/base/symbols.h"
#include "runtime/hooks/hooks.h"
#include "runtime/libc/libc.h"

static bool is_runtime(const struct pp_object *object)
{
    return pp_in_one_object(object->dynamic, (void *)is_runtime);
}

static void *exported_by(const struct pp_object *object, const char *name)
{
    struct pp_symbols symbols = pp_symbols_of(object->bias, object->dynamic);

    return pp_exported_function(&symbols, name);
}

bool pp_hook_comes_first(const char *name)
{
    for (struct pp_object object = {0}; pp_next_object(&object);)
        if (exported_by(&object, name))
            return is_runtime(&object);
    return false;
}

void *pp_find_next(const char *name)
{
    bool past_runtime = false;

    for (struct pp_object object = {0}; pp_next_object(&object);) {
        void *function = past_runtime ? exported_by(&object, name) : NULL;

        if (function)
            return function;
        if (pp_is_libc(&object))
            break;
        past_runtime |= is_runtime(&object);
    }
    /* libc comes first, so it calls no hook. Only a library loaded with RTLD_DEEPBIND does. */
    return dlsym(RTLD_NEXT, name);
}

void pp_hooks_start(void) {}
