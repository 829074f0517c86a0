/* What several builds and runs add up to. */
#include "tests/coverage/sample.h"

Test(model, the_sample_has_its_known_figures)
{
    sample_measure("mcdc");
    json_t *report = ppt_report("");
    PPT_EXPECT_TEXT(ratio(report, "lines"), "9/13");
    PPT_EXPECT_TEXT(ratio(report, "branches"), "6/8");
    PPT_EXPECT_TEXT(ratio(report, "functions"), "2/3");
    PPT_EXPECT_TEXT(ratio(report, "mcdc"), "1/2");
    PPT_EXPECT_EQ(ppt_line_count(report, "main.c", 5), 3);
    PPT_EXPECT_TEXT(ppt_branches(report, "src/calc.c", 5), "1 1 1 0");
    PPT_EXPECT_TEXT(json_string_value(ppt_json(ppt_file(report, "src/calc.c"), "lines.3.branches.3.text")),
                    "n < 100");
    PPT_EXPECT_HAS(ppt_ok("profreport"), "src/calc.c:5: MC/DC: `n < 100` never decided the outcome as false");
}

Test(model, mcdc_that_was_not_measured_is_unknown)
{
    sample_measure("lines");
    cr_expect(json_is_null(ppt_json(ppt_report(""), "coverage.mcdc.total")));
    PPT_EXPECT_LACKS(ppt_ok("profreport"), "MC/DC");
}

Test(model, equal_runs_of_all_builds_merge_to_the_same_figures)
{
    sample_write();
    long long builds = 0;
    PPT_EACH_BUILD (cc, level) {
        ppt_build(cc, level, "lines", "main.c src/calc.c -o app");
        ppt_ok("PROFPLUG_DIR=run%lld ./app 5 0", builds++);
    }
    json_t *report = ppt_report("run*");
    PPT_EXPECT_TEXT(ratio(report, "lines"), "9/13");
    PPT_EXPECT_TEXT(ratio(report, "branches"), "6/8");
    PPT_EXPECT_TEXT(ratio(report, "functions"), "2/3");
    PPT_EXPECT_EQ(ppt_function_count(report, "src/calc.c", "sign"), 2 * builds);
    PPT_EXPECT_TEXT(ppt_ok("profreport --lcov=- $(ls -dr run*)"), ppt_ok("profreport --lcov=- run*"));
}

Test(model, debug_and_release_give_their_union)
{
    ppt_write("a.c", "#ifdef DEBUG\n"
                     "#define CHECK(c) if (!(c)) return 9;\n"
                     "#else\n"
                     "#define CHECK(c)\n"
                     "#endif\n"
                     "int main(int argc, char **argv)\n"
                     "{\n"
                     "    CHECK(argv) if (argc > 1) argc = 2;\n" /* 8 */
                     "    switch (argc) {\n"                     /* 9 */
                     "#ifdef DEBUG\n"
                     "    case 1: return 0;\n" /* 11 */
                     "#endif\n"
                     "    case 2: return 0;\n"
                     "    }\n"
                     "    return 1;\n"
                     "}\n");
    PPT_EACH_COMPILER (cc) {
        ppt_build(ppt_any_compiler(), "-O0", "lines", "-DDEBUG a.c -o debug");
        ppt_build(cc, "-O2", "lines", "a.c -o release");
        ppt_ok("rm -rf profplug-data && ./debug && ./release x && ./release x");
        json_t *report = ppt_report("");
        PPT_EXPECT_TEXT(ppt_branches(report, "a.c", 8), "0 1 2 1");
        PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 8), 3);
        PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 11), 1);
        PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 13), 2);
        /* The switch has cases 1 and 2, which it took, and no match. */
        PPT_EXPECT_TEXT(ratio(report, "branches"), "5/7");
    }
}

static void write_switch(const char *one, const char *other)
{
    ppt_write(
        "a.c",
        ppt_format("enum { FIRST = 1, THIRD = 3 };\n#define MACRO 1\n"
                   "int main(int argc, char **argv)\n{\n    switch (argc) {\n#ifdef ONE\n    %s: return 0;\n"
                   "#else\n    %s: return 1;\n#endif\n    }\n    return !argv;\n}\n",
                   one, other));
}

Test(model, cases_of_different_configurations_stay_apart)
{
    static const char *const labels[][2] = {
        {"case 1", "case 3"}, {"case FIRST", "case THIRD"}, {"case '\\1'", "case -3"}};

    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
        write_switch(labels[i][0], labels[i][1]);
        ppt_build(ppt_any_compiler(), "-O0", "lines", "-DONE a.c -o one");
        PPT_EACH_COMPILER (cc) {
            ppt_build(cc, "-O0", "lines", "a.c -o three");
            PPT_EXPECT_HAS(ppt_ok("rm -rf profplug-data && ./one && ./three && profreport --misses"),
                           ppt_format("never took `%s`", labels[i][1]));
            PPT_EXPECT_TEXT(ratio(ppt_report(""), "branches"), "2/3");
        }
    }
}

Test(model, a_case_is_matched_with_its_preprocessed_self)
{
    write_switch("case MACRO", "case 3");
    ppt_build(ppt_gcc(), "-O0", "lines", "-DONE a.c -o written");
    ppt_build(ppt_clang(), "-O0 -save-temps", "lines", "-DONE a.c -o expanded");
    ppt_ok("./written && ./expanded");
    PPT_EXPECT_TEXT(ppt_branches(ppt_report(""), "a.c", 5), "2 0");
}

static void write_shared_header(void)
{
    ppt_write("twice.h", "static inline int twice(int n)\n{\n    return 2 * n;\n}\n");
    ppt_write("a.c",
              "#include \"twice.h\"\nint b(void);\nint main(void) { return twice(0) + twice(0) + b(); }\n");
    ppt_write("b.c", "#include \"twice.h\"\nint b(void) { return twice(0); }\n");
}

Test(model, copies_of_a_header_add_up)
{
    write_shared_header();
    json_t *report = ppt_measure(ppt_any_compiler(), "-O2", "lines", "a.c b.c");
    PPT_EXPECT_EQ(ppt_line_count(report, "twice.h", 3), 3);
    PPT_EXPECT_TEXT(ratio(report, "functions"), "3/3");
    cr_expect(json_is_false(ppt_json(report, "coverage.lower_bounds")));
}

Test(model, a_hit_run_adds_one_even_to_a_shared_header)
{
    write_shared_header();
    json_t *report = ppt_measure(ppt_any_compiler(), "-O2", "lines=hit", "a.c b.c");
    PPT_EXPECT_EQ(ppt_line_count(report, "twice.h", 3), 1);
    ppt_ok("./app");
    PPT_EXPECT_EQ(ppt_line_count(ppt_report(""), "twice.h", 3), 2);
    cr_expect(json_is_true(ppt_json(report, "coverage.lower_bounds")));
    PPT_EXPECT_HAS(ppt_ok("profreport"), "lower bounds");
}

Test(model, a_pattern_counts_only_if_no_file_instantiates_it)
{
    ppt_write("t.h", "template <int N> int pick()\n{\n    if constexpr (N > 5)\n        return 7;\n    else\n"
                     "        return 0;\n}\n"
                     "template <class T> T never(T t)\n{\n    return t;\n}\n");
    ppt_write("a.cpp", "#include \"t.h\"\nint main() { return pick<1>(); }\n");
    ppt_write("b.cpp", "#include \"t.h\"\n");
    json_t *report = ppt_measure(ppt_any_compiler(), "-O0", "lines", "-std=c++17 a.cpp b.cpp");
    PPT_EXPECT_EQ(ppt_line_count(report, "t.h", 4), PPT_NOT_COVERABLE);
    PPT_EXPECT_EQ(ppt_line_count(report, "t.h", 6), 1);
    PPT_EXPECT_EQ(ppt_line_count(report, "t.h", 10), 0);
}

Test(model, namesakes_on_one_line_stay_apart)
{
    ppt_write(
        "a.cpp",
        "int f(int) { return 0; } int f(char) { return 1; }\n"
        "int main() { auto a = [] { return 0; }; auto b = [] { return 1; }; (void)b; return a() + f(0); }\n");
    PPT_EACH_COMPILER (cc) {
        ppt_build(cc, "-O0", "lines", "a.cpp -o app");
        ppt_ok("./app");
    }
    PPT_EXPECT_TEXT(ratio(ppt_report(""), "functions"), "3/5");
    PPT_EXPECT_HAS(ppt_ok("profreport --misses"), "a.cpp:2: `main::{lambda}` was never called");
    PPT_EXPECT_HAS(ppt_ok("profreport --lcov=-"), "FN:1,f@1\nFN:1,f@1.2\n");
}

Test(model, objects_that_never_ran_count_as_zero)
{
    sample_measure("lines");
    ppt_write("idle.c", "int idle(void)\n{\n    return 1;\n}\n");
    ppt_build(ppt_any_compiler(), "-O0", "lines", "-c idle.c");
    PPT_EXPECT_TEXT(ratio(ppt_report(""), "lines"), "9/13");
    PPT_EXPECT_TEXT(ratio(ppt_report("--objects=idle.o --objects=app"), "lines"), "9/15");
}
