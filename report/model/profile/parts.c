/* The profile of each rank, process and thread. */
#include "report/model/profile/builder.h"
#include "report/model/profile/metrics.h"
#include "report/model/profile/statistics.h"

#include <stdlib.h>

struct share {
    uint64_t centre;
    uint64_t entries;
    struct pp_cost self, inherited;
};

/* Costs by node, which can be emptied in time proportional to the nodes that were touched. */
struct scratch {
    struct pp_cost *costs;
    bool *touched;
    uint32_t *nodes;
    uint32_t count;
};

/* What a row's `part` has in common with the others of its rank, process or thread; 0 if it belongs to none.
 */
static uint64_t key_of(uint64_t part, enum pp_split split)
{
    const uint32_t rank = PP_PART_RANK_PLUS_1(part);

    if (split == PP_BY_RANK)
        return PP_PART(rank, 0, 0);
    if (!PP_PART_PID(part))
        return 0;
    return split == PP_BY_PROCESS ? PP_PART(rank, PP_PART_PID(part), 0) : part;
}

const char *pp_split_name(enum pp_split split)
{
    static const char *const names[PP_SPLITS] = {"rank", "process", "thread"};
    return names[split];
}

/* From the part of each thread that has a name, to that. */
static GHashTable *thread_names(const struct pp_profile *profile)
{
    const struct pp_raw_profile *raw = profile->dataset->raw;
    const struct pp_raw_thread *threads = PP_RAW_ROWS(raw, PP_RAW_THREADS);
    GHashTable *names = g_hash_table_new(NULL, NULL);

    for (uint32_t i = 0; i < raw->tables[PP_RAW_THREADS].n_rows; i++) {
        const struct pp_run *run = &profile->dataset->runs[threads[i].run];
        g_hash_table_insert(
            names, GSIZE_TO_POINTER(PP_PART(run->rank + 1, run->pid, PP_PART_THREAD(threads[i].number))),
            (char *)pp_raw_string(raw, threads[i].name));
    }
    return names;
}

static char *name_of(uint64_t key, GHashTable *threads)
{
    const char *own = g_hash_table_lookup(threads, GSIZE_TO_POINTER(key));
    GString *name = g_string_new(NULL);

    if (PP_PART_RANK_PLUS_1(key))
        g_string_append_printf(name, " rank %u", PP_PART_RANK_PLUS_1(key) - 1);
    if (PP_PART_PID(key))
        g_string_append_printf(name, " process %u", PP_PART_PID(key));
    if (PP_PART_THREAD(key))
        g_string_append_printf(name, " thread %u", PP_PART_THREAD(key));
    if (own && *own)
        g_string_append_printf(name, " (%s)", own);
    return g_strchug(g_string_free(name, false));
}

static int falling(const void *a, const void *b)
{
    return pp_compare(*(const uint32_t *)b, *(const uint32_t *)a);
}

static void touch(const struct pp_node *nodes, struct scratch *scratch, uint32_t node)
{
    for (; node != PP_NONE && !scratch->touched[node]; node = nodes[node].parent) {
        scratch->touched[node] = true;
        scratch->nodes[scratch->count++] = node;
    }
}

/* Empties the scratch. */
static void inherit(const struct pp_node *nodes, struct scratch *scratch, struct pp_table *shares)
{
    qsort(scratch->nodes, scratch->count, sizeof *scratch->nodes, falling);
    for (uint32_t i = 0; i < scratch->count; i++) {
        const uint32_t node = scratch->nodes[i];
        pp_table_add(shares, &(struct share){nodes[node].centre, .inherited = scratch->costs[node]});
        if (node)
            pp_cost_add(&scratch->costs[nodes[node].parent], scratch->costs[node]);
        scratch->costs[node] = (struct pp_cost){0};
        scratch->touched[node] = false;
    }
    scratch->count = 0;
}

static struct pp_part build_part(struct pp_profile_builder *builder, const struct pp_raw_cost *rows,
                                 size_t count, struct scratch *scratch)
{
    struct pp_table shares = PP_TABLE_OF(struct share, entries);
    struct pp_part part = {0};

    for (size_t i = 0; i < count; i++) {
        const struct pp_placement *at = &builder->placements[rows[i].context];
        const struct pp_cost cost = pp_builder_cost(builder, &rows[i]);
        pp_table_add(&shares, &(struct share){at->centre, rows[i].entries, .self = cost});
        part.entries = pp_sum(part.entries, rows[i].entries);
        pp_cost_add(&part.total, cost);
        pp_cost_add(&scratch->costs[at->node], cost);
        touch(builder->nodes, scratch, at->node);
    }
    inherit(builder->nodes, scratch, &shares);

    g_autofree uint32_t *order = pp_table_order(&shares);
    struct pp_part_centre *centres = pp_builder_keep(builder, g_new(struct pp_part_centre, shares.n_rows));
    for (uint32_t i = 0; i < shares.n_rows; i++) {
        const struct share *share = pp_table_row(&shares, order[i]);
        centres[i] =
            (struct pp_part_centre){(uint32_t)share->centre, share->entries, share->self, share->inherited};
    }
    part.centres = centres;
    part.n_centres = shares.n_rows;
    pp_table_clear(&shares);
    return part;
}

/* Rows are sorted by `part`, whose fields run from rank to thread, so the rows of one part are adjacent. */
static struct pp_parts build_split(struct pp_profile_builder *builder, enum pp_split split,
                                   struct scratch *scratch)
{
    const struct pp_raw_cost *rows = builder->costs;
    const size_t count = builder->n_costs;
    GArray *parts = g_array_new(false, false, sizeof(struct pp_part));
    g_autoptr(GHashTable) threads = thread_names(&builder->profile);
    uint64_t greatest = 0;
    uint64_t sum = 0;

    for (size_t first = 0, end = 0; first < count; first = end) {
        const uint64_t key = key_of(rows[first].part, split);
        while (end < count && key_of(rows[end].part, split) == key)
            end++;
        if (!key)
            continue;
        struct pp_part part = build_part(builder, rows + first, end - first, scratch);
        part.name = pp_builder_keep(builder, name_of(key, threads));
        g_array_append_val(parts, part);
        greatest = MAX(greatest, part.total.time);
        sum = pp_sum(sum, part.total.time);
    }
    const uint32_t n_parts = parts->len;
    return (struct pp_parts){pp_builder_keep(builder, g_array_free(parts, false)), n_parts,
                             pp_imbalance(greatest, sum, n_parts)};
}

void pp_build_parts(struct pp_profile_builder *builder)
{
    g_autofree struct pp_cost *costs = g_new0(struct pp_cost, builder->profile.n_nodes);
    g_autofree bool *touched = g_new0(bool, builder->profile.n_nodes);
    g_autofree uint32_t *nodes = g_new(uint32_t, builder->profile.n_nodes);
    struct scratch scratch = {costs, touched, nodes, 0};

    for (int split = 0; split < PP_SPLITS; split++)
        builder->profile.splits[split] = build_split(builder, split, &scratch);
}

struct pp_spread *pp_spread_over(const struct pp_profile *profile, const struct pp_parts *parts)
{
    const enum pp_metric metric = pp_default_metric(profile);
    struct pp_spread *spreads = g_new0(struct pp_spread, profile->n_centres);
    g_autofree uint64_t *sums = g_new0(uint64_t, profile->n_centres);
    g_autofree uint32_t *present = g_new0(uint32_t, profile->n_centres);

    for (uint32_t p = 0; p < parts->n_parts; p++) {
        for (uint32_t i = 0; i < parts->parts[p].n_centres; i++) {
            const struct pp_part_centre *own = &parts->parts[p].centres[i];
            const struct pp_figures figures = pp_plain_figures(own->entries, own->self, own->inherited);
            const uint64_t work = pp_read(&figures, metric, PP_INHERITED);
            struct pp_spread *spread = &spreads[own->centre];

            sums[own->centre] = pp_sum(sums[own->centre], work);
            spread->least = present[own->centre]++ ? MIN(spread->least, work) : work;
            if (work > spread->most) {
                spread->most = work;
                spread->busiest = p;
            }
        }
    }
    for (uint32_t i = 0; i < profile->n_centres; i++) {
        spreads[i].least = present[i] < parts->n_parts ? 0 : spreads[i].least;
        spreads[i].mean = (double)sums[i] / parts->n_parts;
        spreads[i].imbalance = pp_imbalance(spreads[i].most, sums[i], parts->n_parts);
    }
    return spreads;
}
