/* A profplug.ini, read against profreport's own options. None of them is acted on. */
#include "report/options.h"
#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct pp_cli *options = ppf_options((const char *[]){"profreport", "--no-html", "--include=src", NULL});
    g_autoptr(GError) error = NULL;

    ppf_write("profplug.ini", data, size);
    const bool ok = pp_cli_read_file(options, "profplug.ini", &error);
    g_assert(ok == !error);
    g_assert(!pp_cli_given(options, "html") && g_strv_length((char **)pp_cli_list(options, "include")) == 1);
    pp_cli_free(options);
    return 0;
}
