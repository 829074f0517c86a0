/* The rows of a live or totals file that are about contexts: costs, samples, the heap and the trace. */
#include "report/data/row_reader.h"
#include "report/data/samples.h"

#include <string.h>

#define UNUSED_STEP UINT32_MAX

static uint32_t step(struct pp_row_reader *reader, uint64_t context, uint64_t centre)
{
    return pp_raw_add(reader->raw, PP_RAW_CONTEXTS, &(struct pp_raw_context){context, centre});
}

static struct pp_run_state *find_run(const struct pp_row_reader *reader, uint64_t id, uint64_t *number)
{
    return pp_defined(&reader->runs, id, 0, number)
               ? &g_array_index(reader->run_states, struct pp_run_state, *number)
               : NULL;
}

bool pp_read_shape(struct pp_row_reader *reader, const void *bytes)
{
    const struct pp_shape_row *row = bytes;

    if (row->shape.paths == 0 || row->shape.paths > PP_ROW_HOLDS(row, paths))
        return false;
    for (uint32_t path = 1; path < row->shape.paths; path++)
        if (row->paths[path].parent >= path || row->paths[path].centre < PP_FIRST_CENTRE_ID)
            return false;
    pp_define(&reader->shapes, row->shape.key, 0, pp_row_offset(reader, row));
    return true;
}

bool pp_read_node(struct pp_row_reader *reader, const void *bytes)
{
    const struct pp_node_row *row = bytes;
    uint64_t context;

    if (row->clock >= PP_CLOCK_COUNT)
        return false;
    if (!pp_defined(&reader->nodes, row->id, 0, &context)) {
        if (!pp_defined(&reader->nodes, row->parent, 0, &context) || row->centre < PP_FIRST_CENTRE_ID)
            return false;
        context = step(reader, context, row->centre);
        pp_define(&reader->nodes, row->id, 0, context);
    }
    if (row->ticks || row->amount)
        pp_raw_add(reader->raw, PP_RAW_COSTS,
                   &(struct pp_raw_cost){row->part, row->clock, context, .ticks = row->ticks,
                                         .amount = row->amount});
    if (row->bytes || row->allocations)
        pp_raw_add(reader->raw, PP_RAW_COSTS,
                   &(struct pp_raw_cost){row->part, PP_CLOCK_NONE, context, .bytes = row->bytes,
                                         .allocations = row->allocations});
    return true;
}

bool pp_read_record(struct pp_row_reader *reader, const void *bytes)
{
    const struct pp_record_row *row = bytes;
    const struct pp_shape_row *shape = pp_defining_row(reader, &reader->shapes, row->key, 0);
    uint64_t caller;

    if (!shape || shape->shape.paths != row->paths || row->paths > PP_ROW_HOLDS(row, entries) ||
        !pp_defined(&reader->nodes, row->caller, 0, &caller))
        return false;

    /* Most paths of most records never ran, and get no context. */
    uint32_t *steps = (uint32_t *)g_array_set_size(reader->steps, row->paths)->data;
    memset(steps, 0xff, row->paths * sizeof *steps);
    for (uint32_t path = row->paths; path-- > 1;)
        if (row->entries[path] || steps[path] != UNUSED_STEP)
            steps[path] = steps[shape->paths[path].parent] = 0;

    steps[0] = (uint32_t)caller;
    for (uint32_t path = 1; path < row->paths; path++) {
        if (steps[path] != UNUSED_STEP)
            steps[path] = step(reader, steps[shape->paths[path].parent], shape->paths[path].centre);
        if (row->entries[path])
            pp_raw_add(
                reader->raw, PP_RAW_COSTS,
                &(struct pp_raw_cost){row->part, PP_CLOCK_NONE, steps[path], .entries = row->entries[path]});
    }
    return true;
}

bool pp_read_binary(struct pp_row_reader *reader, const void *bytes)
{
    const struct pp_binary_row *row = bytes;
    uint64_t path;

    if (row->build_id_size > sizeof row->build_id || !pp_defined(&reader->texts, row->path, 0, &path))
        return false;
    pp_define(&reader->binaries, row->id, 0, pp_row_offset(reader, row));
    return true;
}

bool pp_read_symbol(struct pp_row_reader *reader, const void *bytes)
{
    const struct pp_symbol_row *row = bytes;

    if (!memchr(row->name, '\0', PP_ROW_HOLDS(row, name)))
        return false;
    pp_define(&reader->symbols, row->start, row->binary, pp_raw_intern(reader->raw, row->name));
    return true;
}

static bool read_measuring(struct pp_row_reader *reader, const struct pp_sample_row *row)
{
    struct pp_raw_place place = {
        .clock = row->clock, .line = row->address, .ticks = row->ticks, .amount = row->amount};

    if (row->clock >= PP_CLOCK_COUNT || !pp_defined(&reader->nodes, row->node, 0, &place.context))
        return false;
    if (row->ticks)
        pp_raw_add(reader->raw, PP_RAW_PLACES, &place);
    return true;
}

bool pp_read_sample(struct pp_row_reader *reader, const void *bytes)
{
    const struct pp_sample_row *row = bytes;
    const struct pp_binary_row *binary = pp_defining_row(reader, &reader->binaries, row->binary, 0);
    struct pp_raw_sample sample = {
        .address = row->address, .clock = row->clock, .ticks = row->ticks, .amount = row->amount};
    char build[2 * sizeof binary->build_id + 1];

    if (row->binary == PP_MEASURING)
        return read_measuring(reader, row);
    if (!binary || row->clock >= PP_CLOCK_COUNT ||
        !pp_defined(&reader->nodes, row->node, 0, &sample.context) ||
        (row->symbol && !pp_defined(&reader->symbols, row->symbol, row->binary, &sample.symbol)))
        return false;
    if (!row->ticks)
        return true;
    pp_defined(&reader->texts, binary->path, 0, &sample.binary);
    sample.build = pp_raw_intern(reader->raw, pp_hex(build, binary->build_id, binary->build_id_size));
    if (!binary->build_id_size && reader->run_states->len)
        sample.started = g_array_index(reader->run_states, struct pp_run_state, 0).row->started;
    sample.instrumented = (binary->flags & PP_BINARY_INSTRUMENTED) != 0;
    pp_raw_add(reader->raw, PP_RAW_SAMPLES, &sample);
    return true;
}

bool pp_read_call(struct pp_row_reader *reader, const void *bytes)
{
    const struct pp_call_row *row = bytes;
    struct pp_raw_call call = {row->clock,      0,          row->call,   0,          0,
                               row->in_library, row->ticks, row->amount, row->bytes, row->allocations};

    if (row->clock >= PP_CLOCK_COUNT || !pp_defined(&reader->nodes, row->node, 0, &call.context) ||
        (row->callee && !pp_defined(&reader->texts, row->callee, 0, &call.callee)) ||
        (row->pool && !pp_defined(&reader->texts, row->pool, 0, &call.pool)))
        return false;
    if ((row->call || row->callee) && (row->ticks || row->allocations))
        pp_raw_add(reader->raw, PP_RAW_CALLS, &call);
    return true;
}

bool pp_read_holder(struct pp_row_reader *reader, const void *bytes)
{
    const struct pp_holder_row *row = bytes;
    struct pp_raw_holder holder = {
        .number = row->number, .type = row->type, .bytes = row->bytes, .blocks = row->blocks};
    struct pp_run_state *run = find_run(reader, row->run, &holder.run);

    if (!run || row->number != run->holders++ || !pp_defined(&reader->nodes, row->node, 0, &holder.context))
        return false;
    holder.bytes_at_peak = row->epoch == run->row->heap_peak_epoch ? row->bytes_at_peak : row->bytes;
    pp_raw_add(reader->raw, PP_RAW_HOLDERS, &holder);
    return true;
}

bool pp_read_census(struct pp_row_reader *reader, const void *bytes)
{
    const struct pp_census_row *row = bytes;
    struct pp_raw_census census = {.ns = row->ns};
    struct pp_run_state *run = find_run(reader, row->run, &census.run);

    if (!run)
        return false;
    census.sequence = run->censuses++;
    for (int i = 0; i < PP_LIFETIMES; i++)
        census.lifetimes[i] = run->lifetimes[i] += row->born[i] - row->died[i];
    pp_raw_add(reader->raw, PP_RAW_CENSUSES, &census);
    for (size_t i = 0; i < PP_ROW_HOLDS(row, changes); i++) {
        const struct pp_census_change *change = &row->changes[i];
        if (change->holder >= run->holders)
            return false;
        pp_raw_add(reader->raw, PP_RAW_HOLDINGS,
                   &(struct pp_raw_holding){census.run, census.sequence, change->holder, change->bytes});
    }
    return true;
}

bool pp_read_phase_change(struct pp_row_reader *reader, const void *bytes)
{
    const struct pp_phase_change_row *row = bytes;
    struct pp_raw_phase_change change = {.sequence = row->census, .number = row->holder};
    const struct pp_run_state *run = find_run(reader, row->run, &change.run);

    if (!run || row->holder >= run->holders)
        return false;
    memcpy(change.changes, row->changes, sizeof change.changes);
    pp_raw_add(reader->raw, PP_RAW_PHASE_CHANGES, &change);
    return true;
}

bool pp_read_use(struct pp_row_reader *reader, const void *bytes)
{
    const struct pp_use_row *row = bytes;
    struct pp_raw_use use = {
        0, row->holder, {0}, row->void_bytes, row->void_blocks, row->left_void_bytes, row->left_void_blocks};
    const struct pp_run_state *run = find_run(reader, row->run, &use.run);

    if (!run || row->holder >= run->holders)
        return false;
    if (row->epoch == run->row->heap_peak_epoch)
        memcpy(use.at_peak, row->at_peak, sizeof use.at_peak);
    pp_raw_add(reader->raw, PP_RAW_USES, &use);
    return true;
}

bool pp_read_trace(struct pp_row_reader *reader, const void *bytes)
{
    const struct pp_trace_row *row = bytes;
    struct pp_raw_event event = {.thread = row->thread};
    struct pp_run_state *run = find_run(reader, row->run, &event.run);

    if (!run)
        return false;
    for (size_t i = 0; i < PP_ROW_HOLDS(row, events); i++) {
        if (!row->events[i].node || !pp_defined(&reader->nodes, row->events[i].node, 0, &event.context))
            continue;
        event.sequence = run->events++;
        event.ns = row->events[i].ns & ~PP_EVENT_ENTRY;
        event.is_entry = (row->events[i].ns & PP_EVENT_ENTRY) != 0;
        pp_raw_add(reader->raw, PP_RAW_EVENTS, &event);
    }
    if (row->dropped)
        pp_raw_add(reader->raw, PP_RAW_DROPS,
                   &(struct pp_raw_drop){event.run, row->thread, run->events++, row->dropped});
    return true;
}
