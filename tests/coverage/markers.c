#include "tests/coverage/sample.h"

/* Appends comments to lines of src/calc.c, given as "LINE:TEXT" between bars, and measures the sample. */
static json_t *measure_marked(const char *marks)
{
    sample_write();
    for (char **mark = g_strsplit(marks, "|", -1); *mark; mark++) {
        char **parts = g_strsplit(*mark, ":", 2);
        ppt_ok("sed -i '%ss@$@ // %s@' src/calc.c", parts[0], parts[1]);
    }
    sample_build("mcdc");
    ppt_ok("rm -rf profplug-data && ./app 5 0");
    return ppt_report("");
}

static char *figures(json_t *report)
{
    return ppt_format("%s %s %s %s", ratio(report, "lines"), ratio(report, "branches"),
                      ratio(report, "functions"), ratio(report, "mcdc"));
}

Test(markers, exclude_lines_regions_and_functions)
{
    PPT_EXPECT_TEXT(figures(measure_marked("4:LCOV_EXCL_LINE|5:GCOVR_EXCL_LINE")), "8/11 3/4 2/3 0/0");
    PPT_EXPECT_TEXT(figures(measure_marked("9:GCOVR_EXCL_FUNCTION")), "9/10 6/8 2/2 1/2");

    json_t *report = measure_marked("9:GCOV_EXCL_START|12:GCOV_EXCL_STOP");
    PPT_EXPECT_TEXT(figures(report), "9/11 6/8 2/2 1/2");
    PPT_EXPECT_EQ(ppt_line_count(report, "src/calc.c", 12), 0);
    PPT_EXPECT_EQ((long long)ppt_number(report, "coverage.lines.excluded"), 2);
    PPT_EXPECT_HAS(ppt_ok("profreport"), "9 of 11, and 2 excluded");
    PPT_EXPECT_TEXT(figures(ppt_report("--ignore-markers")), "9/13 6/8 2/3 1/2");
}

Test(markers, hold_for_every_line_of_a_simple_statement)
{
    ppt_write("a.c", "#define EACH(i) for (int i = 0; i < 2; i++)\n"
                     "static int f(int a, const char *b) { return a + !b; }\n"
                     "int main(int n, char **v)\n"
                     "{\n"
                     "    if (n > 5) f(n > 6 ? 1 : 2,\n"
                     "                 \");\"); /* LCOV_EXCL_LINE */\n"
                     "    EACH(i)\n"
                     "        f(i, // LCOV_EXCL_LINE\n"
                     "          n > 7 ? *v : 0);\n"
                     "    if (n > 8 &&\n"
                     "        n < 10) // LCOV_EXCL_LINE\n"
                     "        n++;\n"
                     "    return n > 11 ||\n"
                     "           // LCOV_EXCL_BR_LINE\n"
                     "           n > 12;\n"
                     "}\n");
    PPT_EACH_COMPILER (cc) {
        json_t *report = ppt_measure(cc, "-O0", "mcdc", "a.c");
        PPT_EXPECT_TEXT(json_dumps(ppt_json(report, "coverage.files.0.excluded_lines"), 0), "[8, 9, 11]");
        PPT_EXPECT_TEXT(ppt_branches(report, "a.c", 5), "0 1");
        PPT_EXPECT_TEXT(figures(report), "7/8 4/6 2/2 0/1");
    }
}

Test(markers, hold_for_a_continued_fortran_statement)
{
    ppt_write("a.f90", "program p\n  if (command_argument_count() > 5) &\n    print *, 'a!&\n      &b', &\n"
                       "      1 ! LCOV_EXCL_LINE\n  call s\nend\n");
    ppt_write("b.f",
              "      SUBROUTINE S\n      IF (IARGC() .GT. 5) THEN\n        PRINT *, 1,\nC it's a remark\n"
              "     &    2 ! LCOV_EXCL_LINE\n        STOP\n      END IF\n      END\n");
    json_t *report = ppt_measure(ppt_gcc(), "-O0", "lines", "a.f90 b.f");
    PPT_EXPECT_EQ(ppt_line_count(report, "a.f90", 2), 1);
    PPT_EXPECT_EQ(ppt_line_count(report, "a.f90", 3), PPT_NOT_COVERABLE);
    PPT_EXPECT_EQ(ppt_line_count(report, "b.f", 3), PPT_NOT_COVERABLE);
    PPT_EXPECT_EQ(ppt_line_count(report, "b.f", 6), 0);
}

Test(markers, exclude_branches_and_keep_their_lines)
{
    PPT_EXPECT_TEXT(figures(measure_marked("3:LCOV_EXCL_BR_LINE")), "9/13 5/6 2/3 1/2");
    PPT_EXPECT_TEXT(figures(measure_marked("2:GCOVR_EXCL_BR_START|6:GCOVR_EXCL_BR_STOP")),
                    "9/13 2/2 2/3 0/0");
    PPT_EXPECT_TEXT(figures(measure_marked("5:GCOVR_EXCL_BR_WITHOUT_HIT: 1/4|4:GCOVR_EXCL_BR_SOURCE")),
                    "9/13 6/6 2/3 1/2");
    PPT_EXPECT_TEXT(figures(measure_marked("3:LCOV_EXCL_EXCEPTION_BR_LINE")), "9/13 6/8 2/3 1/2");
    PPT_EXPECT_TEXT(expect_status(0, ""), "");
}

Test(markers, exclude_the_outcome_that_leads_to_a_case)
{
    ppt_write("a.c",
              "int main(int argc, char **argv)\n{\n    switch (argc) {\n    case 1:\n        return 0;\n"
              "    case 12:\n        return 1;\n    default: // GCOVR_EXCL_BR_SOURCE\n        return "
              "!argv;\n    }\n}\n");
    PPT_EXPECT_TEXT(ppt_branches(ppt_measure(ppt_any_compiler(), "-O0", "lines", "a.c"), "a.c", 3), "1 0");
    PPT_EXPECT_HAS(ppt_ok("profreport --misses"), "a.c:3: `switch (argc)` never took `case 12`");
}

Test(markers, unreachable_code_is_excluded_unless_it_ran)
{
    PPT_EXPECT_TEXT(ratio(measure_marked("4:LCOV_UNREACHABLE_LINE|6:LCOV_UNREACHABLE_LINE"), "lines"),
                    "9/12");
    PPT_EXPECT_HAS(expect_status(0, ""), "src/calc.c:6 is marked as unreachable, but it ran");
}

Test(markers, slips_are_reported_and_exclude_nothing)
{
    json_t *report = measure_marked("2:LCOV_EXCL_STOP|3:GCOVR_EXCL_BR_WITHOUT_HIT: 2/2|4:LCOV_EXCL_LINES|"
                                    "6:GCOVR_EXCL_BR_SOURCE|8:LCOV_EXCL_START|11:GCOVR_EXCL_FUNCTION");
    PPT_EXPECT_TEXT(figures(report), "9/13 6/8 2/3 1/2");
    char *warnings = expect_status(0, "");
    PPT_EXPECT_HAS(warnings, "src/calc.c:2: LCOV_EXCL_STOP ends a region that nothing started");
    PPT_EXPECT_HAS(warnings, "src/calc.c:3: GCOVR_EXCL_BR_WITHOUT_HIT excludes nothing");
    PPT_EXPECT_HAS(warnings, "src/calc.c:4: LCOV_EXCL_LINES is no known marker");
    PPT_EXPECT_HAS(warnings, "src/calc.c:6: GCOVR_EXCL_BR_SOURCE excludes nothing");
    PPT_EXPECT_HAS(warnings, "src/calc.c:8: LCOV_EXCL_START starts a region that never ends");
    PPT_EXPECT_HAS(warnings, "src/calc.c:11: GCOVR_EXCL_FUNCTION excludes nothing");
}
