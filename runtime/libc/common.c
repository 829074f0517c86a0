/* What is the same for every libc. SPDX-License-Identifier: MIT */
#include "runtime/libc/libc.h"

#include <errno.h>
#include <threads.h>

void __libc_freeres(void) __attribute__((weak));
void free_libstdcxx_memory(void) __asm__("_ZN9__gnu_cxx9__freeresEv") __attribute__((weak));

/* Only a static libc has this name. A weak reference takes nothing out of an archive, but
 * thrd_create needs it too. */
void own_pthread_create(void) __asm__(PP_OWN_PTHREAD_CREATE) __attribute__((weak));
static __typeof__(thrd_create) *const brings_pthread_create __attribute__((used)) = thrd_create;

bool pp_in_one_object(const void *a, const void *b)
{
    struct pp_object first, second;

    return pp_object_at(a, &first) && pp_object_at(b, &second) && first.id == second.id;
}

bool pp_in_libstdcxx(const void *address)
{
    return free_libstdcxx_memory && pp_in_one_object(address, (void *)free_libstdcxx_memory);
}

const char *pp_invocation_name(void)
{
    return program_invocation_name;
}

void *pp_static_pthread_create(void)
{
    return (void *)own_pthread_create;
}

void pp_free_libc_memory(void)
{
    if (free_libstdcxx_memory)
        free_libstdcxx_memory();
    if (__libc_freeres)
        __libc_freeres();
}
