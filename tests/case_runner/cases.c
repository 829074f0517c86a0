#include "tests/case_runner/case.h"

static void check(const char *name)
{
    const char *path = ppt_format("%s/tests/cases/%s", ppt_source(), name);
    struct ppt_script_verdict verdict = {0};
    if (g_str_has_suffix(path, ".sh"))
        verdict = ppt_script_run(path);
    else
        verdict.faults = ppt_case_faults(path);
    if (verdict.reason_to_skip)
        PPT_SKIP("%s", verdict.reason_to_skip);
    cr_expect(!*verdict.faults, "%s\n%s", name,
              g_utf8_make_valid(verdict.faults, (gssize)strnlen(verdict.faults, 4000)));
}

#define CASE(folder, name, path)                                                                             \
    Test(folder, name)                                                                                       \
    {                                                                                                        \
        check(path);                                                                                         \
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

Test(runner, wants_a_mark_on_each_unknown_line_and_on_no_other)
{
    ppt_write("a.c", "f(); // =unknown\n"
                     "g();\n"
                     "h(); // =0\n"
                     "i(); // =unknown\n");
    json_t *report = ppt_parse_json("{\"coverage\": {\"files\": [{\"path\": \"a.c\", \"lines\": ["
                                    "{\"line\": 1, \"count\": 0, \"unknown\": true},"
                                    "{\"line\": 2, \"count\": 0, \"unknown\": true},"
                                    "{\"line\": 3, \"count\": 0, \"unknown\": true},"
                                    "{\"line\": 4, \"count\": 0}]}]}}");
    struct ppt_case sample = ppt_case_read("a.c");
    GString *faults = g_string_new(NULL);
    ppt_case_check_coverage(&sample, report, faults);

    PPT_EXPECT_TEXT(faults->str, "a.c:2 is unknown, and is not marked so\n"
                                 "a.c:3 is unknown, and is not marked so\n"
                                 "a.c:4 is =0, not =unknown\n");
}

Test(runner, judges_a_script_by_its_exit_status)
{
    ppt_write("fails.sh", "echo wrong >&2; exit 1");
    ppt_write("skips.sh", "echo looking; echo no tool; exit 77");
    ppt_write("silent.sh", "exit 77");

    PPT_EXPECT_TEXT(ppt_script_run("fails.sh").faults, "the exit status is 1\nwrong");
    PPT_EXPECT_TEXT(ppt_script_run("skips.sh").reason_to_skip, "no tool");
    PPT_EXPECT_HAS(ppt_script_run("silent.sh").faults, "the exit status is 77");
}
