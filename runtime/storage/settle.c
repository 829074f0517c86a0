/* SPDX-License-Identifier: MIT
 *
 * Runs are appended to the totals, so that settling one costs no more than the run was large. The file is
 * merged afresh each time it has tripled, which keeps both the disk and the average cost bounded.
 */
#include "runtime/storage/settle.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>

#include "runtime/base/text.h"
#include "runtime/libc/glibc.h"
#include "runtime/storage/folder.h"
#include "runtime/storage/merge.h"

#define LEAST_GROWTH (64 * PP_KIB)

enum { MOST_RUNS = 64, BACKLOG = 16, PATIENCE_MS = 50 };

/* The runtime's own words in the header of a totals file. */
enum { MERGED_SIZE, LAST_PID, LAST_RUN };

struct listing {
    uint64_t totals; /* its nonce, or 0 */
    size_t count;
    struct finished {
        uint64_t pid;
        uint64_t run;
    } runs[MOST_RUNS];
};

struct totals {
    int folder;
    int fd;
    struct pp_name name;
    struct pp_name draft;
    struct pp_data_header header;
};

/* The rows of a file whose header holds, and whose checksum does if it has one. */
static bool read_rows(int fd, size_t length, uint32_t magic, struct pp_arena *arena, struct pp_rows *rows)
{
    struct pp_data_header header = {0};

    if (pp_read_all(fd, &header, sizeof header, 0))
        return false;

    uint32_t size = (uint32_t)header.size;
    if (header.magic != magic || header.version != PP_DATA_VERSION || header.size != pp_guarded_size(size) ||
        header.length != pp_guarded_size(header.length) || (uint32_t)header.length > length ||
        size > length || size < sizeof header || size % sizeof(uint64_t))
        return false;
    rows->size = size - sizeof header;
    rows->bytes = pp_allocate_dense(arena, rows->size);
    return rows->bytes && !pp_read_all(fd, rows->bytes, rows->size, sizeof header) &&
           ((magic == PP_LIVE_MAGIC && !header.checksum) ||
            header.checksum == pp_checksum(PP_CHECKSUM_SEED, rows->bytes, rows->size));
}

/* A file with our own pid is from before an exec, or belongs to a second copy of the runtime. */
static bool ended_in_exec(int folder, const char *name)
{
    struct pp_run_row run = {0};
    size_t length = 0;
    long fd = pp_open_plain(folder, name, O_RDONLY, &length);

    if (fd >= 0) {
        pp_read_all((int)fd, &run, sizeof run, sizeof(struct pp_data_header));
        pp_sys(close, fd);
    }
    return run.ending == PP_ENDING_EXEC;
}

static bool scan_field(const char **text, char separator, uint64_t *number)
{
    return pp_scan_number(text, 16, number) && **text == separator && ++*text;
}

static void list_file(int folder, const char *name, uint32_t own_pid, struct listing *listing)
{
    const char *rest = name;
    uint64_t host = 0, number = 0, run = 0;

    if (!scan_field(&rest, '-', &host) || host != pp_folder_host() || !pp_scan_number(&rest, 16, &number))
        return;
    if (pp_equal(rest, PP_TOTALS_SUFFIX) && (!listing->totals || number < listing->totals))
        listing->totals = number;
    if (*rest++ != '-' || !pp_scan_number(&rest, 16, &run) || !number || number > INT32_MAX ||
        listing->count == MOST_RUNS)
        return;

    bool gone = pp_sys(kill, number, 0) == -ESRCH;
    if (gone && pp_equal(rest, PP_NEW_SUFFIX))
        pp_sys(unlinkat, folder, name, 0);
    if (pp_equal(rest, PP_LIVE_SUFFIX) && (gone || (number == own_pid && ended_in_exec(folder, name))))
        listing->runs[listing->count++] = (struct finished){number, run};
}

static void list_folder(int folder, uint32_t own_pid, struct listing *listing)
{
    static _Alignas(struct PP_KERNEL_DIRENT) char entries[4 * PP_KIB];

    listing->totals = listing->count = 0;
    pp_sys(lseek, folder, 0, SEEK_SET);
    for (long size; (size = pp_sys(getdents64, folder, entries, sizeof entries)) > 0;) {
        for (long at = 0; at < size;) {
            const struct PP_KERNEL_DIRENT *entry = (const void *)(entries + at);

            list_file(folder, entry->d_name, own_pid, listing);
            at += entry->d_reclen;
        }
    }
}

/* The header is written last and at once: until then, the new rows are not part of the file. */
static bool append_rows(int fd, struct pp_data_header *header, struct pp_rows rows)
{
    size_t end = (uint32_t)header->size;

    if (rows.size > UINT32_MAX - end || pp_write_all(fd, rows.bytes, rows.size, (long)end))
        return false;
    header->size = header->length = pp_guarded_size(end + rows.size);
    header->checksum = pp_checksum(header->checksum, rows.bytes, rows.size);
    return !pp_write_all(fd, header, sizeof *header, 0);
}

/* Makes the totals a new file that holds these rows. */
static bool replace_totals(struct totals *totals, struct pp_rows rows)
{
    struct pp_data_header header = {.magic = PP_TOTALS_MAGIC,
                                    .version = PP_DATA_VERSION,
                                    .size = pp_guarded_size(sizeof header),
                                    .checksum = PP_CHECKSUM_SEED,
                                    .runtime[MERGED_SIZE] = rows.size};
    int fd = (int)pp_create(totals->folder, totals->draft.text);

    if (fd < 0)
        return false;
    if (!append_rows(fd, &header, rows) ||
        pp_sys(renameat, totals->folder, totals->draft.text, totals->folder, totals->name.text)) {
        pp_sys(unlinkat, totals->folder, totals->draft.text, 0);
        pp_sys(close, fd);
        return false;
    }
    if (totals->fd >= 0)
        pp_sys(close, totals->fd);
    totals->fd = fd;
    totals->header = header;
    return true;
}

static bool open_totals(struct totals *totals)
{
    struct pp_data_header *header = &totals->header;
    size_t length = 0;

    totals->fd = (int)pp_open_plain(totals->folder, totals->name.text, O_RDWR, &length);
    if (totals->fd == -ENOENT)
        return replace_totals(totals, (struct pp_rows){0});
    return totals->fd >= 0 && !pp_read_all(totals->fd, header, sizeof *header, 0) &&
           header->magic == PP_TOTALS_MAGIC && header->version == PP_DATA_VERSION &&
           header->size == pp_guarded_size(header->size) && (uint32_t)header->size >= sizeof *header &&
           (uint32_t)header->size <= length;
}

/* A process that was killed while settling may have left the live file of the run that it had just added. */
static bool remove_last_run(const struct totals *totals)
{
    const uint64_t *own = totals->header.runtime;
    long result =
        pp_sys(unlinkat, totals->folder, pp_run_name(own[LAST_PID], own[LAST_RUN], PP_LIVE_SUFFIX).text, 0);

    return !result || result == -ENOENT;
}

/* False if the totals can take no more. */
static bool settle_run(struct totals *totals, struct finished run)
{
    struct pp_arena arena = {0};
    struct pp_rows rows, merged;
    size_t length = 0;
    bool fine = true;
    long fd =
        pp_open_plain(totals->folder, pp_run_name(run.pid, run.run, PP_LIVE_SUFFIX).text, O_RDONLY, &length);

    if (fd < 0)
        return true;

    bool read = read_rows((int)fd, length, PP_LIVE_MAGIC, &arena, &rows);
    pp_sys(close, fd);
    if (read && pp_merge_rows(totals->folder, &arena, rows, &merged)) {
        totals->header.runtime[LAST_PID] = run.pid;
        totals->header.runtime[LAST_RUN] = run.run;
        fine = append_rows(totals->fd, &totals->header, merged) && remove_last_run(totals);
    }
    pp_release(&arena);
    return fine;
}

static void merge_if_grown(struct totals *totals)
{
    uint64_t before = totals->header.runtime[MERGED_SIZE];
    uint32_t size = (uint32_t)totals->header.size;
    struct pp_arena arena = {0};
    struct pp_rows rows, merged;

    if (size > 3 * before + LEAST_GROWTH && read_rows(totals->fd, size, PP_TOTALS_MAGIC, &arena, &rows) &&
        pp_merge_rows(totals->folder, &arena, rows, &merged))
        replace_totals(totals, merged);
    pp_release(&arena);
}

static void settle_listed(int folder, const struct pp_run_row *starting, const struct listing *listing)
{
    struct totals totals = {.folder = folder,
                            .draft = pp_run_name(starting->pid, starting->id, PP_NEW_SUFFIX)};

    pp_format(totals.name.text, sizeof totals.name.text, "%x-%x" PP_TOTALS_SUFFIX, pp_folder_host(),
              listing->totals ? listing->totals : starting->id);

    bool fine = open_totals(&totals) && remove_last_run(&totals);
    for (size_t i = 0; fine && i < listing->count; i++)
        fine = settle_run(&totals, listing->runs[i]);
    if (fine)
        merge_if_grown(&totals);
    if (totals.fd >= 0)
        pp_sys(close, totals.fd);
}

void pp_settle(int folder, const struct pp_run_row *starting)
{
    static struct listing listing;
    long locked = pp_sys(flock, folder, LOCK_EX | LOCK_NB);

    list_folder(folder, starting->pid, &listing);

    /* Whoever holds the lock may be waiting for a processor, while the files of short runs pile up. */
    if (locked == -EWOULDBLOCK && listing.count >= BACKLOG) {
        for (int waited = 0; locked == -EWOULDBLOCK && waited < PATIENCE_MS; waited++) {
            pp_sleep_ns(PP_NS_PER_MS);
            locked = pp_sys(flock, folder, LOCK_EX | LOCK_NB);
        }
        list_folder(folder, starting->pid, &listing);
    }
    if (locked != 0)
        return;
    if (listing.count)
        settle_listed(folder, starting, &listing);
    pp_sys(flock, folder, LOCK_UN);
}
