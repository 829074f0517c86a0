/* The profile's members of --json.
 *
 * Jansson writes and frees a value by recursion, and a tree may be very deep. So it gets one element at a
 * time, and only the brackets around those are written here.
 */
#include "report/export/json.h"
#include "report/model/profile/comparison.h"
#include "report/model/profile/statistics.h"
#include "report/model/profile/tree_rows.h"
#include "report/util/json.h"

#define NS_PER_SECOND 1e9

typedef json_t *element_maker(const struct pp_profile *profile, const void *items, uint32_t index);

static json_t *count_if(bool known, uint64_t value)
{
    return known ? pp_json_count(value) : json_null();
}

static json_t *seconds_if(bool known, double nanoseconds)
{
    return known ? json_real(nanoseconds / NS_PER_SECOND) : json_null();
}

/* Under --per-run, a count need not be whole. */
static json_t *mean(const struct pp_profile *profile, enum pp_metric metric, uint64_t sum)
{
    const uint64_t runs = pp_divisor(profile, metric);
    const double value = (double)sum / (double)runs;

    if (!pp_measured(profile, metric) && metric != PP_ENTRIES)
        return json_null();
    if (pp_metric(profile, metric)->measure == PP_IN_NANOSECONDS)
        return seconds_if(true, value);
    return sum % runs ? json_real(value) : pp_json_count(sum / runs);
}

static json_t *with_figure(json_t *object, const struct pp_profile *profile, enum pp_metric metric,
                           uint64_t value)
{
    json_object_set_new(object, pp_metric(profile, metric)->key, mean(profile, metric, value));
    return object;
}

/* "seconds" and "ticks" are always there. If the clock counts events, the first is null and "events" follows.
 */
static json_t *with_time(json_t *object, const struct pp_profile *profile, uint64_t time, uint64_t ticks)
{
    json_object_set_new(object, pp_metric(NULL, PP_TIME)->key, json_null());
    return with_figure(with_figure(object, profile, PP_SAMPLES, ticks), profile, PP_TIME, time);
}

static json_t *cost(const struct pp_profile *profile, const struct pp_cost *figures)
{
    json_t *object = with_time(json_object(), profile, figures->time, figures->ticks);

    for (enum pp_metric metric = 0; metric < PP_COSTS; metric++)
        if (pp_metric(profile, metric)->exact)
            with_figure(object, profile, metric, pp_read_cost(figures, metric));
    return object;
}

static json_t *share(const struct pp_profile *profile, const struct pp_cost *figures)
{
    const struct pp_share time = pp_time_share(profile, figures);

    if (!pp_known(profile, PP_TIME))
        return json_null();
    return json_pack("{sf sf sf sb}", "share", time.share, "low", time.low, "high", time.high, "too_few",
                     time.too_few);
}

static void put_member(FILE *out, const char *key, json_t *value)
{
    fprintf(out, ",\n\"%s\":", key);
    pp_json_write(value, out);
}

static void put_array(FILE *out, const char *key, const struct pp_profile *profile, const void *items,
                      uint32_t length, element_maker *make)
{
    fprintf(out, ",\n\"%s\":[", key);
    for (uint32_t i = 0; i < length; i++) {
        fputs(i ? ",\n" : "\n", out);
        pp_json_write(make(profile, items, i), out);
    }
    fputc(']', out);
}

static json_t *with_unused(json_t *object, const struct pp_profile *profile, struct pp_blocks unused)
{
    json_object_set_new(object, "unused_bytes",
                        profile->has_biography ? mean(profile, PP_BYTES, unused.bytes) : json_null());
    json_object_set_new(object, "unused_blocks",
                        profile->has_biography ? mean(profile, PP_BYTES, unused.count) : json_null());
    return object;
}

static json_t *centre(const struct pp_profile *profile, const void *growth, uint32_t index)
{
    static const char *const kinds[] = {"function", "label", "call", "caf"};
    const struct pp_centre *item = &profile->centres[index];

    json_t *object =
        json_pack("{so so ss so so so so so so so}", "name", pp_json_text(item->name), "signature",
                  pp_json_text(item->signature), "kind", index ? kinds[item->kind] : "root", "file",
                  pp_json_text(item->file), "line", pp_json_count(item->line), "entries",
                  mean(profile, PP_ENTRIES, item->entries), "self", cost(profile, &item->self), "inherited",
                  cost(profile, &item->inherited), "self_time", share(profile, &item->self), "inherited_time",
                  share(profile, &item->inherited));
    if (growth)
        json_object_set_new(object, "growth", pp_json_powers(growth, index));
    json_object_set_new(object, "calls_kept", json_boolean(item->calls_kept));
    json_object_set_new(object, "probes",
                        with_time(json_object(), profile, item->probes.time, item->probes.ticks));
    with_figure(object, profile, PP_LEAKED, item->leaked.bytes);
    return with_unused(with_figure(object, profile, PP_PEAK, item->at_peak.bytes), profile, item->unused);
}

static json_t *call(const struct pp_profile *profile, const void *items, uint32_t index)
{
    const struct pp_call *item = (const struct pp_call *)items + index;

    return json_pack("{so so so so so so sb}", "caller", pp_json_count(item->caller), "callee",
                     pp_json_count(item->callee), "count", mean(profile, PP_ENTRIES, item->count),
                     "recursive", mean(profile, PP_ENTRIES, item->recursive), "self",
                     cost(profile, &item->self), "inherited", cost(profile, &item->inherited), "estimated",
                     item->estimated);
}

static json_t *line_time(const struct pp_profile *profile, const void *items, uint32_t index)
{
    const struct pp_line_time *item = (const struct pp_line_time *)items + index;

    return with_time(json_pack("{so so so}", "file", pp_json_text(item->file), "line",
                               pp_json_count(item->line), "centre", pp_json_count(item->centre)),
                     profile, item->time, item->ticks);
}

static json_t *symbol_time(const struct pp_profile *profile, const void *items, uint32_t index)
{
    const struct pp_symbol_time *item = (const struct pp_symbol_time *)items + index;

    return with_time(json_pack("{so so so}", "centre", pp_json_count(item->centre), "symbol",
                               *item->symbol ? pp_json_text(item->symbol) : json_null(), "library",
                               pp_json_text(item->library)),
                     profile, item->time, item->ticks);
}

static json_t *library_call(const struct pp_profile *profile, const void *items, uint32_t index)
{
    const struct pp_library_call *item = (const struct pp_library_call *)items + index;

    return json_pack("{so so so so so}", "centre", pp_json_count(item->centre), "callee",
                     *item->callee ? pp_json_text(item->callee) : json_null(), "file",
                     item->line ? pp_json_text(item->file) : json_null(), "line",
                     count_if(item->line, item->line), "cost", cost(profile, &item->cost));
}

static json_t *allocating_line(const struct pp_profile *profile, const void *items, uint32_t index)
{
    const struct pp_library_call *item = (const struct pp_library_call *)items + index;
    json_t *object = json_pack("{so so so}", "file", pp_json_text(item->file), "line",
                               pp_json_count(item->line), "centre", pp_json_count(item->centre));

    with_figure(object, profile, PP_BYTES, item->cost.bytes);
    return with_figure(object, profile, PP_ALLOCATIONS, item->cost.allocations);
}

static json_t *part(const struct pp_profile *profile, const void *items, uint32_t index)
{
    const struct pp_part *item = (const struct pp_part *)items + index;
    json_t *centres = json_array();

    for (uint32_t i = 0; i < item->n_centres; i++) {
        const struct pp_part_centre *own = &item->centres[i];
        json_array_append_new(centres, json_pack("{so so so so}", "centre", pp_json_count(own->centre),
                                                 "entries", mean(profile, PP_ENTRIES, own->entries), "self",
                                                 cost(profile, &own->self), "inherited",
                                                 cost(profile, &own->inherited)));
    }
    return json_pack("{so so so}", "name", pp_json_text(item->name), "total", cost(profile, &item->total),
                     "centres", centres);
}

static void put_parts(FILE *out, const struct pp_profile *profile)
{
    fputs(",\n\"by\":{", out);
    for (int split = 0; split < PP_SPLITS; split++) {
        const struct pp_parts *parts = &profile->splits[split];
        fprintf(out, "%s\"%s\":{\"imbalance\":", split ? "," : "", pp_split_name(split));
        pp_json_write(
            parts->n_parts && pp_known(profile, PP_TIME) ? json_real(parts->imbalance) : json_null(), out);
        put_array(out, "parts", profile, parts->parts, parts->n_parts, part);
        fputc('}', out);
    }
    fputc('}', out);
}

static json_t *node_less_children(const struct pp_profile *profile, const struct pp_node *node)
{
    json_t *folded = json_array();

    for (uint32_t i = 0; i < node->n_folded; i++)
        json_array_append_new(folded, json_pack("{so so so}", "centre", pp_json_count(node->folded[i].centre),
                                                "entries", mean(profile, PP_ENTRIES, node->folded[i].entries),
                                                "self", cost(profile, &node->folded[i].self)));
    return json_pack("{so so so so so so}", "centre", pp_json_count(node->centre), "entries",
                     mean(profile, PP_ENTRIES, node->entries), "self", cost(profile, &node->self),
                     "inherited", cost(profile, &node->inherited), "leaked_bytes",
                     mean(profile, PP_LEAKED, node->leaked.bytes), "folded", folded);
}

/* Leaves its children open, or closes what `next_depth` is outside of: 0 if no node follows. */
static void put_node(FILE *out, const struct pp_profile *profile, const struct pp_node *node,
                     uint32_t next_depth)
{
    fputs("\n{", out);
    pp_json_write_members(node_less_children(profile, node), out);
    fputs(",\"children\":[", out);
    for (uint32_t open = node->depth + 1; open > next_depth; open--)
        fputs("]}", out);
    if (next_depth && next_depth <= node->depth)
        fputc(',', out);
}

static void put_tree(FILE *out, const struct pp_profile *profile)
{
    fputs(",\n\"tree\":", out);
    for (uint32_t i = 0; i < profile->n_nodes; i++)
        put_node(out, profile, &profile->nodes[i],
                 i + 1 < profile->n_nodes ? profile->nodes[i + 1].depth : 0);
}

static void put_bottom_up(FILE *out, const struct pp_profile *profile, double percent)
{
    size_t pruned;
    g_autoptr(GArray) array = pp_bottom_up_tree(profile, percent, &pruned);
    const struct pp_tree_row *rows = (const struct pp_tree_row *)array->data;
    struct pp_profile without_leaks = *profile;

    without_leaks.has_leaks = false;
    put_member(out, "bottom_up", json_pack("{so}", "pruned", pp_json_count(pruned)));
    fputs(",\n\"tree\":", out);
    for (guint i = 0; i < array->len; i++) {
        const struct pp_figures *all = &rows[i].figures;
        const struct pp_node node = {.centre = rows[i].centre,
                                     .depth = rows[i].depth,
                                     .entries = i ? all->inherited_entries : 0,
                                     .self = i ? all->inherited : profile->centres[0].self,
                                     .inherited = all->inherited};
        put_node(out, &without_leaks, &node, i + 1 < array->len ? rows[i + 1].depth : 0);
    }
}

static json_t *text(const struct pp_profile *profile G_GNUC_UNUSED, const void *items, uint32_t index)
{
    return pp_json_text(((const char *const *)items)[index]);
}

static json_t *figures(const struct pp_profile *profile, const struct pp_figures *item)
{
    return json_pack("{so so so}", "entries", mean(profile, PP_ENTRIES, item->entries), "self",
                     cost(profile, &item->self), "inherited", cost(profile, &item->inherited));
}

static json_t *change(const struct pp_profile *profile, const void *items, uint32_t index)
{
    const struct pp_comparison *comparison = items;
    const struct pp_change *item = &comparison->changes[index];

    return json_pack("{so so so so so sb sb}", "centre", count_if(item->index != PP_NONE, item->index),
                     "signature", pp_json_text(item->centre->signature), "file",
                     pp_json_text(item->centre->file), "before",
                     item->is_new ? json_null() : figures(comparison->before, &item->before), "after",
                     item->index == PP_NONE ? json_null() : figures(profile, &item->after), "self_is_noise",
                     item->self_is_noise, "inherited_is_noise", item->inherited_is_noise);
}

static json_t *resources(const struct pp_dataset *dataset)
{
    const struct pp_resources used = pp_resources_of(dataset);
    const bool known = used.runs > 0;

    return json_pack("{so so so so so so so so so so}", "runs", pp_json_count(used.runs), "io_runs",
                     pp_json_count(used.io_runs), "user_seconds", seconds_if(known, (double)used.user_ns),
                     "system_seconds", seconds_if(known, (double)used.system_ns), "elapsed_seconds",
                     seconds_if(known, (double)used.elapsed_ns), "peak_resident_bytes",
                     count_if(known, used.peak_memory), "minor_faults", count_if(known, used.minor_faults),
                     "major_faults", count_if(known, used.major_faults), "read_bytes",
                     count_if(used.io_runs, used.read_bytes), "written_bytes",
                     count_if(used.io_runs, used.written_bytes));
}

static json_t *sampling(const struct pp_profile *profile)
{
    const bool known = pp_known(profile, PP_TIME);

    if (!profile->has_time)
        return json_null();
    return json_pack("{ss so so so}", "clock", profile->clock, "unsampled_seconds",
                     seconds_if(profile->has_unsampled, (double)profile->unsampled_ns), "interval_seconds",
                     seconds_if(known && !profile->counts_events, profile->interval), "interval_events",
                     known && profile->counts_events ? json_real(profile->interval) : json_null());
}

void pp_write_profile_json(const struct pp_report *report, FILE *out)
{
    static const struct pp_centre root = {.name = "MAIN", .signature = "MAIN", .file = ""};
    static const struct pp_node leaf = {.parent = PP_NONE, .end = 1};
    static const struct pp_profile unmeasured = {
        .centres = &root, .n_centres = 1, .nodes = &leaf, .n_nodes = 1};
    const struct pp_profile *profile = report->profile ? pp_undivided(report->profile) : &unmeasured;

    put_array(out, "notes", profile, profile->notes, (uint32_t)profile->n_notes, text);
    put_member(out, "resources", resources(report->dataset));
    put_member(out, "sampling", sampling(profile));
    put_member(out, "measured_runs",
               json_pack("{so so so so}", "profiled", pp_json_count(profile->profiled_runs), "time",
                         pp_json_count(profile->runs_with_time), "allocations",
                         pp_json_count(profile->runs_with_allocations), "leaks",
                         pp_json_count(
                             profile->has_leaks ? profile->profiled_runs - profile->runs_without_leaks : 0)));
    put_member(out, "total", cost(profile, &profile->total));
    put_member(out, "measuring", cost(profile, &profile->measuring));
    put_array(out, "cautions", profile, profile->cautions, (uint32_t)profile->n_cautions, text);
    put_member(
        out, "heap",
        with_unused(json_pack("{so so so}", "peak_bytes", count_if(profile->has_heap, profile->peak.bytes),
                              "leaked_bytes", mean(profile, PP_LEAKED, profile->leaked.bytes),
                              "leaked_blocks", mean(profile, PP_LEAKED, profile->leaked.count)),
                    profile, profile->unused));
    put_array(out, "pools", profile, profile->pools, profile->n_pools, text);
    if (profile->pool)
        put_member(out, "pool",
                   json_pack("{so so}", "name", pp_json_text(profile->pool), "unknown_frees",
                             count_if(profile->has_heap, profile->unknown_frees)));
    put_array(out, "centres", profile, report->profile ? report->growth : NULL, profile->n_centres, centre);
    put_array(out, "calls", profile, profile->calls, profile->n_calls, call);
    if (report->profile && pp_cli_given(report->options, "bottom-up"))
        put_bottom_up(out, profile, pp_cli_number(report->options, "prune"));
    else
        put_tree(out, profile);
    put_array(out, "line_times", profile, profile->lines, profile->n_lines, line_time);
    put_array(out, "centre_line_times", profile, profile->centre_lines, profile->n_centre_lines, line_time);
    put_array(out, "library_times", profile, profile->symbols, profile->n_symbols, symbol_time);
    put_array(out, "library_calls", profile, profile->library_calls.rows, profile->library_calls.count,
              library_call);
    put_array(out, "line_allocations", profile, profile->allocating_lines.rows,
              profile->allocating_lines.count, allocating_line);
    put_parts(out, profile);
    if (report->profile && report->baseline_profile) {
        struct pp_comparison *comparison = pp_comparison_new(pp_undivided(report->baseline_profile), profile);
        put_array(out, "changes", profile, comparison, comparison->n_changes, change);
        pp_comparison_free(comparison);
    }
}
