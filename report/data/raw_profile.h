/* Runs and their costs, as tables that add up. A merged file stores these tables as they are.
 *
 * Note [Merging is a sum]
 *
 * Every fact is a row, and rows with one key add up. Facts about a single run are all key, so reading a run
 * twice does not change them. Sorting the rows by key at the end then makes the result independent of the
 * order and the grouping of the inputs.
 *
 * Note [Contexts]
 *
 * A context is a path of centre ids from the root, context 0. Its last centre is running, and was entered
 * from the one before. A path holds a stack of distinct centres, then at most a folded centre, then at most
 * one more: a/b/a/c is c, called by a while a and b are on the stack. What that c calls hangs under a/b/c.
 */
#ifndef PP_RAW_PROFILE_H
#define PP_RAW_PROFILE_H

#include "core/format/data_format.h"
#include "report/data/table.h"

#include <glib.h>
#include <stdbool.h>

/* The centre id of the child of the root that holds what ran past the runtime's memory cap. */
#define PP_RAW_CUT_SHORT 1

/* That of the child of the root that holds the entries of freestanding code. */
#define PP_RAW_UNKNOWN_CALLERS 2

#define PP_MAX_DEPTH 100000
#define PP_MAX_ROWS (1u << 27)

/* A table refers only to those before it. The numbers are stored in merged files. */
enum pp_raw_table {
    PP_RAW_CONTEXTS,
    PP_RAW_RUNS,
    PP_RAW_MARKS,
    PP_RAW_COSTS,
    PP_RAW_PLACES,
    PP_RAW_HOLDERS,
    PP_RAW_CENSUSES,
    PP_RAW_HOLDINGS,
    PP_RAW_EVENTS,
    PP_RAW_DROPS,
    PP_RAW_POOL_COSTS,
    PP_RAW_POOLS,
    PP_RAW_POOL_HOLDERS,
    PP_RAW_THREADS,
    PP_RAW_CALLS,
    PP_RAW_PHASE_CHANGES,
    PP_RAW_USES,
    PP_RAW_RUN_LABELS,
    PP_RAW_SAMPLES, /* never stored: pp_resolve_samples() turns them into places */
    PP_RAW_TABLES,
};

struct pp_raw_context {
    uint64_t parent, centre;
};

/* As in pp_run_row. */
struct pp_raw_run {
    uint64_t started, id, program, pid, rank, flags, ending, running, status, clock, period;
    struct pp_usage usage;
    uint64_t heap_peak, heap_peak_ns;
    uint64_t copies;
};

enum pp_raw_mark { PP_MARK_INCOMPLETE = 1 };

struct pp_raw_cost {
    uint64_t part, clock, context;
    uint64_t entries, ticks, amount, bytes, allocations;
};

/* Ticks on a source line if `line` is not 0, else in a function that is no centre. Without a `path` they are
 * the cost of measuring, which no pp_raw_cost holds, and `line` is an enum pp_measuring. */
struct pp_raw_place {
    uint64_t clock, context, path, line, symbol;
    uint64_t ticks, amount;
};

/* As in pp_call_row. */
struct pp_raw_call {
    uint64_t clock, context, call, callee, pool, in_library;
    uint64_t ticks, amount, bytes, allocations;
};

/* The live blocks of one context and type in one run: at its end, and at its peak. */
struct pp_raw_holder {
    uint64_t run, number, context, type, bytes, blocks, bytes_at_peak;
};

/* `lifetimes` are the bytes that were live then, and freed later. */
struct pp_raw_census {
    uint64_t run, sequence, ns, lifetimes[PP_LIFETIMES];
};

/* What the holder of that number held from a census on. */
struct pp_raw_holding {
    uint64_t run, sequence, number, bytes;
};

/* As in pp_phase_change_row and pp_use_row. */
struct pp_raw_phase_change {
    uint64_t run, sequence, number, changes[PP_PHASES];
};

struct pp_raw_use {
    uint64_t run, number, at_peak[PP_PHASES], void_bytes, void_blocks, left_void_bytes, left_void_blocks;
};

struct pp_raw_event {
    uint64_t run, thread, sequence, ns, context, is_entry;
};

struct pp_raw_drop {
    uint64_t run, thread, sequence, events;
};

struct pp_raw_run_label {
    uint64_t run, label;
};

struct pp_raw_thread {
    uint64_t run, number, name;
};

/* A pool is the number of its name. */
struct pp_raw_pool_cost {
    uint64_t part, pool, context;
    uint64_t bytes, allocations;
};

struct pp_raw_pool {
    uint64_t run, name, peak, unknown_frees;
};

struct pp_raw_pool_holder {
    uint64_t run, pool, context;
    uint64_t bytes, blocks, bytes_at_peak;
};

/* `build` is the build id in hex; a binary without one is trusted if it is no newer than `started`. */
struct pp_raw_sample {
    uint64_t binary, build, started, instrumented, address, symbol, clock, context;
    uint64_t ticks, amount;
};

/* A letter for each column of each table: s is a string's number, c a context's, r a run's, k a clock, n any
 * other key, and + a sum. */
extern const char *const pp_raw_columns[PP_RAW_TABLES];
#define PP_RAW_MAX_COLUMNS 24

struct pp_raw_profile {
    struct pp_table tables[PP_RAW_TABLES];
    GPtrArray *strings;  /* string 0 is "" */
    GHashTable *numbers; /* of the strings */
    GMutex lock;
};

#define PP_RAW_ROWS(raw, table) ((const void *)(raw)->tables[table].words)

struct pp_raw_profile *pp_raw_new(void);
void pp_raw_free(struct pp_raw_profile *raw);

uint32_t pp_raw_intern(struct pp_raw_profile *raw, const char *text);

static inline const char *pp_raw_string(const struct pp_raw_profile *raw, uint64_t number)
{
    return raw->strings->pdata[number];
}

static inline uint32_t pp_raw_add(struct pp_raw_profile *raw, enum pp_raw_table table, const void *row)
{
    return pp_table_add(&raw->tables[table], row);
}

/* Thread-safe. */
void pp_raw_mark(struct pp_raw_profile *raw, enum pp_raw_mark mark);

/* Adds all of `part`, whose contexts may be any paths, or nothing if a limit forbids. Threads may share
 * `sum`. */
bool pp_raw_absorb(struct pp_raw_profile *sum, const struct pp_raw_profile *part, GError **error);

/* Drops the rows whose sums are all 0, those of runs that have no copies left, and the contexts that nothing
 * uses. Only pp_raw_sort() can follow. */
void pp_raw_prune(struct pp_raw_profile *raw);

/* Drops unused strings and sorts everything, contexts in preorder. Nothing can be added afterwards. */
void pp_raw_sort(struct pp_raw_profile *raw);

#endif
