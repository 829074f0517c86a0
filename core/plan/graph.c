#include "core/plan/graph_private.h"

#include <string.h>

struct pp_graph *pp_graph_new(struct pp_unit *unit)
{
    struct pp_graph *graph = g_new0(struct pp_graph, 1);
    struct pp_scope caller = {.parent = PP_NONE};

    graph->unit = unit;
    graph->counters = PP_NONE;
    graph->scopes = PP_NEW_ARRAY(struct pp_scope);
    graph->loop_parents = PP_NEW_ARRAY(uint32_t);
    graph->blocks = PP_NEW_ARRAY(struct pp_block);
    graph->edges = PP_NEW_ARRAY(struct pp_edge);
    graph->events = PP_NEW_ARRAY(struct pp_event);
    graph->stretches = PP_NEW_ARRAY(struct pp_stretch);
    graph->bumps = PP_NEW_ARRAY(struct pp_bump);
    graph->actions = PP_NEW_ARRAY(struct pp_action);
    graph->shape = g_byte_array_new();
    g_array_append_val(graph->scopes, caller);
    pp_graph_loop(graph, PP_NONE);
    return graph;
}

void pp_graph_free(struct pp_graph *graph)
{
    GArray *arrays[] = {graph->scopes, graph->loop_parents, graph->blocks, graph->edges,
                        graph->events, graph->stretches,    graph->bumps,  graph->actions};

    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_byte_array_unref(graph->shape);
    g_free(graph->stretch_of);
    g_free(graph->is_tight);
    g_free(graph->paths);
    g_free(graph);
}

uint32_t pp_graph_scope(struct pp_graph *graph, uint32_t parent, uint64_t centre)
{
    const struct pp_scope *outer = PP_SCOPE(graph, parent), *leap = PP_SCOPE(graph, outer->leap);
    bool doubles = outer->depth - leap->depth == leap->depth - PP_SCOPE(graph, leap->leap)->depth;
    struct pp_scope scope = {parent, doubles ? leap->leap : parent, outer->depth + 1, centre};

    return g_array_append_val(graph->scopes, scope)->len - 1;
}

uint32_t pp_graph_loop(struct pp_graph *graph, uint32_t parent)
{
    return g_array_append_val(graph->loop_parents, parent)->len - 1;
}

uint32_t pp_graph_block(struct pp_graph *graph, uint32_t loop, void *handle)
{
    struct pp_block block = {.handle = handle,
                             .loop = loop,
                             .first_event = graph->events->len,
                             .end_event = graph->events->len,
                             .first_out = PP_NONE,
                             .first_in = PP_NONE,
                             .first_stretch = PP_NONE};

    return g_array_append_val(graph->blocks, block)->len - 1;
}

void pp_graph_edge(struct pp_graph *graph, uint32_t from, uint32_t to, enum pp_edge_kind kind, void *handle)
{
    struct pp_edge edge = {.from = from, .to = to, .kind = kind, .handle = handle};

    g_array_append_val(graph->edges, edge);
}

void pp_graph_event(struct pp_graph *graph, const struct pp_event *event)
{
    PP_BLOCK(graph, graph->blocks->len - 1)->end_event = g_array_append_vals(graph->events, event, 1)->len;
}

uint32_t pp_graph_counters(struct pp_graph *graph)
{
    if (graph->counters == PP_NONE) {
        graph->counters = pp_graph_variable(graph);
        pp_graph_act(graph, (struct pp_action){PP_AT_START, PP_BLOCK(graph, 0)->handle, PP_FIND_COUNTERS,
                                               .a = graph->counters});
    }
    return graph->counters;
}

bool pp_switches_context(const char *name)
{
    static const char *const names[] = {"swapcontext", "jump_fcontext", "ontop_fcontext", NULL};

    return g_strv_contains(names, name);
}

static void link_edges(struct pp_graph *graph)
{
    for (uint32_t i = graph->edges->len; i-- > 0;) {
        struct pp_edge *edge = PP_EDGE(graph, i);
        struct pp_block *from = PP_BLOCK(graph, edge->from), *to = PP_BLOCK(graph, edge->to);

        edge->next_out = from->first_out;
        edge->next_in = to->first_in;
        from->first_out = to->first_in = i;
        from->outs++;
        to->ins++;
    }
}

/* A volatile access may be a planned fault, or tell another process how far this one has come. After
 * a resume, entries count in another record. */
static bool ends_stretch(enum pp_event_kind kind)
{
    return kind == PP_EVENT_VOLATILE || kind == PP_EVENT_LIBRARY || kind == PP_EVENT_CALL ||
           kind == PP_EVENT_SWITCH || kind == PP_EVENT_RESUME;
}

static bool is_straight(const struct pp_graph *graph, const struct pp_edge *edge)
{
    const struct pp_block *from = PP_BLOCK(graph, edge->from), *to = PP_BLOCK(graph, edge->to);

    return from->outs == 1 && to->ins == 1 && from->loop == to->loop && pp_edge_can_split(edge);
}

static uint32_t add_stretch(struct pp_graph *graph, uint32_t head, uint32_t loop)
{
    struct pp_stretch stretch = {.head = head, .tail = PP_NONE, .loop = loop};

    return g_array_append_val(graph->stretches, stretch)->len - 1;
}

static void find_stretches_from(struct pp_graph *graph, uint32_t index)
{
    uint32_t stretch = add_stretch(graph, index, PP_BLOCK(graph, index)->loop);

    for (;;) {
        struct pp_block *block = PP_BLOCK(graph, index);

        block->first_stretch = stretch;
        for (uint32_t i = block->first_event; i < block->end_event; i++) {
            enum pp_event_kind kind = PP_EVENT(graph, i)->kind;
            graph->stretch_of[i] = stretch;
            PP_STRETCH(graph, stretch)->work += kind == PP_EVENT_WORK || kind == PP_EVENT_MEMORY;
            PP_STRETCH(graph, stretch)->may_fault |= kind == PP_EVENT_MEMORY;
            if (ends_stretch(kind))
                stretch = add_stretch(graph, PP_NONE, block->loop);
        }
        block->last_stretch = stretch;

        const struct pp_edge *edge = block->outs ? PP_EDGE(graph, block->first_out) : NULL;
        if (!edge || !is_straight(graph, edge) || PP_BLOCK(graph, edge->to)->first_stretch != PP_NONE)
            break;
        index = edge->to;
    }
    PP_STRETCH(graph, stretch)->tail = index;
}

static void find_stretches(struct pp_graph *graph)
{
    graph->stretch_of = g_new(uint32_t, graph->events->len);
    for (uint32_t i = 0; i < graph->blocks->len; i++) {
        const struct pp_block *block = PP_BLOCK(graph, i);
        if (!block->ins || !is_straight(graph, PP_EDGE(graph, block->first_in)))
            find_stretches_from(graph, i);
    }
    /* What is left lies on cycles that nothing leads to. */
    for (uint32_t i = 0; i < graph->blocks->len; i++)
        if (PP_BLOCK(graph, i)->first_stretch == PP_NONE)
            find_stretches_from(graph, i);
}

static void find_tight_loops(struct pp_graph *graph)
{
    graph->is_tight = g_new0(bool, graph->loop_parents->len);
    for (uint32_t i = 1; i < graph->loop_parents->len; i++) {
        graph->is_tight[i] = true;
        graph->is_tight[g_array_index(graph->loop_parents, uint32_t, i)] = false;
    }
    for (uint32_t i = 0; i < graph->stretches->len; i++)
        graph->is_tight[PP_STRETCH(graph, i)->loop] &= PP_STRETCH(graph, i)->tail != PP_NONE;
}

const struct pp_plan *pp_graph_plan(struct pp_graph *graph, bool optimise)
{
    link_edges(graph);
    find_stretches(graph);
    find_tight_loops(graph);
    if (graph->unit->options->flags & PP_FREESTANDING)
        pp_plan_entries(graph);
    else if (graph->unit->options->flags & PP_ANY_POLICY)
        pp_plan_contexts(graph);
    pp_plan_counters(graph, optimise);
    pp_plan_bumps(graph, optimise);

    graph->plan.actions = (const void *)graph->actions->data;
    graph->plan.count = graph->actions->len;
    graph->plan.shape = graph->shape->len ? (const void *)graph->shape->data : NULL;
    graph->plan.paths = graph->paths;
    return &graph->plan;
}
