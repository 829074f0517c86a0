/* The folded tree, and the flat figures that follow from it.
 *
 * Note [Folding again]
 *
 * A raw context is a path of centre ids, the last of which is running. Two ids may be one centre here, as
 * when GCC and Clang both compiled a function, so every path is folded anew, by the joined centres.
 * Then each centre is on any path of the tree once, and its inherited cost is a plain sum of nodes.
 */
#include "report/model/profile/builder.h"

struct fold {
    uint64_t node, centre;
    uint64_t entries;
    struct pp_cost self;
};

uint32_t pp_builder_centre(const struct pp_profile_builder *builder, uint64_t id)
{
    const struct pp_table *ids = &builder->centre_of_id;
    return (uint32_t)((const struct pp_centre_id *)pp_table_row(ids, pp_table_find(ids, &id)))->centre;
}

static void place_contexts(struct pp_profile_builder *builder)
{
    const struct pp_raw_context *contexts = PP_RAW_ROWS(builder->raw, PP_RAW_CONTEXTS);
    const uint32_t count = builder->raw->tables[PP_RAW_CONTEXTS].n_rows;
    g_autofree uint32_t *centres = g_new0(uint32_t, count);
    struct pp_table stacks = PP_STACKS;

    for (uint32_t i = 1; i < count; i++)
        centres[i] = pp_builder_centre(builder, contexts[i].centre);
    builder->placements = pp_builder_keep(builder, pp_fold(contexts, centres, count, &stacks));
    builder->ran = pp_builder_keep(builder, g_new0(bool, builder->profile.n_centres));
    for (uint32_t i = 0; i < count; i++)
        builder->ran[centres[i]] = true;
    pp_narrow(builder, &stacks);
    builder->profile.n_nodes = stacks.n_rows;
    builder->nodes = g_new0(struct pp_node, stacks.n_rows);
    for (uint32_t i = 1; i < stacks.n_rows; i++) {
        const struct pp_stack *stack = pp_table_row(&stacks, i);
        builder->nodes[i] = (struct pp_node){.centre = (uint32_t)stack->centre,
                                             .parent = (uint32_t)stack->parent,
                                             .depth = builder->nodes[stack->parent].depth + 1};
    }
    pp_table_clear(&stacks);
}

static void charge(struct pp_profile_builder *builder)
{
    const struct pp_raw_cost *rows = builder->costs;

    for (uint32_t i = 0; i < builder->n_costs; i++) {
        const struct pp_placement *at = &builder->placements[rows[i].context];
        const struct pp_cost cost = pp_builder_cost(builder, &rows[i]);
        struct pp_centre *centre = &builder->centres[at->centre];
        struct pp_node *node = &builder->nodes[at->node];

        centre->entries = pp_sum(centre->entries, rows[i].entries);
        pp_cost_add(&centre->self, cost);
        pp_cost_add(&node->self, cost);
        node->inherited_entries = pp_sum(node->inherited_entries, rows[i].entries);
        if (at->home == at->node)
            node->entries = pp_sum(node->entries, rows[i].entries);
    }
    for (uint32_t i = builder->profile.n_nodes; i-- > 0;) {
        struct pp_node *node = &builder->nodes[i];
        pp_cost_add(&node->inherited, node->self);
        pp_cost_add(&builder->centres[node->centre].inherited, node->inherited);
        if (!i)
            break;
        struct pp_node *parent = &builder->nodes[node->parent];
        pp_cost_add(&parent->inherited, node->inherited);
        parent->inherited_entries = pp_sum(parent->inherited_entries, node->inherited_entries);
    }
    builder->profile.total = builder->nodes[0].inherited;
}

static int dearest_first(const void *a, const void *b, void *data)
{
    const struct pp_node *x = (const struct pp_node *)data + *(const uint32_t *)a;
    const struct pp_node *y = (const struct pp_node *)data + *(const uint32_t *)b;
    const int order = pp_cost_order(&x->inherited, &y->inherited);

    return order ? order : pp_compare(x->centre, y->centre);
}

static void put_in_preorder(struct pp_profile_builder *builder)
{
    const uint32_t count = builder->profile.n_nodes;
    g_autofree struct pp_node *unsorted = builder->nodes;
    g_autofree uint32_t *parents = g_new(uint32_t, count);
    g_autofree uint32_t *order = pp_sorted_numbers(count, dearest_first, unsorted);
    struct pp_node *nodes = pp_builder_keep(builder, g_new0(struct pp_node, count));

    for (uint32_t i = 0; i < count; i++)
        parents[i] = unsorted[i].parent;
    g_autofree uint32_t *places = pp_preorder(parents, order, count);
    for (uint32_t i = 0; i < count; i++) {
        nodes[places[i]] = unsorted[i];
        nodes[places[i]].parent = i ? places[parents[i]] : PP_NONE;
        nodes[places[i]].end = places[i] + 1;
    }
    for (uint32_t i = count; i-- > 1;)
        nodes[nodes[i].parent].end = MAX(nodes[nodes[i].parent].end, nodes[i].end);
    for (uint32_t i = 0; i < builder->raw->tables[PP_RAW_CONTEXTS].n_rows; i++) {
        builder->placements[i].node = places[builder->placements[i].node];
        builder->placements[i].home = places[builder->placements[i].home];
    }
    builder->profile.nodes = builder->nodes = nodes;
}

static void list_folded(struct pp_profile_builder *builder)
{
    const struct pp_raw_cost *rows = builder->costs;
    struct pp_table folds = PP_TABLE_OF(struct fold, entries);

    for (uint32_t i = 0; i < builder->n_costs; i++) {
        const struct pp_placement *at = &builder->placements[rows[i].context];
        if (at->home != at->node)
            pp_table_add(&folds, &(struct fold){at->node, at->centre, rows[i].entries,
                                                pp_builder_cost(builder, &rows[i])});
    }

    g_autofree uint32_t *order = pp_table_order(&folds);
    struct pp_folded *folded = pp_builder_keep(builder, g_new(struct pp_folded, folds.n_rows));
    builder->folded = folded;
    for (uint32_t i = 0; i < folds.n_rows; i++) {
        const struct fold *fold = pp_table_row(&folds, order[i]);
        struct pp_node *node = &builder->nodes[fold->node];
        folded[i] = (struct pp_folded){
            .centre = (uint32_t)fold->centre, .entries = fold->entries, .self = fold->self};
        if (node->n_folded++ == 0)
            node->folded = &folded[i];
    }
    pp_table_clear(&folds);
}

bool pp_centre_ran(const struct pp_profile *profile, uint32_t centre)
{
    return pp_builder_of(profile)->ran[centre];
}

void pp_build_tree(struct pp_profile_builder *builder)
{
    place_contexts(builder);
    pp_divide_by_runs(builder);
    charge(builder);
    if (builder->options->flat_only) {
        builder->profile.nodes = pp_builder_keep(builder, builder->nodes);
        return;
    }
    put_in_preorder(builder);
    list_folded(builder);
}
