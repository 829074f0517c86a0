/* SPDX-License-Identifier: MIT */
#include "runtime/profile/wall_clock.h"

#include <sched.h>
#include <sys/uio.h>

#include "runtime/base/settings.h"
#include "runtime/base/text.h"
#include "runtime/profile/samples.h"
#include "runtime/storage/lock.h"
#include "runtime/storage/store.h"

#define STACK_SIZE (64 * PP_KIB)

#ifndef SYS_close_range
#define SYS_close_range 436
#endif

enum { CLOSE_RANGE_AND_UNSHARE = 2 };

static bool watching;
static bool has_own_files;

/* Through the kernel, since the thread may be gone, and its thread-local storage unmapped. */
static long read_context(int tid, struct pp_slot **current, struct pp_slot **slot)
{
    struct iovec to = {slot, sizeof(void *)}, from = {current, sizeof(void *)};
    long result = pp_sys(process_vm_readv, tid, &to, 1, &from, 1, 0);

    return result < 0 ? result : 0;
}

/* The kernel's line is "running"; or -1, or a system call's number and arguments, and then the stack pointer
 * and the program counter. The result is 0 unless the thread is blocked in a system call. */
static struct pp_registers read_wait(int tid)
{
    struct pp_registers registers = {0};
    char path[64], text[256];
    const char *at = text;
    uint64_t number;

    if (!has_own_files)
        return registers;
    pp_format(path, sizeof path, "/proc/self/task/%u/syscall", (uint64_t)tid);
    pp_read_text(path, text, sizeof text);
    for (unsigned base = 10; at && pp_scan_number(&at, base, &number); at = pp_after(at, " 0x"), base = 16)
        registers = (struct pp_registers){(uintptr_t)number, registers.pc, 0};
    return registers;
}

/* A thread that has used no time since it was last found waiting is still there. One that has changed its
 * slot meanwhile is not waiting. */
static struct pp_registers find_wait(struct pp_thread *thread, const struct pp_slot *slot)
{
    struct pp_sampler *sampler = &thread->sampler;
    uint64_t used = pp_thread_time(thread, PP_EXACT_TIME);
    struct pp_slot *again = NULL;

    if (sampler->waiting_at && used == sampler->charged_ns)
        return (struct pp_registers){sampler->waiting_at, sampler->waiting_stack, 0};

    struct pp_registers found = read_wait(thread->tid);
    if (found.pc && (read_context(thread->tid, thread->current, &again) || again != slot))
        found = (struct pp_registers){0};
    sampler->charged_ns = used;
    sampler->waiting_at = found.pc;
    sampler->waiting_stack = found.stack;
    return found;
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
            pp_charge_tick(thread, slot, amount, find_wait(thread, slot));
    }
}

/* It has no thread-local storage, and keeps every signal blocked. It opens files only if it can leave the
 * program's table of descriptors, where they would change the numbers that the program gets. */
static void watch(void)
{
    has_own_files = !pp_sys(close_range, 0, ~0U, CLOSE_RANGE_AND_UNSHARE);
    for (uint64_t before = pp_clock_ns(CLOCK_MONOTONIC);;) {
        pp_sleep_ns(pp_settings.tick_ns);
        if (!PP_OBSERVE(watching))
            return;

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

    long tid = pp_start_bare_thread(flags, stack + STACK_SIZE, watch);
    return tid >= 0 ? 0 : tid == -ENOSYS ? tid : -EPERM;
}

void pp_wall_clock_stop(void)
{
    PP_PUBLISH(watching, false);
}
