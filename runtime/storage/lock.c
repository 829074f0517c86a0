/* SPDX-License-Identifier: MIT */
#include "runtime/storage/lock.h"

#include <linux/futex.h>
#include <signal.h>
#include <sys/mman.h>

#include "runtime/storage/store.h"
#include "runtime/storage/thread.h"

enum { FREE, HELD, CONTENDED };

/* For when signals could not be blocked. No real mask holds SIGKILL. */
#define NO_MASK UINT64_MAX

static unsigned unmasked_holders;

static struct pp_guard *find_guard(void)
{
    static struct pp_guard last_resort;
    struct pp_guard *guard = PP_OBSERVE(pp_process.guard);

    if (guard)
        return guard;

    struct pp_guard *fresh = pp_map_zeros(NULL, sizeof *fresh, 0);
    if (fresh)
        pp_sys(madvise, fresh, sizeof *fresh, MADV_WIPEONFORK);
    else
        fresh = &last_resort;
    return __atomic_compare_exchange_n(&pp_process.guard, &guard, fresh, false, __ATOMIC_ACQ_REL,
                                       __ATOMIC_ACQUIRE)
               ? fresh
               : guard;
}

static void begin_child(void)
{
    pp_process.sealed = false;
    pp_threads_after_fork();
    if (pp_process.pid)
        pp_process.begin_forked_run();
}

/* A stack that is about to overflow must do so now, while the program's handler can still run. */
static __attribute__((noinline)) void touch_stack(void)
{
    volatile char room[768];

    room[0] = 0;
    (void)room;
}

uint64_t pp_lock(void)
{
    uint64_t all = UINT64_MAX, mask = NO_MASK;
    static const struct timespec patience = {.tv_sec = 1}; /* in case a wake-up fails */
    uint32_t state = FREE;

    touch_stack();
    for (int tries = 0; tries < 2 && mask == NO_MASK; tries++)
        pp_sys(rt_sigprocmask, SIG_SETMASK, &all, &mask, sizeof mask);
    if (mask == NO_MASK)
        __atomic_add_fetch(&unmasked_holders, 1, __ATOMIC_SEQ_CST);

    struct pp_guard *guard = find_guard();
    if (!__atomic_compare_exchange_n(&guard->lock, &state, HELD, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED))
        while (__atomic_exchange_n(&guard->lock, CONTENDED, __ATOMIC_ACQUIRE) != FREE)
            pp_sys(futex, &guard->lock, FUTEX_WAIT_PRIVATE, CONTENDED, &patience);

    if (!guard->valid) {
        guard->valid = true;
        if (pp_store)
            begin_child();
        else
            pp_store_start();
    }
    if (pp_process.sealed) {
        pp_store_unseal();
        pp_process.sealed = false;
    }
    return mask;
}

void pp_unlock(uint64_t mask)
{
    if (__atomic_exchange_n(&pp_process.guard->lock, FREE, __ATOMIC_RELEASE) == CONTENDED)
        pp_sys(futex, &pp_process.guard->lock, FUTEX_WAKE_PRIVATE, 1);
    if (mask == NO_MASK)
        __atomic_sub_fetch(&unmasked_holders, 1, __ATOMIC_SEQ_CST);
    /* A failure would leave the program deaf, so it is worth a second try. */
    if (mask != NO_MASK && pp_sys(rt_sigprocmask, SIG_SETMASK, &mask, NULL, sizeof mask))
        pp_sys(rt_sigprocmask, SIG_SETMASK, &mask, NULL, sizeof mask);
}

bool pp_lock_may_be_interrupted(void)
{
    return PP_OBSERVE(unmasked_holders) != 0;
}

void pp_after_fork(void)
{
    if (!pp_process.pid)
        return;
    /* Emulators may not wipe the page. */
    if (pp_process.pid != (uint32_t)pp_sys(getpid))
        *pp_process.guard = (struct pp_guard){0};
    pp_wake();
}
