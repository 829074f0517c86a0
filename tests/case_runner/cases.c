#include "tests/case_runner/case.h"

#define CASE(folder, name, path)                                                                             \
    Test(folder, name)                                                                                       \
    {                                                                                                        \
        const char *faults = ppt_case_faults(ppt_format("%s/tests/cases/%s", ppt_source(), path));           \
        cr_expect(!*faults, "%s\n%.4000s", path, faults);                                                    \
    }
#include "cases.inc"

Test(runner, finds_each_kind_of_wrong_value)
{
    ppt_write("wrong.c", "// CENTRES: main\n"
                         "// ENTRIES: f = 2..3\n"
                         "// CALLS: main -> f = 0\n"
                         "// NODE: main/f = 7\n"
                         "// FUNCTIONS: 1/2\n"
                         "// ENTIRES: f = 1\n"
                         "int f(int n) {\n"
                         "    if (n)    // =1 b=2/2\n"
                         "        n++;  // =0\n"
                         "    return n; // =-\n"
                         "}\n"
                         "int main(void) { return f(1); }\n");
    g_setenv("PPT_ONLY", ppt_any_compiler()->name, TRUE);
    const char *faults = ppt_case_faults(ppt_format("%s/wrong.c", ppt_scratch()));

    PPT_EXPECT_HAS(faults, "the exit status is 2, not 0");
    PPT_EXPECT_HAS(faults, "CENTRES: main, but they are f main");
    PPT_EXPECT_HAS(faults, "ENTRIES: f = 2..3, but it is 1");
    PPT_EXPECT_HAS(faults, "CALLS: main -> f = 0, but it is 1");
    PPT_EXPECT_HAS(faults, "NODE: main/f = 7, but it is 1");
    PPT_EXPECT_HAS(faults, "FUNCTIONS is 2/2, not 1/2");
    PPT_EXPECT_HAS(faults, "ENTIRES: f = 1 is no directive");
    PPT_EXPECT_HAS(faults, "wrong.c:8 is b=1/2, not b=2/2");
    PPT_EXPECT_HAS(faults, "wrong.c:9 is =1, not =0");
    PPT_EXPECT_HAS(faults, "wrong.c:10 is =1, not =-");
}
