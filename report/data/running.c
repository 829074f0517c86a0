#include "report/data/running.h"

#include "report/data/byte_order.h"
#include "report/data/files.h"
#include "report/data/run_file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_PASSES = 50, PAUSE_US = 1000 };

struct start {
    struct pp_data_header header;
    struct pp_run_row run;
};

bool pp_is_running(int file)
{
    g_autofree char *boot = NULL;
    struct start start;
    struct stat space;
    const struct pp_run_row *run = &start.run;

    if (!pp_read_at(file, &start, sizeof start, 0, NULL))
        return false;
    if (pp_turn_header(&start.header))
        pp_turn_rows(&start.run, sizeof start.run);
    if (run->ending != PP_ENDING_NONE ||
        !g_file_get_contents("/proc/sys/kernel/random/boot_id", &boot, NULL, NULL) ||
        strncmp(boot, run->boot, sizeof run->boot) != 0)
        return false;
    if (run->flags & PP_RUN_LOCKED)
        return flock(file, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    return (pid_t)run->pid > 0 && stat("/proc/self/ns/pid", &space) == 0 && space.st_ino == run->pid_space &&
           (kill((pid_t)run->pid, 0) == 0 || errno == EPERM);
}

/* A word that was cleared, and what it held. */
struct cleared {
    uint64_t *word;
    uint64_t value;
};

/* Every `step`th word from an offset in the row up to another. */
static void clear_words(GArray *cleared, struct pp_row *row, size_t start, size_t end, size_t step)
{
    for (size_t at = start; at + sizeof(uint64_t) <= MIN(end, row->size); at += step * sizeof(uint64_t)) {
        uint64_t *word = (uint64_t *)((char *)row + at);

        if (__atomic_load_n(word, __ATOMIC_RELAXED))
            g_array_append_vals(cleared,
                                &(struct cleared){word, __atomic_exchange_n(word, 0, __ATOMIC_SEQ_CST)}, 1);
    }
}

static void clear_row(GArray *sums, GArray *others, struct pp_row *row)
{
    const size_t entries = offsetof(struct pp_record_row, entries);

    if (row->kind == PP_ROW_NODE)
        clear_words(sums, row, offsetof(struct pp_node_row, ticks), sizeof(struct pp_node_row), 1);
    else if (row->kind == PP_ROW_SAMPLE)
        clear_words(sums, row, offsetof(struct pp_sample_row, ticks), sizeof(struct pp_sample_row), 1);
    else if (row->kind == PP_ROW_CALL)
        clear_words(sums, row, offsetof(struct pp_call_row, ticks), sizeof(struct pp_call_row), 1);
    else if (row->kind == PP_ROW_RECORD && row->size >= entries)
        clear_words(sums, row, entries, entries + ((struct pp_record_row *)row)->paths * sizeof(uint64_t), 1);
    else if (row->kind == PP_ROW_POOL_COST)
        clear_words(sums, row, offsetof(struct pp_pool_cost_row, bytes), sizeof(struct pp_pool_cost_row), 1);
    else if (row->kind == PP_ROW_COUNTERS)
        clear_words(sums, row, offsetof(struct pp_counters_row, values), row->size, 1);
    else if (row->kind == PP_ROW_FLAGS)
        clear_words(others, row, offsetof(struct pp_counters_row, values), row->size, 1);
    else if (row->kind == PP_ROW_COUNTS)
        clear_words(others, row, offsetof(struct pp_counts_row, counts[0].count), row->size, 2);
    else if (row->kind == PP_ROW_TRACE)
        clear_words(others, row, offsetof(struct pp_trace_row, events[0].node), row->size, 2);
}

/* Probes add without a lock, so one that had read a word before it was cleared puts the old sum back. */
static bool clear_again(const GArray *sums)
{
    bool any = false;

    for (uint32_t i = 0; i < sums->len; i++) {
        const struct cleared *sum = &g_array_index(sums, struct cleared, i);

        if (__atomic_load_n(sum->word, __ATOMIC_RELAXED) > sum->value) {
            __atomic_store_n(sum->word, 0, __ATOMIC_SEQ_CST);
            any = true;
        }
    }
    return any;
}

static void clear_rows(struct start *start, size_t end)
{
    g_autoptr(GArray) sums = g_array_new(false, false, sizeof(struct cleared));
    g_autoptr(GArray) others = g_array_new(false, false, sizeof(struct cleared));
    int passes = 0;

    __atomic_add_fetch(&start->header.runtime[PP_LIVE_RESETS], 1, __ATOMIC_SEQ_CST);
    __atomic_store_n(&start->header.checksum, 0, __ATOMIC_SEQ_CST);
    __atomic_or_fetch(&start->run.flags, PP_RUN_RESET, __ATOMIC_RELAXED);
    for (size_t at = sizeof start->header; at < end;) {
        struct pp_row *row = (void *)((char *)start + at);

        /* Damage is left for a report to name. */
        if (!row->size || row->size % sizeof(uint64_t) || row->size > end - at)
            break;
        clear_row(sums, others, row);
        at += row->size;
    }
    do
        g_usleep(PAUSE_US);
    while (clear_again(sums) && ++passes < MOST_PASSES);
}

static bool clear_file(int file, GError **error)
{
    struct start start;
    size_t end = 0;

    if (!pp_read_at(file, &start, sizeof start, 0, error) ||
        !pp_run_header_check(&start.header, true, (uint64_t)lseek(file, 0, SEEK_END), &end, error))
        return false;

    const size_t size = MAX(end, sizeof start);
    void *mapped = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (mapped == MAP_FAILED)
        return pp_system_error(error);
    clear_rows(mapped, end);
    munmap(mapped, size);
    return true;
}

bool pp_clear_running(int folder, const char *name, GError **error)
{
    const int file = openat(folder, name, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);

    if (file < 0)
        return pp_system_error(error);

    const bool ok = clear_file(file, error);
    close(file);
    return ok;
}
