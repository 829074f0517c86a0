/* LCOV and Cobertura files as inputs. */
#include "tests/coverage/sample.h"

static char *totals(const char *arguments)
{
    json_t *report = ppt_report(arguments);
    return ppt_format("%s %s %s", ratio(report, "lines"), ratio(report, "branches"),
                      ratio(report, "functions"));
}

/* 5 of 6 lines and 1 of 2 outcomes run. */
static void write_python(void)
{
    ppt_write("tools/sign.py",
              "def sign(n):\n    if n < 0:\n        return -1\n    return 1\n\n\nsign(1)\nsign(2)\n");
}

#define PYTHON_RECORD                                                                                        \
    "SF:tools/sign.py\nDA:1,1\nDA:2,2\nDA:3,0\nDA:4,2\nDA:7,1\nDA:8,1\nBRDA:2,0,0,0\nBRDA:2,0,1,2\n"         \
    "end_of_record\n"

/* gcov and profplug agree on this sample. */
Test(imports, from_gcovr_and_lcov)
{
    sample_write();
    ppt_ok(
        "gcc --coverage main.c src/calc.c -o app && ./app 5 0 && mkdir out && gcovr --xml out/gcovr.xml && "
        "lcov -q -c -d . --rc lcov_branch_coverage=1 -o out/lcov.info");
    PPT_EXPECT_TEXT(totals("out/gcovr.xml"), "9/13 6/8 0/0");
    PPT_EXPECT_TEXT(totals("out/lcov.info"), "9/13 6/8 2/3");
    PPT_EXPECT_EQ(ppt_function_count(ppt_report("out/lcov.info"), "src/calc.c", "sign"), 2);
    PPT_EXPECT_EQ(ppt_line_count(ppt_report("out/lcov.info out/gcovr.xml"), "src/calc.c", 3), 4);
    PPT_EXPECT_TEXT(totals("out/lcov.info out/gcovr.xml"), "9/13 6/8 2/3");
    PPT_EXPECT_HAS(ppt_ok("profreport --misses out/lcov.info"), "src/calc.c:3: branch 0.0 was never taken\n");
    PPT_EXPECT_HAS(ppt_ok("profreport --misses out/gcovr.xml"), "src/calc.c:3: a branch was never taken\n");
    PPT_EXPECT_HAS(expect_status(2, "out/gcovr.xml --fail-under-function=0"),
                   "imported data of main.c lacks");
}

Test(imports, from_llvm_cov)
{
    ppt_write("a.cpp", "template <class T> static T twice(T n) { return n + n; }\n"
                       "static int never() { return 1; }\n"
                       "int main(int argc, char **)\n{\n    if (argc > 1)\n        return never();\n"
                       "    return twice(0) + twice(0L);\n}\n");
    ppt_ok("PATH=$(dirname \"$(realpath /usr/bin/clang)\"):$PATH && clang++ -fprofile-instr-generate "
           "-fcoverage-mapping a.cpp && ./a.out && "
           "llvm-profdata merge default.profraw -o data && "
           "llvm-cov export -format=lcov -instr-profile=data a.out >llvm.info");
    PPT_EXPECT_TEXT(totals("llvm.info"), "5/7 1/2 2/3");
    PPT_EXPECT_EQ(ppt_function_count(ppt_report("llvm.info"), "a.cpp", "twice"), 2);
}

Test(imports, from_coverage_py)
{
    write_python();
    ppt_ok(
        "cd tools && python3-coverage run --branch sign.py && python3-coverage xml && python3-coverage lcov");
    PPT_EXPECT_TEXT(totals("tools/coverage.xml"), "5/6 1/2 0/0");
    PPT_EXPECT_TEXT(totals("tools/coverage.lcov"), "5/6 1/2 0/0");
    PPT_EXPECT_EQ(ppt_line_count(ppt_report("tools/coverage.lcov"), "tools/sign.py", 3), 0);
    PPT_EXPECT_HAS(ppt_run("cd tools && profreport coverage.xml --cobertura").err,
                   "would write over the input");
}

Test(imports, the_records_of_lcov_2)
{
    sample_write();
    ppt_write("a.info", "\uFEFF# a comment\r\nTN:\r\nSF:src/calc.c\r\nVER:7\r\n"
                        "FNL:0,1,8\r\nFNA:0,2,f<int, int>\r\nFNA:0,3,f<long, int>\r\n"
                        "FN:9,13,g(int, int)\r\nFNDA:0,g(int, int)\r\n"
                        "BRDA:3,e0,0,-\r\nBRDA:3,0,f(a, b) == true,4\r\nBRDA:3,U0,2,0\r\nMCDC:3,2,t,1,0,a\r\n"
                        "DA:1,5,Y2hlY2tzdW0\r\nDA:3,1.5e+10\r\nDA:11,0\r\nLF:3\r\nLH:2\r\nend_of_record");
    json_t *report = ppt_report("a.info");
    PPT_EXPECT_TEXT(totals("a.info"), "2/3 1/2 1/2");
    PPT_EXPECT_EQ(ppt_line_count(report, "src/calc.c", 3), 15000000000);
    PPT_EXPECT_EQ(ppt_number(report, "coverage.files.0.functions.0.count"), 5);
    PPT_EXPECT_TEXT(json_string_value(ppt_json(report, "coverage.files.0.functions.1.name")), "g(int, int)");
    PPT_EXPECT_EQ(ppt_number(report, "coverage.files.0.functions.1.line"), 11);
}

Test(imports, our_own_exports_read_back)
{
    sample_measure("lines");
    ppt_ok("mv src 'a & b' && profreport --map=\"src=a & b\" --lcov --cobertura");
    PPT_EXPECT_TEXT(totals("coverage.info"), "9/13 6/8 2/3");
    PPT_EXPECT_TEXT(totals("coverage.xml"), "9/13 6/8 2/3");
    PPT_EXPECT_EQ(ppt_function_count(ppt_report("coverage.xml"), "a & b/calc.c", "sign"), 2);
}

Test(imports, one_gate_covers_a_mixed_repository)
{
    sample_measure("mcdc");
    write_python();
    ppt_write("py.info", PYTHON_RECORD);
    PPT_EXPECT_TEXT(totals(". py.info"), "14/19 7/10 2/3");
    PPT_EXPECT_HAS(expect_status(1, ". py.info --fail-under-line=74"), "tools/sign.py:3: never ran");
    expect_status(2, ". py.info --fail-under-mcdc=0");
    expect_status(0, ". py.info --fail-under-mcdc=src:50 --html --xml --lcov --cobertura --sonar --annotate");

    ppt_ok("profreport py.info --merge=py.profplug && profreport . py.profplug --merge=all.profplug");
    PPT_EXPECT_TEXT(totals("py.profplug"), "5/6 1/2 0/0");
    PPT_EXPECT_TEXT(totals("all.profplug"), "14/19 7/10 2/3");
    expect_status(0, "py.info --baseline=py.info --ratchet --html --summary");
}

Test(imports, another_language_is_patched_by_lines)
{
    write_python();
    ppt_write("py.info", PYTHON_RECORD);
    ppt_ok("git init -q && sed -i 's/return -1/& /' tools/sign.py && git add tools && " PPT_COMMIT);
    write_python();
    PPT_EXPECT_HAS(expect_status(1, "py.info --since=HEAD --fail-under-patch=1"), "0.00% (0 of 1)");
}

Test(imports, two_inputs_that_cover_one_file)
{
    sample_measure("lines");
    ppt_write("a.info", "SF:src/calc.c\nDA:3,1\nDA:4,1\nBRDA:3,0,0,1\nBRDA:3,0,1,0\nend_of_record\n");
    ppt_write("b.info", "SF:src/calc.c\nDA:3,2\nDA:5,2\nBRDA:3,0,0,0\nBRDA:3,0,1,2\nend_of_record\n");
    ppt_write("c.info", "SF:src/calc.c\nDA:3,1\nBRDA:3,0,0,0\nBRDA:3,0,1,1\nBRDA:3,0,2,0\nend_of_record\n");
    PPT_EXPECT_TEXT(totals("a.info b.info"), "3/3 2/2 0/0");
    PPT_EXPECT_TEXT(ppt_branches(ppt_report("b.info a.info"), "src/calc.c", 3), "1 2");
    PPT_EXPECT_TEXT(ppt_branches(ppt_report("a.info b.info c.info"), "src/calc.c", 3), "0 1 0");

    PPT_EXPECT_TEXT(totals(". a.info"), "9/13 6/8 2/3");
    PPT_EXPECT_HAS(expect_status(0, ". a.info"),
                   "imported counts of 1 file are left out, such as src/calc.c");
}

Test(imports, lines_that_the_file_has_lost_are_stale)
{
    write_python();
    ppt_write("py.info", PYTHON_RECORD);
    ppt_write("tools/sign.py", "pass\n");
    PPT_EXPECT_HAS(expect_status(2, "py.info --fail-under-line=0"), "no current data for tools/sign.py");
}

Test(imports, damage_is_refused_by_name_and_line)
{
#define CLASS "<coverage><class filename='a.c'>\n"
    const char *const damaged[][2] = {
        {"SF:a.c\nDA:1,1\n", "bad:2: it is cut short"},
        {"SF:a.c\nDA:1,-3\nend_of_record\n", "bad:2: '-3' is no count"},
        {"SF:a.c\r\n\r\nDA:x,1\r\n", "bad:3: 'x' is no line number"},
        {"SF:a.c\nDA:1\n", "bad:2: '' is no count"},
        {"SF:a.c\nBRDA:1,0,1\n", "bad:2: BRDA needs"},
        {"SF:a.c\nSF:b.c\n", "bad:2: the record before this one has no end_of_record"},
        {"TN:\nDA:1,1\n", "bad:2: 'DA:1,1' stands outside any record"},
        {"SF:a.c\nFNDA:1,f\n", "bad:2: nothing has said where the function 'f' is"},
        {"SF:a.c\n<<<<<<< HEAD\n", "bad:2: '<<<<<<< HEAD' is no entry"},
        {"TN:\n", "bad: it holds the coverage of no file"},
        {CLASS "<line number='1' hits='1'/>", "bad:2: the XML is damaged"},
        {CLASS "<line number='1'/></class></coverage>", "bad:2: '' is no count"},
        {CLASS "<line number='1' hits='1' condition-coverage='(3/2)'/>", "bad:2: condition-coverage is"},
        {CLASS "<line number='1' hits='1' condition-coverage='(0/4000000000)'/>",
         "bad:2: it claims far more"},
        {"<?xml version='1.0'?><testsuite/>", "bad: it holds the coverage of no file"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(damaged); i++) {
        ppt_write("bad", damaged[i][0]);
        PPT_EXPECT_HAS(expect_status(2, "bad"), damaged[i][1]);
    }

    write_python();
    ppt_write("py.info", PYTHON_RECORD);
    ppt_write("bad", PYTHON_RECORD "SF:a.c\n");
    PPT_EXPECT_EQ(ppt_line_count(ppt_report("py.info bad --skip-damaged"), "tools/sign.py", 2), 2);
    expect_status(2, "py.info bad --skip-damaged --fail-under-line=0");
}
