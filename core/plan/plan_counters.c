/* Chooses which runs get a counter, and states every other run's count as a sum of those.
 *
 * Note [Sums only]
 *
 * A run where several paths join has the sum of their counts. A run that ends in a branch has the sum of the
 * branch's outcomes, provided that it cannot fault before the branch or lies in a small loop. gcov also
 * subtracts, which halves the counters again; but then a crash between two of them shows a branch as taken
 * that never was. Here a crash moves a count by at most 1, in the code that it interrupts.
 */
#include "core/plan/graph_private.h"

enum { MOST_TERMS = 12, DEEPEST_SEARCH = 100 };

struct sum {
    bool visited;
    uint32_t first_tally; /* the event of the run's first marker, or PP_NONE */
    uint32_t length;      /* 0 if the run's count is not known */
    uint32_t counters[MOST_TERMS];
};

struct planner {
    struct pp_graph *graph;
    struct sum *sums; /* for each run */
    uint32_t base;
    int depth;
};

static const struct sum *sum_of(struct planner *planner, uint32_t run);

static bool add_sum(struct sum *total, const struct sum *part)
{
    if (!part->length || total->length + part->length > MOST_TERMS)
        return false;
    for (uint32_t i = 0; i < part->length; i++)
        total->counters[total->length++] = part->counters[i];
    return true;
}

static bool sum_predecessors(struct planner *planner, const struct pp_run *run, struct sum *total)
{
    const struct pp_graph *graph = planner->graph;

    total->length = 0;
    if (run->head == PP_NONE)
        return false;
    for (uint32_t i = PP_BLOCK(graph, run->head)->first_in; i != PP_NONE; i = PP_EDGE(graph, i)->next_in) {
        const struct pp_block *from = PP_BLOCK(graph, PP_EDGE(graph, i)->from);
        if (from->outs != 1 || !pp_edge_can_split(PP_EDGE(graph, i)) ||
            !add_sum(total, sum_of(planner, from->last_run)))
            return false;
    }
    return total->length;
}

static bool sum_successors(struct planner *planner, const struct pp_run *run, struct sum *total)
{
    const struct pp_graph *graph = planner->graph;

    total->length = 0;
    if (run->tail == PP_NONE || (run->may_fault && !graph->is_tight[run->loop]))
        return false;
    for (uint32_t i = PP_BLOCK(graph, run->tail)->first_out; i != PP_NONE; i = PP_EDGE(graph, i)->next_out) {
        const struct pp_block *to = PP_BLOCK(graph, PP_EDGE(graph, i)->to);
        if (to->ins != 1 || !pp_edge_can_split(PP_EDGE(graph, i)) ||
            !add_sum(total, sum_of(planner, to->first_run)))
            return false;
    }
    return total->length;
}

static void give_counter(struct planner *planner, struct sum *sum)
{
    struct pp_unit *unit = planner->graph->unit;
    bool flag = unit->options->flags & PP_HIT;
    struct pp_bump bump = {sum->first_tally, planner->base, (int32_t)unit->counters * (flag ? 1 : 8), flag};

    g_array_append_val(planner->graph->bumps, bump);
    sum->counters[sum->length++] = unit->counters++;
}

/* A run that is being visited has no known count yet, so no sum can depend on itself. */
static const struct sum *sum_of(struct planner *planner,
                                uint32_t run) /* NOLINT(misc-no-recursion): bounded */
{
    struct sum *sum = &planner->sums[run];
    if (sum->visited)
        return sum;

    struct sum total = *sum;
    const struct pp_run *shape = PP_RUN(planner->graph, run);
    total.visited = sum->visited = true;
    if (++planner->depth < DEEPEST_SEARCH &&
        (sum_predecessors(planner, shape, &total) || sum_successors(planner, shape, &total)))
        *sum = total;
    else if (sum->first_tally != PP_NONE)
        give_counter(planner, sum);
    planner->depth--;
    return sum;
}

void pp_plan_counters(struct pp_graph *graph, bool optimise)
{
    g_autofree struct sum *sums = g_new0(struct sum, graph->runs->len);
    struct planner planner = {graph, sums, PP_NONE, optimise ? 0 : DEEPEST_SEARCH};

    for (uint32_t i = 0; i < graph->runs->len; i++)
        sums[i].first_tally = PP_NONE;
    for (uint32_t i = graph->events->len; i-- > 0;)
        if (PP_EVENT(graph, i)->kind == PP_EVENT_TALLY)
            sums[graph->run_of[i]].first_tally = i;

    for (uint32_t i = 0; i < graph->events->len; i++) {
        if (PP_EVENT(graph, i)->kind != PP_EVENT_TALLY)
            continue;
        if (planner.base == PP_NONE) {
            planner.base = pp_graph_variable(graph);
            pp_graph_act(graph, (struct pp_action){PP_AT_START, PP_BLOCK(graph, 0)->handle, PP_FIND_COUNTERS,
                                                   .a = planner.base});
        }
        const struct sum *sum = sum_of(&planner, graph->run_of[i]);
        for (uint32_t term = 0; term < sum->length; term++)
            pp_unit_add_term(graph->unit, PP_EVENT(graph, i)->value, sum->counters[term]);
    }
}
