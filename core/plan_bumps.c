/* Places the bumps of entries and counters.
 *
 * Note [Counting in registers]
 *
 * A bump is volatile assembly, which keeps a loop from being vectorised and chains its iterations through
 * memory. In a small innermost loop that calls nothing, a run therefore counts in a variable, which is added
 * to memory where the loop is left. The optimiser mostly replaces that variable by the trip count. A process
 * that dies inside such a loop loses the counts of that one pass through it.
 */
#include "core/graph_private.h"

enum { MOST_ACCUMULATORS = 4, MOST_EXIT_CODE = 48 };

struct loop {
    bool opaque; /* it holds another loop or something that may not return, or has an exit that takes no code
                  */
    uint32_t accumulators;
    GArray *exits; /* edges */
    GArray *bumps;
};

static bool is_inside(const struct pp_graph *graph, uint32_t loop, uint32_t outer)
{
    while (loop != PP_NONE && loop != outer)
        loop = g_array_index(graph->loop_parents, uint32_t, loop);
    return loop == outer;
}

static void survey_loops(const struct pp_graph *graph, struct loop *loops)
{
    loops[0].opaque = true;
    for (uint32_t i = 1; i < graph->loop_parents->len; i++)
        loops[g_array_index(graph->loop_parents, uint32_t, i)].opaque = true;
    for (uint32_t i = 0; i < graph->runs->len; i++)
        loops[PP_RUN(graph, i)->loop].opaque |= PP_RUN(graph, i)->tail == PP_NONE;
    for (uint32_t i = 0; i < graph->edges->len; i++) {
        const struct pp_edge *edge = PP_EDGE(graph, i);
        uint32_t index = PP_BLOCK(graph, edge->from)->loop;
        if (!loops[index].opaque && !is_inside(graph, PP_BLOCK(graph, edge->to)->loop, index)) {
            g_array_append_val(loops[index].exits, i);
            loops[index].opaque = !pp_edge_can_split(edge);
        }
    }
}

/* A second return from setjmp would bring back an accumulator's older value. */
static bool returns_twice(const struct pp_graph *graph)
{
    for (uint32_t i = 0; i < graph->events->len; i++)
        if (PP_EVENT(graph, i)->kind == PP_EVENT_SWITCH)
            return true;
    return false;
}

static bool counts_in_registers(const struct loop *loop)
{
    return !loop->opaque && loop->exits->len && loop->accumulators <= MOST_ACCUMULATORS &&
           loop->exits->len * loop->bumps->len <= MOST_EXIT_CODE;
}

static void bump_in_place(struct pp_graph *graph, const struct pp_bump *bump)
{
    pp_graph_act(graph, (struct pp_action){PP_BEFORE_EVENT, PP_EVENT(graph, bump->event)->handle,
                                           bump->flag ? PP_FLAG : PP_BUMP, bump->base, 0, bump->offset});
}

static void bump_in_registers(struct pp_graph *graph, const struct loop *loop, uint32_t *accumulator_of)
{
    uint32_t first = graph->plan.variables;

    for (guint i = 0; i < loop->bumps->len; i++) {
        const struct pp_bump *bump = &g_array_index(loop->bumps, struct pp_bump, i);
        uint32_t *accumulator = &accumulator_of[graph->run_of[bump->event]];
        if (!*accumulator) {
            *accumulator = pp_graph_variable(graph);
            pp_graph_act(graph, (struct pp_action){PP_BEFORE_EVENT, PP_EVENT(graph, bump->event)->handle,
                                                   PP_INCREMENT, .a = *accumulator});
        }
    }
    for (guint exit = 0; exit < loop->exits->len; exit++) {
        void *edge = PP_EDGE(graph, g_array_index(loop->exits, uint32_t, exit))->handle;
        for (guint i = 0; i < loop->bumps->len; i++) {
            const struct pp_bump *bump = &g_array_index(loop->bumps, struct pp_bump, i);
            pp_graph_act(graph,
                         (struct pp_action){PP_ON_EDGE, edge, bump->flag ? PP_FLAG_IF : PP_ADD, bump->base,
                                            accumulator_of[graph->run_of[bump->event]], bump->offset});
        }
        for (uint32_t variable = first; variable < graph->plan.variables; variable++)
            pp_graph_act(graph, (struct pp_action){PP_ON_EDGE, edge, PP_CLEAR, .a = variable});
    }
}

void pp_plan_bumps(struct pp_graph *graph, bool optimise)
{
    guint count = graph->loop_parents->len;
    g_autofree struct loop *loops = g_new0(struct loop, count);
    g_autofree bool *bumped = g_new0(bool, graph->runs->len);
    /* 0 means none: variable 0 is always a base. */
    g_autofree uint32_t *accumulator_of = g_new0(uint32_t, graph->runs->len);

    for (guint i = 0; i < count; i++) {
        loops[i].exits = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        loops[i].bumps = g_array_new(FALSE, FALSE, sizeof(struct pp_bump));
    }
    if (optimise && !returns_twice(graph))
        survey_loops(graph, loops);
    for (guint i = 0; i < graph->bumps->len; i++) {
        const struct pp_bump *bump = &g_array_index(graph->bumps, struct pp_bump, i);
        uint32_t run = graph->run_of[bump->event];
        struct loop *loop = &loops[PP_RUN(graph, run)->loop];

        g_array_append_vals(loop->bumps, bump, 1);
        loop->accumulators += !bumped[run];
        bumped[run] = true;
    }
    for (guint i = 0; i < count; i++) {
        if (counts_in_registers(&loops[i]))
            bump_in_registers(graph, &loops[i], accumulator_of);
        else
            for (guint j = 0; j < loops[i].bumps->len; j++)
                bump_in_place(graph, &g_array_index(loops[i].bumps, struct pp_bump, j));
        g_array_unref(loops[i].exits);
        g_array_unref(loops[i].bumps);
    }
}
