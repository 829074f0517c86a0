/* The call graph.
 *
 * Note [The cost of a call]
 *
 * A call that pushes a node costs what that node inherits: measured, not averaged over all callers as gprof
 * does. A recursive call costs nothing of its own, since the outer call's cost already holds it. Only inside
 * recursion can a node have two callers: in a > b > a, both a and b may call c, and both calls reach the node
 * a/b/c. Its cost is then split by the number of calls, and marked as an estimate.
 */
#include "report/model/profile/builder.h"

struct arc {
    uint64_t caller, callee;
    uint64_t count, recursive, estimated;
    struct pp_cost inherited, self;
};

struct arrival {
    uint64_t node, caller;
    uint64_t count;
};

/* What is still to be shared among a node's callers. */
struct remainder {
    uint64_t calls;
    uint32_t callers;
    struct pp_cost inherited, self;
};

static uint64_t take(uint64_t *left, uint64_t calls, uint64_t of)
{
    const uint64_t taken = calls >= of ? *left : (uint64_t)((unsigned __int128)*left * calls / of);

    *left -= taken;
    return taken;
}

static struct pp_cost take_cost(struct pp_cost *left, uint64_t calls, uint64_t of)
{
    return (struct pp_cost){take(&left->time, calls, of), take(&left->ticks, calls, of),
                            take(&left->bytes, calls, of), take(&left->allocations, calls, of)};
}

static void count_calls(const struct pp_profile_builder *builder, struct pp_table *arcs,
                        struct pp_table *arrivals, struct remainder *remainders)
{
    const struct pp_raw_context *contexts = PP_RAW_ROWS(builder->raw, PP_RAW_CONTEXTS);
    const struct pp_raw_cost *rows = builder->costs;

    for (uint32_t i = 0; i < builder->n_costs; i++) {
        const struct pp_placement *at = &builder->placements[rows[i].context];
        const uint64_t count = rows[i].entries;

        pp_cost_add(&remainders[at->home].self, pp_builder_cost(builder, &rows[i]));
        if (!count || !rows[i].context)
            continue;
        const uint32_t caller = builder->placements[contexts[rows[i].context].parent].centre;
        pp_table_add(arcs, &(struct arc){caller, at->centre, count, .recursive = at->folded ? count : 0});
        if (!at->folded) {
            const uint32_t known = arrivals->n_rows;
            struct remainder *remainder = &remainders[at->node];
            remainder->callers += pp_table_add(arrivals, &(struct arrival){at->node, caller, count}) == known;
            remainder->calls = pp_sum(remainder->calls, count);
        }
    }
}

static void share_costs(const struct pp_profile_builder *builder, struct pp_table *arcs,
                        struct pp_table *arrivals, struct remainder *remainders)
{
    const struct pp_node *nodes = builder->nodes;

    for (uint32_t node = 1; node < builder->profile.n_nodes; node++) {
        remainders[node].inherited = nodes[node].inherited;
        /* A forked child spends under frames that only its parent entered, and those may be missing. */
        if (!remainders[node].callers && (nodes[node].inherited.ticks || nodes[node].inherited.allocations))
            pp_table_add(arrivals, &(struct arrival){node, nodes[nodes[node].parent].centre, 0});
    }
    g_autofree uint32_t *order = pp_table_order(arrivals);
    for (uint32_t i = 0; i < arrivals->n_rows; i++) {
        const struct arrival *arrival = pp_table_row(arrivals, order[i]);
        struct remainder *left = &remainders[arrival->node];

        pp_table_add(
            arcs, &(struct arc){arrival->caller, nodes[arrival->node].centre, .estimated = left->callers > 1,
                                .inherited = take_cost(&left->inherited, arrival->count, left->calls),
                                .self = take_cost(&left->self, arrival->count, left->calls)});
        left->calls -= MIN(left->calls, arrival->count);
    }
}

static int dearest_first(const void *a, const void *b, void *data)
{
    const struct pp_call *x = (const struct pp_call *)data + *(const uint32_t *)a;
    const struct pp_call *y = (const struct pp_call *)data + *(const uint32_t *)b;
    int order = pp_cost_order(&x->inherited, &y->inherited);

    order = order ? order : pp_compare(y->count, x->count);
    return order ? order : pp_compare(*(const uint32_t *)a, *(const uint32_t *)b);
}

static void link_centres(struct pp_profile_builder *builder, struct pp_call *calls, uint32_t count)
{
    struct pp_centre *centres = builder->centres;
    g_autofree uint32_t *order = pp_sorted_numbers(count, dearest_first, calls);
    uint32_t *links = pp_builder_keep(builder, g_new(uint32_t, 2 * (size_t)count + 1));
    uint32_t *next = links;

    for (uint32_t i = 0; i < count; i++) {
        centres[calls[i].callee].n_callers++;
        centres[calls[i].caller].n_callees++;
    }
    for (uint32_t i = 0; i < builder->profile.n_centres; i++) {
        centres[i].callers = next;
        centres[i].callees = next += centres[i].n_callers;
        next += centres[i].n_callees;
        centres[i].n_callers = centres[i].n_callees = 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        struct pp_centre *callee = &centres[calls[order[i]].callee];
        struct pp_centre *caller = &centres[calls[order[i]].caller];
        links[callee->callers - links + callee->n_callers++] = order[i];
        links[caller->callees - links + caller->n_callees++] = order[i];
    }
}

void pp_build_calls(struct pp_profile_builder *builder)
{
    struct pp_table arcs = PP_TABLE_OF(struct arc, count);
    struct pp_table arrivals = PP_TABLE_OF(struct arrival, count);
    g_autofree struct remainder *remainders = g_new0(struct remainder, builder->profile.n_nodes);

    count_calls(builder, &arcs, &arrivals, remainders);
    share_costs(builder, &arcs, &arrivals, remainders);

    g_autofree uint32_t *order = pp_table_order(&arcs);
    struct pp_call *calls = pp_builder_keep(builder, g_new(struct pp_call, arcs.n_rows));
    for (uint32_t i = 0; i < arcs.n_rows; i++) {
        const struct arc *arc = pp_table_row(&arcs, order[i]);
        calls[i] = (struct pp_call){(uint32_t)arc->caller, (uint32_t)arc->callee, arc->count,
                                    arc->recursive,        arc->inherited,        arc->self,
                                    arc->estimated != 0};
    }
    link_centres(builder, calls, arcs.n_rows);
    builder->profile.calls = calls;
    builder->profile.n_calls = arcs.n_rows;
    pp_table_clear(&arcs);
    pp_table_clear(&arrivals);
}
