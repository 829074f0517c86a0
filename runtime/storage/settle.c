/* SPDX-License-Identifier: MIT
 *
 * Runs are appended to the totals, so that settling one costs no more than the run was large. The file is
 * merged afresh each time it has tripled, which keeps both the disk and the average cost bounded.
 */
#include "runtime/storage/settle.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "runtime/base/text.h"
#include "runtime/storage/folder.h"
#include "runtime/storage/listing.h"
#include "runtime/storage/merge.h"

#define LEAST_GROWTH (64 * PP_KIB)

enum { BACKLOG = 16, RETRY_MS = 2, PATIENCE_MS = 50, MOST_PATIENCE_MS = 2000 };

/* The runtime's own words in the header of a totals file. */
enum { MERGED_SIZE, LAST_PID, LAST_RUN, LAST_HOST };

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

static bool flush(int fd)
{
    return pp_folder_is_local() || !pp_sys(fdatasync, fd);
}

/* The header is written last and at once: until then, the new rows are not part of the file. */
static bool append_rows(int fd, struct pp_data_header *header, struct pp_rows rows)
{
    size_t end = (uint32_t)header->size;

    if (rows.size > UINT32_MAX - end || pp_write_all(fd, rows.bytes, rows.size, (long)end) || !flush(fd))
        return false;
    header->size = header->length = pp_guarded_size(end + rows.size);
    header->checksum = pp_checksum(header->checksum, rows.bytes, rows.size);
    return !pp_write_all(fd, header, sizeof *header, 0) && flush(fd);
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
    long result = pp_sys(unlinkat, totals->folder,
                         pp_file_name(own[LAST_HOST], own[LAST_PID], own[LAST_RUN], PP_LIVE_SUFFIX).text, 0);

    return !result || result == -ENOENT;
}

/* False if the totals can take no more. */
static bool settle_run(struct totals *totals, struct pp_finished run)
{
    struct pp_arena arena = {0};
    struct pp_rows rows, merged;
    size_t length = 0;
    bool fine = true;
    long fd = pp_open_plain(totals->folder, pp_file_name(run.host, run.pid, run.run, PP_LIVE_SUFFIX).text,
                            O_RDONLY, &length);

    if (fd < 0)
        return true;

    bool read = read_rows((int)fd, length, PP_LIVE_MAGIC, &arena, &rows);
    pp_sys(close, fd);
    if (read && pp_merge_rows(totals->folder, &arena, rows, &merged)) {
        totals->header.runtime[LAST_HOST] = run.host;
        totals->header.runtime[LAST_PID] = run.pid;
        totals->header.runtime[LAST_RUN] = run.run;
        fine = append_rows(totals->fd, &totals->header, merged) && remove_last_run(totals);
    }
    pp_release(&arena);
    return fine;
}

/* False if it should have been merged and was not. */
static bool merge_if_grown(struct totals *totals)
{
    uint64_t before = totals->header.runtime[MERGED_SIZE];
    uint32_t size = (uint32_t)totals->header.size;
    struct pp_arena arena = {0};
    struct pp_rows rows, merged;
    bool fine = size <= 3 * before + LEAST_GROWTH ||
                (read_rows(totals->fd, size, PP_TOTALS_MAGIC, &arena, &rows) &&
                 pp_merge_rows(totals->folder, &arena, rows, &merged) && replace_totals(totals, merged));

    pp_release(&arena);
    return fine;
}

static struct pp_name totals_name(uint64_t nonce)
{
    struct pp_name name;

    pp_format(name.text, sizeof name.text, "%x-%x" PP_TOTALS_SUFFIX, pp_folder_host() & PP_MACHINE_BITS,
              nonce);
    return name;
}

static void settle_listed(int folder, const struct pp_run_row *starting, const struct pp_listing *listing)
{
    struct totals totals = {.folder = folder,
                            .name = totals_name(listing->totals ? listing->totals : starting->id),
                            .draft = pp_run_name(starting, PP_NEW_SUFFIX)};

    bool fine = open_totals(&totals) && remove_last_run(&totals);
    for (size_t i = 0; fine && i < listing->count; i++)
        fine = settle_run(&totals, listing->runs[i]) && merge_if_grown(&totals);
    if (totals.fd >= 0)
        pp_sys(close, totals.fd);
}

static bool changed_lately(int folder, const char *name)
{
    struct stat file = {0};

    return !pp_sys(newfstatat, folder, name, &file, AT_SYMLINK_NOFOLLOW) &&
           pp_clock_ns(CLOCK_REALTIME) - (file.st_mtim.tv_sec * PP_NS_PER_S + file.st_mtim.tv_nsec) <
               PP_NS_PER_S;
}

/* Many processes can make files faster than one settles them, so they queue. A holder that makes no progress,
 * such as a report or a stopped process, is not worth a long wait. */
static long await_lock(int folder, const char *totals)
{
    long result = -EWOULDBLOCK;

    for (int waited = 0; result == -EWOULDBLOCK && waited < MOST_PATIENCE_MS; waited += RETRY_MS) {
        if (waited >= PATIENCE_MS && !changed_lately(folder, totals))
            break;
        pp_sleep_ns(RETRY_MS * PP_NS_PER_MS);
        result = pp_sys(flock, folder, LOCK_EX | LOCK_NB);
    }
    return result;
}

void pp_settle(int folder, const struct pp_run_row *starting)
{
    static struct pp_listing listing;
    long error = pp_sys(flock, folder, LOCK_EX | LOCK_NB);

    pp_list_folder(folder, starting->pid, &listing);
    if (error == -EWOULDBLOCK && listing.count >= BACKLOG) {
        error = await_lock(folder, totals_name(listing.totals).text);
        pp_list_folder(folder, starting->pid, &listing);
    }
    if (error)
        return;
    if (listing.count)
        settle_listed(folder, starting, &listing);
    pp_sys(flock, folder, LOCK_UN);
}
