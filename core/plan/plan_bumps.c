/* Places the bumps of entries and counters.
 *
 * Note [Counting in registers]
 *
 * A bump is volatile assembly, which keeps a loop from being vectorised. In a small innermost loop that calls
 * nothing and has one exit, a stretch therefore counts in a variable, which is added to memory at that exit.
 * The optimiser mostly replaces the variable by the trip count. A process that dies inside such a loop loses
 * the counts of that one pass through it. Loops with more exits are searches, which are seldom vectorised and
 * often too short to repay the additions. Freestanding code never does this: an interrupt may dump its counts
 * while a loop runs.
 */
#include "core/plan/graph_private.h"

enum { MOST_ACCUMULATORS = 4 };

struct loop {
    uint32_t exits;
    const struct pp_edge *exit;
    uint32_t accumulators;
};

/* A second return from setjmp would bring back an accumulator's older value. */
static bool returns_twice(const struct pp_graph *graph)
{
    for (uint32_t i = 0; i < graph->events->len; i++)
        if (PP_EVENT(graph, i)->kind == PP_EVENT_SWITCH)
            return true;
    return false;
}

static void survey_loops(const struct pp_graph *graph, struct loop *loops)
{
    g_autofree bool *bumped = g_new0(bool, graph->stretches->len);

    for (uint32_t i = 0; i < graph->edges->len; i++) {
        const struct pp_edge *edge = PP_EDGE(graph, i);
        uint32_t index = PP_BLOCK(graph, edge->from)->loop;
        if (graph->is_tight[index] && PP_BLOCK(graph, edge->to)->loop != index) {
            loops[index].exits++;
            loops[index].exit = edge;
        }
    }
    for (guint i = 0; i < graph->bumps->len; i++) {
        uint32_t stretch = graph->stretch_of[g_array_index(graph->bumps, struct pp_bump, i).event];
        loops[PP_STRETCH(graph, stretch)->loop].accumulators += !bumped[stretch];
        bumped[stretch] = true;
    }
}

static bool counts_in_registers(const struct loop *loop)
{
    return loop->exits == 1 && pp_edge_can_split(loop->exit) && loop->accumulators <= MOST_ACCUMULATORS;
}

void pp_plan_bumps(struct pp_graph *graph, bool optimise)
{
    g_autofree struct loop *loops = g_new0(struct loop, graph->loop_parents->len);
    /* For each stretch. 0 means none: variable 0 is always a base. */
    g_autofree uint32_t *accumulators = g_new0(uint32_t, graph->stretches->len);

    if (optimise && !(graph->unit->options->flags & PP_FREESTANDING) && !returns_twice(graph))
        survey_loops(graph, loops);
    for (guint i = 0; i < graph->bumps->len; i++) {
        const struct pp_bump *bump = &g_array_index(graph->bumps, struct pp_bump, i);
        void *event = PP_EVENT(graph, bump->event)->handle;
        uint32_t stretch = graph->stretch_of[bump->event];
        const struct loop *loop = &loops[PP_STRETCH(graph, stretch)->loop];

        if (!counts_in_registers(loop)) {
            pp_graph_act(graph, (struct pp_action){PP_BEFORE_EVENT, event, bump->flag ? PP_FLAG : PP_BUMP,
                                                   bump->base, 0, bump->offset});
            continue;
        }
        if (!accumulators[stretch]) {
            accumulators[stretch] = pp_graph_variable(graph);
            pp_graph_act(
                graph, (struct pp_action){PP_BEFORE_EVENT, event, PP_INCREMENT, .a = accumulators[stretch]});
        }
        pp_graph_act(graph,
                     (struct pp_action){PP_ON_EDGE, loop->exit->handle, bump->flag ? PP_FLAG_IF : PP_ADD,
                                        bump->base, accumulators[stretch], bump->offset});
    }
    for (guint stretch = 0; stretch < graph->stretches->len; stretch++)
        if (accumulators[stretch])
            pp_graph_act(graph,
                         (struct pp_action){PP_ON_EDGE, loops[PP_STRETCH(graph, stretch)->loop].exit->handle,
                                            PP_CLEAR, .a = accumulators[stretch]});
}
