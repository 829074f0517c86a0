/* The files of a data folder, one after another: descriptions, then totals and live files. */
#include "report/data/run_file.h"
#include "tests/fuzz/harness.h"

#include <string.h>

static const GPtrArray *the_module(uint64_t name, void *units, GError **error)
{
    (void)name;
    (void)error;
    return units;
}

static size_t next_file(const uint8_t *data, size_t size, size_t from)
{
    for (size_t at = from; at + sizeof(struct pp_data_header) <= size; at += 8) {
        uint32_t magic;
        memcpy(&magic, data + at, sizeof magic);
        if (magic == PP_LIVE_MAGIC || magic == PP_TOTALS_MAGIC)
            return at;
    }
    return size;
}

static void read_runs(const uint8_t *data, size_t size, const struct pp_run_source *source,
                      const struct pp_collection *collection)
{
    struct pp_data_header header;
    size_t end = size / 8 * 8;

    /* A mutation seldom leaves a sound header, and the rows are worth reading without one. */
    memcpy(&header, data, sizeof header);
    const bool live = header.magic == PP_LIVE_MAGIC;
    pp_run_header_check(&header, live, size, &end, NULL);
    g_autofree void *rows = g_memdup2(data + sizeof header, end - sizeof header);
    pp_run_rows_read(rows, end - sizeof header, live, source, collection, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct pp_collection *collection = pp_collection_new();
    size_t at = next_file(data, size, 0);
    g_autoptr(GPtrArray) units = pp_units_describe_all(collection->units, data, at, NULL);
    struct pp_table settled = {.keys = 1, .columns = 1};
    static GMutex lock;
    const struct pp_run_source source = {the_module, units, &settled, &lock, false};

    for (size_t end; at < size; at = end) {
        end = next_file(data, size, at + sizeof(struct pp_data_header));
        read_runs(data + at, end - at, &source, collection);
    }
    pp_table_clear(&settled);
    ppf_exercise(collection);
    return 0;
}
