/* One file's part of the model, while it is being built. */
#ifndef PP_COVERAGE_DRAFT_H
#define PP_COVERAGE_DRAFT_H

#include "report/model/coverage/coverage.h"
#include "report/model/coverage/gather.h"

/* The arrays hold what the file's fields of the same names will point to. */
struct pp_draft {
    struct pp_covered_file file;
    GArray *lines;
    GArray *branches;
    GArray *conditions;
    GArray *tests;
    GArray *functions;
    GArray *excluded_lines;
    GArray *changes;
    GPtrArray *warnings;
    bool lower_bounds;
};

/* Fills in the lines and the functions. Afterwards the lines point into `branches`, `conditions` and `tests`,
 * which must not grow again. */
void pp_merge_sites(struct pp_draft *draft, const struct pp_gathering *gathering,
                    const struct pp_gathered_file *file);

/* Takes out what the markers in the file's text exclude, and counts it in the file's totals. */
void pp_apply_markers(struct pp_draft *draft);

#endif
