/* A program with debug information, in which sampled addresses are looked up. */
#include "report/data/samples.h"
#include "tests/fuzz/harness.h"

#include <libelf.h>

/* The seeds have no build id, and their code lies in this range. */
enum { FIRST_ADDRESS = 0x1000, ADDRESSES = 64, ADDRESS_STEP = 3 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct pp_collection *collection = pp_collection_new();
    struct pp_raw_profile *raw = collection->raw;

    elf_version(EV_CURRENT);
    ppf_write("program", data, size);
    for (uint64_t i = 0; i < ADDRESSES; i++)
        pp_raw_add(raw, PP_RAW_SAMPLES,
                   &(struct pp_raw_sample){.binary = pp_raw_intern(raw, "program"),
                                           .started = UINT64_MAX,
                                           .instrumented = i % 2,
                                           .address = FIRST_ADDRESS + i * ADDRESS_STEP,
                                           .ticks = 1});
    pp_resolve_samples(raw);

    /* Only samples in instrumented code may be dropped, and none is counted twice. */
    const struct pp_table *places = &raw->tables[PP_RAW_PLACES];
    uint64_t ticks = 0;
    for (uint32_t i = 0; i < places->n_rows; i++)
        ticks += ((const struct pp_raw_place *)pp_table_row(places, i))->ticks;
    g_assert(ticks >= ADDRESSES / 2 && ticks <= ADDRESSES);
    pp_dataset_free(&collection->dataset);
    return 0;
}
