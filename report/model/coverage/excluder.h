/* Takes code out of a draft, and keeps account of what took it. Markers and options only say what to take. */
#ifndef PP_COVERAGE_EXCLUDER_H
#define PP_COVERAGE_EXCLUDER_H

#include "report/model/coverage/draft.h"
#include "report/model/coverage/outline.h"

enum pp_effect { PP_DROPS_CODE, PP_DROPS_BRANCHES, PP_DROPS_UNRUN, PP_EFFECTS };

/* An exclusion is known by its place in the draft's list, from 1. Of several, the first keeps what it took.
 */
struct pp_excluder {
    struct pp_draft *draft;
    uint32_t last_line;

    /* Private. Each is NULL until it is needed. */
    uint32_t *line_owners[PP_EFFECTS];
    uint32_t *reach[PP_EFFECTS]; /* for a line, the last of a range that starts there and is all owned */
    uint32_t *statement_owners[PP_EFFECTS];
    uint32_t *function_owners;
    char *bytes;
    struct pp_outline *outline;
};

struct pp_excluder pp_excluder_begin(struct pp_draft *draft);

/* Takes out what was marked. */
void pp_excluder_end(struct pp_excluder *excluder);

/* The texts are copied. `reason` may be empty. */
uint32_t pp_new_exclusion(struct pp_excluder *excluder, const char *rule, const char *reason);

/* These mark. The second also takes the simple statements that touch the line, and the third no lines. */
void pp_exclude_range(struct pp_excluder *excluder, uint32_t exclusion, enum pp_effect effect,
                      struct pp_line_range range);
void pp_exclude_line(struct pp_excluder *excluder, uint32_t exclusion, enum pp_effect effect, uint32_t line);
void pp_exclude_function(struct pp_excluder *excluder, uint32_t exclusion, guint index);

/* These act at once. */
void pp_drop_branch(struct pp_excluder *excluder, uint32_t exclusion, struct pp_line *line, uint32_t index);
void pp_drop_condition(struct pp_excluder *excluder, uint32_t exclusion, struct pp_line *line,
                       uint32_t index);

/* The file must have a text. */
void pp_obey_markers(struct pp_excluder *excluder);

#endif
