/* SPDX-License-Identifier: MIT */
#include "runtime/storage/listing.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "runtime/base/text.h"
#include "runtime/storage/folder.h"

struct kernel_entry {
    uint64_t inode, offset;
    uint16_t size;
    uint8_t type;
    char name[];
};

/* A file with our own pid is from before an exec, from a namespace that had the same number, or belongs to a
 * second copy of the runtime. In a user namespace, one that we may not write is another user's. */
static bool says_it_is_over(int folder, const char *name, bool has_own_pid)
{
    struct {
        struct pp_data_header header;
        struct pp_run_row run;
    } start = {0};
    size_t length = 0;
    long fd = pp_open_plain(folder, name, O_RDWR, &length);
    bool over = fd >= 0 && !pp_read_all((int)fd, &start, sizeof start, 0);

    if (over && start.run.flags & PP_RUN_LOCKED)
        over = !pp_sys(flock, fd, LOCK_SH | LOCK_NB);
    else if (has_own_pid)
        over &= start.run.ending != PP_ENDING_NONE;
    else
        over &= start.run.ending == PP_ENDING_EXIT && start.header.checksum;
    if (fd >= 0)
        pp_sys(close, fd);
    return over;
}

static void list_run(int folder, const char *name, const char *suffix, struct pp_finished run,
                     uint32_t own_pid, struct pp_listing *listing)
{
    bool pid_is_ours = run.host == pp_folder_host() && run.host & ~PP_MACHINE_BITS;
    bool gone = pid_is_ours && pp_sys(kill, run.pid, 0) == -ESRCH;

    if (gone && pp_equal(suffix, PP_NEW_SUFFIX))
        pp_sys(unlinkat, folder, name, 0);
    if (!pp_equal(suffix, PP_LIVE_SUFFIX))
        return;

    /* A pid that is alive saves opening the file, unless it is one that every new namespace has again. */
    bool worth_asking = !pid_is_ours || run.pid == own_pid || run.pid == 1;
    if (gone || (worth_asking && says_it_is_over(folder, name, pid_is_ours && run.pid == own_pid)))
        listing->runs[listing->count++] = run;
}

static void list_file(int folder, const char *name, uint32_t own_pid, struct pp_listing *listing)
{
    const char *rest = name;
    uint64_t host = 0, number = 0, run = 0;

    if (!pp_scan_number(&rest, 16, &host) || (host ^ pp_folder_host()) & PP_MACHINE_BITS || *rest++ != '-' ||
        !pp_scan_number(&rest, 16, &number))
        return;
    if (pp_equal(rest, PP_TOTALS_SUFFIX) && (!listing->totals || number < listing->totals) &&
        pp_sys(faccessat, folder, name, W_OK) != -EACCES)
        listing->totals = number;
    if (*rest++ == '-' && pp_scan_number(&rest, 16, &run) && number && number <= INT32_MAX &&
        listing->count < PP_MOST_LISTED)
        list_run(folder, name, rest, (struct pp_finished){host, number, run}, own_pid, listing);
}

void pp_list_folder(int folder, uint32_t own_pid, struct pp_listing *listing)
{
    static _Alignas(struct kernel_entry) char entries[4 * PP_KIB];

    listing->totals = listing->count = 0;
    pp_sys(lseek, folder, 0, SEEK_SET);
    for (long size; (size = pp_sys(getdents64, folder, entries, sizeof entries)) > 0;) {
        for (long at = 0; at < size;) {
            const struct kernel_entry *entry = (const void *)(entries + at);

            list_file(folder, entry->name, own_pid, listing);
            at += entry->size;
        }
    }
}
