/* One walk of one function: see Note [Bind, then report]. */
#ifndef PP_GCC_WALK_H
#define PP_GCC_WALK_H

#include "gcc-plugin/sites/walk/bindings.h"

namespace pp
{

/* A transaction admits no probe, and GCC decides only later which functions run in one. */
inline constexpr char transactional_code[] = "code that is compiled with -fgnu-tm takes no probes";

bool is_measured(tree declaration);

/* Starts core's walk of a function. NULL if it gets no counters. `text` may be NULL. */
pp_body *begin_body(tree function, const source *text, bool is_pattern);

/* What a walk leaves. `entry` is the cargo that counts the function's entries, or 0. */
struct walked_function {
    bindings bound;
    cargo_id entry = 0;
};

/* `trees` is the function's own body, or that of a coroutine's actor, or NULL if that is yet to come. Without
 * a source, its code is unknown. */
walked_function walk_function(tree function, tree *trees, const source *text, bool is_pattern,
                              bool counts_entry);

} // namespace pp

#endif
