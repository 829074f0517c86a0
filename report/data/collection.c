#include "report/data/collection.h"

#include "report/data/sizes.h"

#include <inttypes.h>

struct pp_collection *pp_collection_new(void)
{
    struct pp_collection *collection = g_new0(struct pp_collection, 1);

    collection->units = pp_units_new();
    collection->raw = pp_raw_new();
    collection->sources = g_ptr_array_new_with_free_func(g_free);
    collection->warnings = g_ptr_array_new_with_free_func(g_free);
    return collection;
}

void pp_dataset_free(struct pp_dataset *dataset)
{
    struct pp_collection *collection = (struct pp_collection *)dataset;

    if (!dataset)
        return;
    pp_sizes_free(collection->sizes);
    pp_collection_free_alone(collection);
}

void pp_collection_free_alone(struct pp_collection *collection)
{
    pp_units_free(collection->units);
    pp_raw_free(collection->raw);
    g_ptr_array_unref(collection->sources);
    g_ptr_array_unref(collection->warnings);
    g_free(collection->runs);
    g_free(collection);
}

static struct pp_run describe_run(const struct pp_raw_profile *raw, const struct pp_raw_run *row)
{
    const bool ended = row->ending != PP_ENDING_NONE;
    const enum pp_run_end unseen = row->running ? PP_STILL_RUNNING : PP_ENDED_ABNORMALLY;

    return (struct pp_run){
        .program = pp_raw_string(raw, row->program),
        .rank = row->rank >= PP_NO_RANK ? -1 : (int64_t)row->rank,
        .pid = row->pid,
        .started_ns = row->started,
        .ending = ended ? PP_ENDED_NORMALLY : unseen,
        .has_resources = ended && !(row->flags & PP_RUN_FREESTANDING),
        .elapsed_ns = row->usage.elapsed_ns,
        .user_ns = row->usage.user_ns,
        .system_ns = row->usage.system_ns,
        .peak_memory = row->usage.peak_resident_bytes,
        .minor_faults = row->usage.minor_faults,
        .major_faults = row->usage.major_faults,
        .read_bytes = row->usage.read_bytes,
        .written_bytes = row->usage.written_bytes,
        .has_io = ended && (row->flags & PP_RUN_IO),
    };
}

static void publish_runs(struct pp_collection *collection)
{
    const struct pp_raw_run *rows = PP_RAW_ROWS(collection->raw, PP_RAW_RUNS);
    const struct pp_raw_run_label *labels = PP_RAW_ROWS(collection->raw, PP_RAW_RUN_LABELS);
    struct pp_dataset *dataset = &collection->dataset;
    uint64_t repeats = 0;

    dataset->n_runs = collection->raw->tables[PP_RAW_RUNS].n_rows;
    dataset->runs = collection->runs = g_new(struct pp_run, dataset->n_runs);
    for (size_t i = 0; i < dataset->n_runs; i++) {
        collection->runs[i] = describe_run(collection->raw, &rows[i]);
        dataset->n_abnormal_runs += dataset->runs[i].ending == PP_ENDED_ABNORMALLY;
        dataset->n_live_runs += dataset->runs[i].ending == PP_STILL_RUNNING;
        dataset->incomplete |= (rows[i].flags & PP_RUN_INCOMPLETE) != 0;
        dataset->cut_short |= (rows[i].flags & PP_RUN_CUT_SHORT) != 0;
        dataset->lacks_stacks |= (rows[i].flags & PP_RUN_FREESTANDING) && (rows[i].flags & PP_RUN_CENTRES);
        repeats += rows[i].copies > 1 || (i && rows[i].id == rows[i - 1].id);
    }
    for (uint32_t i = 0; i < collection->raw->tables[PP_RAW_RUN_LABELS].n_rows; i++)
        collection->runs[labels[i].run].label = pp_raw_string(collection->raw, labels[i].label);
    if (repeats)
        g_ptr_array_add(collection->warnings,
                        g_strdup_printf("%" PRIu64 " of the runs came from more than one input, and counted "
                                        "each time; leave out the copy or the merged file that repeats them",
                                        repeats));
}

static bool all_centres_are_described(const struct pp_dataset *dataset)
{
    const struct pp_raw_context *contexts = PP_RAW_ROWS(dataset->raw, PP_RAW_CONTEXTS);
    struct pp_table described = {.keys = 1, .columns = 1};
    bool all = true;

    pp_table_add(&described, &(uint64_t){PP_RAW_CUT_SHORT});
    pp_table_add(&described, &(uint64_t){PP_RAW_UNKNOWN_CALLERS});
    for (size_t u = 0; u < dataset->n_units; u++)
        for (uint32_t i = 0; i < dataset->units[u].description->n_centres; i++)
            pp_table_add(&described, &dataset->units[u].description->centres[i].id);
    for (uint32_t i = 1; all && i < dataset->raw->tables[PP_RAW_CONTEXTS].n_rows; i++)
        all = pp_table_find(&described, &contexts[i].centre) != PP_NONE;
    pp_table_clear(&described);
    return all;
}

struct pp_dataset *pp_collection_finish(struct pp_collection *collection)
{
    if (collection->sizes)
        pp_sizes_publish(collection->sizes, &collection->dataset);
    return pp_collection_finish_alone(collection, true);
}

struct pp_dataset *pp_collection_finish_alone(struct pp_collection *collection, bool sorted)
{
    struct pp_dataset *dataset = &collection->dataset;

    dataset->incomplete =
        pp_table_find(&collection->raw->tables[PP_RAW_MARKS], &(uint64_t){PP_MARK_INCOMPLETE}) != PP_NONE;
    if (sorted)
        pp_raw_sort(collection->raw);
    dataset->raw = collection->raw;
    pp_units_publish(collection->units, dataset);
    publish_runs(collection);
    dataset->incomplete |= !all_centres_are_described(dataset);

    dataset->sources = (const char *const *)collection->sources->pdata;
    dataset->n_sources = collection->sources->len;
    dataset->warnings = (const char *const *)collection->warnings->pdata;
    dataset->n_warnings = collection->warnings->len;
    return dataset;
}
