/* The decisions of a body, read from its tokens. See Note [Tokens say what was written]. */
#ifndef PP_GCC_DECISIONS_H
#define PP_GCC_DECISIONS_H

#include "gcc-plugin/sites/tokens/outline.h"

namespace pp
{

enum class term_kind { leaf, and_, or_, not_ };

/* A node of a decision. `not_` only stands above `and_` and `or_`: any other ! is part of its leaf. */
struct term {
    term_kind kind;
    range whole; /* with the parentheses, casts and hints around it */
    int token;   /* its && or ||, if it is no leaf */
    int left;
    int right;
};

struct decision {
    int root;  /* term */
    int owner; /* the token of its if, loop or ?; for a plain value that of its outermost operator */
    range extent;

    /* The first tokens of the arms of a ?:, by the value that selects them. `a ?: b` has no true arm. */
    int arms[2];

    bool is_plain_value; /* it has no if, loop or ? */

    bool selects_arm() const
    {
        return arms[0] != none;
    }
};

class decision_list
{
public:
    decision_list(const token_list &all, const outline &outlined);

    int size() const;
    const decision &operator[](int index) const;
    const term &term_at(int index) const;

    /* Each returns a decision, or none. */
    int of_statement(int statement) const;
    int of_operator(int token) const; /* a ?, && or || */
    int around(int token) const;      /* the innermost */

private:
    void find_in(range within);
    int add(range extent, int owner);
    int parse(range whole);
    range peeled(range whole, bool &negates) const;
    bool is_binary(int at) const;
    bool is_label_address(int at) const;
    bool ends_operand(int at) const;
    int inside_parentheses(int at) const;
    int operand_start(int at) const;
    int operand_end(int at, int end) const;

    const token_list &tokens;
    const outline &statements;
    std::vector<decision> decisions;
    std::vector<term> terms;
    std::vector<int> by_statement, by_operator, innermost;
};

} // namespace pp

#endif
