/* Walks a function's graph, counts what really happens, and compares that with what the plan has counted. */
#include "core/unit/unit_private.h"
#include "tests/plan/function.h"
#include "tests/plan/machine.h"

#include <inttypes.h>

enum { CALLS = 6, MOST_BLOCKS = 400 };

struct walk {
    const struct ppt_function *function;
    struct pp_unit *unit;
    GRand *random;
    struct ppt_machine machine;
    uint64_t *tallies;
    GHashTable *entries;
    uint64_t *roots; /* for the caller's scope and each resumed one: the slot that its stacks start from */
    struct ppt_plan_census *census;
};

#define FAULT(walk, ...)                                                                                     \
    ((walk)->machine.fault = (walk)->machine.fault ? (walk)->machine.fault : g_strdup_printf(__VA_ARGS__))

static void describe(const struct ppt_function *function, struct pp_graph *graph)
{
    for (guint i = 1; i < function->scopes->len; i++) {
        struct ppt_scope scope = g_array_index(function->scopes, struct ppt_scope, i);
        pp_graph_scope(graph, scope.parent, scope.centre);
    }
    for (guint i = 1; i < function->loop_parents->len; i++)
        pp_graph_loop(graph, g_array_index(function->loop_parents, uint32_t, i));
    for (guint i = 0; i < function->blocks->len; i++) {
        struct ppt_block *block = function->blocks->pdata[i];
        pp_graph_block(graph, block->loop, block);
        for (guint j = 0; j < block->events->len; j++)
            pp_graph_event(graph, &((struct ppt_event *)block->events->pdata[j])->facts);
        for (guint j = 0; j < block->edges->len; j++) {
            struct ppt_edge *edge = block->edges->pdata[j];
            pp_graph_edge(graph, i, edge->to->number, edge->kind, edge);
        }
    }
}

static void attach_actions(struct walk *walk)
{
    for (size_t i = walk->machine.plan->count; i-- > 0;) {
        const struct pp_action *action = &walk->machine.plan->actions[i];
        struct ppt_hooks *hooks = action->handle;
        GSList **list = action->anchor == PP_AFTER_EVENT ? &hooks->after : &hooks->before;
        *list = g_slist_prepend(*list, (void *)action);
        walk->census->operations[action->operation]++;
        if (action->anchor == PP_ON_EDGE && ((struct ppt_edge *)action->handle)->kind != PP_EDGE_PLAIN)
            FAULT(walk, "an action lies on an edge that cannot be split");
    }
}

static void act(struct walk *walk, const GSList *actions)
{
    for (; actions; actions = actions->next)
        ppt_machine_act(&walk->machine, actions->data);
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the generator's scopes */
static const char *true_stack(const struct walk *walk, uint32_t index)
{
    struct ppt_scope scope = g_array_index(walk->function->scopes, struct ppt_scope, index);
    return scope.centre ? ppt_stack_push(true_stack(walk, scope.parent), scope.centre)
                        : ppt_machine_stack(&walk->machine, walk->roots[index]);
}

static void compare_tallies(struct walk *walk)
{
    bool only_hits = walk->unit->options->flags & PP_HIT;
    g_autofree uint64_t *derived = g_new0(uint64_t, walk->function->tallies);

    for (guint i = 0; i < walk->unit->terms->len; i++) {
        struct pp_term_entry term = g_array_index(walk->unit->terms, struct pp_term_entry, i);
        derived[term.tally] += walk->machine.counters[term.counter];
    }
    for (uint32_t i = 0; i < walk->function->tallies; i++)
        if (only_hits ? !derived[i] != !walk->tallies[i] : derived[i] != walk->tallies[i])
            FAULT(walk, "tally %u is %" PRIu64 ", not %" PRIu64, i, derived[i], walk->tallies[i]);
}

static void compare_entries(void *stack, void *count G_GNUC_UNUSED, void *data)
{
    struct walk *walk = data;
    size_t derived = GPOINTER_TO_SIZE(g_hash_table_lookup(walk->machine.entries, stack));
    size_t truth = GPOINTER_TO_SIZE(g_hash_table_lookup(walk->entries, stack));
    if (derived != truth)
        FAULT(walk, "%s has %zu entries, not %zu", (char *)stack, derived, truth);
}

/* The process could end here, and leave only what is in memory. */
static void compare_counts(struct walk *walk)
{
    compare_tallies(walk);
    g_hash_table_foreach(walk->entries, compare_entries, walk);
    g_hash_table_foreach(walk->machine.entries, compare_entries, walk);
}

static void stop_at_call(struct walk *walk, const struct pp_event *call)
{
    const char *stack = ppt_machine_stack(&walk->machine, walk->machine.context);

    walk->census->stops++;
    compare_counts(walk);
    if (call->kind != PP_EVENT_VOLATILE && stack != true_stack(walk, call->scope))
        FAULT(walk, "a call is made under %s, not %s", stack, true_stack(walk, call->scope));
    if (call->kind == PP_EVENT_SWITCH)
        walk->machine.context = PPT_STRAY_SLOT;
}

static void pass_event(struct walk *walk, const struct ppt_event *event)
{
    const struct pp_event *facts = &event->facts;

    if (facts->kind == PP_EVENT_RESUME)
        walk->machine.context = walk->roots[facts->scope] =
            g_rand_int_range(walk->random, PPT_FIRST_CAPTURED, PPT_LAST_CAPTURED + 1);
    act(walk, event->hooks.before);
    if (facts->kind == PP_EVENT_TALLY) {
        walk->tallies[facts->value]++;
    } else if (facts->kind == PP_EVENT_ENTER) {
        ppt_count_stack(walk->entries, true_stack(walk, facts->scope), 1);
    } else if (facts->kind == PP_EVENT_RETURN) {
        walk->census->returns++;
        compare_counts(walk);
        if (walk->machine.context != PPT_CALLER)
            FAULT(walk, "a return leaves another slot than the caller's");
    } else if (facts->kind >= PP_EVENT_VOLATILE && facts->kind <= PP_EVENT_SWITCH) {
        stop_at_call(walk, facts);
    }
    act(walk, event->hooks.after);
}

/* False if the function did not return in time. */
static bool call_function(struct walk *walk)
{
    g_autofree uint64_t *variables = g_new0(uint64_t, walk->machine.plan->variables + 1);
    const struct ppt_block *block = walk->function->blocks->pdata[0];

    walk->machine.variables = variables;
    walk->machine.context = PPT_CALLER;
    for (guint i = 0; i < walk->function->scopes->len; i++)
        walk->roots[i] = PPT_CALLER;
    for (int left = MOST_BLOCKS; left > 0; left--) {
        act(walk, block->hooks.before);
        for (guint i = 0; i < block->events->len; i++)
            pass_event(walk, block->events->pdata[i]);
        if (!block->edges->len)
            return true;

        const struct ppt_edge *edge =
            block->edges->pdata[g_rand_int_range(walk->random, 0, (int)block->edges->len)];
        if (edge->kind == PP_EDGE_UNWIND)
            walk->machine.context = PPT_STRAY_SLOT;
        act(walk, edge->hooks.before);
        block = edge->to;
    }
    return false;
}

char *ppt_walk(const struct ppt_function *function, unsigned flags, bool optimise, GRand *random,
               struct ppt_plan_census *census)
{
    struct pp_options options = {.flags = flags};
    struct pp_unit *unit = pp_unit_new(&options, "none");
    struct pp_graph *graph = pp_graph_new(unit);

    describe(function, graph);
    const struct pp_plan *plan = pp_graph_plan(graph, optimise);
    g_autofree uint64_t *counters = g_new0(uint64_t, unit->counters);
    g_autofree uint64_t *tallies = g_new0(uint64_t, function->tallies);
    g_autofree uint64_t *roots = g_new0(uint64_t, function->scopes->len);
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    g_autoptr(GHashTable) derived_entries = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) entries = g_hash_table_new(NULL, NULL);
    struct ppt_machine machine = {.plan = plan,
                                  .records = records,
                                  .entries = derived_entries,
                                  .counters = counters,
                                  .counter_count = unit->counters};
    struct walk walk = {function, unit, random, machine, tallies, entries, roots, census};

    for (guint i = 1; i < unit->terms->len; i++)
        census->sums += g_array_index(unit->terms, struct pp_term_entry, i).tally ==
                        g_array_index(unit->terms, struct pp_term_entry, i - 1).tally;
    attach_actions(&walk);
    int left = CALLS;
    while (left > 0 && call_function(&walk))
        left--;
    pp_graph_free(graph);
    pp_unit_free(unit);
    return walk.machine.fault;
}
