/* Time and bytes by call: see Note [Calls that leave the centres]. */
#include "report/model/profile/builder.h"

#include <string.h>

/* From the ids that the data holds to rows that have no cost yet. */
static GHashTable *describe_calls(struct pp_profile_builder *builder)
{
    const struct pp_dataset *dataset = builder->profile.dataset;
    const struct pp_raw_call *calls = PP_RAW_ROWS(builder->raw, PP_RAW_CALLS);
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_int64_hash, g_int64_equal);
    GHashTable *described = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);

    for (uint32_t i = 0; i < builder->raw->tables[PP_RAW_CALLS].n_rows; i++)
        g_hash_table_add(wanted, (void *)&calls[i].call);
    for (size_t u = 0; u < dataset->n_units; u++) {
        const struct pp_description *unit = dataset->units[u].description;
        for (uint32_t i = 0; i < unit->n_calls; i++) {
            const struct pp_call_entry *entry = &unit->calls[i];
            if (!g_hash_table_remove(wanted, &entry->id))
                continue;
            const char *path = pp_description_string(unit, entry->path);
            const struct pp_library_call call = {
                .callee = pp_builder_show_symbol(builder, pp_description_string(unit, entry->callee)),
                .file = *path ? pp_builder_show_path(builder, path) : "",
                .path = path,
                .line = *path ? entry->line : 0};
            g_hash_table_insert(described, (void *)&entry->id, g_memdup2(&call, sizeof call));
        }
    }
    return described;
}

static int by_callee(const void *a, const void *b)
{
    const struct pp_library_call *x = a;
    const struct pp_library_call *y = b;

    return x->centre != y->centre ? pp_compare(x->centre, y->centre) : strcmp(x->callee, y->callee);
}

static int by_line(const void *a, const void *b)
{
    const struct pp_library_call *x = a;
    const struct pp_library_call *y = b;
    int order = pp_compare(x->centre, y->centre);

    order = order ? order : strcmp(x->file, y->file);
    return order ? order : pp_compare(x->line, y->line);
}

static int by_callee_and_line(const void *a, const void *b)
{
    const int order = by_callee(a, b);
    return order ? order : by_line(a, b);
}

static int dearest_first(const void *a, const void *b)
{
    return pp_cost_order(&((const struct pp_library_call *)a)->cost,
                         &((const struct pp_library_call *)b)->cost);
}

/* Adds up the rows that are equal in an order. GLib's sort is stable, so the first of them gives the rest of
 * the row, and equal costs stay in that order. */
static void join(GArray *array, GCompareFunc order)
{
    struct pp_library_call *rows = (struct pp_library_call *)array->data;
    uint32_t count = 0;

    g_array_sort(array, order);
    for (uint32_t i = 0; i < array->len; i++)
        if (count && order(&rows[count - 1], &rows[i]) == 0)
            pp_cost_add(&rows[count - 1].cost, rows[i].cost);
        else
            rows[count++] = rows[i];
    g_array_sort(g_array_set_size(array, count), dearest_first);
}

static struct pp_library_calls keep(struct pp_profile_builder *builder, GArray *array, GCompareFunc order)
{
    join(array, order);
    for (guint i = 0; i < array->len; i++) {
        struct pp_cost *cost = &g_array_index(array, struct pp_library_call, i).cost;
        cost->time = pp_builder_mean(builder, PP_TIME, cost->time);
        cost->bytes = pp_builder_mean(builder, PP_BYTES, cost->bytes);
        cost->allocations = pp_builder_mean(builder, PP_ALLOCATIONS, cost->allocations);
    }
    const uint32_t count = array->len;
    return (struct pp_library_calls){pp_builder_keep(builder, g_array_free(array, false)), count};
}

static GArray *allocations_among(const GArray *calls)
{
    GArray *found = g_array_new(false, false, sizeof(struct pp_library_call));

    for (guint i = 0; i < calls->len; i++) {
        struct pp_library_call call = g_array_index(calls, struct pp_library_call, i);
        call.cost.time = call.cost.ticks = 0;
        if (call.line && call.cost.allocations)
            g_array_append_val(found, call);
    }
    g_array_sort(found, dearest_first);
    return found;
}

static struct pp_cost cost_of(const struct pp_profile_builder *builder, const struct pp_raw_call *row)
{
    const char *pool = builder->options->pool ? builder->options->pool : "";
    const bool shown =
        builder->profile.has_allocations && strcmp(pp_raw_string(builder->raw, row->pool), pool) == 0;

    return pp_builder_cost(builder, &(struct pp_raw_cost){.clock = row->clock,
                                                          .ticks = row->ticks,
                                                          .amount = row->amount,
                                                          .bytes = shown ? row->bytes : 0,
                                                          .allocations = shown ? row->allocations : 0});
}

void pp_build_library_calls(struct pp_profile_builder *builder, GArray *lines)
{
    const struct pp_raw_call *rows = PP_RAW_ROWS(builder->raw, PP_RAW_CALLS);
    g_autoptr(GHashTable) described = describe_calls(builder);
    GArray *calls = g_array_new(false, false, sizeof(struct pp_library_call));

    for (uint32_t i = 0; i < builder->raw->tables[PP_RAW_CALLS].n_rows; i++) {
        const struct pp_raw_call *row = &rows[i];
        const struct pp_library_call *known = g_hash_table_lookup(described, &row->call);
        struct pp_library_call call = known ? *known : (struct pp_library_call){.file = "", .path = ""};

        call.centre = builder->placements[row->context].centre;
        call.cost = cost_of(builder, row);
        if (builder->fates[row->context] == PP_DROPPED || !(known || row->callee) ||
            !(call.cost.ticks || call.cost.allocations))
            continue;
        if (!known)
            call.callee = pp_builder_show_symbol(builder, pp_raw_string(builder->raw, row->callee));
        g_array_append_val(calls, call);
        if (row->in_library && call.line && call.cost.ticks)
            g_array_append_vals(lines,
                                &(struct pp_line_time){call.file, call.path, call.line, call.centre,
                                                       call.cost.time, call.cost.ticks},
                                1);
    }
    join(calls, by_callee_and_line);
    builder->profile.allocating_lines = keep(builder, allocations_among(calls), by_line);
    builder->profile.library_callees = keep(builder, g_array_copy(calls), by_callee);
    builder->profile.library_calls = keep(builder, calls, by_callee_and_line);
}
