/* The rules of Note [What is a site] that look at one statement. */
#ifndef PP_GCC_STATEMENT_RULES_H
#define PP_GCC_STATEMENT_RULES_H

#include "gcc-plugin/sites/walk/source.h"

namespace pp
{

/* As `(void)x` or `(void)sizeof(x)`. */
bool does_nothing(const token_list &tokens, range expression_statement);

/* Whether passing the declaration of a local variable, whose name is this token, runs any code. */
bool declaration_runs_code(const token_list &tokens, tree variable, int name, bool is_template);

/* Whether a constructor's initialiser is that of a member, and not of a base or a delegation. */
bool initialises_member(const token_list &tokens, const statement &initialiser, tree constructor);

/* Whether a goto or a switch can enter a statement from outside. */
bool has_way_in(tree statement);

/* Whether the operands of an expression never run. */
bool is_unevaluated(tree expression);

} // namespace pp

#endif
