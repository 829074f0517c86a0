/* The ways to begin and end that run no handler. SPDX-License-Identifier: MIT */
#include <pthread.h>
#include <sched.h>
#include <stdarg.h>
#include <stdlib.h>
#include <threads.h>
#include <unistd.h>

#include "runtime/hooks/ending.h"
#include "runtime/hooks/hooks.h"
#include "runtime/hooks/threads.h"
#include "runtime/libc/libc.h"
#include "runtime/profile/ticks.h"
#include "runtime/storage/lock.h"

PP_HOOKED(_exit);
PP_HOOKED(quick_exit);
PP_HOOKED(daemon);
PP_HOOKED(clone);
PP_HOOKED(thrd_create);
PP_HOOKED(pthread_cancel);

PP_EXPORT void _exit(int status)
{
    pp_end_run(PP_ENDING_IMMEDIATE, status);
    PP_NEXT(_exit)(status);
    __builtin_unreachable();
}

PP_EXPORT void _Exit(int status)
{
    _exit(status);
}

PP_EXPORT void quick_exit(int status)
{
    pp_end_run(PP_ENDING_IMMEDIATE, status);
    PP_NEXT(quick_exit)(status);
    __builtin_unreachable();
}

PP_EXPORT int daemon(int nochdir, int noclose)
{
    pp_expect_ending(PP_ENDING_IMMEDIATE);

    int result = PP_NEXT(daemon)(nochdir, noclose);
    pp_expect_ending(PP_ENDING_NONE);
    return result;
}

#if PP_HAS_BARE_FORK
PP_HOOKED(_Fork);

PP_EXPORT pid_t _Fork(void)
{
    pid_t child = PP_NEXT(_Fork)();

    if (child == 0)
        pp_after_fork();
    return child;
}
#endif

struct cloned {
    int (*function)(void *);
    void *argument;
};

/* The child has its own copy of the parent's stack, and so of the argument. */
static int start_clone(void *argument)
{
    const struct cloned *cloned = argument;

    pp_after_fork();

    int status = cloned->function(cloned->argument);
    pp_end_run(PP_ENDING_IMMEDIATE, status);
    return status;
}

PP_EXPORT int clone(int (*fn)(void *), void *child_stack, int flags, void *arg, ...)
{
    struct cloned cloned = {fn, arg};
    bool forks = fn && !(flags & (CLONE_VM | CLONE_SETTLS));
    va_list rest;

    va_start(rest, arg);
    pid_t *parent_tid = va_arg(rest, pid_t *);
    void *tls = va_arg(rest, void *);
    pid_t *child_tid = va_arg(rest, pid_t *);
    va_end(rest);
    return PP_NEXT(clone)(forks ? start_clone : fn, child_stack, flags, forks ? &cloned : arg, parent_tid,
                          tls, child_tid);
}

/* Elsewhere the runtime itself needs libc's. */
#if PP_HAS_ASSEMBLY
static bool is_fork(long number, long first_argument)
{
    enum { CLONE3 = 435 }; /* its argument starts with the flags */

#ifdef SYS_fork
    if (number == SYS_fork)
        return true;
#endif
    if (number == CLONE3)
        return !(*(const uint64_t *)first_argument & (CLONE_VM | CLONE_SETTLS));
    return number == SYS_clone && !(first_argument & (CLONE_VM | CLONE_SETTLS));
}

/* Allocators and sanitizers call this even while the loader relocates, so it goes to the kernel itself. */
PP_EXPORT long syscall(long sysno, ...)
{
    long arguments[6];
    va_list list;

    va_start(list, sysno);
    for (size_t i = 0; i < PP_LENGTH(arguments); i++)
        arguments[i] = va_arg(list, long);
    va_end(list);
    if (sysno == SYS_exit_group)
        pp_end_run(PP_ENDING_IMMEDIATE, (int)arguments[0]);

    long result =
        pp_syscall(sysno, arguments[0], arguments[1], arguments[2], arguments[3], arguments[4], arguments[5]);
    if (result == 0 && is_fork(sysno, arguments[0]))
        pp_after_fork();
    if (!pp_failed(result))
        return result;
    errno = (int)-result;
    return -1;
}
#endif

static int start_c11_thread(void *birth)
{
    struct pp_birth born = pp_complete_birth(birth);

    return ((thrd_start_t)born.function)(born.argument);
}

PP_EXPORT int thrd_create(thrd_t *thr, thrd_start_t func, void *arg)
{
    struct pp_birth *birth = pp_prepare_birth((void (*)(void))func, arg);
    int result = PP_NEXT(thrd_create)(thr, birth ? start_c11_thread : func, birth ? birth : arg);

    if (result != thrd_success && birth)
        pp_cancel_birth(birth);
    return result;
}

/* See Note [The tick signal]. */
PP_EXPORT int pthread_cancel(pthread_t th)
{
    int error = PP_NEXT(pthread_cancel)(th);

    if (pp_process.pid) {
        uint64_t mask = pp_lock();
        pp_ticks_reclaim_signal();
        pp_unlock(mask);
    }
    return error;
}
