/* An LCOV or Cobertura file, read twice so that its records are merged. */
#include "report/data/imported.h"
#include "report/model/coverage/build.h"
#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct pp_collection *collection = pp_collection_new();
    struct pp_cli *options = ppf_options((const char *[]){"profreport", "--exclude-function=g*", NULL});
    struct pp_sources *sources = pp_sources_new(options, NULL);
    struct pp_coverage *coverage = NULL;

    ppf_write("input", data, size);
    const bool read = pp_import_file("input", collection->units, NULL);
    const bool again = pp_import_file("input", collection->units, NULL);
    struct pp_dataset *dataset = pp_collection_finish(collection);
    const bool built = pp_coverage_new(dataset, sources, options, &coverage, NULL);
    g_assert(read == again && built && read == (coverage != NULL));

    /* Outputs rely on each function's line being coverable. */
    for (uint32_t i = 0; coverage && i < coverage->file_count; i++)
        for (uint32_t j = 0; j < coverage->files[i].function_count; j++)
            g_assert(pp_covered_line(&coverage->files[i], coverage->files[i].functions[j].line));
    g_clear_pointer(&coverage, pp_coverage_free);
    pp_sources_free(sources);
    pp_dataset_free(dataset);
    pp_cli_free(options);
    return 0;
}
