/* The decisions of a body, read from its tokens. See Note [Tokens say what was written]. */
#ifndef PP_GCC_DECISIONS_H
#define PP_GCC_DECISIONS_H

#include "gcc-plugin/sites/tokens/outline.h"

namespace pp
{

enum class formula_kind { leaf, and_, or_, not_ };

/* A subexpression of a decision. `not_` only stands above `and_` and `or_`: any other ! is part of its leaf.
 */
struct formula {
    formula_kind kind;
    range whole; /* with the parentheses, casts and hints around it */
    int token;   /* its && or ||; for a leaf, that of the fold which it is, or none */
    int left;
    int right;
};

struct decision {
    int root;  /* formula */
    int owner; /* the token of its if, loop or ?; for a plain value that of its outermost operator */
    range extent;

    /* The arms of a ?:, by the value that selects them. `a ?: b` has an empty true arm. */
    range arms[2];

    bool is_plain_value; /* it has no if, loop or ? */

    bool selects_arm() const
    {
        return !arms[false].empty();
    }
};

class decision_list
{
public:
    decision_list(const token_list &all, const outline &outlined);

    int size() const;
    const decision &operator[](int index) const;
    const formula &formula_at(int index) const;

    /* Each returns a decision, or none. */
    int of_statement(int statement) const;
    int of_operator(int token) const; /* a ?, && or || */
    int around(int token) const;      /* the innermost */
    int outside(int decision) const;  /* the next around it */

    /* Whether it is a fold over && or || that nothing else tests. */
    bool is_fold(int decision) const;
    bool has_folds() const;

private:
    void find_in(range within);
    void find_choices(range within);
    int fold_operator(range inside) const;
    int add(range extent, int owner);
    std::vector<int> splits_of(range inside) const;
    int outermost_operator(range whole) const;
    int parse(range whole);
    range peeled(range whole, bool &negates) const;
    bool is_binary(int at) const;
    bool is_label_address(int at) const;
    bool ends_operand(int at) const;
    int operand_start(int at) const;
    int operand_end(int at, int end) const;

    const token_list &tokens;
    const outline &statements;
    std::vector<decision> decisions;
    std::vector<formula> formulas;
    std::vector<int> by_statement, by_operator, innermost, outer;
    unsigned folds = 0;
    bool owner_is_muted = false; /* of the decision that is being parsed */
};

} // namespace pp

#endif
