/* A unified diff. */
#include "report/model/coverage/patch.h"
#include "tests/fuzz/harness.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = memcpy(g_malloc0(size + 1), data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) files = pp_patch_parse(text, size, &error);

    g_assert(!files != !error);
    for (uint32_t i = 0; files && i < files->len; i++) {
        const struct pp_patched_file *file = files->pdata[i];
        g_assert(strlen(file->path) <= size);
        for (uint32_t j = 0; j < file->edits->len; j++) {
            const struct pp_edit *edit = &g_array_index(file->edits, struct pp_edit, j);
            g_assert(edit->line > 0 && strlen(edit->text) <= size);
        }
    }
    return 0;
}
