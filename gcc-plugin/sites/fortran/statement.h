/* What one statement of Fortran is, as far as its own text tells. */
#ifndef PP_GCC_FORTRAN_STATEMENT_H
#define PP_GCC_FORTRAN_STATEMENT_H

#include "gcc-plugin/sites/fortran/joined.h"

namespace pp::fortran
{

enum class kind {
    unrecognised,
    inert, /* a declaration, a heading, continue, format or a bare elsewhere */
    entry,
    directive,
    interface,
    end_interface,
    contains,
    end_program_unit,

    /* Action statements */
    action,
    assignment_or_function, /* f(x) = ..., which may define a statement function */
    go_to,
    leave, /* return or stop */
    exit,
    cycle,
    arithmetic_if,
    computed_go_to,

    /* What opens a construct. A one-line if is an if_, its action and an end. */
    if_,
    counted_do, /* or do concurrent */
    do_while,
    endless_do,
    select_case,
    select_type, /* or select rank */
    block,
    active_block, /* associate, critical or change team */
    masked,       /* where or forall */

    /* What divides or closes one */
    else_if,
    else_,
    case_,
    default_,
    end,
};

constexpr int none = -1;

struct statement {
    kind is = kind::unrecognised;
    fortran_place start = {0, 0}; /* past its label and name */
    fortran_place test = {0, 0};  /* where `text` starts */
    std::string text;             /* the condition, loop control or selector; of a case, all of it */
    std::string name;             /* of the construct that it opens, exits or cycles */
    uint32_t label = 0;
    std::vector<uint32_t> targets; /* the labels that it may jump to; of a do, the one that ends it */
    bool is_one_line_if = false;

    /* What a directive does to the statements under it */
    bool is_rigid = false;       /* it allows nothing between them */
    uint32_t governed_loops = 0; /* how many nested loops it takes as one */

    /* Indexes of other statements, which the outline fills in */
    int opener = none;   /* of the construct that it divides, closes, exits or cycles */
    int next_arm = none; /* what next divides or closes the construct that it opens or divides */
    int end = none;      /* of the construct that it opens */
    int procedure = 0;   /* not a statement: an index into outline::procedures */
};

/* `enclosing` opens the innermost construct, or is kind::inert. For a one-line if, the result has its action
 * too. */
std::vector<statement> classify(const joined &line, kind enclosing);

bool is_action(kind is);
bool is_loop(kind is);
bool is_select(kind is);
bool opens_construct(kind is);
bool divides_construct(kind is);

/* Whether it is a site, unless a constant makes it none. */
bool does_something(kind is);

} // namespace pp::fortran

#endif
