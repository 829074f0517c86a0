/* SPDX-License-Identifier: MIT */
#include "runtime/storage/merge.h"

#include "runtime/base/system.h"
#include "runtime/base/text.h"
#include "runtime/storage/merge_counts.h"

/* How rows of one kind add up. Rows with no key are all kept, and so are kinds from later releases. */
struct rule {
    uint16_t size; /* the least */
    uint16_t key;  /* where it ends */
    uint16_t sums; /* where they start; they run to the end */
};

#define UP_TO(type, field) offsetof(struct type, field)

static const struct rule rules[] = {
    [PP_ROW_RUN] = {sizeof(struct pp_run_row), 0, 0},
    [PP_ROW_TEXT] = {sizeof(struct pp_text_row), UP_TO(pp_text_row, text), 0},
    [PP_ROW_MODULE] = {sizeof(struct pp_module_row), sizeof(struct pp_module_row), 0},
    [PP_ROW_SHAPE] = {sizeof(struct pp_shape_row), UP_TO(pp_shape_row, shape.paths), 0},
    [PP_ROW_NODE] = {sizeof(struct pp_node_row), UP_TO(pp_node_row, parent), UP_TO(pp_node_row, ticks)},
    [PP_ROW_RECORD] = {sizeof(struct pp_record_row), UP_TO(pp_record_row, runtime),
                       UP_TO(pp_record_row, entries)},
    [PP_ROW_COUNTERS] = {sizeof(struct pp_counters_row), 0, 0},
    [PP_ROW_FLAGS] = {sizeof(struct pp_counters_row), 0, 0},
    [PP_ROW_TEST] = {sizeof(struct pp_test_row), 0, 0},
    [PP_ROW_COUNTS] = {sizeof(struct pp_counts_row), 0, 0},
    [PP_ROW_HITS] = {sizeof(struct pp_counts_row), 0, 0},
    [PP_ROW_HOLDER] = {sizeof(struct pp_holder_row), 0, 0},
    [PP_ROW_BINARY] = {sizeof(struct pp_binary_row), UP_TO(pp_binary_row, path), 0},
    [PP_ROW_SYMBOL] = {sizeof(struct pp_symbol_row), UP_TO(pp_symbol_row, name), 0},
    [PP_ROW_SAMPLE] = {sizeof(struct pp_sample_row), UP_TO(pp_sample_row, ticks),
                       UP_TO(pp_sample_row, ticks)},
    [PP_ROW_POOL_COST] = {sizeof(struct pp_pool_cost_row), UP_TO(pp_pool_cost_row, bytes),
                          UP_TO(pp_pool_cost_row, bytes)},
    [PP_ROW_CALL] = {sizeof(struct pp_call_row), UP_TO(pp_call_row, ticks), UP_TO(pp_call_row, ticks)},
};

static struct rule rule_for(const struct pp_row *row)
{
    return row->kind < PP_LENGTH(rules) ? rules[row->kind] : (struct rule){0};
}

/* Without the runtime's own bytes. More than the row's size if it is damaged. */
static uint64_t stored_size(const struct pp_row *row)
{
    if (row->kind == PP_ROW_NODE)
        return sizeof(struct pp_node_row);
    if (row->kind == PP_ROW_RECORD)
        return sizeof(struct pp_record_row) + ((const struct pp_record_row *)row)->paths * sizeof(uint64_t);
    return row->size;
}

static bool is_sound(struct pp_rows rows)
{
    for (size_t at = 0; at < rows.size;) {
        const struct pp_row *row = (const void *)(rows.bytes + at);

        if (row->size < sizeof *row || row->size % sizeof(uint64_t) || row->size > rows.size - at ||
            row->check != pp_row_check(row->size, row->kind) || row->size < rule_for(row).size ||
            row->size < stored_size(row))
            return false;
        at += row->size;
    }
    return true;
}

/* Whether it has sums, and all are 0. */
static bool is_idle(const struct pp_row *row)
{
    size_t start = rule_for(row).sums;

    for (size_t at = start, end = stored_size(row); start && at < end; at += sizeof(uint64_t))
        if (*(const uint64_t *)((const char *)row + at))
            return false;
    return start;
}

static uint64_t node_used_by(const struct pp_row *row)
{
    switch (is_idle(row) ? PP_ROW_PADDING : row->kind) {
    case PP_ROW_NODE:
        return ((const struct pp_node_row *)row)->id;
    case PP_ROW_RECORD:
        return ((const struct pp_record_row *)row)->caller;
    case PP_ROW_SAMPLE:
        return ((const struct pp_sample_row *)row)->node;
    case PP_ROW_CALL:
        return ((const struct pp_call_row *)row)->node;
    case PP_ROW_HOLDER:
        return ((const struct pp_holder_row *)row)->node;
    default:
        return 0;
    }
}

/* A forked child has all of its parent's nodes, and most often uses a few. */
struct used_nodes {
    bool all; /* there is a trace or a pool, or rows of a later release that may name any */
    struct pp_table by_id;
};

static bool use_node(struct used_nodes *used, struct pp_arena *arena, uint64_t id)
{
    return !id || pp_table_find(&used->by_id, id) || pp_table_add(&used->by_id, arena, id, used);
}

static bool find_used_nodes(struct pp_arena *arena, struct pp_rows rows, struct used_nodes *used)
{
    const struct pp_node_row **nodes = pp_allocate(arena, rows.size / sizeof **nodes * sizeof *nodes);
    size_t count = 0;
    bool fine = nodes;

    for (const struct pp_row *row = NULL; fine && (row = pp_next_row(rows, row));) {
        used->all |= row->kind >= PP_ROW_TRACE && row->kind != PP_ROW_CALL && row->kind != PP_ROW_RUN_LABEL;
        if (row->kind == PP_ROW_NODE)
            nodes[count++] = (const void *)row;
        fine = use_node(used, arena, node_used_by(row));
    }
    /* Parents come first, so one pass backwards reaches them all. */
    while (fine && count--)
        if (nodes[count]->id && pp_table_find(&used->by_id, nodes[count]->id))
            fine = use_node(used, arena, nodes[count]->parent);
    return fine;
}

static bool says_something(const struct pp_row *row, const struct used_nodes *used)
{
    if (row->kind == PP_ROW_NODE)
        return used->all || pp_table_find(&used->by_id, ((const struct pp_node_row *)row)->id);
    return row->kind != PP_ROW_PADDING && !is_idle(row);
}

static bool merge_row(struct pp_arena *arena, struct pp_table *seen, const struct pp_row *row,
                      struct pp_rows *output)
{
    struct rule rule = rule_for(row);
    size_t size = stored_size(row);
    size_t count = rule.sums ? (size - rule.sums) / sizeof(uint64_t) : 0;
    const uint64_t *sums = (const void *)((const char *)row + rule.sums);
    uint64_t key = rule.key ? pp_mix(pp_checksum(row->kind, row + 1, rule.key - sizeof *row), size) : 0;
    struct pp_row *earlier = key ? pp_table_find(seen, key) : NULL;

    if (earlier) {
        if (earlier->size != size)
            return false;
        for (size_t i = 0; i < count; i++)
            ((uint64_t *)((char *)earlier + rule.sums))[i] += sums[i];
        return true;
    }

    struct pp_row *copy = memcpy(output->bytes + output->size, row, size);
    *copy = (struct pp_row){size, row->kind, pp_row_check(size, row->kind)};
    output->size += size;
    return !key || pp_table_add(seen, arena, key, copy);
}

bool pp_merge_rows(int folder, struct pp_arena *arena, struct pp_rows input, struct pp_rows *output)
{
    struct pp_table seen = {0};
    struct used_nodes used = {0};
    struct pp_count_merger *counts = is_sound(input) ? pp_gather_counts(folder, arena, input) : NULL;

    if (!counts || !find_used_nodes(arena, input, &used))
        return false;
    *output = (struct pp_rows){pp_allocate(arena, input.size + pp_merged_counts_bound(counts)), 0};
    if (!output->bytes)
        return false;
    for (const struct pp_row *row = pp_next_row(input, NULL); row; row = pp_next_row(input, row))
        if (says_something(row, &used) && !pp_is_count_row(row) && !merge_row(arena, &seen, row, output))
            return false;
    return pp_write_merged_counts(counts, output);
}
