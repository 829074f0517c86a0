/* Plans a function's look-up, its entry counts and the stores of the current context.
 * See Note [Records and slots] in core/format/abi.h and Note [Where ticks land] in core/plan/residence.h. */
#include "core/plan/opening.h"
#include "core/plan/residence.h"
#include "core/plan/shape.h"

/* So few instructions before a call are not worth a store of their own. */
enum { NEAR_WORK = 8, NEAR_BLOCKS = 4 };

/* A context within the function. Each PROFPLUG_RESUME has its own record of the one shape. */
struct context {
    uint32_t frame; /* the variable of the parent slot; that of the record is the next */
    uint32_t path;
};

static const struct context UNKNOWN = {PP_NONE, PP_NONE};

struct planner {
    struct pp_graph *graph;
    bool trace;
    struct pp_shape_builder shape;
    struct context *contexts; /* for each scope */
    uint32_t *entry_paths;    /* for each scope: where its entries count */
    uint32_t *residences;     /* for each event */
    uint32_t *next_weighed;   /* for each event, and one more: the first from there on that is_weighed() */
    struct context *needs;    /* for each block: what must be current at its start, or UNKNOWN */
    struct context *leaves;   /* for each block: what is current at its end */
    struct pp_opening opening;
    int32_t bias; /* a record's variable points this far into it */
};

static bool same(struct context a, struct context b)
{
    return a.frame == b.frame && a.path == b.path;
}

/* A slot of path 0 means the same as the caller's own, but only the caller's may be left behind on return.
 * This stands for either of them. */
static struct context like_caller(uint32_t frame)
{
    return (struct context){frame, PP_NONE};
}

static bool satisfies(struct context current, struct context need)
{
    return same(current, need) || (!need.path && same(current, like_caller(need.frame)));
}

static uint32_t new_frame(struct pp_graph *graph)
{
    pp_graph_variable(graph);
    return pp_graph_variable(graph) - 1;
}

/* Direct recursion changes no node, so f > f needs a count of its own but shares f's slots and children. */
static void assign_paths(struct planner *planner)
{
    struct pp_graph *graph = planner->graph;

    planner->contexts[0] = (struct context){new_frame(graph), 0};
    for (uint32_t i = 1; i < graph->scopes->len; i++) {
        const struct pp_scope *scope = PP_SCOPE(graph, i);
        struct context outer = planner->contexts[scope->parent];

        if (!scope->centre) {
            planner->contexts[i] = (struct context){new_frame(graph), 0};
            continue;
        }
        bool folded = scope->centre == PP_SCOPE(graph, scope->parent)->centre && !planner->trace;
        planner->entry_paths[i] = pp_shape_path(&planner->shape, outer.path, scope->centre);
        planner->contexts[i] = (struct context){outer.frame, folded ? outer.path : planner->entry_paths[i]};
    }
}

/* A store that is not for a call takes the opening's slot if it can, so that nothing has to put that back. */
static int32_t slot_offset(struct planner *planner, uint32_t path, const struct pp_event *call)
{
    if (!call && planner->opening.scope && path == planner->contexts[planner->opening.scope].path)
        call = planner->opening.call;
    return (int32_t)pp_shape_slot_offset(&planner->shape, path, call);
}

static struct pp_action store(struct planner *planner, enum pp_anchor anchor, void *handle,
                              struct context context, const struct pp_event *call)
{
    struct pp_action action = {anchor, handle, PP_SET_CONTEXT, .a = context.frame};

    if (context.path || call) {
        action.a++;
        action.offset = slot_offset(planner, context.path, call) - planner->bias;
    }
    pp_graph_act(planner->graph, action);
    return action;
}

static void log_store(struct planner *planner, struct pp_action action, bool entering)
{
    action.operation = PP_TRACE_CONTEXT;
    action.offset += entering;
    if (planner->trace)
        pp_graph_act(planner->graph, action);
}

static void change(struct planner *planner, enum pp_anchor anchor, void *handle, struct context context)
{
    log_store(planner, store(planner, anchor, handle, context, NULL), false);
}

/* Whether an event has the context put right for it, however short it seems. */
static bool insists(const struct pp_event *event)
{
    return event->kind == PP_EVENT_LIBRARY || event->kind == PP_EVENT_VOLATILE;
}

/* Whether the search for a nearby store must look at an event. Many searches may cross the same others. */
static bool is_weighed(const struct pp_event *event, uint32_t residence)
{
    return pp_is_call(event) || insists(event) || event->kind == PP_EVENT_RETURN || residence != PP_NONE;
}

static uint32_t *find_next_weighed(const struct pp_graph *graph, const uint32_t *residences)
{
    uint32_t *next = g_new(uint32_t, graph->events->len + 1);

    next[graph->events->len] = graph->events->len;
    for (uint32_t i = graph->events->len; i-- > 0;)
        next[i] = is_weighed(PP_EVENT(graph, i), residences[i]) ? i : next[i + 1];
    return next;
}

/* How much further a store may be. */
struct reach {
    int work, blocks;
    bool to_return; /* a return will store, too */
};

/* Whether every path from here comes within reach to an event that gets a store anyway. */
/* NOLINTNEXTLINE(misc-no-recursion): bounded */
static bool store_is_near(const struct planner *planner, const struct pp_block *block, uint32_t from,
                          struct reach reach)
{
    const struct pp_graph *graph = planner->graph;

    for (uint32_t i = planner->next_weighed[from]; i < block->end_event; i = planner->next_weighed[i + 1]) {
        const struct pp_event *event = PP_EVENT(graph, i);
        if (pp_is_call(event) || insists(event) || event->kind == PP_EVENT_RETURN)
            return event->kind == PP_EVENT_RETURN ? reach.to_return : event->scope != PP_NONE;
        if (--reach.work < 0)
            return false;
    }
    if (--reach.blocks == 0 || block->outs > 2)
        return false;
    for (uint32_t i = block->first_out; i != PP_NONE; i = PP_EDGE(graph, i)->next_out) {
        const struct pp_block *next = PP_BLOCK(graph, PP_EDGE(graph, i)->to);
        if (!store_is_near(planner, next, next->first_event, reach))
            return false;
    }
    return true;
}

static bool can_wait(const struct planner *planner, const struct pp_block *block, uint32_t event,
                     bool to_return)
{
    return !planner->trace && !insists(PP_EVENT(planner->graph, event)) &&
           store_is_near(planner, block, event, (struct reach){NEAR_WORK, NEAR_BLOCKS, to_return});
}

/* A block asks for the context of its first instruction that cannot wait, so that a store lands on the edges
 * that need it and not in a loop's head. It cannot ask for one that it has yet to enter or resume. */
static struct context find_need(const struct planner *planner, const struct pp_block *block)
{
    for (uint32_t i = block->first_event; i < block->end_event; i++) {
        const struct pp_event *event = PP_EVENT(planner->graph, i);
        if (event->kind == PP_EVENT_RESUME || (pp_is_call(event) && !planner->trace))
            break;
        if (event->kind == PP_EVENT_ENTER && planner->trace)
            return planner->contexts[PP_SCOPE(planner->graph, event->scope)->parent];
        if (planner->residences[i] != PP_NONE && !can_wait(planner, block, i, true))
            return planner->contexts[planner->residences[i]];
    }
    return UNKNOWN;
}

static struct context plan_event(struct planner *planner, const struct pp_block *block, uint32_t index,
                                 struct context current)
{
    struct pp_graph *graph = planner->graph;
    const struct pp_event *event = PP_EVENT(graph, index);
    struct context caller = planner->contexts[0];
    struct context own = event->scope == PP_NONE ? UNKNOWN : planner->contexts[event->scope];
    struct context wanted =
        planner->residences[index] == PP_NONE ? current : planner->contexts[planner->residences[index]];

    if (event->kind == PP_EVENT_RESUME) {
        pp_graph_act(graph, (struct pp_action){PP_BEFORE_EVENT, event->handle, PP_LOOK_UP, own.frame,
                                               own.frame + 1, planner->bias});
        log_store(planner, (struct pp_action){PP_BEFORE_EVENT, event->handle, .a = own.frame}, false);
        return own;
    }
    if (event->kind == PP_EVENT_ENTER) {
        struct pp_bump bump = {
            index, own.frame + 1,
            (int32_t)pp_shape_entries_offset(planner->entry_paths[event->scope]) - planner->bias, false};
        g_array_append_val(graph->bumps, bump);
        if (!planner->trace)
            return current;
        struct context outer = planner->contexts[PP_SCOPE(graph, event->scope)->parent];
        if (!satisfies(current, outer))
            change(planner, PP_BEFORE_EVENT, event->handle, outer);
        log_store(planner, store(planner, PP_BEFORE_EVENT, event->handle, own, NULL), true);
        return own;
    }
    if (event == planner->opening.call)
        return own;
    if (pp_is_call(event) && !same(own, UNKNOWN)) {
        struct pp_action action = store(planner, PP_BEFORE_EVENT, event->handle, own, event);
        if (!satisfies(current, own))
            log_store(planner, action, false);
        if (event->kind == PP_EVENT_SWITCH)
            change(planner, PP_AFTER_EVENT, event->handle, own);
        return own.path ? own : like_caller(own.frame);
    }
    if (event->kind == PP_EVENT_RETURN)
        wanted = caller;
    else if (satisfies(current, wanted) || satisfies(current, own) ||
             can_wait(planner, block, index, !same(current, caller)))
        return current;
    if (!same(wanted, current))
        change(planner, PP_BEFORE_EVENT, event->handle, wanted);
    return wanted;
}

static struct context along(const struct planner *planner, const struct pp_edge *edge)
{
    return edge->kind == PP_EDGE_UNWIND ? UNKNOWN : planner->leaves[edge->from];
}

/* What all edges into a block agree on. Blocks that are not planned yet leave UNKNOWN. */
static struct context arriving(const struct planner *planner, const struct pp_block *block)
{
    const struct pp_graph *graph = planner->graph;
    struct context agreed = block->ins ? along(planner, PP_EDGE(graph, block->first_in)) : UNKNOWN;

    for (uint32_t i = block->first_in; i != PP_NONE; i = PP_EDGE(graph, i)->next_in)
        if (!same(along(planner, PP_EDGE(graph, i)), agreed))
            return UNKNOWN;
    return agreed;
}

static void meet_need(struct planner *planner, const struct pp_block *block, struct context need)
{
    const struct pp_graph *graph = planner->graph;
    uint32_t lacking = 0;
    bool can_split = true;

    for (uint32_t i = block->first_in; i != PP_NONE; i = PP_EDGE(graph, i)->next_in)
        if (!satisfies(along(planner, PP_EDGE(graph, i)), need)) {
            lacking++;
            can_split &= pp_edge_can_split(PP_EDGE(graph, i));
        }
    if (lacking && (lacking == block->ins || !can_split)) {
        change(planner, PP_AT_START, block->handle, need);
        return;
    }
    for (uint32_t i = block->first_in; i != PP_NONE; i = PP_EDGE(graph, i)->next_in)
        if (!satisfies(along(planner, PP_EDGE(graph, i)), need))
            change(planner, PP_ON_EDGE, PP_EDGE(graph, i)->handle, need);
}

/* What the instructions of a loop, with those inside it, have in common. */
struct loop_context {
    struct context context; /* of the first */
    bool is_known, is_mixed;
    bool is_needed; /* by one of its blocks */
};

static void join_loop(struct loop_context *loop, struct loop_context more)
{
    loop->is_mixed |=
        more.is_mixed || (loop->is_known && more.is_known && !same(loop->context, more.context));
    loop->is_needed |= more.is_needed;
    loop->context = loop->is_known ? loop->context : more.context;
    loop->is_known |= more.is_known;
}

/* Nothing is known at the head of a loop, whose back edge is planned later, so its body would store in each
 * round. If the whole loop has one context, the head asks for that, and the store lands before the loop. */
static void hoist_needs(struct planner *planner)
{
    const struct pp_graph *graph = planner->graph;
    g_autofree struct loop_context *loops = g_new0(struct loop_context, graph->loop_parents->len);

    for (uint32_t i = 0; i < graph->blocks->len; i++) {
        const struct pp_block *block = PP_BLOCK(graph, i);

        loops[block->loop].is_needed |= !same(planner->needs[i], UNKNOWN);
        for (uint32_t event = block->first_event; event < block->end_event; event++) {
            loops[block->loop].is_mixed |= PP_EVENT(graph, event)->kind == PP_EVENT_RESUME;
            if (planner->residences[event] != PP_NONE)
                join_loop(
                    &loops[block->loop],
                    (struct loop_context){planner->contexts[planner->residences[event]], .is_known = true});
        }
    }
    for (guint i = graph->loop_parents->len; i-- > 1;)
        join_loop(&loops[g_array_index(graph->loop_parents, uint32_t, i)], loops[i]);
    for (uint32_t i = 0; i < graph->edges->len; i++) {
        const struct pp_edge *edge = PP_EDGE(graph, i);
        uint32_t index = PP_BLOCK(graph, edge->to)->loop;

        if (edge->from >= edge->to && index && loops[index].is_needed && !loops[index].is_mixed)
            planner->needs[edge->to] = loops[index].context;
    }
}

static void plan_stores(struct planner *planner)
{
    struct pp_graph *graph = planner->graph;

    for (uint32_t i = 0; i < graph->blocks->len; i++) {
        planner->needs[i] = i ? find_need(planner, PP_BLOCK(graph, i)) : UNKNOWN;
        planner->leaves[i] = UNKNOWN;
    }
    if (!planner->trace)
        hoist_needs(planner);
    for (uint32_t i = 0; i < graph->blocks->len; i++) {
        const struct pp_block *block = PP_BLOCK(graph, i);
        struct context current = planner->needs[i];

        if (same(current, UNKNOWN))
            current = i ? arriving(planner, block) : planner->contexts[planner->opening.scope];
        else if (!current.path)
            current = like_caller(current.frame);
        for (uint32_t event = block->first_event; event < block->end_event; event++)
            current = plan_event(planner, block, event, current);
        planner->leaves[i] = current;
    }
    for (uint32_t i = 0; i < graph->blocks->len; i++)
        if (!same(planner->needs[i], UNKNOWN))
            meet_need(planner, PP_BLOCK(graph, i), planner->needs[i]);
}

static void plan_record(struct pp_graph *graph)
{
    bool trace = graph->unit->options->flags & PP_TRACE;
    g_autofree struct context *contexts = g_new0(struct context, graph->scopes->len);
    g_autofree uint32_t *entry_paths = g_new0(uint32_t, graph->scopes->len);
    g_autofree uint32_t *residences = pp_find_residences(graph, trace);
    g_autofree uint32_t *next_weighed = find_next_weighed(graph, residences);
    g_autofree struct context *needs = g_new0(struct context, graph->blocks->len);
    g_autofree struct context *leaves = g_new0(struct context, graph->blocks->len);
    struct planner planner = {graph, trace,  {0}, contexts, entry_paths, residences, next_weighed,
                              needs, leaves, {0}, 0};

    pp_shape_begin(&planner.shape);
    assign_paths(&planner);
    if (!trace)
        planner.opening = pp_find_opening(graph, residences);
    if (planner.opening.scope)
        planner.bias = slot_offset(&planner, contexts[planner.opening.scope].path, NULL);
    pp_graph_act(graph, (struct pp_action){PP_AT_START, PP_BLOCK(graph, 0)->handle,
                                           planner.opening.scope ? PP_DESCEND : PP_LOOK_UP, contexts[0].frame,
                                           contexts[0].frame + 1, planner.bias});
    /* A resumed frame starts as the function's own, in case a jump or the optimiser gets past its look-up. */
    for (uint32_t variable = contexts[0].frame + 2; variable < graph->plan.variables; variable++)
        pp_graph_act(graph, (struct pp_action){PP_AT_START, PP_BLOCK(graph, 0)->handle, PP_ACCUMULATE,
                                               variable, variable % 2, 0});
    plan_stores(&planner);
    pp_shape_end(&planner.shape, graph->unit, graph->shape);
    graph->paths = g_new(uint32_t, graph->scopes->len);
    for (uint32_t i = 0; i < graph->scopes->len; i++)
        graph->paths[i] = contexts[i].path;
}

static void restore(struct pp_graph *graph, enum pp_anchor anchor, void *handle)
{
    if (!graph->plan.variables)
        pp_graph_act(graph, (struct pp_action){PP_AT_START, PP_BLOCK(graph, 0)->handle, PP_SAVE_CONTEXT,
                                               .a = pp_graph_variable(graph)});
    pp_graph_act(graph, (struct pp_action){anchor, handle, PP_SET_CONTEXT, .a = 0});
    if (graph->unit->options->flags & PP_TRACE)
        pp_graph_act(graph, (struct pp_action){anchor, handle, PP_TRACE_CONTEXT, .a = 0});
}

/* A function without centres only has to put the context right where a jump may have skipped returns. */
static void plan_restores(struct pp_graph *graph)
{
    for (uint32_t i = 0; i < graph->events->len; i++)
        if (PP_EVENT(graph, i)->kind == PP_EVENT_SWITCH)
            restore(graph, PP_AFTER_EVENT, PP_EVENT(graph, i)->handle);
    for (uint32_t i = 0; i < graph->blocks->len; i++) {
        const struct pp_block *block = PP_BLOCK(graph, i);
        uint32_t edge = block->first_in;
        while (edge != PP_NONE && PP_EDGE(graph, edge)->kind != PP_EDGE_UNWIND)
            edge = PP_EDGE(graph, edge)->next_in;
        if (edge != PP_NONE)
            restore(graph, PP_AT_START, block->handle);
    }
}

void pp_plan_contexts(struct pp_graph *graph)
{
    if (graph->scopes->len > 1)
        plan_record(graph);
    else
        plan_restores(graph);
}
