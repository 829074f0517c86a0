/* Keeps G++ from evaluating, uncounted, a constexpr call that the language does not ask it to. */
#ifndef PP_GCC_CONSTANT_CALLS_H
#define PP_GCC_CONSTANT_CALLS_H

#include "gcc-plugin/base/compat.h"

namespace pp
{

void prepare_constant_calls();

/* For a measured function, once it is finished. */
void keep_calls_of(tree function);

/* When a variable is declared; with NULL, when a function ends. */
void end_initialiser(tree variable);

/* maybe_constant_value, as it would be without us. */
tree evaluate_with_calls(tree expression);

} // namespace pp

#endif
