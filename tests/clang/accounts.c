/* Code that the Clang adapter cannot count is unknown, and never absent. */
#include "tests/clang/each.h"

/* The numbers of a file's unknown lines, between spaces. */
static char *unknown_lines(json_t *report, const char *path)
{
    GString *numbers = g_string_new("");
    json_t *lines = ppt_json(ppt_file(report, path), "lines");

    for (size_t i = 0; i < json_array_size(lines); i++)
        if (json_is_true(ppt_json(json_array_get(lines, i), "unknown")))
            g_string_append_printf(numbers, "%s%.0f", numbers->len ? " " : "",
                                   ppt_number(json_array_get(lines, i), "line"));
    return g_string_free(numbers, FALSE);
}

Test(accounts, what_a_rule_misses_is_unknown)
{
    static const char *const missed[][2] = {
        {"none", ""}, {"return", "6 7 8"}, {"expression", "5"}, {"if", "4 5"}, {"choice", "6 7 8"}};

    ppt_write("a.c", "int total;\n"
                     "int main(int argc, char **argv)\n{\n"
                     "    if (argc > 5)\n"
                     "        total++;\n"
                     "    return argc > 6\n"
                     "        ? total\n"
                     "        : 0;\n}\n");
    EACH_CLANG (cc)
        for (size_t i = 0; i < G_N_ELEMENTS(missed); i++) {
            ppt_ok("rm -rf profplug-data && PROFPLUG_DISABLE_RULE=%s profplug --lines %s a.c && ./a.out",
                   missed[i][0], cc->cc);
            PPT_EXPECT_TEXT(unknown_lines(ppt_report(""), "a.c"), missed[i][1]);
        }
}

Test(accounts, blocks_and_captured_statements_are_unknown)
{
    ppt_write("a.c", "int total;\n"
                     "void *_NSConcreteGlobalBlock[32];\n"
                     "int main(void)\n{\n"
                     "    int (^twice)(int) = ^(int n) {\n"
                     "        return 2 * n;\n    };\n"
                     "#pragma clang __debug captured\n    {\n"
                     "        total++;\n    }\n"
                     "    return twice(total) - 2;\n}\n");
    EACH_CLANG (cc) {
        json_t *report = ppt_measure(cc, "-O2 -fblocks", "lines", "a.c");
        PPT_EXPECT_TEXT(unknown_lines(report, "a.c"), "5 6 10");
        PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 12), 1);
    }
}

Test(accounts, a_counter_that_clang_folds_away_is_unknown)
{
    ppt_write("a.cpp", "int first, second;\n"
                       "int main()\n{\n"
                       "    int *both[] = {&second,\n"
                       "                   &(true ? first : second)};\n"
                       "    return *both[1];\n}\n");
    EACH_CLANG (cc)
        PPT_EXPECT_TEXT(unknown_lines(ppt_measure(cc, "-O0", "lines", "a.cpp"), "a.cpp"), "5");
}

Test(accounts, the_head_of_an_openmp_loop_counts_or_is_unknown)
{
    ppt_write("a.c", "static int two(void) { return 2; }\n"
                     "int main(int argc, char **argv)\n{\n    int sum = 0;\n"
                     "#pragma omp parallel for num_threads(two()) reduction(+ : sum)\n"
                     "    for (int i = 0; i < 10; i++)\n"
                     "        sum++;\n"
                     "#pragma omp parallel for reduction(+ : sum)\n"
                     "    for (int i = 0; i < (argc > 5 ? 1 : 2); i++)\n"
                     "        sum++;\n"
                     "#pragma omp simd collapse(2) reduction(+ : sum)\n"
                     "    for (int i = 0; i < 2; i++)\n"
                     "        for (int j = 0; j < 2; j++)\n"
                     "            sum++;\n"
                     "    return sum - 16;\n}\n");
    EACH_CLANG (cc) {
        ppt_build(cc, "-O2", "lines", "-fopenmp -c a.c");
        json_t *report = ppt_measure(cc, "-O2", "lines", "a.o -l:libomp.so.5");
        PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 5), 1);
        PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 6), 11);
        PPT_EXPECT_TEXT(ppt_branches(report, "a.c", 6), "10 1");
        PPT_EXPECT_TEXT(unknown_lines(report, "a.c"), "9 12 13");
        PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 14), 4);
    }
}
