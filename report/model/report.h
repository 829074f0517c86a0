/* What every output and gate receives. Each is registered by one row of report/options.c. */
#ifndef PP_REPORT_H
#define PP_REPORT_H

#include "core/cli/cli.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct pp_coverage;
struct pp_dataset;
struct pp_growth;
struct pp_history;
struct pp_profile;
struct pp_sources;

/* Where a gate's fault lies. */
struct pp_blame {
    const char *path; /* as the models show it, and as long-lived; NULL or "" if it is in no file */
    uint32_t line;    /* 0 for the whole file */
    double weight;    /* the greater, the worse, among the faults of one gate */
};

struct pp_fault {
    struct pp_blame blame;
    char *text; /* names the place too, as in "src/a.c:10-14: never ran" */
};

struct pp_gate {
    const char *option; /* such as "fail-under-line" */
    bool passed;
    bool refused;  /* it could not be judged, so it did not pass; both numbers are NAN */
    double figure; /* NAN if there was nothing to judge, as in a patch that touches no code */
    double limit;
    const char *place; /* such as " in src/net", if it judges only some files; else NULL */
    char *message;     /* one sentence, with the figure and the limit */
    GArray *faults;    /* of struct pp_fault */
};

struct pp_report {
    const struct pp_cli *options; /* read them by name: pp_cli_given(report->options, "tree") */
    struct pp_sources *sources;
    int64_t timestamp; /* seconds since the epoch: SOURCE_DATE_EPOCH, or now */

    struct pp_dataset *dataset;
    struct pp_profile *profile;   /* NULL if nothing was built with a policy */
    struct pp_coverage *coverage; /* NULL if nothing was built with `lines` */
    struct pp_growth *growth;     /* NULL unless an option asks for it */
    struct pp_history *history;   /* NULL without --history, or without coverage */

    /* The same for --baseline; all NULL without it. */
    struct pp_dataset *baseline_dataset;
    struct pp_profile *baseline_profile;
    struct pp_coverage *baseline_coverage;

    GPtrArray *gates; /* of struct pp_gate; complete before any output is written */
};

/* Reads the inputs that the options name, and builds the models. The options must outlive the report. */
struct pp_report *pp_report_load(const struct pp_cli *options, GError **error);
void pp_report_free(struct pp_report *report);

bool pp_asks_for_growth(const struct pp_cli *options);

/* The profile of one of the dataset's sizes: narrowed as the report's own, and by its clock. It may be NULL.
 */
struct pp_profile *pp_load_profile_of_size(const struct pp_report *report, const struct pp_dataset *dataset);

/* Prints what loading found amiss. `summarised` leaves out what the summary says anyway. */
void pp_report_warn(const struct pp_report *report, bool summarised);

/* Records a verdict, which the report owns. The caller may add faults to it. */
struct pp_gate *pp_report_add_gate(struct pp_report *report, const char *option, bool passed, double figure,
                                   double limit, const char *format, ...) G_GNUC_PRINTF(6, 7);
void pp_gate_blame(struct pp_gate *gate, struct pp_blame blame, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Its faults, the worst first and otherwise in their order. The caller frees the array. */
GPtrArray *pp_worst_faults(const struct pp_gate *gate);

/* An output of one stream. The caller opens it, checks it for write errors, and keeps it only on success. */
typedef bool pp_stream_output(const struct pp_report *report, FILE *out, GError **error);

/* An output that makes its own files, through report/util/output.h. `path` is the option's value. */
typedef bool pp_path_output(const struct pp_report *report, const char *path, GError **error);

/* A gate. A failed one is recorded and returns true; false means that it could not be judged. The caller
 * has already refused incomplete data. */
typedef bool pp_gate_check(struct pp_report *report, const char *option, GError **error);

/* Something done in place of a report, such as --reset. */
typedef bool pp_command(const struct pp_cli *options, GError **error);

#endif
