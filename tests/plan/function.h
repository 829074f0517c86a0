/* Functions that exist only as graphs: made at random, planned, and then walked with their probes. */
#ifndef PPT_FUNCTION_H
#define PPT_FUNCTION_H

#include "core/plan/graph.h"

#include <glib.h>

/* What a handle points to: the actions that the plan has put there. */
struct ppt_hooks {
    GSList *before, *after;
};

struct ppt_event {
    struct ppt_hooks hooks;
    struct pp_event facts;
};

struct ppt_block {
    struct ppt_hooks hooks;
    uint32_t number, loop;
    GPtrArray *events, *edges;
};

/* A block with an edge of the kind PP_EDGE_UNWIND ends in a call. */
struct ppt_edge {
    struct ppt_hooks hooks;
    struct ppt_block *to;
    enum pp_edge_kind kind;
};

struct ppt_scope {
    uint32_t parent;
    uint64_t centre;
};

struct ppt_function {
    GPtrArray *blocks; /* in the order of their numbers */
    GArray *scopes, *loop_parents;
    uint32_t tallies;
};

struct ppt_function ppt_random_function(GRand *random);

/* What plans made use of, so that a test can tell that it met each kind. */
struct ppt_plan_census {
    unsigned operations[PP_ACCUMULATE + 1];
    unsigned sums, stops, returns;
};

/* Plans the function under the unit's flags and calls it some times, choosing its branches at random. At each
 * call and return, compares what the probes have stored with the truth. Returns the first fault, or NULL. */
char *ppt_walk(const struct ppt_function *function, unsigned flags, bool optimise, GRand *random,
               struct ppt_plan_census *census);

#endif
