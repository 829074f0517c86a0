/* SPDX-License-Identifier: MIT */
#include "runtime/profile/wall_clock.h"

#include <sched.h>
#include <sys/uio.h>

#include "runtime/base/settings.h"
#include "runtime/libc/libc.h"
#include "runtime/profile/samples.h"
#include "runtime/storage/lock.h"
#include "runtime/storage/store.h"

#define STACK_SIZE (64 * PP_KIB)

static bool watching;

/* Through the kernel, since the thread may be gone, and its thread-local storage unmapped. */
static long read_context(int tid, struct pp_slot **current, struct pp_slot **slot)
{
    struct iovec to = {slot, sizeof(void *)}, from = {current, sizeof(void *)};
    long result = pp_sys(process_vm_readv, tid, &to, 1, &from, 1, 0);

    return result < 0 ? result : 0;
}

static void sample_threads(uint64_t amount)
{
    for (struct pp_thread *thread = NULL; (thread = pp_next_thread(thread));) {
        struct pp_slot *slot = NULL;

        if (thread->tid <= 0)
            continue;
        /* The tid is forgotten before another thread can get it. In a thread's last instant its storage may
         * already hold something else, so only a slot in the store is believed. */
        if (read_context(thread->tid, thread->current, &slot) == -ESRCH)
            thread->tid = 0;
        else if (pp_store_holds(slot) || slot == (struct pp_slot *)pp_void.zeros)
            pp_charge_tick(thread, slot, amount, NULL);
    }
}

/* It has no thread-local storage, and keeps every signal blocked. */
static int watch(void *unused)
{
    (void)unused;
    for (uint64_t before = pp_clock_ns(CLOCK_MONOTONIC);;) {
        pp_sleep_ns(pp_settings.tick_ns);
        if (!PP_OBSERVE(watching))
            return 0;

        uint64_t mask = pp_lock();
        uint64_t now = pp_clock_ns(CLOCK_MONOTONIC);

        if (watching)
            sample_threads(now - before);
        pp_unlock(mask);
        before = now;
    }
}

long pp_wall_clock_start(void)
{
    const int flags = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD | CLONE_SYSVSEM;
    struct pp_slot *slot = NULL;
    long error = read_context((int)pp_sys(gettid), &__profplug_thread.head.current, &slot);
    char *stack = error ? NULL : pp_allocate(&pp_lasting, STACK_SIZE);

    if (!stack)
        return error ? error : -ENOMEM;
    watching = true;
    return pp_bare_clone(watch, stack + STACK_SIZE, flags) < 0 ? -EPERM : 0;
}

void pp_wall_clock_stop(void)
{
    PP_PUBLISH(watching, false);
}
