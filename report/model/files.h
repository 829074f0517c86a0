/* The source files that can be shown with figures, each with its coverage and its costs. */
#ifndef PP_FILES_H
#define PP_FILES_H

#include "report/model/coverage/coverage.h"
#include "report/model/profile/ranking.h"
#include "report/model/report.h"

struct pp_measured_file {
    uint32_t index; /* in `sorted` */
    const char *path;
    const struct pp_text *text;            /* NULL if the file is missing */
    const struct pp_covered_file *covered; /* NULL if it has only centres */
    GPtrArray *centres;                    /* of struct pp_centre: those that ran, by line */
    GPtrArray *line_times;                 /* of struct pp_line_time, by line; no line has two */
    GPtrArray *library_calls;              /* of struct pp_library_call, by line and then the dearest first */
    uint64_t time;                         /* the self time of its centres */
};

struct pp_measured_files {
    GPtrArray *sorted; /* by path */
    GHashTable *by_path;
};

/* They borrow from the report. The centres of one line stand in the order of `ranked`. */
struct pp_measured_files pp_find_measured_files(const struct pp_report *report, const pp_ranking *ranked);
void pp_measured_files_clear(struct pp_measured_files *files);

/* What all centres spent in each callee of a line, as struct pp_library_call; NULL if it has none. Lines are
 * asked for in ascending order, with a position that starts as 0. */
GArray *pp_callees_of_line(const struct pp_measured_file *file, uint32_t line, uint32_t *position);

/* A line's text without its indentation, and cut with an ellipsis if it is long. "" if there is none, as when
 * `file` is NULL. The caller frees it. */
char *pp_quote_line(const struct pp_measured_file *file, uint32_t line);

struct pp_file_sums {
    struct pp_ratio totals[PP_COVER_METRICS];
    uint64_t missed_lines;
    uint64_t time;
};

/* Of the sorted files from `first` up to `end`, such as those of a folder. */
struct pp_file_sums pp_sum_files(const struct pp_measured_files *files, guint first, guint end);

#endif
