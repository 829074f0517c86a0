/* What the tokens alone say of a statement or an expression. See Note [What is a site]. */
#ifndef PP_GCC_FORMS_H
#define PP_GCC_FORMS_H

#include "gcc-plugin/sites/tokens/tokens.h"

namespace pp
{

/* As `(void)x` or `(void)sizeof(x)`. */
bool does_nothing(const token_list &tokens, range expression);

/* Whether it is cast to void, and calls nothing by name. */
bool discards_value(const token_list &tokens, range expression);

/* Whether it starts with a call of __builtin_unreachable() or std::unreachable(), or with a comma's left
 * operand that does. */
bool is_unreachable(const token_list &tokens, range expression);

/* Whether it is a call of __builtin_constant_p, under any ! and parentheses. */
bool asks_if_constant(const token_list &tokens, range leaf);

/* PP_NEVER for std::is_constant_evaluated(), which is false whenever anything is counted; PP_ALWAYS for its
 * opposite; else PP_VARIES. */
pp_truth truth_at_run_time(const token_list &tokens, range leaf);

/* The name in a condition such as `T *p = f()`, or none. */
int declared_name(const token_list &tokens, range condition);

/* For each token, whether it stands where the language may evaluate nothing: in a sizeof, a _Generic, an
 * attribute or the body of a local class, say. */
std::vector<bool> unevaluated_tokens(const token_list &tokens);

} // namespace pp

#endif
