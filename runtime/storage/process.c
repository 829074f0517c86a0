/* SPDX-License-Identifier: MIT */
#include "runtime/storage/process.h"

#include <linux/futex.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "runtime/base/descriptions.h"
#include "runtime/base/settings.h"
#include "runtime/base/text.h"
#include "runtime/counts/counters.h"
#include "runtime/hooks/hooks.h"
#include "runtime/profile/heap.h"
#include "runtime/profile/nodes.h"
#include "runtime/profile/records.h"
#include "runtime/profile/ticks.h"
#include "runtime/profile/trace.h"
#include "runtime/storage/folder.h"
#include "runtime/storage/modules.h"
#include "runtime/storage/run.h"
#include "runtime/storage/store.h"

enum { FREE, HELD, CONTENDED };

struct pp_process pp_process;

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

/* What the child of a fork keeps of each row: definitions, and the places that its frames count into. */
static void inherit_row(struct pp_row *to, const struct pp_row *from, size_t end)
{
    switch (from->kind) {
    case PP_ROW_NODE:
        pp_inherit_node((void *)to, (const void *)from);
        break;
    case PP_ROW_RECORD:
        pp_inherit_record((void *)to, (const void *)from, end);
        break;
    case PP_ROW_COUNTERS:
    case PP_ROW_FLAGS:
        memcpy(to, from, sizeof(struct pp_counters_row));
        break;
    case PP_ROW_SAMPLE:
        memcpy(to, from, offsetof(struct pp_sample_row, ticks));
        break;
    case PP_ROW_COUNTS:
    case PP_ROW_HOLDER:
    case PP_ROW_CENSUS:
    case PP_ROW_TRACE:
        *to = (struct pp_row){from->size, PP_ROW_PADDING, pp_row_check(from->size, PP_ROW_PADDING)};
        break;
    default:
        memcpy(to, from, from->size);
    }
}

/* A parent that has used up its descriptors can still fork. The child has no other thread yet, and no signal,
 * to see its limit raised for a moment. */
static void begin_forked_run(void)
{
    struct rlimit limit = {0};
    bool low = !pp_sys(prlimit64, 0, RLIMIT_NOFILE, NULL, &limit) && limit.rlim_cur < limit.rlim_max;
    struct rlimit raised = {limit.rlim_max, limit.rlim_max};

    if (low)
        pp_sys(prlimit64, 0, RLIMIT_NOFILE, &raised, NULL);
    pp_run_begin(PP_RUN_FORKED);
    if (low)
        pp_sys(prlimit64, 0, RLIMIT_NOFILE, &limit, NULL);
}

static void begin_child(void)
{
    pp_process.sealed = false;
    pp_store_detach(inherit_row);
    pp_threads_after_fork();
    if (!pp_process.pid)
        return;
    pp_counters_after_fork();
    pp_heap_after_fork();
    pp_trace_after_fork();
    begin_forked_run();
    pp_ticks_after_fork();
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
    uint64_t all = UINT64_MAX, mask = 0;
    uint32_t state = FREE;

    touch_stack();
    pp_sys(rt_sigprocmask, SIG_SETMASK, &all, &mask, sizeof mask);

    struct pp_guard *guard = find_guard();
    if (!__atomic_compare_exchange_n(&guard->lock, &state, HELD, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED))
        while (__atomic_exchange_n(&guard->lock, CONTENDED, __ATOMIC_ACQUIRE) != FREE)
            pp_sys(futex, &guard->lock, FUTEX_WAIT_PRIVATE, CONTENDED);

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
    pp_sys(rt_sigprocmask, SIG_SETMASK, &mask, NULL, sizeof mask);
}

void pp_after_fork(void)
{
    if (!pp_process.pid)
        return;
    /* Emulators may not wipe the page. */
    if (pp_process.pid != pp_sys(getpid))
        *pp_process.guard = (struct pp_guard){0};
    pp_wake();
}

bool pp_owns_run(void)
{
    return pp_process.pid && (!pp_process.guard->valid || pp_process.pid == pp_sys(getpid));
}

static void begin_process(const char *built_in_folder)
{
    const char *folder = pp_variable("PROFPLUG_DIR");

    pp_find_fast_clock();
    pp_read_settings();

    long error = pp_folder_make(folder ? folder : built_in_folder);
    if (error)
        pp_store_fail(error);
    pp_name_first_test(pp_variable("PROFPLUG_TEST"));
    pp_run_begin(0);
}

PP_EXPORT void __profplug_register(const struct pp_module *module)
{
    struct pp_module_facts facts = pp_survey_module(module);
    int saved_errno = errno;

    if (!facts.units)
        return;

    uint64_t mask = pp_lock();
    bool first = !pp_process.pid;
    uint32_t new_flags = facts.flags & ~pp_process.unit_flags;

    if (first)
        begin_process(facts.data_dir);
    pp_add_module(module, facts.units);
    pp_process.unit_flags |= facts.flags;
    if (new_flags & PP_UNIT_CENTRES) {
        pp_run->flags |= PP_RUN_CENTRES;
        pp_ticks_start();
        pp_this_thread();
    }
    if (new_flags & PP_UNIT_TRACE)
        pp_trace_start();
    pp_unlock(mask);

    /* These call libc, and through it perhaps the program. */
    if (first) {
        pthread_atfork(NULL, NULL, pp_after_fork);
        pp_hooks_start();
    }
    if (facts.flags & PP_UNIT_CENTRES)
        pp_watch_allocations(module);
    errno = saved_errno;
}
