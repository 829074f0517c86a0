/* SPDX-License-Identifier: MIT */
#include "runtime/storage/store.h"

#include <fcntl.h>
#include <linux/limits.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "runtime/base/memory.h"
#include "runtime/base/text.h"
#include "runtime/storage/folder.h"
#include "runtime/storage/settle.h"

#define SMALLEST_PAGE (4 * PP_KIB)
#define CACHE_LINES ((size_t)128) /* processors fetch lines in pairs */

/* The mapping runs this far past the file. A child that a bare system call made shares its parent's file
 * until its first slow path, and can follow a slot to a record that the parent added after the fork. */
#define SLACK (16 * PP_MIB)

/* With 32-bit addresses no place is far from other mappings, so the store takes all its room at once.
 * Otherwise its limit is that a slot reaches its callee in 31 bits. */
#define LEAST_MAPPED (sizeof(void *) == 8 ? PP_LARGEST_PAGE : 128 * PP_MIB)
#define LARGEST_STORE (sizeof(void *) == 8 ? 2016 * PP_MIB : LEAST_MAPPED - 2 * SLACK)

/* BORROWED: a forked child that could get no copy counts on into its parent's rows, and adds none. */
enum backing { PRIVATE, IN_FILE, FAILED, BORROWED };

char *pp_store;
struct pp_run_row *pp_run;

static struct {
    enum backing backing;
    size_t used;
    size_t ready;  /* bytes that can be written without a fault */
    size_t length; /* of the file */
    size_t shared; /* bytes that a fork would share with the parent */
    size_t mapped;
    const void *writer;
    struct pp_table texts;
    ino_t inode;
    char path[PATH_MAX + PP_NAME_SIZE];
    bool warned;
} store;

static struct pp_data_header *header(void)
{
    return pp_store_at(0);
}

/* MemorySanitizer starts after the runtime, and then claims the farthest of the places below. */
void __msan_init(void) __attribute__((weak, visibility("default")));

/* Reserving room to grow would count against the program's RLIMIT_AS. Instead the store goes far from where
 * the kernel puts other mappings. Sanitizers and Valgrind each rule out some of the places. */
static char *map_with_room(size_t size)
{
    const uint64_t gib = 1024 * PP_MIB;
    const uint64_t near = (uintptr_t)&store / gib * gib + (uintptr_t)&store / PP_LARGEST_PAGE % 8 * 2 * gib;
    const uint64_t places[] = {near / 8 * 7, near - 256 * gib, near + 32 * gib, near + 256 * gib};

    for (size_t i = __msan_init ? 1 : 0; i < PP_LENGTH(places); i++) {
        char *at = sizeof(void *) == 8 && places[i] > 16 * gib
                       ? pp_map_zeros((void *)(uintptr_t)places[i], size, 0)
                       : NULL;

        if (at && (uintptr_t)at == places[i])
            return at;
        if (at)
            pp_sys(munmap, at, size);
    }
    return pp_map_zeros(NULL, size, 0);
}

void pp_store_start(void)
{
    static uint64_t
        last_resort[(sizeof(struct pp_data_header) + sizeof(struct pp_run_row)) / sizeof(uint64_t)];

    if ((pp_store = map_with_room(LEAST_MAPPED))) {
        store.ready = store.mapped = LEAST_MAPPED;
    } else {
        pp_store = (char *)last_resort;
        store.ready = sizeof last_resort;
    }
    *header() = (struct pp_data_header){.magic = PP_LIVE_MAGIC, .version = PP_DATA_VERSION};
    store.used = sizeof *header();
    pp_run = pp_store_add(PP_ROW_RUN, sizeof *pp_run, NULL);
    pp_store_publish();
}

bool pp_store_holds(const void *address)
{
    return (uintptr_t)address - (uintptr_t)pp_store < store.used;
}

static void leave_lost_mark(void)
{
    long folder = pp_folder_open();
    struct pp_name name = pp_run_name(pp_run, PP_LOST_SUFFIX);

    if (folder >= 0) {
        pp_sys(mknodat, folder, name.text, S_IFREG | 0666, 0);
        pp_sys(close, folder);
    }
}

void pp_store_fail(long error)
{
    pp_mark_run(PP_RUN_INCOMPLETE);
    if (!store.warned)
        pp_say("cannot write to %s: %s. This run's data is incomplete; PROFPLUG_DIR names another folder",
               pp_folder_path(), pp_error_text(error));
    store.warned = true;
}

/* Nothing keeps the file open, so find it again. With no descriptor to spare, its name must do. */
static long lengthen_file(size_t length)
{
    long fd = pp_sys(openat, AT_FDCWD, store.path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    struct stat file = {0};
    long result = fd;

    if (fd >= 0)
        result = pp_sys(fstat, fd, &file);
    else if (fd == -EMFILE || fd == -ENFILE)
        result = pp_sys(newfstatat, AT_FDCWD, store.path, &file, AT_SYMLINK_NOFOLLOW);
    if (!result && file.st_ino != store.inode)
        result = -ENOENT;
    if (!result)
        result = fd >= 0 ? pp_sys(ftruncate, fd, length) : pp_sys(truncate, store.path, length);
    if (fd >= 0)
        pp_sys(close, fd);
    return pp_without_signal(result);
}

static long grow_file(size_t needed)
{
    if (needed > store.length) {
        size_t length = pp_round_up(needed + (needed < SLACK ? needed / 2 : SLACK / 2), PP_LARGEST_PAGE);
        long result = lengthen_file(length);

        if (result)
            return result;
        if (length + SLACK > store.mapped) {
            if (!pp_remap(pp_store, store.mapped, length + SLACK, 0, NULL))
                return -ENOMEM;
            store.shared = store.mapped = length + SLACK;
        }
        store.length = length;
        PP_PUBLISH(header()->length, pp_guarded_size(length));
    }
    /* Let the kernel write to each page first. On a full disk that is an error, where a store is SIGBUS. */
    for (; store.ready < needed; store.ready += SMALLEST_PAGE) {
        long result = pp_sys(rt_sigprocmask, SIG_BLOCK, NULL, pp_store + store.ready, sizeof(uint64_t));

        if (result)
            return result;
        *(uint64_t *)pp_store_at(store.ready) = 0;
    }
    return 0;
}

/* Rows that the file holds go on counting there. */
static void abandon_file(long error)
{
    size_t end = pp_round_up(store.ready, PP_LARGEST_PAGE);

    store.backing = FAILED;
    pp_sys(munmap, pp_store + end, store.mapped - end);
    store.used = store.ready = store.mapped = store.shared = end;
    pp_store_fail(error);
}

static bool grow_private(size_t needed)
{
    size_t more = pp_round_up(needed + needed / 4, PP_LARGEST_PAGE) - store.mapped;
    char *at = store.mapped ? pp_map_zeros(pp_store + store.mapped, more, 0) : NULL;

    if (at == pp_store + store.mapped) {
        store.ready = store.mapped += more;
        return true;
    }
    if (at)
        pp_sys(munmap, at, more);
    return false;
}

static bool make_room(size_t size)
{
    if (store.backing == BORROWED || size > LARGEST_STORE - store.used)
        return false;
    if (store.used + size > store.ready && store.backing == IN_FILE) {
        long error = grow_file(store.used + size);
        if (error)
            abandon_file(error);
    }
    return store.used + size <= store.ready || grow_private(store.used + size);
}

static void *append(enum pp_row_kind kind, size_t size)
{
    struct pp_row *row = pp_store_at(store.used);

    *row = (struct pp_row){size, kind, pp_row_check(size, kind)};
    store.used += size;
    return row;
}

void *pp_store_add(enum pp_row_kind kind, size_t size, const void *writer)
{
    bool apart = writer && store.writer && writer != store.writer;

    size = pp_round_up(size, sizeof(uint64_t));
    if (!make_room(size + (apart ? CACHE_LINES : 0))) {
        pp_store_fail(-ENOMEM);
        return NULL;
    }
    if (apart && store.used % CACHE_LINES)
        append(PP_ROW_PADDING, CACHE_LINES - store.used % CACHE_LINES);
    if (writer)
        store.writer = writer;
    return append(kind, size);
}

void pp_store_publish(void)
{
    if (store.backing < FAILED)
        PP_PUBLISH(header()->size, pp_guarded_size(store.used));
}

struct pp_row *pp_store_next(const struct pp_row *last)
{
    uint32_t next = last ? pp_store_offset(last) + last->size : sizeof *header();

    return next < (uint32_t)PP_OBSERVE(header()->size) ? pp_store_at(next) : NULL;
}

uint64_t pp_store_text(const char *text)
{
    uint64_t id = pp_hash_text(text);
    size_t length = strlen(text);

    if (pp_table_find(&store.texts, id))
        return id;

    struct pp_text_row *row = pp_store_add(PP_ROW_TEXT, sizeof *row + length + 1, NULL);
    if (!row)
        return 0;
    row->id = id;
    memcpy(row->text, text, length);
    pp_store_publish();
    pp_table_add(&store.texts, &pp_lasting, id, row);
    return id;
}

/* Mapping over the store cannot be tried and undone, so the file is mapped elsewhere and moved. */
static long map_file(int fd, size_t size)
{
    char *at = pp_map(NULL, store.mapped, PROT_READ | PROT_WRITE, MAP_SHARED, fd);

    if (!at)
        return -ENODEV;
    if (!pp_remap(at, store.mapped, store.mapped, MREMAP_MAYMOVE | MREMAP_FIXED, pp_store)) {
        pp_sys(munmap, at, store.mapped);
        return -ENOMEM;
    }
    if (size > store.mapped && pp_remap(pp_store, store.mapped, size, 0, NULL))
        store.mapped = size;
    return 0;
}

static long fill_file(int fd)
{
    size_t written = pp_round_up(store.used, SMALLEST_PAGE);
    struct stat file = {0};

    store.length = pp_round_up(store.used, PP_LARGEST_PAGE);
    header()->length = pp_guarded_size(store.length);

    long result = pp_write_all(fd, pp_store, written, 0);
    if (!result)
        result = pp_without_signal(pp_sys(ftruncate, fd, store.length));
    if (!result)
        result = pp_sys(fstat, fd, &file);
    if (!result)
        result = map_file(fd, store.length + SLACK);
    if (!result) {
        store.backing = IN_FILE;
        store.inode = file.st_ino;
        store.ready = written;
        store.shared = store.mapped;
    }
    return result;
}

/* See Note [When a run is over]. */
static bool is_locked(int folder, const char *name)
{
    long fd = pp_sys(openat, folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    bool locked = fd >= 0 && pp_sys(flock, fd, LOCK_SH | LOCK_NB) == -EWOULDBLOCK;

    if (fd >= 0)
        pp_sys(close, fd);
    return locked;
}

/* The file gets its name only once it is whole, so a kill cannot leave one that looks damaged. */
static long create_file(int folder)
{
    struct pp_name draft = pp_run_name(pp_run, PP_NEW_SUFFIX);
    struct pp_name name = pp_run_name(pp_run, PP_LIVE_SUFFIX);
    long fd = pp_create(folder, draft.text);

    if (fd < 0)
        return fd;
    pp_format(store.path, sizeof store.path, "%s/%s", pp_folder_path(), name.text);

    bool locked = !pp_sys(flock, fd, LOCK_EX | LOCK_NB);
    long result = fill_file((int)fd);

    pp_sys(close, fd);
    if (!result && locked && is_locked(folder, draft.text))
        pp_mark_run(PP_RUN_LOCKED);
    if (!result)
        result = pp_sys(renameat, folder, draft.text, folder, name.text);
    if (result)
        pp_sys(unlinkat, folder, draft.text, 0);
    return result;
}

/* The parent's header, kept in view until the child has a file of its own to bear a mark. */
static char *parent_view;

void pp_store_attach(void)
{
    long folder = pp_folder_open();
    long result = folder;

    if (folder >= 0) {
        /* Settling first frees the space that this run needs. */
        pp_settle((int)folder, pp_run);
        result = store.backing == PRIVATE && store.mapped ? create_file((int)folder) : -ENOMEM;
        pp_sys(close, folder);
    }
    if (result) {
        if (store.backing == IN_FILE)
            abandon_file(result);
        if (store.backing != BORROWED)
            store.backing = FAILED;
        pp_store_fail(result);
        leave_lost_mark();
        if (parent_view)
            __atomic_or_fetch(&((struct pp_run_row *)(parent_view + sizeof *header()))->flags,
                              PP_RUN_INCOMPLETE, __ATOMIC_RELAXED);
        if (parent_view)
            ((struct pp_data_header *)parent_view)->checksum = 0;
    }
    if (parent_view)
        pp_sys(munmap, parent_view, PP_LARGEST_PAGE);
    parent_view = NULL;
}

/* The parent goes on adding rows, and only those that lie within the child's mapping can be in use here. */
static size_t inherited_size(void)
{
    size_t size = (uint32_t)PP_OBSERVE(header()->size);
    size_t end = sizeof *header();

    if (size <= store.mapped)
        return size;
    while (end < store.mapped && end + ((struct pp_row *)pp_store_at(end))->size <= store.mapped)
        end += ((struct pp_row *)pp_store_at(end))->size;
    return end;
}

static void copy_rows(char *copy, size_t end, void (*inherit)(struct pp_row *, const struct pp_row *, size_t))
{
    *(struct pp_data_header *)copy = (struct pp_data_header){
        .magic = PP_LIVE_MAGIC, .version = PP_DATA_VERSION, .size = pp_guarded_size(end)};
    for (size_t at = sizeof *header(); at < end;) {
        const struct pp_row *from = pp_store_at(at);
        struct pp_row *to = (void *)(copy + at);

        *to = *from;
        inherit(to, from, end);
        at += from->size;
    }
}

/* The run's own row must not be the parent's. */
static void borrow(void)
{
    static struct pp_run_row own;

    pp_store_unseal();
    pp_store_fail(-ENOMEM);
    own = *pp_run;
    pp_run = &own;
    store.backing = BORROWED;
}

void pp_store_detach(void (*inherit)(struct pp_row *to, const struct pp_row *from, size_t end))
{
    if (!store.shared || store.backing == BORROWED)
        return;

    bool failed = store.backing == FAILED;
    size_t end = inherited_size();
    size_t size = failed               ? store.shared
                  : end < LEAST_MAPPED ? LEAST_MAPPED
                                       : pp_round_up(end + 1, PP_LARGEST_PAGE);
    char *copy =
        size <= store.shared ? pp_map_zeros(NULL, size, size > LEAST_MAPPED ? MAP_POPULATE : 0) : NULL;

    if (copy)
        copy_rows(copy, end, inherit);
    /* Growing from a size of 0 maps the same pages a second time. */
    if (copy && !failed)
        parent_view = pp_remap(pp_store, 0, PP_LARGEST_PAGE, MREMAP_MAYMOVE, NULL);
    if (!copy || !pp_remap(copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, pp_store)) {
        if (copy)
            pp_sys(munmap, copy, size);
        borrow();
        return;
    }
    if (!failed) {
        pp_sys(munmap, pp_store + size, store.mapped - size);
        store.backing = PRIVATE;
        store.used = end;
        store.ready = store.mapped = size;
    }
    store.shared = 0;
}

bool pp_store_is_borrowed(void)
{
    return store.backing == BORROWED;
}

uint64_t pp_store_resets(void)
{
    return __atomic_load_n(&header()->runtime[PP_LIVE_RESETS], __ATOMIC_SEQ_CST);
}

void pp_store_check(void)
{
    struct stat file;

    if (store.backing == IN_FILE &&
        pp_sys(newfstatat, AT_FDCWD, store.path, &file, AT_SYMLINK_NOFOLLOW) == -ENOENT)
        pp_store_fail(-ENOENT);
}

void pp_store_flush(void)
{
    long error = store.shared && !pp_folder_is_local()
                     ? pp_sys(msync, pp_store, pp_round_up(store.ready, SMALLEST_PAGE), MS_SYNC)
                     : 0;

    if (error) {
        pp_store_unseal();
        pp_store_fail(error);
    }
}

void pp_store_seal(void)
{
    size_t size = (uint32_t)header()->size - sizeof *header();

    if (store.backing == BORROWED)
        return;
    __atomic_store_n(&header()->checksum, pp_checksum(PP_CHECKSUM_SEED, header() + 1, size),
                     __ATOMIC_SEQ_CST);
    if (pp_store_resets())
        pp_store_unseal();
}

void pp_store_unseal(void)
{
    __atomic_store_n(&header()->checksum, 0, __ATOMIC_SEQ_CST);
}
