/* The profile: what every output about time, calls and memory reads.
 *
 * It borrows from its dataset, which must outlive it, owns the rest, and is read-only. Its arrays have a
 * fixed order, so equal data gives equal output. References are indexes; PP_NONE is no index. Names and paths
 * are the user's bytes: they need be neither UTF-8 nor printable.
 */
#ifndef PP_PROFILE_H
#define PP_PROFILE_H

#include "report/data/dataset.h"

/* A figure means nothing unless the profile's has_time or has_allocations says that it was measured. */
struct pp_cost {
    uint64_t time;  /* nanoseconds, or events if the profile's clock counts those */
    uint64_t ticks; /* the samples behind `time` */
    uint64_t bytes;
    uint64_t allocations;
};

void pp_cost_add(struct pp_cost *sum, struct pp_cost more);

struct pp_blocks {
    uint64_t bytes;
    uint64_t count; /* not recorded for the peak */
};

/* All that a metric can be read from, whether of a centre, a node or a call: see metrics.h. */
struct pp_figures {
    uint64_t entries, inherited_entries;
    struct pp_cost self, inherited;
    uint64_t at_peak, leaked; /* bytes */
};

/* Centre 0 is MAIN, the root. The others are sorted by file, line and signature; those that were compiled
 * but never entered are there too. */
struct pp_centre {
    const char *name;      /* qualified, without parameters */
    const char *signature; /* demangled and shortened; the name, if nothing more is known */
    const char *title;     /* for tables: the name, with what tells it from centres of the same name */
    const char *file;      /* as pp_profile_options.show_path gave it; "" for MAIN */
    const char *path;      /* as the compiler recorded it; "" for MAIN */
    const char *caller;    /* of a call: the name of the function that holds it; else "" */
    uint32_t line, column;
    enum pp_centre_kind kind; /* MAIN is a label */
    bool calls_kept;          /* it has PP_CENTRE_CALLS_KEPT in some unit */
    bool left_out;            /* it ran, but only on stacks that the filters dropped */
    uint64_t entries;
    struct pp_cost self, inherited;
    struct pp_cost probes;            /* the time of its probes, which is not in `self` */
    struct pp_blocks leaked, at_peak; /* allocated by the centre itself; need has_heap */
    struct pp_blocks unused;          /* likewise, and never used; needs has_biography */
    const uint32_t *callers;          /* indexes into `calls`, the dearest first */
    const uint32_t *callees;
    uint32_t n_callers, n_callees;
};

/* Sorted by caller, then callee. */
struct pp_call {
    uint32_t caller, callee;
    uint64_t count;
    uint64_t recursive; /* those of `count` made while the callee was already on the stack */
    /* Spent from the other calls' entry to their return, and the callee's own share of that. Over a centre's
     * callers these add up to its inherited and self cost. */
    struct pp_cost inherited, self;
    bool estimated; /* inside recursion, callers shared a node, whose cost was split by their calls */
};

static inline bool pp_call_is_recursive(const struct pp_call *call)
{
    return call->recursive && call->recursive == call->count;
}

/* A centre that ran at a node while it was further up the stack. */
struct pp_folded {
    uint32_t centre;
    uint64_t entries;
    struct pp_cost self;      /* within the node's own `self` */
    uint64_t at_peak, leaked; /* bytes, likewise */
};

/* The tree is stored in preorder, the dearest child first; node 0 is MAIN. A node's subtree is the nodes from
 * itself up to `end`, so its children are: for (c = n + 1; c < nodes[n].end; c = nodes[c].end). */
struct pp_node {
    uint32_t centre, parent, end, depth;
    uint64_t entries;
    uint64_t inherited_entries; /* of its subtree, folded ones too */
    struct pp_cost self, inherited;
    struct pp_blocks leaked, at_peak; /* allocated at this node; need has_heap */
    const struct pp_folded *folded;
    uint32_t n_folded;
};

/* The blocks that one centre left allocated under one stack. */
struct pp_leak {
    uint32_t node, centre; /* the centre is the node's own, or one folded there */
    struct pp_blocks blocks;
};

/* Time on one source line. */
struct pp_line_time {
    const char *file, *path; /* as in pp_centre */
    uint32_t line;
    uint32_t centre; /* the one that spent most there */
    uint64_t time, ticks;
};

/* Time inside a function that is no centre, as in a library: within the self time of the centre that called
 * it. */
struct pp_symbol_time {
    uint32_t centre;
    const char *symbol;  /* demangled; "" if the library does not name it */
    const char *library; /* its file's base name */
    uint64_t time, ticks;
};

/* What a centre spent in calls of one function that is no centre, such as a library's, with all that this
 * called in turn. It is within the centre's self cost. */
struct pp_library_call {
    uint32_t centre;
    const char *callee;      /* demangled; "" for a call through a pointer */
    const char *file, *path; /* as in pp_centre; "" if the place is unknown */
    uint32_t line;           /* 0 if it is unknown */
    struct pp_cost cost;
};

static inline const char *pp_callee_title(const struct pp_library_call *call)
{
    return *call->callee ? call->callee : "(a call through a pointer)";
}

struct pp_library_calls {
    const struct pp_library_call *rows; /* the dearest first, by time and then by bytes */
    uint32_t count;
};

enum pp_split { PP_BY_RANK, PP_BY_PROCESS, PP_BY_THREAD, PP_SPLITS };

/* "rank", "process" or "thread". */
const char *pp_split_name(enum pp_split split);
#define PP_SPLIT_NAMES "rank|process|thread"

struct pp_part_centre {
    uint32_t centre;
    uint64_t entries;
    struct pp_cost self, inherited;
};

/* One rank, process or thread. */
struct pp_part {
    const char *name; /* such as "rank 3", or "process 7 thread 2 (worker)" */
    uint64_t entries;
    struct pp_cost total;
    const struct pp_part_centre *centres; /* those that it entered or charged, sorted by centre */
    uint32_t n_centres;
};

struct pp_parts {
    const struct pp_part *parts;
    uint32_t n_parts; /* 0 if the runs were not kept apart in this way */
    double imbalance; /* see pp_imbalance() */
};

/* How the parts shared one centre's inherited work. A part that lacks the centre counts as 0. */
struct pp_spread {
    uint64_t least, most;
    double mean, imbalance;
    uint32_t busiest; /* the part with the most */
};

/* Over the runs that recorded them. */
struct pp_resources {
    size_t runs;
    size_t io_runs; /* those that also recorded read_bytes and written_bytes */
    uint64_t elapsed_ns, user_ns, system_ns, minor_faults, major_faults, read_bytes, written_bytes; /* sums */
    uint64_t peak_memory; /* the greatest */
};

struct pp_resources pp_resources_of(const struct pp_dataset *dataset);

struct pp_profile {
    const struct pp_dataset *dataset;
    bool has_centres;          /* some code was built with a policy; if not, there is only MAIN */
    bool has_time;             /* sampling was on */
    bool has_allocations;      /* some run could see allocation */
    bool has_heap;             /* some run had PROFPLUG_HEAP=1 */
    bool has_leaks;            /* and reached its exit, so `leaked` is known */
    size_t runs_without_leaks; /* with has_leaks: the profiled runs that `leaked` says nothing about */
    size_t untracked_runs;     /* those of them that lacked PROFPLUG_HEAP=1 */
    bool has_own_lines;        /* `lines` covers the code of the centres themselves */
    bool has_biography;        /* some run had PROFPLUG_HEAP=1 and code with heap-use */
    bool has_trace;
    bool drops_blocks, keeps_no_block;            /* by the filters or by --heap-only; by the latter */
    bool drops_stacks, keeps_nothing;             /* by --focus or --ignore */
    size_t profiled_runs;                         /* those with centres */
    size_t runs_with_time, runs_with_allocations; /* those of them that the figures cover */
    const char *clock;  /* "cpu", "wall", or an event such as "page-faults"; "" without time */
    bool counts_events; /* `time` is a number of events, so seconds are unknown */
    double interval;    /* `time` per tick, as achieved; 0 without ticks */

    /* CPU time that the runs used and no sample stands for. It is a lower bound if a run did not say what it
     * used. */
    bool has_unsampled, unsampled_is_bound, unsampled_matters;
    uint64_t unsampled_ns;

    struct pp_cost total;
    struct pp_cost measuring;        /* time in probes and in the runtime, which is not in `total` */
    struct pp_blocks leaked, unused; /* over all runs */
    struct pp_blocks peak; /* of the run whose live heap was greatest; `at_peak` figures are that run's */
    struct pp_resources resources;

    const struct pp_centre *centres;
    const struct pp_call *calls;
    const struct pp_node *nodes;
    const struct pp_line_time
        *lines; /* the hottest first; without -g and the binaries, only lines that call a library */
    const struct pp_line_time *centre_lines; /* the same, with a line's centres kept apart */
    const struct pp_symbol_time *symbols;    /* the hottest first */
    const struct pp_leak *leaks;             /* the greatest first */
    uint32_t n_centres, n_calls, n_nodes, n_lines, n_centre_lines, n_symbols, n_leaks;
    struct pp_library_calls library_calls;    /* a row for each centre, callee and line */
    struct pp_library_calls library_callees;  /* for each centre and callee, with its dearest line */
    struct pp_library_calls allocating_lines; /* for each centre and line that allocated, with the callee that
                                                 allocated most, and no time; the most bytes first */
    struct pp_parts splits[PP_SPLITS];

    const char *const *pools; /* the names of all, sorted; ends with NULL */
    uint32_t n_pools;
    const char *pool;       /* the one that bytes, peak and leaks are of; NULL for the heap */
    uint64_t unknown_frees; /* in that pool; needs has_heap */

    /* See Note [Means of whole numbers]. */
    bool per_run;
    struct pp_profile *sums; /* if the figures here were divided, the same profile undivided; else NULL */

    const char *const *warnings; /* for the caller to print */
    size_t n_warnings;
    const char *const *notes; /* sentences on how the options changed the figures, to be shown beside them */
    size_t n_notes;
    const char *const *cautions; /* sentences on the centres whose time the probes distort */
    size_t n_cautions;
};

/* See Note [Narrowing]. */
enum pp_filter { PP_FOCUS, PP_IGNORE, PP_HIDE, PP_FILTERS };

/* "focus", "ignore" or "hide". */
const char *pp_filter_name(enum pp_filter filter);

struct pp_profile_options {
    /* Turns a recorded path into the one to show, which must outlive the profile. May be NULL. */
    const char *(*show_path)(const char *path, void *context);
    void *context;
    const char *clock; /* which to report when runs used different ones; NULL takes the one with most ticks */
    const char *const *filters[PP_FILTERS]; /* globs; each list is NULL or ends with it */
    bool per_run;
    bool flat_only;   /* only the totals and the centres' entries and costs will be read */
    const char *pool; /* to report in place of the heap, or NULL. If the data lacks it, bytes are unknown */
    const char *const *heap_only; /* as FIELD:GLOB, each valid for pp_heap_field(); NULL, or ends with it */
    const char *window;           /* a note on which part of the runs the dataset holds, or NULL */
};

struct pp_profile *pp_profile_new(const struct pp_dataset *dataset, const struct pp_profile_options *options);
void pp_profile_free(struct pp_profile *profile);

/* ", over 2 of 3 runs", or "" if a figure covers all the profiled runs. The caller frees it. */
char *pp_describe_runs(const struct pp_profile *profile, size_t covered);

/* The profile whose figures are exact, once divided by pp_divisor(). */
static inline const struct pp_profile *pp_undivided(const struct pp_profile *profile)
{
    return profile && profile->sums ? profile->sums : profile;
}

/* Whether it was entered or on any stack. MAIN always was. */
bool pp_centre_ran(const struct pp_profile *profile, uint32_t centre);

/* One for each centre, in pp_default_metric(); the caller frees them. */
struct pp_spread *pp_spread_over(const struct pp_profile *profile, const struct pp_parts *parts);

/* If leaks are not known, the error says why `option` cannot work. */
bool pp_leaks_are_known(const struct pp_profile *profile, const char *option, GError **error);

/* ---- The event log ---- */

struct pp_trace_event {
    uint64_t time_ns; /* since the first traced run's start; never decreasing within a thread */
    uint32_t centre;
    bool enter; /* else it leaves */
};

/* Events nest, and every entry has its exit. */
struct pp_trace_thread {
    const struct pp_run *run;
    uint64_t thread;
    uint64_t dropped; /* events that did not fit in the log */
    struct pp_trace_event *events;
    size_t n_events;
};

struct pp_trace {
    struct pp_trace_thread *threads;
    size_t n_threads;
    uint64_t dropped;
};

/* NULL unless has_trace. */
struct pp_trace *pp_trace_new(const struct pp_profile *profile);
void pp_trace_free(struct pp_trace *trace);

#endif
