/* Portable probes call the runtime as any function, so here it may ask libc for a system call.
 * SPDX-License-Identifier: MIT */
#include "runtime/arch/arch.h"

#include <errno.h>
#include <unistd.h>

long pp_syscall(long number, long a, long b, long c, long d, long e, long f)
{
    int saved = errno;
    long result = syscall(number, a, b, c, d, e, f);

    if (result == -1)
        result = -errno;
    errno = saved;
    return result;
}

/* It would share its creator's errno. */
long pp_start_bare_thread(long flags, void *stack_top, void (*function)(void))
{
    (void)flags, (void)stack_top, (void)function;
    return -ENOSYS;
}
