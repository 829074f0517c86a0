/* SPDX-License-Identifier: MIT */
#include "runtime/hooks/threads.h"

#include <pthread.h>

#include "core/format/description_format.h"
#include "runtime/hooks/hooks.h"
#include "runtime/profile/nodes.h"
#include "runtime/profile/stacks.h"
#include "runtime/profile/ticks.h"
#include "runtime/storage/lock.h"

PP_HOOKED(pthread_create);

static struct pp_birth *free_births;

struct pp_birth *pp_prepare_birth(void (*function)(void), void *argument)
{
    if (!(pp_process.unit_flags & PP_UNIT_CENTRES))
        return NULL;

    const struct pp_node *stack = pp_current_node();
    uint64_t mask = pp_lock();
    struct pp_birth *birth = free_births ? free_births : pp_allocate(&pp_lasting, sizeof *birth);

    if (birth) {
        free_births = birth->next_free;
        *birth = (struct pp_birth){NULL, stack, function, argument};
    } else {
        pp_store_fail(-ENOMEM);
    }
    pp_unlock(mask);
    return birth;
}

void pp_cancel_birth(struct pp_birth *birth)
{
    uint64_t mask = pp_lock();

    /* A leak checker must not find the argument here. */
    *birth = (struct pp_birth){.next_free = free_births};
    PP_PUBLISH(free_births, birth);
    pp_unlock(mask);
}

struct pp_birth pp_complete_birth(struct pp_birth *birth)
{
    struct pp_birth copy = *birth;

    pp_cancel_birth(birth);
    pp_resume(copy.stack);
    return copy;
}

static void *start_thread(void *birth)
{
    struct pp_birth born = pp_complete_birth(birth);

    return ((void *(*)(void *))born.function)(born.argument);
}

PP_EXPORT __attribute__((weak)) int pthread_create(pthread_t *newthread, const pthread_attr_t *attr,
                                                   void *(*start_routine)(void *), void *arg)
{
    struct pp_birth *birth = pp_prepare_birth((void (*)(void))start_routine, arg);
    int error =
        PP_NEXT(pthread_create)(newthread, attr, birth ? start_thread : start_routine, birth ? birth : arg);

    if (error && birth)
        pp_cancel_birth(birth);
    return error;
}

/* See Note [The stack of a tick]. Until the handler has moved, no signal may come. */
PP_EXPORT __attribute__((weak)) int sigaltstack(const stack_t *restrict ss, stack_t *restrict oss)
{
    bool locks = ss && pp_process.pid;
    uint64_t mask = locks ? pp_lock() : 0;
    long result = pp_sys(sigaltstack, ss, oss);
    stack_t now = {0};

    if (!pp_sys(sigaltstack, NULL, &now) && pp_ticks_note_stack(&now) && locks)
        pp_ticks_reclaim_signal();
    if (locks)
        pp_unlock(mask);
    if (result)
        errno = (int)-result;
    return result ? -1 : 0;
}
