/* The order of the folders, tried on a small tree with a copy of the lint. */
#include "tests/support/support.h"

static struct ppt_result lint(const char *file, const char *text)
{
    ppt_ok("rm -rf ./* && mkdir scripts && cp \"$SOURCE\"/scripts/{lint,includes.awk} scripts");
    const char *headers[] = {"core/format/a.h", "core/unit/a.h",   "core/plan/a.h",
                             "report/a.h",      "report/html/a.h", "tests/support/a.h"};
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++)
        ppt_write(headers[i], "#include <stdio.h>\n");
    ppt_write(file, text);
    return ppt_run("scripts/lint --includes");
}

Test(lint, lets_a_file_include_its_own_folder_and_those_below)
{
    struct ppt_result result =
        lint("core/plan/b.c", "#include \"a.h\"\n#include \"core/plan/a.h\"\n"
                              "#include \"core/format/a.h\"\n#include \"generated.h\"\n");
    PPT_EXPECT_EQ(result.status, 0);
    PPT_EXPECT_TEXT(result.err, "");
}

Test(lint, fails_on_an_include_that_goes_up_or_round)
{
    const struct {
        const char *file, *include, *folder;
    } faults[] = {
        {"core/unit/b.c", "\"core/plan/a.h\"", "core/plan"},
        {"core/unit/b.c", "\"../plan/a.h\"", "core/plan"},
        {"core/unit/b.c", "<core/plan/a.h>", "core/plan"},
        {"report/text/b.c", "\"report/a.h\"", "report"},
        {"report/text/b.c", "\"report/html/a.h\"", "report/html"},
        {"runtime/arch/b.S", "\"core/unit/a.h\"", "core/unit"},
        {"core/launcher/b.c", "\"report/a.h\"", "report"},
        {"report/b.c", "\"tests/support/a.h\"", "tests/support"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        struct ppt_result result = lint(faults[i].file, ppt_format("\n#include %s\n", faults[i].include));
        PPT_EXPECT_EQ(result.status, 1);
        PPT_EXPECT_HAS(result.err, ppt_format("%s:2: ", faults[i].file));
        PPT_EXPECT_HAS(result.err, ppt_format("but %s is not below it", faults[i].folder));
    }
}

Test(lint, fails_on_a_folder_that_the_order_lacks)
{
    struct ppt_result result = lint("report/extra/b.c", "");
    PPT_EXPECT_EQ(result.status, 1);
    PPT_EXPECT_HAS(result.err, "lacks the folder report/extra");
}
