/* Finds the centres whose calls the plain build may hoist or merge.
 *
 * A compiler notices by itself that a function has no side effects, and then calls it once where the source
 * repeats a call with the same arguments. Markers are side effects, so the measured build makes every call:
 * the entries are those of the source, but the time is not the plain build's.
 */
#ifndef PP_PURITY_H
#define PP_PURITY_H

#include "core/plan/graph.h"

struct pp_purity;

struct pp_purity *pp_purity_new(void);

/* Takes a planned graph of an optimised function. `id` is the `value` of the events that call it, or 0
 * if its callers cannot rely on this body. */
void pp_purity_add(struct pp_purity *purity, const struct pp_graph *graph, uint64_t id);

/* Gives those centres PP_CENTRE_CALLS_KEPT, and frees `purity`. */
void pp_purity_finish(struct pp_purity *purity, struct pp_unit *unit);

#endif
