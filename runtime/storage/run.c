/* SPDX-License-Identifier: MIT */
#include "runtime/storage/run.h"

#include <sys/auxv.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "runtime/base/settings.h"
#include "runtime/base/text.h"
#include "runtime/hooks/hooks.h"
#include "runtime/libc/glibc.h"
#include "runtime/profile/heap.h"
#include "runtime/profile/nodes.h"
#include "runtime/profile/ticks.h"
#include "runtime/profile/trace.h"
#include "runtime/storage/folder.h"
#include "runtime/storage/process.h"
#include "runtime/storage/store.h"

/* The kernel's figures go back to before an exec, or a dlopen. */
static struct pp_usage at_start;

static uint64_t in_ns(struct timeval time)
{
    return time.tv_sec * PP_NS_PER_S + time.tv_usec * PP_NS_PER_US;
}

static bool scan_figure(const char **text, const char *name, uint64_t *figure)
{
    return (*text = pp_after(*text, name)) && pp_scan_number(text, 10, figure);
}

/* False if I/O is unknown. */
static bool measure(struct pp_usage *usage)
{
    struct rusage used = {0};
    char io[64];
    const char *rest = io;

    pp_sys(getrusage, RUSAGE_SELF, &used);
    *usage = (struct pp_usage){.elapsed_ns = pp_clock_ns(CLOCK_MONOTONIC),
                               .user_ns = in_ns(used.ru_utime),
                               .system_ns = in_ns(used.ru_stime),
                               .peak_resident_bytes = used.ru_maxrss * PP_KIB,
                               .minor_faults = used.ru_minflt,
                               .major_faults = used.ru_majflt};
    pp_read_text("/proc/self/io", io, sizeof io);
    return scan_figure(&rest, "rchar: ", &usage->read_bytes) &&
           scan_figure(&rest, "\nwchar: ", &usage->written_bytes);
}

static void name_program(void)
{
    const char *path = (const char *)getauxval(AT_EXECFN);
    const char *name = path ? path : "";

    /* A program that ran itself again through /proc still has its own name in argv. */
    if (pp_after(name, "/proc/") && pp_invocation_name())
        name = pp_invocation_name();
    for (const char *at = name; *at; at++)
        if (*at == '/')
            name = at + 1;
    pp_format(pp_run->program, sizeof pp_run->program, "%s", name);
}

void pp_run_begin(uint32_t flags)
{
    pp_folder_identify(pp_run);
    pp_process.pid = pp_run->pid;
    pp_process.start_ns = pp_clock_ns(CLOCK_MONOTONIC);
    if (!(flags & PP_RUN_FORKED))
        name_program();
    pp_run->rank = pp_settings.rank;
    pp_run->flags = (pp_run->flags & ~PP_RUN_IO) | flags | (pp_settings.threads ? PP_RUN_THREADS : 0);
    pp_run->ending = PP_ENDING_NONE;
    pp_run->status = 0;
    pp_run->usage = (struct pp_usage){0};
    pp_assign_parts();
    pp_store_attach();
    if (measure(&at_start))
        pp_run->flags |= PP_RUN_IO;
}

void pp_run_discount_io(uint64_t written_bytes)
{
    at_start.written_bytes += written_bytes;
}

static void record_ending(enum pp_ending ending, int status)
{
    struct pp_usage *usage = &pp_run->usage;

    if (measure(usage) && pp_run->flags & PP_RUN_IO) {
        usage->read_bytes -= at_start.read_bytes;
        usage->written_bytes -= at_start.written_bytes;
    } else {
        pp_run->flags &= ~PP_RUN_IO;
    }
    usage->elapsed_ns -= at_start.elapsed_ns;
    usage->user_ns -= at_start.user_ns;
    usage->system_ns -= at_start.system_ns;
    usage->minor_faults -= at_start.minor_faults;
    usage->major_faults -= at_start.major_faults;
    pp_run->status = status & 0xff;
    PP_PUBLISH(pp_run->ending, ending);
}

void pp_run_expect(enum pp_ending ending)
{
    if (!pp_owns_run())
        return;

    uint64_t mask = pp_lock();
    record_ending(ending, 0);
    pp_unlock(mask);
}

static void print_summary(void)
{
    const struct pp_usage *usage = &pp_run->usage;
    char io[80] = "I/O unknown";

    if (pp_run->flags & PP_RUN_IO)
        pp_format(io, sizeof io, "I/O %u bytes read, %u bytes written", usage->read_bytes,
                  usage->written_bytes);
    pp_say("%s: %m s elapsed, %m s user, %m s system; peak memory %u KiB; page faults %u minor, %u major; %s",
           pp_run->program, usage->elapsed_ns / PP_NS_PER_MS, usage->user_ns / PP_NS_PER_MS,
           usage->system_ns / PP_NS_PER_MS, usage->peak_resident_bytes / PP_KIB, usage->minor_faults,
           usage->major_faults, io);
}

/* A child may be one that still counts into this run's file. */
static bool has_children(void)
{
    siginfo_t child;

    return pp_sys(waitid, P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT | __WALL) != -ECHILD;
}

void pp_run_end(enum pp_ending ending, int status)
{
    if (!pp_owns_run())
        return;
    pp_heap_last_census();

    uint64_t mask = pp_lock();
    bool first = pp_run->ending == PP_ENDING_NONE;

    pp_ticks_stop();
    record_ending(ending, status);
    pp_store_check();
    if (first && !(pp_run->flags & PP_RUN_FORKED))
        pp_trace_explain_absence();
    if (first && pp_settings.summary && (ending == PP_ENDING_EXIT || !(pp_run->flags & PP_RUN_FORKED)))
        print_summary();
    if (pp_is_last_thread() && !has_children()) {
        pp_detach_thread();
        pp_store_seal();
        pp_process.sealed = true;
    }
    pp_unlock(mask);
}

static void end_by_exit(int status, void *unused)
{
    (void)unused;
    if (pp_owns_run() && pp_run->flags & PP_RUN_HEAP)
        pp_free_library_memory();
    pp_run_end(PP_ENDING_EXIT, status);
}

/* A handler registered during exit runs after the one in progress, which is the one that runs all
 * destructors. So this comes last however the runtime was linked or loaded. */
static __attribute__((destructor)) void await_exit(void)
{
    if (pp_process.pid)
        pp_at_exit(end_by_exit);
}
