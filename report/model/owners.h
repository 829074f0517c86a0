/* Whose lines were run: joins coverage's counts to the functions and centres that hold them. */
#ifndef PP_OWNERS_H
#define PP_OWNERS_H

#include "report/model/coverage/coverage.h"
#include "report/model/profile/profile.h"

struct pp_owned_line {
    const struct pp_covered_file *file;
    const struct pp_line *line;
    const struct pp_covered_function *function; /* the innermost around it, or NULL */
    uint32_t centre;                            /* that function's, or PP_NONE if it is no centre */
};

/* Visits the coverable lines in order. Lines are not counted by stack, so the filters leave out only those of
 * a centre that they left out altogether. `profile` may be NULL. */
void pp_each_owned_line(const struct pp_coverage *coverage, const struct pp_profile *profile,
                        void (*visit)(const struct pp_owned_line *line, void *data), void *data);

#endif
