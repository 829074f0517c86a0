/* Which scope the ticks of each event go to. Private to core.
 *
 * Note [Where ticks land]
 *
 * A tick is charged to the slot that is current. Storing one at both ends of every inlined centre would cost
 * more than a small centre does, so only these get a store of their own outside calls: a centre that is the
 * whole function or a whole loop, and one that is large. The straight-line time of the others goes to the
 * nearest such centre around them.
 */
#ifndef PP_RESIDENCE_H
#define PP_RESIDENCE_H

#include "core/plan/graph_private.h"

/* A scope for each event, or PP_NONE if it takes no time or has none. With `exact`, each keeps its own. The
 * caller frees the array. */
uint32_t *pp_find_residences(const struct pp_graph *graph, bool exact);

#endif
