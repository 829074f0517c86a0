/* The data folder, as the runtime writes it and reports read it. SPDX-License-Identifier: MIT
 *
 *     profplug-units/UNITS.ppunits   a module's descriptions, copied once per build; the subfolder marks a
 *                                    data folder
 *     HOST-PID-RUN.pplive            one run. The process keeps it mapped and counts straight into it
 *     HOST-NONCE.pptotals            the sum of earlier runs, whose live files are gone
 *     HOST-PID-RUN.pplost            empty: a run that could store nothing, so the data is incomplete
 *     profplug-size-N/               a data folder of its own, for the runs with PROFPLUG_SIZE=N
 *
 * Each other capital word is a number in 16 lower-case hex digits. Other files, such as those being written
 * (.ppnew), are ignored. A units file is the bytes of a PP_DESCRIPTION_SECTION. Live and totals files are a
 * pp_data_header and then rows. All is 8-byte aligned, in the byte order of the processor that ran, which the
 * magic shows. A reader skips rows of kinds that it does not know; the layout of a kind never changes, and
 * anything that cannot be skipped raises the version.
 *
 * A row refers only to rows before it in the same file, but for the events of a trace. Rows may repeat:
 * definitions with one id mean the same, and counts add up. A unit or centre that no units file describes is
 * no damage (a run can end before a module's constructor), but makes the data incomplete.
 *
 * Note [Settling]
 *
 * A starting process *settles* the live files of processes that are gone: it appends their rows to a totals
 * file, rewrites that file's header, then removes the live file. It holds an exclusive flock() on the folder
 * meanwhile, and goes on without settling if it cannot get one. So a reader holds a shared flock() while it
 * lists the folder and copies the files, and ignores a live file whose run is also in a totals file of the
 * same folder. Folders of different machines can be copied into one.
 *
 * Note [Clearing a running process]
 *
 * A running process cannot be given a new file, so its counts are set to 0 where they are. Whoever does that
 * first adds 1 to the header's runtime[PP_LIVE_RESETS] and then removes any seal. The process no longer seals
 * its file, and forgets what it had credited to tests.
 *
 * Note [Reading a running process]
 *
 * Rows are complete before `size` covers them, and afterwards only their counts change. Read the header
 * first, then `size` bytes. A process that ends with no other thread or child left *seals* its file with a
 * checksum; code that still runs after that removes the seal first, so read the header again before calling
 * a live file damaged. The counts in a file without a seal are the only bytes that nothing vouches for.
 *
 * Note [Nodes]
 *
 * A node is (the distinct centres on the stack, in order; the centre really running). Files hold only the
 * steps, and the reader folds them:
 *
 *     enter(node, c) = (node.stack if c is in it, else node.stack + c; c)
 *
 * A node row defines `id` as enter(parent, centre). Each path p > 0 of a record is the node
 * enter(node of p's parent path, p's centre), path 0 being `caller`; entries[p] counts that step, so it is
 * both entries of the centre and calls from the centre running in the parent.
 *
 * Past the memory cap, stacks are forgotten: PP_NODE_CUT is a stack under the root onto which nothing is ever
 * pushed, so enter(cut, c) = (cut; c). Entries, self costs and calls stay exact.
 */
#ifndef PP_DATA_FORMAT_H
#define PP_DATA_FORMAT_H

#include <stddef.h>
#include <stdint.h>

#include "core/format/abi.h"

#define PP_DATA_FOLDER "profplug-data"
#define PP_UNITS_FOLDER "profplug-units"
#define PP_SIZE_FOLDER "profplug-size-"
#define PP_UNITS_SUFFIX ".ppunits"
#define PP_LIVE_SUFFIX ".pplive"
#define PP_TOTALS_SUFFIX ".pptotals"
#define PP_LOST_SUFFIX ".pplost"
#define PP_NEW_SUFFIX ".ppnew"

#define PP_LIVE_MAGIC 0x564c5050u   /* "PPLV" */
#define PP_TOTALS_MAGIC 0x4f545050u /* "PPTO" */
#define PP_DATA_VERSION 1

/* One step of the checksum, which starts at PP_CHECKSUM_SEED. A change to any one word changes the result. */
#define PP_CHECKSUM_SEED UINT64_C(0x70726f66706c7567)
static inline uint64_t pp_checksum_word(uint64_t sum, uint64_t word)
{
    sum = (sum ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return sum ^ (sum >> 32);
}

/* `size` is a multiple of 8. */
static inline uint64_t pp_checksum(uint64_t sum, const void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word;
        __builtin_memcpy(&word, (const char *)bytes + at, sizeof word);
        sum = pp_checksum_word(sum, word);
    }
    return sum;
}

/* A size below 4 GiB in the low half and its complement in the high half: one store, and its own check. */
static inline uint64_t pp_guarded_size(uint32_t size)
{
    return (uint64_t)~size << 32 | size;
}

enum { PP_LIVE_RESETS };

struct pp_data_header {
    uint32_t magic;
    uint32_t version;
    uint64_t size;     /* guarded: where the rows end. What follows is ignored */
    uint64_t length;   /* guarded: a shorter file is truncated */
    uint64_t checksum; /* of the rows. In a live file, 0 is no seal */
    uint64_t runtime[4];
};

enum pp_row_kind {
    PP_ROW_PADDING = 1,
    PP_ROW_RUN,
    PP_ROW_TEXT,
    PP_ROW_MODULE,
    PP_ROW_SHAPE,
    PP_ROW_NODE,
    PP_ROW_RECORD,
    PP_ROW_COUNTERS,
    PP_ROW_FLAGS,
    PP_ROW_TEST,
    PP_ROW_COUNTS,
    PP_ROW_HITS,
    PP_ROW_BINARY,
    PP_ROW_SYMBOL,
    PP_ROW_SAMPLE,
    PP_ROW_HOLDER,
    PP_ROW_CENSUS,
    PP_ROW_TRACE,
    PP_ROW_POOL,
    PP_ROW_POOL_COST,
    PP_ROW_POOL_HOLDER,
    PP_ROW_THREAD,
    PP_ROW_CALL,
    PP_ROW_PHASE_CHANGE,
    PP_ROW_USE,
    PP_ROW_RUN_LABEL,
};

struct pp_row {
    uint32_t size; /* with this header; a multiple of 8. Bytes past a row's layout are the runtime's own */
    uint16_t kind;
    uint16_t check; /* pp_row_check() */
};

static inline uint16_t pp_row_check(uint32_t size, uint16_t kind)
{
    return (uint16_t)(pp_checksum_word(PP_CHECKSUM_SEED, (uint64_t)kind << 32 | size) >> 48);
}

/* Runs */

enum pp_ending {
    /* Still running, or ended abnormally: by a signal, or by a way out that the runtime could not see. In a
     * totals file it is the latter. In a live file it is running if `boot` is the reader's own, and
     * either the file is locked, or `pid_space` is the reader's too and `pid` is alive. */
    PP_ENDING_NONE,
    PP_ENDING_EXIT,      /* exit(), or a return from main */
    PP_ENDING_IMMEDIATE, /* _exit(), _Exit(), quick_exit(), or the parent's side of daemon() */
    PP_ENDING_EXEC,
};

enum pp_run_flag {
    PP_RUN_INCOMPLETE = 1,  /* counts were lost, by this run or by a child of it: gates refuse */
    PP_RUN_CUT_SHORT = 2,   /* contexts reached the memory cap */
    PP_RUN_CENTRES = 4,     /* some unit had centres. Without this, the run says nothing about costs */
    PP_RUN_ALLOCATIONS = 8, /* bytes and allocations were seen. Without this they are unknown */
    PP_RUN_HEAP = 16,       /* live blocks were tracked */
    PP_RUN_TRACE = 32,
    PP_RUN_THREADS = 64,
    PP_RUN_FORKED = 128,     /* began as a copy of another run */
    PP_RUN_IO = 256,         /* read_bytes and written_bytes are known */
    PP_RUN_LOCKED = 512,     /* its live file bears an exclusive flock() for as long as a process maps it */
    PP_RUN_RESET = 1024,     /* its counts were cleared while it ran, but not its usage */
    PP_RUN_BIOGRAPHY = 2048, /* the use of its live blocks was watched */
    PP_RUN_FREESTANDING = 1 << 16, /* read from a dump, so it has no usage and no stacks */
};

/* What ticks sample. The amount is in nanoseconds up to PP_CLOCK_TASK, and in events after it. */
enum pp_clock {
    PP_CLOCK_NONE,
    PP_CLOCK_CPU,
    PP_CLOCK_WALL,
    PP_CLOCK_TASK, /* CPU time in user mode, by perf's finer timer */
    PP_CLOCK_PAGE_FAULTS,
    PP_CLOCK_MINOR_FAULTS,
    PP_CLOCK_MAJOR_FAULTS,
    PP_CLOCK_CYCLES,
    PP_CLOCK_INSTRUCTIONS,
    PP_CLOCK_CACHE_REFERENCES,
    PP_CLOCK_CACHE_MISSES,
    PP_CLOCK_BRANCHES,
    PP_CLOCK_BRANCH_MISSES,
    PP_CLOCK_COUNT,
};

/* The values of PROFPLUG_CLOCK. `clock` is below PP_CLOCK_COUNT. */
static inline const char *pp_clock_name(enum pp_clock clock)
{
    static const char names[PP_CLOCK_COUNT][20] = {
        "none",         "cpu",          "wall",         "task-clock",   "page-faults",
        "minor-faults", "major-faults", "cycles",       "instructions", "cache-references",
        "cache-misses", "branches",     "branch-misses"};
    return names[clock];
}

/* From the start of the run. Known only if the run has an ending. */
struct pp_usage {
    uint64_t elapsed_ns;
    uint64_t user_ns;
    uint64_t system_ns;
    uint64_t peak_resident_bytes;
    uint64_t minor_faults;
    uint64_t major_faults;
    uint64_t read_bytes; /* through system calls, from files, pipes and terminals alike */
    uint64_t written_bytes;
};

#define PP_NO_RANK UINT32_MAX

/* The first row of a live file, and its only run. */
struct pp_run_row {
    struct pp_row row;
    uint64_t id;        /* random */
    uint64_t started;   /* nanoseconds since 1970 */
    char program[32];   /* the last part of its path, padded with NULs; there is always one */
    char boot[8];       /* the start of /proc/sys/kernel/random/boot_id */
    uint64_t pid_space; /* the inode of /proc/self/ns/pid */
    uint32_t pid;
    uint32_t rank;
    uint32_t flags;
    uint32_t ending;
    uint32_t status; /* given to exit() or its like; UINT32_MAX if libc does not tell */
    uint32_t clock;  /* the one really used. The interval achieved is the nodes' amount over their ticks */
    uint64_t period; /* the amount asked for between ticks */
    struct pp_usage usage;
    uint64_t heap_peak;       /* bytes */
    uint64_t heap_peak_ns;    /* since the start */
    uint64_t heap_peak_epoch; /* see pp_holder_row */
};

/* A test's label or a path. `id` is a hash of the text, and never 0. */
struct pp_text_row {
    struct pp_row row;
    uint64_t id;
    char text[]; /* ends with NUL */
};

/* The run loaded a module, whose units file must exist. Units files that no row names are ignored. */
struct pp_module_row {
    struct pp_row row;
    uint64_t units; /* the file's name: pp_checksum_word() over the ids of its descriptions, in order */
};

/* The profile. See Note [Nodes]. */

#define PP_NODE_ROOT 1 /* these two are defined from the start; rows with these ids only add costs */
#define PP_NODE_CUT 2

/* A *part* says whose costs these are. It packs an MPI rank plus 1, and under PROFPLUG_THREADS a process id
 * and a thread's number, from 1 in order of appearance. Each is 0 if absent. */
#define PP_PART(rank_plus_1, pid, thread) ((uint64_t)(rank_plus_1) << 42 | (uint64_t)(pid) << 20 | (thread))
#define PP_PART_RANK_PLUS_1(part) ((uint32_t)((part) >> 42))
#define PP_PART_PID(part) ((uint32_t)((part) >> 20) & 0x3fffffu)
#define PP_PART_THREAD(part) ((uint32_t)(part)&0xfffffu)

/* Under PROFPLUG_THREADS, the last name of a thread that did not just have its program's. */
struct pp_thread_row {
    struct pp_row row;
    uint64_t run;
    uint64_t thread; /* its number, as in a part */
    char name[16];   /* padded with NULs; there is always one */
};

/* The PROFPLUG_TEST that a run started with, if it had one. */
struct pp_run_label_row {
    struct pp_row row;
    uint64_t run;
    uint64_t label; /* a text */
};

struct pp_shape_row {
    struct pp_row row;
    struct pp_shape shape;
    struct pp_shape_path paths[]; /* shape.paths of them */
};

struct pp_node_row {
    struct pp_row row;
    uint64_t id; /* a hash of the node, so the same in every run */
    uint64_t part;
    uint64_t clock; /* of ticks and amount, which do not add up across clocks. 0 if there are none */
    uint64_t parent;
    uint64_t centre;
    uint64_t ticks;
    uint64_t amount;
    uint64_t bytes;
    uint64_t allocations;
};

/* From `key` on, this is the record of Note [Records and slots]. */
struct pp_record_row {
    struct pp_row row;
    uint64_t part;
    uint64_t caller; /* a node */
    uint64_t key;    /* a shape */
    uint32_t runtime[3];
    uint32_t paths;     /* as in the shape */
    uint64_t entries[]; /* entries[0] means nothing */
};

/* Coverage
 *
 * Note [Counts and tests]
 *
 * The total for a unit is the sum of its COUNTERS rows, its COUNTS rows with label 0 and its HITS rows, plus,
 * for each live file, 1 for each tally that has a counter that is not 0 in any of the file's FLAGS rows.
 *
 * COUNTS rows with a label add nothing to the total: they say how much of it that test made. A live file's
 * last TEST row names the test in progress, which has no such rows yet. Its share is what the file's COUNTERS
 * rows hold beyond all the file's COUNTS rows (label PP_NO_TEST too), and the flags that are exactly 1. Under
 * PP_UNIT_HIT a test's share tells only whether it ran a tally.
 */

#define PP_NO_TEST 1 /* the label of counts made outside any test. It has no text, and is no test */

/* One thread's counters of one unit, in live files only. COUNTERS holds uint64_t, and FLAGS holds bytes. */
struct pp_counters_row {
    struct pp_row row;
    uint64_t unit;  /* a description's id */
    uint64_t count; /* the description's `counters` */
    uint64_t values[];
};

/* In live files only. */
struct pp_test_row {
    struct pp_row row;
    uint64_t label; /* a text, or PP_NO_TEST */
};

struct pp_count {
    uint64_t index;
    uint64_t count;
};

/* COUNTS is indexed by counter. HITS, in totals files only and with label 0, is indexed by tally. */
struct pp_counts_row {
    struct pp_row row;
    uint64_t unit;
    uint64_t label;
    struct pp_count counts[]; /* to the end of the row, by rising index */
};

/* Where ticks fell. Samples split the ticks of nodes further, and add nothing; some ticks have none. The
 * exception is a sample whose `binary` is PP_MEASURING. Its ticks fell in probes or in the runtime while its
 * node ran, and are not among the node's. Its `address` says which. A tick in a library, under a call that
 * has no slot, has a second sample at that call. */

#define PP_MEASURING 0
enum pp_measuring { PP_IN_RUNTIME, PP_IN_PROBES };

enum pp_binary_flag { PP_BINARY_INSTRUMENTED = 1 };

/* A program or library. Source lines come from its debug information, if it is still there with the same
 * build id; else they are unknown. */
struct pp_binary_row {
    struct pp_row row;
    uint64_t id;
    uint64_t path; /* a text */
    uint32_t flags;
    uint32_t build_id_size; /* 0 if it has none */
    uint8_t build_id[32];
};

/* A function that is no centre, as the process saw it. The variant that an ifunc chose
 * bears the ifunc's name, so `sin` is called that even in a stripped library. */
struct pp_symbol_row {
    struct pp_row row;
    uint64_t binary;
    uint64_t start; /* an address as in the ELF file */
    char name[];    /* ends with NUL. Maybe mangled; empty if the function is not exported */
};

struct pp_sample_row {
    struct pp_row row;
    uint64_t node;
    uint64_t part;
    uint64_t clock;
    uint64_t binary;
    uint64_t address; /* as in the ELF file */
    uint64_t symbol;  /* the `start` of a symbol row of that binary, or 0 */
    uint64_t ticks;
    uint64_t amount;
};

/* What a node spent under one of its calls: see Note [Calls that leave the centres]. It splits the node's
 * costs, or those of a pool, and adds nothing. */
struct pp_call_row {
    struct pp_row row;
    uint64_t node;
    uint64_t clock;
    uint64_t call;       /* an id, which means nothing if no description has it; or 0 */
    uint64_t callee;     /* for a call without a slot: a text, the function that was running; else 0 */
    uint64_t pool;       /* a text, or 0 for the heap */
    uint64_t in_library; /* 1 if the ticks fell outside the measured binaries, where no sample has a line */
    uint64_t ticks;
    uint64_t amount;
    uint64_t bytes;
    uint64_t allocations;
};

/* The heap */

/* The live blocks that one node allocated in one run. If the run's ending is PP_ENDING_EXIT they leaked;
 * after any other ending leaks are unknown. At the run's peak it held `bytes_at_peak` if `epoch` equals the
 * run's heap_peak_epoch, else `bytes`. */
struct pp_holder_row {
    struct pp_row row;
    uint64_t run;
    uint64_t node;
    uint32_t number; /* from 0 within the run, in file order */
    uint32_t type;   /* a pp_type_entry's id, or 0 */
    uint64_t bytes;
    uint64_t blocks;
    uint64_t bytes_at_peak;
    uint64_t epoch;
};

/* Blocks freed within 10 ms, 100 ms, 1 s, 10 s, and later. What remains of a census was never freed. */
#define PP_LIFETIMES 5

struct pp_census_change {
    uint64_t holder; /* its number */
    uint64_t bytes;  /* what it holds from now on */
};

/* The live heap at one moment; a run's censuses are in order of time. The bytes of one lifetime at a census
 * are the sum of born - died over it and those before, modulo 2^64; in a running process, clamp that to the
 * census's total. */
struct pp_census_row {
    struct pp_row row;
    uint64_t run;
    uint64_t ns; /* since the start */
    uint64_t born[PP_LIFETIMES];
    uint64_t died[PP_LIFETIMES];
    struct pp_census_change changes[]; /* to the end of the row */
};

/* Note [Biography]
 *
 * At any moment a live block is in one phase: before its first use, between its first and its last, after its
 * last, or never used at all. That is known only when the block is freed or the run ends, and is then written
 * back. So what a holder has beyond the sum of its phases is unknown, as in a run that was killed.
 */
enum pp_phase { PP_LAG, PP_USE, PP_DRAG, PP_VOID, PP_PHASES };

/* A holder's bytes in a phase at a census are the sum of its changes up to that census, modulo 2^64. */
struct pp_phase_change_row {
    struct pp_row row;
    uint64_t run;
    uint64_t holder; /* its number */
    uint64_t census; /* from 0 within the run; it may not have been taken */
    uint64_t changes[PP_PHASES];
};

struct pp_use_row {
    struct pp_row row;
    uint64_t run;
    uint64_t holder;
    uint64_t epoch;              /* unless it is the run's heap_peak_epoch, `at_peak` counts as zeros */
    uint64_t at_peak[PP_PHASES]; /* bytes */
    uint64_t void_bytes;         /* of all its blocks that were never used */
    uint64_t void_blocks;
    uint64_t left_void_bytes; /* of those of them that were never freed */
    uint64_t left_void_blocks;
};

/* Pools: the program's own allocators, and "mmap". They are never added to the heap's figures. */

/* What one node allocated from a pool. */
struct pp_pool_cost_row {
    struct pp_row row;
    uint64_t pool; /* its name: a text */
    uint64_t node;
    uint64_t part;
    uint64_t bytes;
    uint64_t allocations;
};

/* A pool whose live blocks one run tracked. */
struct pp_pool_row {
    struct pp_row row;
    uint64_t run;
    uint64_t name; /* a text */
    uint64_t peak;
    uint64_t epoch;
    uint64_t unknown_frees;
};

/* As pp_holder_row, with the epoch of the pool's row. */
struct pp_pool_holder_row {
    struct pp_row row;
    uint64_t run;
    uint64_t pool;
    uint64_t node;
    uint64_t bytes;
    uint64_t blocks;
    uint64_t bytes_at_peak;
    uint64_t epoch;
};

/* The trace. See Note [Tracing]. */

#define PP_EVENT_ENTRY (UINT64_C(1) << 63)

struct pp_event {
    uint64_t ns;   /* since the start, with PP_EVENT_ENTRY. A signal handler can make it step back */
    uint64_t node; /* 0 if unused. It may be defined after this row, or in a running process not yet */
};

/* A piece of one thread's log; a thread's pieces are in order. The log keeps the earliest events. */
struct pp_trace_row {
    struct pp_row row;
    uint64_t run;
    uint64_t thread;  /* its number, as in a part */
    uint64_t dropped; /* events after these that did not fit */
    uint64_t runtime;
    struct pp_event events[]; /* to the end of the row */
};

#endif
