/* The raw data of any number of runs, validated and added up.
 *
 * A dataset is the same whatever the order and grouping of its inputs, down to the order of its arrays.
 * It owns everything it points at. Once loaded it is read-only, and threads may share it. Strings are bytes
 * from the user's machine: they need be neither UTF-8 nor printable. Sums stop at UINT64_MAX.
 *
 * Coverage needs `units`, `tests` and the marks. The contexts and their costs are the raw material of
 * report/model/profile/profile.h, which is what outputs should read.
 */
#ifndef PP_DATASET_H
#define PP_DATASET_H

#include "report/data/description.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define PP_DATA_ERROR (pp_data_error_quark())
GQuark pp_data_error_quark(void);

enum pp_data_error {
    PP_DATA_ERROR_NONE_FOUND, /* an input holds no data */
    PP_DATA_ERROR_FOREIGN,
    PP_DATA_ERROR_NEWER,
    PP_DATA_ERROR_DAMAGED,
    PP_DATA_ERROR_LIMIT,
    PP_DATA_ERROR_DUMP,        /* a dump in a log is cut or garbled */
    PP_DATA_ERROR_OTHER_BUILD, /* no object describes its counts */
};

/* Packed, since there is one for each test and each thing that it ran. */
struct __attribute__((packed, aligned(4))) pp_tally_count {
    uint32_t tally;
    uint64_t count; /* never 0 */
};

/* What the runs under one test label added to a unit's tallies. */
struct pp_test_tallies {
    uint32_t test; /* index into the dataset's `tests` */
    uint32_t n_counts;
    const struct pp_tally_count *counts; /* sorted by tally */
};

/* One build of one compiled file. */
struct pp_unit_data {
    const struct pp_description *description;
    const uint64_t *tallies;             /* description->header.tallies of them, over all runs */
    const struct pp_test_tallies *tests; /* sorted by test; only labels that counted something here */
    uint32_t n_tests;
    bool loaded; /* some run loaded it; false if it is known only from `objects` */
};

enum pp_run_end {
    PP_ENDED_NORMALLY,   /* by a return from main, exit(), _exit() and its like, or exec */
    PP_ENDED_ABNORMALLY, /* as by a signal: it wrote no ending, but its counts are there */
    PP_STILL_RUNNING,
};

/* One process. */
struct pp_run {
    const char *program;
    const char *label; /* its PROFPLUG_TEST, or NULL */
    int64_t rank;      /* MPI rank, or -1 */
    uint64_t pid;
    uint64_t started_ns; /* since 1970 */
    enum pp_run_end ending;
    bool has_resources; /* the figures below are known */
    uint64_t elapsed_ns, user_ns, system_ns;
    uint64_t peak_memory; /* resident bytes */
    uint64_t minor_faults, major_faults;
    uint64_t read_bytes, written_bytes; /* only with has_io */
    bool has_io;
};

struct pp_raw_profile; /* contexts, calls, samples, heap and trace: report/data/raw_profile.h */

/* The runs of one PROFPLUG_SIZE. */
struct pp_sized_runs {
    double size;
    const struct pp_dataset *dataset; /* has no sizes itself */
};

struct pp_dataset {
    const char *const *sources; /* the data folders and merged files read, as the user would name them */
    size_t n_sources;
    const char *const *warnings; /* for the caller to print: files that were skipped, runs read twice */
    size_t n_warnings;

    const struct pp_unit_data *units; /* sorted by description id */
    size_t n_units;
    const char *const *tests; /* labels, sorted; never "" */
    size_t n_tests;
    const struct pp_run *runs; /* in order of their start */
    size_t n_runs, n_abnormal_runs, n_live_runs;

    bool incomplete; /* a run could not store all its counts, or a file was skipped: gates must refuse */
    bool cut_short;  /* a run reached its cap on contexts: the tree is partial, entries and tallies exact */

    bool lacks_stacks; /* a run was freestanding: its entries are exact, and their callers unknown */

    const struct pp_raw_profile *raw; /* `runs` follows the order of its table of runs */

    const struct pp_sized_runs *sizes; /* the smallest first; only if they were asked for */
    size_t n_sizes;
};

enum pp_size_use {
    PP_NO_SIZES,
    PP_SIZES_TO_SUM, /* their raw tables are left in any order and without places, which is much quicker */
    PP_SIZES_TO_STORE,
};

struct pp_load_options {
    const char *const *inputs;  /* NULL-terminated: data folders, merged files, logs, folders to search. */
                                /* NULL or empty means ".". */
    const char *except;         /* an input that searches leave out (the baseline), or NULL */
    const char *const *objects; /* NULL-terminated, or NULL: programs, libraries, objects, archives and */
                                /* folders of them, whose units count as never run if no run loaded them */
    bool skip_damaged;          /* turn a bad file into a warning, and mark the dataset incomplete */
    enum pp_size_use sizes;     /* to keep the runs that have a size apart as well */

    const struct pp_dataset *earlier; /* a state of the same data, to be taken out; or NULL */
    const char *earlier_input;        /* where that was read, which searches leave out too; or NULL */
};

/* Reads on all cores. Finding no data is an error. Errors name the file, the fault and the cure. */
struct pp_dataset *pp_dataset_load(const struct pp_load_options *options, GError **error);

/* The same, but if nothing is running it tries again for two seconds: a program may be starting alongside. */
struct pp_dataset *pp_dataset_load_running(const struct pp_load_options *options, GError **error);

void pp_dataset_free(struct pp_dataset *dataset);

/* The contents of a merged file: see docs/merged-format.md. */
GBytes *pp_dataset_merged(const struct pp_dataset *dataset);

#endif
