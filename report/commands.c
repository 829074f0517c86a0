#include "report/commands.h"

#include "report/data/folder.h"
#include "report/data/inputs.h"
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

bool pp_reset(const struct pp_cli *options, GError **error)
{
    const struct pp_load_options load = {.inputs = pp_cli_operands(options),
                                         .except = pp_cli_text(options, "baseline")};
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) found = pp_find_inputs(&load, false, warnings, error);
    if (!found)
        return false;
    const struct pp_input *inputs = (const struct pp_input *)found->data;

    for (uint32_t i = 0; i < warnings->len; i++)
        pp_warn("%s", (const char *)warnings->pdata[i]);
    for (uint32_t i = 0; i < found->len; i++)
        if (!inputs[i].is_folder)
            return pp_fail(error, "--reset clears data folders, and %s is a file; remove it yourself",
                           inputs[i].path);
    for (uint32_t i = 0; i < found->len; i++) {
        if (!pp_folder_reset(inputs[i].path, error))
            return false;
        pp_say("cleared %s", inputs[i].path);
    }
    if (!found->len)
        pp_say("found no counts to clear");
    return true;
}
