/* The names that a program gives its threads. SPDX-License-Identifier: MIT */
#include <pthread.h>
#include <stdarg.h>
#include <sys/prctl.h>

#include "runtime/base/settings.h"
#include "runtime/hooks/hooks.h"
#include "runtime/storage/lock.h"
#include "runtime/storage/thread.h"

PP_HOOKED(pthread_setname_np);
PP_HOOKED(prctl);

/* A thread's static storage lies as far from its pthread_t as any other's. One that has no rows yet reads its
 * name when it gets them. */
static void note_name(pthread_t named, const char *name)
{
    if (!pp_settings.threads)
        return;

    uintptr_t current =
        (uintptr_t)&__profplug_thread.head.current - (uintptr_t)pthread_self() + (uintptr_t)named;
    uint64_t mask = pp_lock();
    for (struct pp_thread *thread = NULL; (thread = pp_next_thread(thread));)
        if ((uintptr_t)thread->current == current && !pp_thread_is_gone(thread))
            pp_name_thread(thread, name);
    pp_unlock(mask);
}

PP_EXPORT int pthread_setname_np(pthread_t target_thread, const char *name)
{
    int error = PP_NEXT(pthread_setname_np)(target_thread, name);

    if (!error)
        note_name(target_thread, name);
    return error;
}

/* Like libc, it passes on four more words, whether or not they were given. */
PP_EXPORT int prctl(int option, ...)
{
    unsigned long words[4];
    va_list arguments;

    va_start(arguments, option);
    for (size_t i = 0; i < PP_LENGTH(words); i++)
        words[i] = va_arg(arguments, unsigned long);
    va_end(arguments);

    int result = PP_NEXT(prctl)(option, words[0], words[1], words[2], words[3]);
    if (!result && option == PR_SET_NAME)
        note_name(pthread_self(), (const char *)words[0]);
    return result;
}
