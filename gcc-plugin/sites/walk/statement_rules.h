/* The rules of Note [What is a site] that look at one tree. */
#ifndef PP_GCC_STATEMENT_RULES_H
#define PP_GCC_STATEMENT_RULES_H

#include "gcc-plugin/sites/tokens/tokens.h"

namespace pp
{

/* Whether passing the declaration of a local variable, whose name is this token, runs any code. */
bool declaration_runs_code(const token_list &tokens, tree variable, int name, bool is_template);

/* What an expression statement evaluates, without the casts around it. */
tree expression_of(tree statement);

/* Whether it is a throw, or a call of a function that is declared not to return. */
bool never_returns(tree statement);

/* Whether it is in brackets, and a constant before its ? or || selects such a call. */
bool stops_by_constant(const token_list &tokens, range written, tree statement, bool is_pattern);

inline bool is_atomic_construct(tree node)
{
    return TREE_CODE(node) >= OMP_ATOMIC && TREE_CODE(node) <= OMP_ATOMIC_CAPTURE_NEW;
}

/* The function that a tree calls by name, or NULL. */
tree callee_of(tree call);

/* Whether the operands of an expression never run. */
bool is_unevaluated(tree expression);

} // namespace pp

#endif
