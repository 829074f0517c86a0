/* The context that a function's look-up makes current. Private to core.
 *
 * Note [The opening slot]
 *
 * A look-up has the thread's address and the record at hand, so a store costs one instruction there and three
 * anywhere else. Any slot of the right path will do for ticks. Taking that of the function's first call saves
 * the store before that call.
 */
#ifndef PP_OPENING_H
#define PP_OPENING_H

#include "core/plan/graph_private.h"

struct pp_opening {
    uint32_t scope;              /* where the function's first instruction resides; 0 for no store */
    const struct pp_event *call; /* of that scope, and reached by no path that changes the context; or NULL */
};

/* `residences` are those of pp_find_residences(). */
struct pp_opening pp_find_opening(const struct pp_graph *graph, const uint32_t *residences);

#endif
