/* A log with dumps in it. */
#include "report/data/log.h"
#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);
    g_autoptr(GPtrArray) dumps = pp_log_read((const char *)data, size, faults);

    for (guint i = 0; i < dumps->len; i++) {
        const struct pp_dump *dump = dumps->pdata[i];
        const struct pp_dumped_unit *last =
            &g_array_index(dump->units, struct pp_dumped_unit, dump->units->len - 1);

        g_assert(last->first + last->count == dump->values->len);
    }
    return 0;
}
