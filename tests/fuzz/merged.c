/* A merged file. */
#include "report/data/merged.h"
#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct pp_collection *collection = pp_collection_new();

    /* Most mutations change the size, so a refused file gets a second chance with its header put right. */
    if (!pp_merged_read(data, size, collection, NULL) && size >= sizeof(struct pp_merged_header)) {
        g_autofree struct pp_merged_header *mended = g_memdup2(data, size);
        mended->size = size;
        pp_merged_read(mended, size, collection, NULL);
    }
    ppf_exercise(collection);
    return 0;
}
