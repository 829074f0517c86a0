/* Tells which sites of different builds are the same piece of source.
 *
 * Note [Aligning builds]
 *
 * Builds may lay one line out differently: a macro expands to more in a debug build, or a compiler reports
 * another column. Take these conditions on one line, as text@column:
 *
 *     gcc, debug       p@5   n > 0@20
 *     clang, release         n>0@20
 *
 * Joining only equal sites would double `n > 0`. Joining by order would credit `p` with outcomes that it
 * never had. So sites pair up in rounds, the surest first: column and text, then text, then column. Only
 * between different compilers does what is left pair up in order, since one compiler describes the same
 * source in the same way every time. Both spell a case's label as it is written, unless one was given
 * preprocessed text, so only a name and a literal pair up in that way. What still has no partner is a site of
 * its own.
 */
#ifndef PP_COVERAGE_ALIGN_H
#define PP_COVERAGE_ALIGN_H

#include "report/model/coverage/gather.h"

struct pp_site {
    const struct pp_gathered_unit *unit;
    const char *text; /* "" if it has none */
    uint32_t line;
    uint32_t column;   /* 0 if unknown */
    uint32_t function; /* the joined one's id */
    uint32_t copy;     /* the function's index in the unit, which may have compiled one body several times */
    uint32_t index;
    uint32_t match;
    enum pp_site_kind kind;
};

/* Takes the sites of one kind, line and function, grouped by unit and copy, and in source order within each.
 * Gives the same `match` to those that are one site, and sorts by it. */
void pp_align(struct pp_site *sites, size_t count);

#endif
