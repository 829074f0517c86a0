/* The tree, turned over.
 *
 * All of it can be as many times larger than the tree as that is deep, so only what is shown is ever made.
 * A row holds a range of climbers, one for each stack that ends as the row does. They climb one caller, and
 * are sorted by it into the rows below.
 */
#include "report/model/profile/builder.h"
#include "report/model/profile/tree_rows.h"

#include <string.h>

struct climber {
    uint32_t centre; /* the one that it has reached; 0 at the root */
    uint32_t next;   /* the node of that one's caller */
    uint64_t entries;
    struct pp_cost cost;
};

struct branch {
    struct pp_tree_row row;
    uint32_t first, count; /* its climbers */
};

struct turner {
    const struct pp_profile *profile;
    double percent;
    struct climber *climbers, *spare;
    uint32_t *slots; /* for each centre, 1 + its place in `branches` while those are made; else 0 */
    GArray *branches, *pending;
    size_t pruned;
};

static void add_climber(GArray *climbers, struct climber climber)
{
    if (climber.entries || climber.cost.ticks || climber.cost.time || climber.cost.allocations)
        g_array_append_val(climbers, climber);
}

static GArray *find_climbers(const struct pp_profile *profile)
{
    GArray *climbers = g_array_sized_new(false, false, sizeof(struct climber), profile->n_nodes);

    for (uint32_t n = 0; n < profile->n_nodes; n++) {
        const struct pp_node *node = &profile->nodes[n];
        struct pp_cost own = node->self;
        for (uint32_t i = 0; i < node->n_folded; i++) {
            const struct pp_folded *folded = &node->folded[i];
            pp_cost_subtract(&own, folded->self);
            add_climber(climbers, (struct climber){folded->centre, n, folded->entries, folded->self});
        }
        add_climber(climbers, (struct climber){node->centre, node->parent, node->entries, own});
    }
    return climbers;
}

/* The order in which they are pushed, so that the dearest is popped first. */
static int cheapest_first(const void *a, const void *b)
{
    const struct pp_tree_row *x = a;
    const struct pp_tree_row *y = b;
    int order = pp_cost_order(&y->figures.inherited, &x->figures.inherited);

    order = order ? order : pp_compare(x->figures.inherited_entries, y->figures.inherited_entries);
    return order ? order : pp_compare(y->centre, x->centre);
}

static void sum_by_centre(struct turner *turner, const struct branch *parent)
{
    g_array_set_size(turner->branches, 0);
    for (uint32_t i = 0; i < parent->count; i++) {
        const struct climber *climber = &turner->climbers[parent->first + i];
        uint32_t *slot = &turner->slots[climber->centre];
        if (!*slot) {
            const struct branch fresh = {
                .row = {PP_TREE_NODE, parent->row.depth + 1, .centre = climber->centre}};
            *slot = g_array_append_val(turner->branches, fresh)->len;
        }
        struct branch *branch = &g_array_index(turner->branches, struct branch, *slot - 1);
        struct pp_figures *figures = &branch->row.figures;
        branch->count++;
        figures->inherited_entries = pp_sum(figures->inherited_entries, climber->entries);
        pp_cost_add(&figures->inherited, climber->cost);
    }
    g_array_sort(turner->branches, cheapest_first);
}

/* Pushes the callers that are worth a row, and makes the rest the parent's own. */
static void branch_out(struct turner *turner, struct branch *parent)
{
    struct pp_figures *own = &parent->row.figures;
    uint32_t placed = 0;

    sum_by_centre(turner, parent);
    for (guint i = 0; i < turner->branches->len; i++) {
        struct branch *branch = &g_array_index(turner->branches, struct branch, i);
        if (!branch->row.centre || pp_row_is_cold(turner->profile, &branch->row, turner->percent)) {
            turner->pruned += branch->row.centre != 0;
            turner->slots[branch->row.centre] = 0;
            own->entries = pp_sum(own->entries, branch->row.figures.inherited_entries);
            pp_cost_add(&own->self, branch->row.figures.inherited);
            continue;
        }
        branch->first = parent->first + placed;
        turner->slots[branch->row.centre] = placed + 1;
        placed += branch->count;
        g_array_append_val(turner->pending, *branch);
    }
    /* A slot is now 1 + where the next climber of that centre goes. */
    for (uint32_t i = 0; placed && i < parent->count; i++) {
        const struct climber *climber = &turner->climbers[parent->first + i];
        if (!turner->slots[climber->centre])
            continue;
        const struct pp_node *caller = &turner->profile->nodes[climber->next];
        turner->spare[turner->slots[climber->centre]++ - 1] =
            (struct climber){caller->centre, caller->parent, climber->entries, climber->cost};
    }
    if (placed)
        memcpy(turner->climbers + parent->first, turner->spare, placed * sizeof *turner->spare);
    for (guint i = 0; i < turner->branches->len; i++)
        turner->slots[g_array_index(turner->branches, struct branch, i).row.centre] = 0;
}

GArray *pp_bottom_up_tree(const struct pp_profile *profile, double percent, size_t *pruned)
{
    GArray *rows = g_array_new(false, false, sizeof(struct pp_tree_row));
    g_autoptr(GArray) climbers = find_climbers(profile);
    g_autofree struct climber *spare = g_new(struct climber, climbers->len);
    g_autofree uint32_t *slots = g_new0(uint32_t, profile->n_centres);
    g_autoptr(GArray) branches = g_array_new(false, false, sizeof(struct branch));
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(struct branch));
    struct turner turner = {profile, percent, (struct climber *)climbers->data, spare, slots, branches,
                            pending, 0};
    const struct branch root = {
        .row.figures = {.inherited_entries = pp_total(profile, PP_ENTRIES), .inherited = profile->total},
        .count = climbers->len};

    g_array_append_val(pending, root);
    while (pending->len) {
        struct branch branch = g_array_index(pending, struct branch, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        branch_out(&turner, &branch);
        g_array_append_val(rows, branch.row);
    }
    *pruned = turner.pruned;
    return rows;
}
