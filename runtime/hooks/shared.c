/* Finds the hooked functions for the shared runtime. SPDX-License-Identifier: MIT */
#include <dlfcn.h>

#include "runtime/hooks/hooks.h"
#include "runtime/libc/glibc.h"

extern PP_HIDDEN struct pp_next __start_pp_hooked[], __stop_pp_hooked[];

void *pp_find_next(const char *name)
{
    return dlsym(RTLD_NEXT, name);
}

/* dlsym() is not safe in a signal handler or a vfork child, where exec and _exit are. But if libc comes
 * before the runtime, no hook will be called, and looking past it would only leave an error for dlerror(). */
void pp_hooks_start(void)
{
    if (pp_in_one_object(dlsym(RTLD_DEFAULT, "daemon"), (void *)pp_find_next))
        for (struct pp_next *next = __start_pp_hooked; next < __stop_pp_hooked; next++)
            pp_next(next);
    pp_pass_allocations_on();
}
