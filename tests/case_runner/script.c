/* Runs a case that is a shell script. */
#include "tests/case_runner/case.h"

enum { STATUS_SKIPPED = 77 };

static const struct ppt_compiler *newest_clang(void)
{
    const struct ppt_compiler *newest = ppt_clang();
    for (const struct ppt_compiler *compiler = newest; compiler->name; compiler++)
        if (compiler->family == PPT_CLANG && compiler->major > newest->major)
            newest = compiler;
    return newest;
}

struct ppt_script_verdict ppt_script_run(const char *path)
{
    if (strstr(ppt_read(path), "CLANG")) {
        g_setenv("CLANG", newest_clang()->cc, TRUE);
        g_setenv("CLANGXX", ppt_driver(newest_clang(), "a.cpp"), TRUE);
    }
    struct ppt_result result = ppt_run("TMPDIR=$PWD bash %s 2>&1", g_shell_quote(path));
    char *output = g_strchomp(g_utf8_make_valid(result.out, -1));
    if (result.status == 0)
        return (struct ppt_script_verdict){.faults = ""};

    const char *last_line = strrchr(output, '\n') ? strrchr(output, '\n') + 1 : output;
    if (result.status == STATUS_SKIPPED && *last_line)
        return (struct ppt_script_verdict){.faults = "", .reason_to_skip = last_line};
    return (struct ppt_script_verdict){.faults =
                                           ppt_format("the exit status is %d\n%s", result.status, output)};
}
