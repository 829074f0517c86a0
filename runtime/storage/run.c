/* SPDX-License-Identifier: MIT */
#include "runtime/storage/run.h"

#include <sys/auxv.h>
#include <sys/resource.h>

#include "runtime/base/settings.h"
#include "runtime/base/text.h"
#include "runtime/libc/libc.h"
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

void pp_run_identify(uint32_t flags)
{
    pp_folder_identify(pp_run);
    pp_process.pid = pp_run->pid;
    pp_process.start_ns = pp_clock_ns(CLOCK_MONOTONIC);
    if (!(flags & PP_RUN_FORKED))
        name_program();
    pp_run->rank = pp_settings.rank;
    pp_unmark_run(PP_RUN_IO | PP_RUN_LOCKED | PP_RUN_RESET);
    pp_mark_run(flags | (pp_settings.threads ? PP_RUN_THREADS : 0));
    pp_run->ending = PP_ENDING_NONE;
    pp_run->status = 0;
    pp_run->usage = (struct pp_usage){0};
}

void pp_run_begin(void)
{
    pp_store_attach();
    if (measure(&at_start))
        pp_mark_run(PP_RUN_IO);
}

void pp_run_discount_io(uint64_t written_bytes)
{
    at_start.written_bytes += written_bytes;
}

void pp_run_note_ending(enum pp_ending ending, int status)
{
    struct pp_usage *usage = &pp_run->usage;

    if (measure(usage) && pp_run_is(PP_RUN_IO)) {
        usage->read_bytes -= at_start.read_bytes;
        usage->written_bytes -= at_start.written_bytes;
    } else {
        pp_unmark_run(PP_RUN_IO);
    }
    usage->elapsed_ns -= at_start.elapsed_ns;
    usage->user_ns -= at_start.user_ns;
    usage->system_ns -= at_start.system_ns;
    usage->minor_faults -= at_start.minor_faults;
    usage->major_faults -= at_start.major_faults;
    pp_run->status = status == PP_UNKNOWN_STATUS ? UINT32_MAX : (uint32_t)status & 0xff;
    PP_PUBLISH(pp_run->ending, ending);
}
