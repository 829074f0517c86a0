/* The options that exclude code, and the list of all that is excluded. */
#include "tests/coverage/sample.h"

Test(exclusions, of_functions)
{
    sample_measure("lines");
    json_t *report = ppt_report("--exclude-function='un*'");
    PPT_EXPECT_TEXT(ratio(report, "lines"), "9/10");
    PPT_EXPECT_TEXT(ratio(report, "functions"), "2/2");
    PPT_EXPECT_TEXT(ppt_ok("profreport --exclusions --exclude-function='un*' --exclude-function=main"),
                    "main.c:3-7: 4 lines (4 ran), 2 branches, 1 function, by --exclude-function=main\n"
                    "src/calc.c:9-12: 3 lines, 1 function, by --exclude-function=un*\n");
    PPT_EXPECT_HAS(expect_status(0, "--exclude-function=nosuch"),
                   "--exclude-function=nosuch excludes nothing");
}

Test(exclusions, of_a_function_spare_the_code_that_shares_its_lines)
{
    ppt_write("a.cpp", "struct S { void dump() {} int get() { return 0; } };\n"
                       "void dump()\n{\n    auto inner = [] { return 1; };\n    inner();\n}\n"
                       "int main() { return S().get(); }\n");
    ppt_measure(ppt_any_compiler(), "-O0", "lines", "a.cpp");
    json_t *report = ppt_report("--exclude-function=dump");
    PPT_EXPECT_TEXT(ratio(report, "lines"), "2/2");
    PPT_EXPECT_TEXT(ratio(report, "functions"), "2/2");
    PPT_EXPECT_TEXT(ratio(ppt_report("--exclude-function=S::dump"), "functions"), "2/4");
}

Test(exclusions, of_lines_take_whole_statements)
{
    ppt_write("a.c", "#include <stdio.h>\nint main(int argc, char **argv)\n{\n    if (argc > 1)\n"
                     "        fprintf(stderr, \"%s\",\n                argc > 2 ? argv[1] : argv[0]);\n"
                     "    return 0;\n}\n");
    PPT_EXPECT_TEXT(ratio(ppt_measure(ppt_any_compiler(), "-O0", "lines", "a.c"), "lines"), "3/5");
    json_t *report = ppt_report("--exclude-lines='printf\\(std(err|out)' --ignore-markers");
    PPT_EXPECT_TEXT(ratio(report, "lines"), "3/3");
    PPT_EXPECT_TEXT(ratio(report, "branches"), "1/2");
    PPT_EXPECT_TEXT(expect_status(0, "--exclude-lines=stderr"), "");
    PPT_EXPECT_HAS(expect_status(2, "--exclude-lines='('"), "--exclude-lines: ");
}

Test(exclusions, are_listed_with_their_reasons)
{
    ppt_write("a.c", "int main(int argc, char **argv)\n"
                     "{\n"
                     "    if (argc > 5) // LCOV_EXCL_BR_LINE -- a <limit>\n"
                     "        return 1; /* LCOV_EXCL_LINE: cannot happen */\n"
                     "    // GCOVR_EXCL_START (debugging)\n"
                     "    argc++;\n"
                     "    argc--; // LCOV_EXCL_LINE\n"
                     "    // GCOVR_EXCL_STOP\n"
                     "    return argc > 1 ? 1 : 0; // GCOVR_EXCL_BR_WITHOUT_HIT: 1/2 no arguments\n"
                     "}\n");
    json_t *report = ppt_measure(ppt_any_compiler(), "-O0", "lines", "a.c");
    struct ppt_result result = ppt_run("profreport --exclusions");
    PPT_EXPECT_TEXT(result.out, "a.c:3: 2 branches, by LCOV_EXCL_BR_LINE: a <limit>\n"
                                "a.c:4: 1 line, by LCOV_EXCL_LINE: cannot happen\n"
                                "a.c:6: 1 line (1 ran), by GCOVR_EXCL_START: debugging\n"
                                "a.c:7: 1 line (1 ran), by LCOV_EXCL_LINE\n"
                                "a.c:9: 1 branch, by GCOVR_EXCL_BR_WITHOUT_HIT: no arguments\n");
    PPT_EXPECT_HAS(result.err, "2 excluded lines ran, first under GCOVR_EXCL_START at a.c:6");
    PPT_EXPECT_TEXT(json_dumps(ppt_json(report, "coverage.files.0.exclusions.2"), JSON_COMPACT),
                    "{\"line\":6,\"end_line\":6,\"rule\":\"GCOVR_EXCL_START\",\"reason\":\"debugging\","
                    "\"lines\":{\"hit\":1,\"total\":1},\"branches\":{\"hit\":0,\"total\":0},"
                    "\"functions\":{\"hit\":0,\"total\":0},\"mcdc\":{\"hit\":0,\"total\":0}}");
}

Test(exclusions, of_macros_take_only_the_decisions_that_their_bodies_add)
{
    const char *source = "#define CHECK(c) do { if (!(c)) return 1; } while (0)\n"
                         "#define REQUIRE(c) do { CHECK(c); if (n > 9) n++; } while (0)\n"
                         "#define PICK(v) switch (v) { case 7: n++; }\n"
                         "#define PASS(e) e\n"
                         "#define SMALL(v) ((v) > 0 && (v) < 5)\n"
                         "int main(int n, char **argv)\n"
                         "{\n"
                         "    CHECK(n > 0 && argv);\n"
                         "    REQUIRE(n);\n"
                         "    PICK(n)\n"
                         "    PASS(if (n > 3) n++;)\n"
                         "    if (SMALL(n)) CHECK(n);\n"
                         "    return 0;\n"
                         "}\n";
    for (const char *const *name = (const char *[]){"a.c", "a.cpp", NULL}; *name; name++) {
        ppt_write(*name, source);
        PPT_EACH_COMPILER (compiler) {
            PPT_EXPECT_TEXT(ratio(ppt_measure(compiler, "-O2", "mcdc", *name), "branches"), "9/18");
            json_t *report = ppt_report("--exclude-macro=CHECK");
            PPT_EXPECT_TEXT(ratio(report, "branches"), "5/10");
            PPT_EXPECT_TEXT(ratio(report, "mcdc"), "0/2");
            PPT_EXPECT_TEXT(ratio(report, "lines"), "7/7");
            PPT_EXPECT_TEXT(ppt_branches(report, *name, 9), "0 1");
            PPT_EXPECT_TEXT(ppt_branches(report, *name, 12), "1 0 1 0");

            struct ppt_result result = ppt_run(
                "profreport --exclusions --exclude-macro=REQUIRE --exclude-macro='P*' --exclude-macro=SMALL");
            PPT_EXPECT_TEXT(result.out, ppt_format("%1$s:9: 4 branches, by --exclude-macro=REQUIRE\n"
                                                   "%1$s:10: 2 branches, by --exclude-macro=P*\n",
                                                   *name));
            PPT_EXPECT_HAS(result.err, "--exclude-macro=SMALL excludes nothing");
        }
    }
}
