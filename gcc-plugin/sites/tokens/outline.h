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

enum class statement_kind { simple, initialiser, if_, while_, do_, for_, range_for, switch_, case_ };

struct statement {
    statement_kind kind;
    int first;  /* token */
    int parent; /* the statement around it, or none */

    /* What an if, loop or switch tests, the range of a range-for, or the whole of any other statement. */
    range content = {0, 0};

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

    bool has_label(const char *name) const;

private:
    int add(statement_kind kind, int first);
    int read(int at, int end);
    void read_all(range within);
    int read_initialisers(int at);
    int read_simple(range whole);
    int read_header(int index, range header);
    int read_if(int at, int end);
    int read_loop_or_switch(statement_kind kind, int at, int end);
    int read_do(int at, int end);
    int read_case(int at, int end);
    void read_for_header(int index, range rest);
    void take(int index, range own);
    int end_of_simple(int at, int end) const;
    int colon_of(range within) const;

    const token_list &tokens;
    std::vector<statement> statements;
    std::vector<int> owners; /* by token */
    std::vector<const char *> labels;
    int current = none;
    int current_switch = none;
    bool after_case = false; /* nothing that runs stands between the last case and here */
};

} // namespace pp

#endif
