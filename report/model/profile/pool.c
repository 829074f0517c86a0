/* --pool: a view of the raw tables in which one pool stands where the heap did. */
#include "report/model/profile/builder.h"
#include "report/util/text.h"

#include <inttypes.h>
#include <string.h>

/* For each string, whether it names a pool. */
static bool *find_names(const struct pp_raw_profile *raw)
{
    const struct pp_raw_pool_cost *costs = PP_RAW_ROWS(raw, PP_RAW_POOL_COSTS);
    const struct pp_raw_pool *pools = PP_RAW_ROWS(raw, PP_RAW_POOLS);
    bool *named = g_new0(bool, raw->strings->len);

    for (uint32_t i = 0; i < raw->tables[PP_RAW_POOL_COSTS].n_rows; i++)
        named[costs[i].pool] = true;
    for (uint32_t i = 0; i < raw->tables[PP_RAW_POOLS].n_rows; i++)
        named[pools[i].name] = true;
    return named;
}

/* Returns the string of the pool that is asked for, or PP_NONE. */
static uint32_t list_pools(struct pp_profile_builder *builder)
{
    const struct pp_raw_profile *raw = builder->raw;
    g_autofree bool *named = find_names(raw);
    GPtrArray *names = g_ptr_array_new();
    uint32_t chosen = PP_NONE;

    for (uint32_t i = 0; i < raw->strings->len; i++) {
        if (!named[i])
            continue;
        g_ptr_array_add(names, (char *)pp_raw_string(raw, i));
        if (g_strcmp0(builder->options->pool, pp_raw_string(raw, i)) == 0)
            chosen = i;
    }
    builder->profile.n_pools = names->len;
    g_ptr_array_add(names, NULL);
    builder->profile.pools = pp_builder_keep(builder, g_ptr_array_free(names, false));
    return chosen;
}

static void view_runs(struct pp_profile_builder *builder, struct pp_raw_profile *view, uint32_t pool)
{
    const struct pp_raw_profile *raw = builder->raw;
    const struct pp_raw_run *whole = PP_RAW_ROWS(raw, PP_RAW_RUNS);
    const struct pp_raw_pool *pools = PP_RAW_ROWS(raw, PP_RAW_POOLS);
    struct pp_table *table = &view->tables[PP_RAW_RUNS];
    struct pp_raw_run *runs = pp_builder_replace_table(builder, table, table->n_rows);

    for (; table->n_rows < raw->tables[PP_RAW_RUNS].n_rows; table->n_rows++) {
        struct pp_raw_run *run = &runs[table->n_rows];
        *run = whole[table->n_rows];
        run->heap_peak = 0;
        run->flags = pool == PP_NONE ? run->flags & ~(uint64_t)(PP_RUN_ALLOCATIONS | PP_RUN_HEAP)
                                     : run->flags | PP_RUN_ALLOCATIONS;
    }
    for (uint32_t i = 0; i < raw->tables[PP_RAW_POOLS].n_rows; i++) {
        if (pools[i].name != pool)
            continue;
        runs[pools[i].run].flags |= PP_RUN_HEAP;
        runs[pools[i].run].heap_peak = pools[i].peak;
        builder->profile.unknown_frees = pp_sum(builder->profile.unknown_frees, pools[i].unknown_frees);
    }
}

/* Both tables are sorted by part, as the result must be. */
static void view_costs(struct pp_profile_builder *builder, struct pp_raw_profile *view, uint32_t pool)
{
    const struct pp_raw_cost *plain = builder->costs;
    const struct pp_raw_pool_cost *pooled = PP_RAW_ROWS(builder->raw, PP_RAW_POOL_COSTS);
    const uint32_t n_plain = builder->n_costs;
    const uint32_t n_pooled = builder->raw->tables[PP_RAW_POOL_COSTS].n_rows;
    struct pp_table *table = &view->tables[PP_RAW_COSTS];
    struct pp_raw_cost *rows = pp_builder_replace_table(builder, table, (size_t)n_plain + n_pooled);

    for (uint32_t i = 0, j = 0; i < n_plain || j < n_pooled;) {
        if (j == n_pooled || (i < n_plain && plain[i].part <= pooled[j].part)) {
            struct pp_raw_cost *row = &rows[table->n_rows++];
            *row = plain[i++];
            row->bytes = row->allocations = 0;
            continue;
        }
        const struct pp_raw_pool_cost *cost = &pooled[j++];
        if (cost->pool == pool)
            rows[table->n_rows++] =
                (struct pp_raw_cost){cost->part, PP_CLOCK_NONE, cost->context, .bytes = cost->bytes,
                                     .allocations = cost->allocations};
    }
    builder->costs = rows;
    builder->n_costs = table->n_rows;
}

static void view_holders(struct pp_profile_builder *builder, struct pp_raw_profile *view, uint32_t pool)
{
    const struct pp_raw_pool_holder *pooled = PP_RAW_ROWS(builder->raw, PP_RAW_POOL_HOLDERS);
    const uint32_t count = builder->raw->tables[PP_RAW_POOL_HOLDERS].n_rows;
    struct pp_table *table = &view->tables[PP_RAW_HOLDERS];
    struct pp_raw_holder *rows = pp_builder_replace_table(builder, table, count);

    for (uint32_t i = 0; i < count; i++)
        if (pooled[i].pool == pool)
            rows[table->n_rows++] = (struct pp_raw_holder){
                pooled[i].run,          0, pooled[i].context, 0, pooled[i].bytes, pooled[i].blocks,
                pooled[i].bytes_at_peak};
    view->tables[PP_RAW_CENSUSES].n_rows = view->tables[PP_RAW_HOLDINGS].n_rows = 0;
}

void pp_choose_pool(struct pp_profile_builder *builder)
{
    struct pp_profile *profile = &builder->profile;
    const uint32_t pool = list_pools(builder);

    if (!builder->options->pool)
        return;
    struct pp_raw_profile *view = pp_builder_keep(builder, g_memdup2(builder->raw, sizeof *view));
    view_runs(builder, view, pool);
    view_costs(builder, view, pool);
    view_holders(builder, view, pool);
    builder->raw = view;
    if (pool == PP_NONE)
        return;
    profile->pool = pp_raw_string(view, pool);
    pp_builder_note(builder, "Bytes, peak and leaks are those of the pool %s", profile->pool);
    if (profile->unknown_frees)
        pp_builder_note(builder, "%" PRIu64 " free%s named an unknown block, which the pool did not hold",
                        profile->unknown_frees, pp_plural(profile->unknown_frees));
}
