/* SPDX-License-Identifier: MIT */
#include "runtime/hooks/ending.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "runtime/base/settings.h"
#include "runtime/base/text.h"
#include "runtime/libc/libc.h"
#include "runtime/profile/heap.h"
#include "runtime/profile/ticks.h"
#include "runtime/profile/trace.h"
#include "runtime/storage/lock.h"
#include "runtime/storage/run.h"
#include "runtime/storage/store.h"
#include "runtime/storage/thread.h"

void pp_expect_ending(enum pp_ending ending)
{
    if (!pp_owns_run())
        return;

    uint64_t mask = pp_lock();
    pp_run_note_ending(ending, 0);
    pp_store_flush();
    pp_unlock(mask);
}

static void print_summary(void)
{
    const struct pp_usage *usage = &pp_run->usage;
    char io[80] = "I/O unknown";

    if (pp_run_is(PP_RUN_IO))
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

void pp_end_run(enum pp_ending ending, int status)
{
    if (!pp_owns_run())
        return;
    pp_heap_last_census();

    uint64_t mask = pp_lock();
    bool first = pp_run->ending == PP_ENDING_NONE;

    pp_ticks_stop();
    pp_run_note_ending(ending, status);
    pp_store_check();
    if (first && !pp_run_is(PP_RUN_FORKED))
        pp_trace_explain_absence();
    if (first && pp_settings.summary && (ending == PP_ENDING_EXIT || !pp_run_is(PP_RUN_FORKED)))
        print_summary();
    if (pp_is_last_thread() && !has_children()) {
        pp_detach_thread();
        pp_store_seal();
        pp_process.sealed = true;
    }
    pp_store_flush();
    pp_unlock(mask);
}

/* A thread that was just joined can linger for a moment. */
static bool becomes_only_thread(void)
{
    enum { PATIENCE_MS = 20, FOLDER_LINKS = 2 };
    nlink_t alone = FOLDER_LINKS + (pp_run->clock == PP_CLOCK_WALL ? 2 : 1);

    for (int waited = 0; waited < PATIENCE_MS; waited++) {
        struct stat threads = {0};

        if (pp_sys(newfstatat, AT_FDCWD, "/proc/self/task", &threads, 0) || threads.st_nlink == alone)
            return threads.st_nlink == alone;
        pp_sleep_ns(PP_NS_PER_MS);
    }
    return false;
}

/* So that what libc and libstdc++ keep is not taken for leaks. Beside other threads they cannot be asked:
 * then only the buffers of the standard streams are written off. */
static void free_library_memory(void)
{
    FILE *streams[] = {stdin, stdout, stderr};

    if (becomes_only_thread()) {
        pp_free_libc_memory();
        return;
    }
    for (size_t i = 0; i < PP_LENGTH(streams); i++)
        if (pp_stream_buffer(streams[i]))
            pp_heap_remove(pp_stream_buffer(streams[i]));
}

static void end_by_exit(int status, void *unused)
{
    (void)unused;
    if (pp_owns_run() && pp_run_is(PP_RUN_HEAP))
        free_library_memory();
    pp_end_run(PP_ENDING_EXIT, status);
}

/* The lowest priority that programs may use runs last. */
static __attribute__((destructor(101))) void await_exit(void)
{
    if (pp_process.pid)
        pp_at_exit(end_by_exit);
}
