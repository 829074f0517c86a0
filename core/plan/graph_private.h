/* What the planners share about a function's graph. */
#ifndef PP_GRAPH_PRIVATE_H
#define PP_GRAPH_PRIVATE_H

#include "core/plan/graph.h"
#include "core/unit/unit_private.h"

struct pp_scope {
    uint32_t parent;
    uint32_t
        leap; /* an ancestor 2^n - 1 levels up, by depth alone: any other is a few leaps and steps away */
    uint32_t depth;
    uint64_t centre;
};

struct pp_edge {
    uint32_t from, to;
    enum pp_edge_kind kind;
    void *handle;
    uint32_t next_out, next_in; /* lists that end with PP_NONE */
};

struct pp_block {
    void *handle;
    uint32_t loop;
    uint32_t first_event, end_event;
    uint32_t first_out, first_in;
    uint32_t outs, ins;
    uint32_t first_stretch, last_stretch;
};

/* Events that always run together: straight-line code with no call in it. It may span blocks. */
struct pp_stretch {
    uint32_t head; /* the block whose start it starts at, or PP_NONE after a call */
    uint32_t tail; /* the block whose end it ends at, or PP_NONE before a call */
    uint32_t loop;
    uint32_t work;
    bool may_fault;
};

/* A word or flag to bump each time an event is reached. */
struct pp_bump {
    uint32_t event;
    uint32_t base; /* a variable */
    int32_t offset;
    bool flag;
};

struct pp_graph {
    struct pp_unit *unit;
    GArray *scopes, *loop_parents, *blocks, *edges, *events;
    GArray *stretches;
    uint32_t *stretch_of; /* for each event */
    bool *is_tight;       /* for each loop: it holds no other loop, and nothing that ends a stretch */
    GArray *bumps, *actions;
    GByteArray *shape;
    uint32_t *paths;
    uint32_t counters; /* the variable of PP_FIND_COUNTERS, or PP_NONE */
    struct pp_plan plan;
};

#define PP_SCOPE(graph, i) (&g_array_index((graph)->scopes, struct pp_scope, i))
#define PP_BLOCK(graph, i) (&g_array_index((graph)->blocks, struct pp_block, i))
#define PP_EDGE(graph, i) (&g_array_index((graph)->edges, struct pp_edge, i))
#define PP_EVENT(graph, i) (&g_array_index((graph)->events, struct pp_event, i))
#define PP_STRETCH(graph, i) (&g_array_index((graph)->stretches, struct pp_stretch, i))

static inline bool pp_edge_can_split(const struct pp_edge *edge)
{
    return edge->kind != PP_EDGE_FIXED && edge->kind != PP_EDGE_UNWIND;
}

/* Whether the event is a call that may run probes, and so needs a slot. */
static inline bool pp_is_call(const struct pp_event *event)
{
    return event->kind == PP_EVENT_CALL || event->kind == PP_EVENT_SWITCH;
}

static inline uint32_t pp_graph_variable(struct pp_graph *graph)
{
    return graph->plan.variables++;
}

static inline void pp_graph_act(struct pp_graph *graph, struct pp_action action)
{
    g_array_append_val(graph->actions, action);
}

/* The variable that holds the address of the counters, which the function then has to find. */
uint32_t pp_graph_counters(struct pp_graph *graph);

/* The steps of a plan, in their order. */
void pp_plan_contexts(struct pp_graph *graph);
void pp_plan_entries(struct pp_graph *graph); /* instead, in freestanding code */
void pp_plan_counters(struct pp_graph *graph, bool optimise);
void pp_plan_bumps(struct pp_graph *graph, bool optimise);

#endif
