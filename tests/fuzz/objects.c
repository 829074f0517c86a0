/* An object, a program or an archive, as --objects reads it. */
#include "report/data/objects.h"
#include "tests/fuzz/harness.h"

#include <libelf.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct pp_collection *collection = pp_collection_new();
    struct pp_object_findings findings = {0};
    g_autoptr(GError) error = NULL;

    elf_version(EV_CURRENT);
    ppf_write("object", data, size);
    const bool ok = pp_read_object("object", collection->units, &findings, &error);
    struct pp_dataset *dataset = pp_collection_finish(collection);

    /* A file gives all its units or none. */
    g_assert(ok == !error && dataset->n_units <= findings.units && (ok || !findings.units));
    pp_dataset_free(dataset);
    return 0;
}
