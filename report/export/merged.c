#include "report/export/merged.h"

#include "report/data/merged.h"
#include "report/util/error.h"

#include <unistd.h>

bool pp_write_merged(const struct pp_report *report, FILE *out, GError **error)
{
    if (isatty(fileno(out)))
        return pp_fail(error, "--merge writes a binary file; give it a name, or redirect standard output");

    g_autoptr(GBytes) merged = pp_dataset_merged(report->dataset);
    const size_t size = g_bytes_get_size(merged);
    if (size > PP_MERGED_MAX_SIZE)
        return pp_fail(error, "--merge: the file would pass the limit of 4 GiB; merge fewer inputs");
    (void)fwrite(g_bytes_get_data(merged, NULL), 1, size, out);
    return true;
}
