/* Puts signposts between the statements that gfortran has parsed, before it turns them into trees.
 *
 * Note [Signposts]
 *
 * gfortran's trees do not say where a statement starts, and what a constant condition selects cannot be told
 * from them at all: `if (wp == 4) then; x = 1; else; x = 3; end if` is one store, with the location of the
 * if. But a label survives translation, in its exact place, and keeps a dead arm from being folded away. A
 * *signpost* is such a label of our own:
 *
 *     START do i = 1, n
 *         ARM START if (a(i) > 0) ARM START n = n + 1
 *     end do AFTER
 *
 * Once the trees are built, each signpost is replaced by the carriers of its tallies, or by nothing.
 */
#ifndef PP_GCC_FORTRAN_SIGNPOSTS_H
#define PP_GCC_FORTRAN_SIGNPOSTS_H

#include "gcc-plugin/sites/fortran/outline.h"

namespace pp::fortran
{

enum role {
    START, /* before a statement, and behind its label */
    ARM,   /* first in what an if, else if, case or do controls */
    AFTER, /* behind a do, a select or a computed go to */
    ROLE_COUNT,
};

struct signpost {
    int statement;
    role stands;
};

/* By LABEL_DECL. */
using signposts = std::unordered_map<tree, signpost>;

/* `list` is the codes of one procedure. */
void put_signposts(gfc_code **list, const outline &source, signposts &put);

} // namespace pp::fortran

#endif
