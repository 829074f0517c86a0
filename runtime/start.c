/* Starts a run: when the first module registers, and in the child of a fork. SPDX-License-Identifier: MIT */
#include <pthread.h>
#include <sys/resource.h>

#include "runtime/base/settings.h"
#include "runtime/base/text.h"
#include "runtime/counts/counters.h"
#include "runtime/hooks/hooks.h"
#include "runtime/libc/libc.h"
#include "runtime/profile/heap.h"
#include "runtime/profile/nodes.h"
#include "runtime/profile/pools.h"
#include "runtime/profile/records.h"
#include "runtime/profile/ticks.h"
#include "runtime/profile/trace.h"
#include "runtime/storage/folder.h"
#include "runtime/storage/lock.h"
#include "runtime/storage/modules.h"
#include "runtime/storage/run.h"
#include "runtime/storage/store.h"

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
    case PP_ROW_CALL:
        memcpy(to, from, offsetof(struct pp_call_row, ticks));
        break;
    case PP_ROW_COUNTS:
    case PP_ROW_HOLDER:
    case PP_ROW_CENSUS:
    case PP_ROW_PHASE_CHANGE:
    case PP_ROW_USE:
    case PP_ROW_TRACE:
    case PP_ROW_POOL:
    case PP_ROW_POOL_COST:
    case PP_ROW_POOL_HOLDER:
    case PP_ROW_THREAD:
    case PP_ROW_RUN_LABEL:
        *to = (struct pp_row){from->size, PP_ROW_PADDING, pp_row_check(from->size, PP_ROW_PADDING)};
        break;
    default:
        memcpy(to, from, from->size);
    }
}

static void begin_run(uint32_t flags)
{
    pp_run_identify(flags);
    if (!pp_store_is_borrowed()) {
        pp_assign_parts();
        pp_label_run();
    }
    pp_run_begin();
}

/* A parent that has used up its descriptors can still fork. The child has no other thread yet, and no signal,
 * to see its limit raised for a moment. */
static void begin_run_of_child(void)
{
    struct rlimit limit = {0};
    bool low = !pp_sys(prlimit64, 0, RLIMIT_NOFILE, NULL, &limit) && limit.rlim_cur < limit.rlim_max;
    struct rlimit raised = {limit.rlim_max, limit.rlim_max};

    if (low)
        pp_sys(prlimit64, 0, RLIMIT_NOFILE, &raised, NULL);
    begin_run(PP_RUN_FORKED);
    if (low)
        pp_sys(prlimit64, 0, RLIMIT_NOFILE, &limit, NULL);
}

static void begin_forked_run(void)
{
    pp_store_detach(inherit_row);
    pp_counters_after_fork();
    pp_heap_after_fork();
    pp_pools_after_fork();
    pp_trace_after_fork();
    begin_run_of_child();
    pp_ticks_after_fork();
}

static void begin_process(const char *built_in_folder)
{
    const char *folder = pp_variable("PROFPLUG_DIR");

    pp_find_fast_clock();
    pp_read_settings();

    long error = pp_folder_make(folder ? folder : built_in_folder);
    if (!error && pp_settings.size)
        error = pp_folder_make_for_size(pp_settings.size);
    if (error)
        pp_store_fail(error);
    pp_name_first_test(pp_variable("PROFPLUG_TEST"));
    pp_process.begin_forked_run = begin_forked_run;
    begin_run(0);
}

PP_EXPORT void __profplug_register(const struct pp_module *module)
{
    struct pp_module_facts facts = pp_survey_module(module);
    int saved_errno = errno;

    if (!facts.units)
        return;
    pp_list_objects();

    uint64_t mask = pp_lock();
    bool first = !pp_process.pid;
    uint32_t new_flags = facts.flags & ~pp_process.unit_flags;

    if (first)
        begin_process(facts.data_dir);
    pp_add_module(module, facts.units);
    pp_reserve_spare_counters(facts.most_counters);
    pp_process.unit_flags |= facts.flags;
    if (new_flags & PP_UNIT_CENTRES) {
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
    /* In this order, a run that is killed now is not taken for one that cannot see allocation. */
    if (facts.flags & PP_UNIT_CENTRES) {
        pp_watch_allocations(module);
        pp_wake();
        pp_mark_run(PP_RUN_CENTRES);
    }
    if (facts.flags & PP_UNIT_HEAP_USE)
        pp_heap_watch_use();
    errno = saved_errno;
}
