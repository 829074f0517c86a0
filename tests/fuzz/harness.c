#include "tests/fuzz/harness.h"

#include "report/data/merged.h"
#include "report/export/json.h"
#include "report/model/profile/heap.h"
#include "report/options.h"
#include "report/text/profile.h"

#include <stdlib.h>

void ppf_write(const char *name, const uint8_t *data, size_t size)
{
    FILE *file = fopen(name, "wb");

    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0)
        abort();
}

struct pp_cli *ppf_options(const char *const *words)
{
    struct pp_cli *options = pp_cli_parse(&pp_report_program, (char *const *)words, NULL);

    g_assert(options);
    return options;
}

static void check_round_trip(const struct pp_dataset *dataset)
{
    g_autoptr(GBytes) merged = pp_dataset_merged(dataset);
    struct pp_collection *collection = pp_collection_new();
    const bool readable =
        pp_merged_read(g_bytes_get_data(merged, NULL), g_bytes_get_size(merged), collection, NULL);

    g_assert(readable);
    g_autoptr(GBytes) again = pp_dataset_merged(pp_collection_finish(collection));
    g_assert(g_bytes_equal(merged, again));
    pp_dataset_free(&collection->dataset);
}

static void check_sums(const struct pp_profile *profile)
{
    uint64_t of_centres = 0;
    uint64_t of_nodes = 0;

    for (uint32_t i = 0; i < profile->n_centres; i++) {
        const struct pp_centre *centre = &profile->centres[i];
        g_assert(centre->self.bytes <= centre->inherited.bytes &&
                 centre->inherited.bytes <= profile->total.bytes);
        of_centres = pp_sum(of_centres, centre->self.bytes);
    }
    for (uint32_t i = 0; i < profile->n_nodes; i++)
        of_nodes = pp_sum(of_nodes, profile->nodes[i].self.bytes);
    g_assert(of_centres == profile->total.bytes && of_nodes == profile->total.bytes);
}

static void make_outputs(const struct pp_report *report)
{
    static pp_stream_output *const outputs[] = {pp_print_flat,   pp_print_tree, pp_print_call_graph,
                                                pp_print_parts,  pp_print_heap, pp_print_leaks,
                                                pp_print_changes};
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);

    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++)
        outputs[i](report, out, NULL);
    pp_print_resources(report->dataset, out);
    pp_write_profile_json(report, out);
    g_assert(fclose(out) == 0 && g_utf8_validate_len(text, size, NULL));
    free(text);
    for (int split = PP_HEAP_BY_CENTRE; split < PP_HEAP_SPLITS; split++)
        pp_heap_series_free(pp_heap_series_new(report->profile, split));
    pp_trace_free(pp_trace_new(report->profile));
}

void ppf_exercise(struct pp_collection *collection)
{
    static struct pp_cli *options;

    if (!options)
        options = ppf_options((const char *[]){"profreport", "--by=thread", NULL});
    pp_table_clear(&collection->raw->tables[PP_RAW_SAMPLES]);

    struct pp_dataset *dataset = pp_collection_finish(collection);
    if (dataset->n_runs) {
        struct pp_profile *profile = pp_profile_new(dataset, &(struct pp_profile_options){0});
        check_round_trip(dataset);
        check_sums(profile);
        make_outputs(&(struct pp_report){options, .dataset = dataset, .profile = profile,
                                         .baseline_profile = profile});
        pp_profile_free(profile);
    }
    pp_dataset_free(dataset);
}
