/* Chooses which stretches get a counter, and states every other stretch's count as a sum of those.
 *
 * Note [Sums only]
 *
 * A stretch where several paths join has the sum of their counts. A stretch that ends in a branch has the sum
 * of the branch's outcomes, provided that it cannot fault before the branch or lies in a small loop. gcov
 * also subtracts, which halves the counters again; but then a crash between two of them shows a branch as
 * taken that never was. Here a crash moves a count by at most 1, in the code that it interrupts.
 */
#include "core/plan/graph_private.h"

enum { MOST_TERMS = 12, DEEPEST_SEARCH = 100 };

struct sum {
    bool visited;
    uint32_t first_tally; /* the event of the stretch's first marker, or PP_NONE */
    uint32_t length;      /* 0 if the stretch's count is not known */
    uint32_t counters[MOST_TERMS];
};

struct planner {
    struct pp_graph *graph;
    struct sum *sums; /* for each stretch */
    int depth;
};

static const struct sum *sum_of(struct planner *planner, uint32_t stretch);

static bool add_sum(struct sum *total, const struct sum *addend)
{
    if (!addend->length || total->length + addend->length > MOST_TERMS)
        return false;
    for (uint32_t i = 0; i < addend->length; i++)
        total->counters[total->length++] = addend->counters[i];
    return true;
}

static bool sum_predecessors(struct planner *planner, const struct pp_stretch *stretch, struct sum *total)
{
    const struct pp_graph *graph = planner->graph;

    total->length = 0;
    if (stretch->head == PP_NONE)
        return false;
    for (uint32_t i = PP_BLOCK(graph, stretch->head)->first_in; i != PP_NONE;
         i = PP_EDGE(graph, i)->next_in) {
        const struct pp_block *from = PP_BLOCK(graph, PP_EDGE(graph, i)->from);
        if (from->outs != 1 || !pp_edge_can_split(PP_EDGE(graph, i)) ||
            !add_sum(total, sum_of(planner, from->last_stretch)))
            return false;
    }
    return total->length;
}

static bool sum_successors(struct planner *planner, const struct pp_stretch *stretch, struct sum *total)
{
    const struct pp_graph *graph = planner->graph;

    total->length = 0;
    if (stretch->tail == PP_NONE || (stretch->may_fault && !graph->is_tight[stretch->loop]))
        return false;
    for (uint32_t i = PP_BLOCK(graph, stretch->tail)->first_out; i != PP_NONE;
         i = PP_EDGE(graph, i)->next_out) {
        const struct pp_block *to = PP_BLOCK(graph, PP_EDGE(graph, i)->to);
        if (to->ins != 1 || !pp_edge_can_split(PP_EDGE(graph, i)) ||
            !add_sum(total, sum_of(planner, to->first_stretch)))
            return false;
    }
    return total->length;
}

static void give_counter(struct planner *planner, struct sum *sum)
{
    struct pp_unit *unit = planner->graph->unit;
    bool flag = unit->options->flags & PP_HIT;
    struct pp_bump bump = {sum->first_tally, pp_graph_counters(planner->graph),
                           (int32_t)unit->counters * (flag ? 1 : 8), flag};

    g_array_append_val(planner->graph->bumps, bump);
    sum->counters[sum->length++] = unit->counters++;
}

/* A stretch that is being visited has no known count yet, so no sum can depend on itself. */
static const struct sum *sum_of(struct planner *planner,
                                uint32_t stretch) /* NOLINT(misc-no-recursion): bounded */
{
    struct sum *sum = &planner->sums[stretch];
    if (sum->visited)
        return sum;

    struct sum total = *sum;
    const struct pp_stretch *code = PP_STRETCH(planner->graph, stretch);
    total.visited = sum->visited = true;
    if (++planner->depth < DEEPEST_SEARCH &&
        (sum_predecessors(planner, code, &total) || sum_successors(planner, code, &total)))
        *sum = total;
    else if (sum->first_tally != PP_NONE)
        give_counter(planner, sum);
    planner->depth--;
    return sum;
}

void pp_plan_counters(struct pp_graph *graph, bool optimise)
{
    g_autofree struct sum *sums = g_new0(struct sum, graph->stretches->len);
    struct planner planner = {graph, sums, optimise ? 0 : DEEPEST_SEARCH};

    for (uint32_t i = 0; i < graph->stretches->len; i++)
        sums[i].first_tally = PP_NONE;
    for (uint32_t i = graph->events->len; i-- > 0;)
        if (PP_EVENT(graph, i)->kind == PP_EVENT_TALLY)
            sums[graph->stretch_of[i]].first_tally = i;

    for (uint32_t i = 0; i < graph->events->len; i++) {
        if (PP_EVENT(graph, i)->kind != PP_EVENT_TALLY)
            continue;
        const struct sum *sum = sum_of(&planner, graph->stretch_of[i]);
        for (uint32_t term = 0; term < sum->length; term++)
            pp_unit_add_term(graph->unit, PP_EVENT(graph, i)->value, sum->counters[term]);
    }
}
