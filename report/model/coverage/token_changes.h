/* Which tokens of today's text differ from an earlier one.
 *
 * Note [What a patch changes]
 *
 * Both texts are cut into statements, as in Note [Extents], and compared in three steps:
 *
 *   1. A statement that starts on a line which the patch keeps, and has the same tokens, is unchanged. So the
 *      outcome follows the diff that the user sees.
 *   2. Between those, equal statements pair up in order. They were only indented, wrapped or commented.
 *   3. The rest are changed. Their operands pair up in the same way, and the tokens of those without a
 * partner are the changed ones. Every changed statement gets at least one, also if it only lost some.
 *
 * Whole texts are compared, not hunks, since taking out the ends of a comment changes the lines between them.
 */
#ifndef PP_COVERAGE_TOKEN_CHANGES_H
#define PP_COVERAGE_TOKEN_CHANGES_H

#include "report/model/coverage/outline.h"

struct pp_token_changes {
    struct pp_outline *outline; /* of today's text */
    bool *changed;              /* for each of its tokens */
    bool any;
    GArray *added_lines; /* of uint32_t, ascending: what the patch shows as added, numbered as compilers do */
    GArray *removed_before; /* likewise: the lines before which it took statements out */
};

/* `old_lines` comes from report/model/coverage/undo.h. The bytes must outlive the result. */
struct pp_token_changes pp_token_changes_find(const char *bytes, size_t size, const GArray *old_lines,
                                              enum pp_syntax syntax);
void pp_token_changes_clear(struct pp_token_changes *changes);

#endif
