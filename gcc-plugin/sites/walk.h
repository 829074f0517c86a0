/* Walks the trees of C and C++, reports their sites and puts carriers in. See Note [What is a site]. */
#ifndef PP_GCC_WALK_H
#define PP_GCC_WALK_H

#include "gcc-plugin/sites/bound_decision.h"

namespace pp
{

/* `function` is the one that was written, which for a coroutine is not the one that holds `body`. */
void walk_body(const walk_context &context, tree function, tree *body);

/* The decisions in the initialiser of a global or a member. */
void walk_initialiser(const walk_context &context, tree *initialiser);

} // namespace pp

#endif
