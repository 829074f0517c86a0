/* Coverage test by test. */
#include "tests/coverage/sample.h"

static void run_labelled(void)
{
    sample_build("lines");
    ppt_ok("PROFPLUG_TEST=positive ./app 5 && PROFPLUG_TEST=negative ./app -5 -6 && PROFPLUG_TEST=idle ./app "
           "&& ./app 0");
}

Test(labels, say_which_tests_ran_a_line)
{
    sample_write();
    run_labelled();
    PPT_EXPECT_TEXT(ppt_ok("profreport --tests-at=src/calc.c:4"), "negative\n");
    PPT_EXPECT_TEXT(ppt_ok("profreport --tests-at=./src/calc.c:4-6"), "negative\npositive\n");
    PPT_EXPECT_TEXT(ppt_ok("profreport --tests-at=src/calc.c:7"), "");
    PPT_EXPECT_TEXT(ppt_ok("profreport --tests | tr -s ' '"),
                    " Lines Alone Test\n 3 0 idle\n 7 1 negative\n 8 2 positive\n");

    json_t *report = ppt_report("");
    PPT_EXPECT_EQ((long long)ppt_number(ppt_file(report, "src/calc.c"), "lines.2.tests.0"), 1);
    PPT_EXPECT_TEXT(json_string_value(ppt_json(report, "coverage.tests.1")), "negative");

    PPT_EXPECT_HAS(expect_status(2, "--tests-at=src/calc.c"), "src/a.c:12");
    PPT_EXPECT_HAS(expect_status(2, "--tests-at=src/calc.c:2"), "no code is counted");
    PPT_EXPECT_HAS(expect_status(2, "--tests-at=other.c:2"), "other.c has no coverage");
}

Test(labels, select_the_runs_that_count)
{
    sample_write();
    run_labelled();
    json_t *report = ppt_report("--test='neg*' --test=idle");
    PPT_EXPECT_TEXT(ratio(report, "lines"), "7/13");
    PPT_EXPECT_EQ(ppt_line_count(report, "src/calc.c", 4), 2);
    PPT_EXPECT_HAS(expect_status(2, "--test=other"), "matches no label");
}

Test(labels, say_which_tests_a_patch_touches)
{
    sample_write();
    ppt_ok("sed -i '2s/$/\\n    n += 0;/' src/calc.c");
    sample_commit();
    sample_write();
    run_labelled();
    PPT_EXPECT_TEXT(ppt_ok("profreport --since=main --affected-tests"), "negative\npositive\n");
    PPT_EXPECT_HAS(expect_status(2, "--affected-tests"), "--since");
}

Test(labels, can_change_within_one_process)
{
    ppt_write("a.c", "#include <profplug.h>\nstatic void one(void) {}\nstatic void two(void) {}\n"
                     "int main(void) { profplug_test(\"a\"); one(); profplug_test(\"b\"); one(); two(); }\n");
    ppt_measure(ppt_any_compiler(), "-O2", "lines", "a.c");
    PPT_EXPECT_TEXT(ppt_ok("profreport --tests-at=a.c:2"), "a\nb\n");
    PPT_EXPECT_TEXT(ppt_ok("profreport --tests-at=a.c:3"), "b\n");
}

Test(labels, their_absence_is_an_error_not_an_empty_list)
{
    sample_measure("lines");
    PPT_EXPECT_HAS(expect_status(2, "--tests-at=main.c:5"), "PROFPLUG_TEST");
}

Test(labels, a_minimal_set_keeps_outcomes_as_well_as_lines)
{
    sample_write();
    sample_build("mcdc");
    /* `large` adds no line to `both`, only `n < 100` as false. */
    ppt_ok("PROFPLUG_TEST=zero ./app 0; PROFPLUG_TEST=five ./app 5; PROFPLUG_TEST=both ./app 0 5; "
           "PROFPLUG_TEST=large ./app 500; PROFPLUG_TEST=none ./app");
    struct ppt_result result = ppt_run("profreport --minimal-tests");
    PPT_EXPECT_TEXT(result.out, "both\nlarge\n");
    PPT_EXPECT_TEXT(result.err, "");
    PPT_EXPECT_TEXT(ratio(ppt_report("--test=both --test=large"), "branches"), "7/8");
    PPT_EXPECT_TEXT(ppt_ok("profreport --minimal-tests --exclude-function=sign"), "both\n");

    ppt_ok("./app -1");
    PPT_EXPECT_HAS(expect_status(0, "--minimal-tests"), "runs without a label cover code");
}

Test(labels, a_minimal_set_keeps_mcdc)
{
    ppt_write("a.c",
              "int main(int argc, char **argv)\n{\n    const char *v = argv[1];\n"
              "    volatile int met = (v[0] == 'y' || v[1] == 'y') && v[2] == 'y';\n    return 0;\n}\n");
    ppt_build(ppt_any_compiler(), "-O0", "mcdc", "a.c -o app");
    /* The first three take every outcome, but the third condition masks the first in `ynn`. */
    ppt_ok("for v in ynn nyy nnn yny; do PROFPLUG_TEST=$v ./app $v; done");
    PPT_EXPECT_TEXT(ppt_ok("profreport --minimal-tests"), "nnn\nnyy\nynn\nyny\n");
}

Test(labels, a_minimal_set_drops_a_test_that_later_ones_made_needless)
{
    GString *source = g_string_new("#include <string.h>\nvolatile int n;\n");
    for (int name = 'a'; name <= 'f'; name++)
        g_string_append_printf(source, "void %c(void) { n++; }\n", name);
    g_string_append(source, "void (*all[])(void) = {a, b, c, d, e, f};\nint main(int argc, char **argv)\n"
                            "{\n    for (char *at = argv[1]; *at; at++)\n        all[*at - 'a']();\n}\n");
    ppt_write("a.c", source->str);
    ppt_build(ppt_any_compiler(), "-O0", "lines", "a.c -o app");
    ppt_ok("for v in abcd abe cdf e f; do PROFPLUG_TEST=$v ./app $v; done");
    PPT_EXPECT_TEXT(ppt_ok("profreport --minimal-tests"), "abe\ncdf\n");
}
