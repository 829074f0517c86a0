/* The rows of a live or totals file that are about pools. */
#include "report/data/row_reader.h"

bool pp_read_pool(struct pp_row_reader *reader, const void *bytes)
{
    const struct pp_pool_row *row = bytes;
    struct pp_raw_pool pool = {.peak = row->peak, .unknown_frees = row->unknown_frees};

    if (!pp_defined(&reader->runs, row->run, 0, &pool.run) ||
        !pp_defined(&reader->texts, row->name, 0, &pool.name))
        return false;
    if (pp_define(&reader->pools, row->name, row->run, pp_row_offset(reader, row)))
        pp_raw_add(reader->raw, PP_RAW_POOLS, &pool);
    return true;
}

bool pp_read_pool_cost(struct pp_row_reader *reader, const void *bytes)
{
    const struct pp_pool_cost_row *row = bytes;
    struct pp_raw_pool_cost cost = {row->part, .bytes = row->bytes, .allocations = row->allocations};

    if (!pp_defined(&reader->texts, row->pool, 0, &cost.pool) ||
        !pp_defined(&reader->nodes, row->node, 0, &cost.context))
        return false;
    if (row->allocations)
        pp_raw_add(reader->raw, PP_RAW_POOL_COSTS, &cost);
    return true;
}

bool pp_read_pool_holder(struct pp_row_reader *reader, const void *bytes)
{
    const struct pp_pool_holder_row *row = bytes;
    const struct pp_pool_row *pool = pp_defining_row(reader, &reader->pools, row->pool, row->run);
    struct pp_raw_pool_holder holder = {.bytes = row->bytes, .blocks = row->blocks};

    if (!pool || !pp_defined(&reader->nodes, row->node, 0, &holder.context))
        return false;
    pp_defined(&reader->runs, row->run, 0, &holder.run);
    pp_defined(&reader->texts, row->pool, 0, &holder.pool);
    holder.bytes_at_peak = row->epoch == pool->epoch ? row->bytes_at_peak : row->bytes;
    pp_raw_add(reader->raw, PP_RAW_POOL_HOLDERS, &holder);
    return true;
}
