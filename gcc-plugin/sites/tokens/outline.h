/* The statements of a body, read from its tokens. See Note [Tokens say what was written].
 *
 * Telling a declaration from an expression takes the compiler's symbol tables, so both are `simple` here.
 * Any tokens give some outline: the compiler reports what is wrong with them.
 */
#ifndef PP_GCC_OUTLINE_H
#define PP_GCC_OUTLINE_H

#include "gcc-plugin/sites/tokens/tokens.h"

namespace pp
{

enum class statement_kind {
    simple,
    initialiser, /* of a member or a base */
    if_,
    while_,
    do_,
    for_,
    range_for,
    switch_,
    case_,
    label,
    try_,
    pragma,
    function, /* a nested function of GNU C */
};

/* Statements in the order that they are written. A block is no statement: its own stand in its place. */
using sequence = std::vector<int>;

struct statement {
    statement_kind kind;
    int first;  /* token */
    int parent; /* the statement around it, or none */

    /* What an if, loop or switch tests, the range of a range-for, or the whole of any other statement. */
    range content = {0, 0};

    /* The two arms of an if, the body of a loop, switch or function, or a try's block and then its handlers.
     */
    std::vector<sequence> branches;

    int start = none;        /* of an if, for or switch: the statement before its first semicolon */
    int step = none;         /* of a for: its third clause */
    int outcome = none;      /* of a case: which of its switch's bodies it leads to */
    std::vector<int> bodies; /* of a switch: the first case of each body */
    bool has_default = false;
};

class outline
{
public:
    /* The tokens are a body, with a constructor's ':' and initialisers if any, or one declarator. */
    explicit outline(const token_list &all);

    int size() const;
    const statement &operator[](int index) const;

    /* The innermost statement that holds a token, or none. A block is no statement. */
    int around(int token) const;

    const sequence &top() const;

    /* What is in the statement expression that a brace opens, or NULL if it opens none. */
    const sequence *inside(int brace) const;

    bool has_label(const char *name) const;

private:
    int add(statement_kind kind, int first);
    int read(int at, int end);
    int read_prefixes(int at, int end);
    sequence read_all(range within);
    int read_branch(int index, int at, int end);
    int read_initialisers(int at);
    int read_whole(statement_kind kind, range whole);
    int read_clause(range whole);
    int read_header(int index, range header);
    int read_if(int at, int end);
    int read_loop_or_switch(statement_kind kind, int at, int end);
    int read_do(int at, int end);
    int read_case(int at, int end);
    int read_try(int at, int end);
    void read_for_header(int index, range rest);
    void take(int index, range own);
    int end_of_simple(int at, int end) const;
    int colon_of(range within) const;

    const token_list &tokens;
    std::vector<statement> statements;
    std::vector<int> owners; /* by token */
    sequence growing;        /* that which is being read, and in the end the top */
    std::unordered_map<int, sequence> expressions;
    std::unordered_set<std::string> labels;
    int current = none;
    int current_switch = none;
    bool after_case = false; /* nothing that runs stands between the last case and here */
};

} // namespace pp

#endif
