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
    bool excluded; /* although its line is not */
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
    GArray *exclusions;
    GArray *changes;
    GArray *touched_functions; /* indexes of those in which the patch changes anything, even a brace */
    GPtrArray *warnings;
    GArray *starts; /* of struct pp_start, by line; only while the file is built */
    GStringChunk *strings;
    GHashTable *test_sets; /* the distinct GBytes that branches and others point to; NULL if they get none */
    enum pp_syntax syntax;
    bool lower_bounds;
};

/* Fills in the lines, the functions and the starts. Afterwards the lines point into `branches`, `conditions`
 * and `tests`, which must not grow again. */
void pp_merge_sites(struct pp_draft *draft, const struct pp_gathering *gathering,
                    const struct pp_gathered_file *file);

/* The same for a file that only other tools measured. */
void pp_merge_imports(struct pp_draft *draft, const struct pp_gathered_file *file);

/* The last step of both, when each line has its numbers of branches, conditions and tests. */
void pp_point_lines_into_arrays(struct pp_draft *draft);

static inline struct pp_line *pp_draft_line(const struct pp_draft *draft, guint index)
{
    return &g_array_index(draft->lines, struct pp_line, index);
}

/* The index of the first coverable line that is not before `number`. */
guint pp_lines_before(const struct pp_draft *draft, uint32_t number);

/* Sets `changed` and `change_missed` in the lines. */
void pp_mark_changed_lines(struct pp_draft *draft, const struct pp_token_changes *changes);

#endif
