/* One file of the model, while it is being built. */
#ifndef PP_COVERAGE_DRAFT_H
#define PP_COVERAGE_DRAFT_H

#include "report/model/coverage/coverage.h"
#include "report/model/coverage/gather.h"
#include "report/model/coverage/token_changes.h"

/* Where a function, a statement, a condition, an arm or unknown code starts. */
struct pp_start {
    uint32_t line;
    uint32_t column; /* 0 if it is not known */
    bool ran;
    bool excluded; /* by a marker, although its line is not */
};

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
    GArray *touched_functions; /* indexes of those in which the patch changes anything, even a brace */
    GPtrArray *warnings;
    GArray *starts; /* of struct pp_start, by line; only while the file is built */
    enum pp_syntax syntax;
    bool lower_bounds;
};

/* Fills in the lines, the functions and the starts. Afterwards the lines point into `branches`, `conditions`
 * and `tests`, which must not grow again. */
void pp_merge_sites(struct pp_draft *draft, const struct pp_gathering *gathering,
                    const struct pp_gathered_file *file);

/* Takes out what the markers in the file's text exclude, and counts it in the file's totals. */
void pp_apply_markers(struct pp_draft *draft);

/* Sets `changed` and `change_missed` in the lines. */
void pp_mark_changed_lines(struct pp_draft *draft, const struct pp_token_changes *changes);

#endif
