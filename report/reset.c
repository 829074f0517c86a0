#include "report/reset.h"

#include "report/data/folder.h"
#include "report/data/inputs.h"
#include "report/util/error.h"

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
