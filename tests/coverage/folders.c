/* Gates on some files, and --sources. */
#include "tests/coverage/sample.h"

Test(folders, each_limit_judges_its_own_files)
{
    sample_measure("mcdc");
    expect_status(0, "--fail-under-line=src:55.5 --fail-under-line='m*.c:100%' --fail-under-line=69 "
                     "--fail-under-branch=src/:66.6 --fail-under-function=./src:50 --fail-under-mcdc=src:50 "
                     "--fail-under-file=main.c:100");
    char *said = expect_status(1, "--fail-under-line=src:56 --fail-under-line=60");
    PPT_EXPECT_HAS(said, "line coverage in src is 55.55% (5 of 9), below 56%");
    PPT_EXPECT_HAS(said, "At fault for --fail-under-line in src:\n");
    PPT_EXPECT_HAS(expect_status(1, "--fail-under-branch=src:67"), "66.66% (4 of 6)");
    PPT_EXPECT_HAS(expect_status(1, "--fail-under-function=src:51"), "50.00% (1 of 2)");
    PPT_EXPECT_HAS(expect_status(1, "--fail-under-file=src:56"), "in 1 of 1 file in src");

    expect_status(
        0, "--fail-under-line=99 --fail-under-line=src:99 --fail-under-line=1 --fail-under-line=src:1");
    said = expect_status(2, "--fail-under-line=scr:1 --fail-under-line=70");
    PPT_EXPECT_HAS(said, "no code to judge in scr");
    PPT_EXPECT_HAS(said, "below 70%");
    PPT_EXPECT_HAS(expect_status(2, "--fail-under-line=src:101"), "src/net:87.5");
    expect_status(2, "--fail-under-line=:50");

    ppt_ok("echo >>main.c '/* edited */'");
    expect_status(0, "--fail-under-line=src:50");
    expect_status(2, "--fail-under-line=50");
}

Test(folders, the_command_line_replaces_only_the_same_scope_of_the_file)
{
    sample_measure("lines");
    ppt_write("profplug.ini", "[profreport]\nfail-under-line = 99\nfail-under-line = src : 56\n");
    PPT_EXPECT_HAS(expect_status(1, "--fail-under-line=1"), "in src is 55.55%");
    PPT_EXPECT_HAS(expect_status(1, "--fail-under-line=src:1"), "below 99%");
    expect_status(0, "--fail-under-line=1 --fail-under-line=src:1");
    expect_status(0, "--no-fail-under-line --fail-under-line=1");
}

Test(folders, a_patch_is_judged_in_each)
{
    sample_write();
    sample_commit();
    ppt_ok("sed -i 's/n++/++n/' src/calc.c && sed -i 's/i++/++i/' main.c");
    sample_build("lines");
    ppt_ok("./app 5");
    expect_status(0, "--since=main --fail-under-patch=main.c:100 --fail-under-patch=50");
    PPT_EXPECT_HAS(expect_status(1, "--since=main --fail-under-patch=src:1"), "in src is 0.00% (0 of 1)");
}

Test(sources, those_that_no_build_compiled_are_listed_and_fail)
{
    sample_measure("lines");
    expect_status(0, "--sources=src --sources='*.c' --fail-under-file=1");
    ppt_write("src/forgotten.c", "int f(void) { return 1; }\n");
    ppt_write("src/notes.txt", "no source\n");
    ppt_write("src/tool.py", "pass\n");
    ppt_write("build/CMakeFiles/3.25/CompilerIdC/CMakeCCompilerId.c", "int main(void) {}\n");

    json_t *report = ppt_report("--sources=src --sources='*.c' --sources='*.py'");
    PPT_EXPECT_TEXT(json_dumps(ppt_json(report, "coverage.uncompiled"), JSON_COMPACT),
                    "[\"src/forgotten.c\",\"src/tool.py\"]");
    PPT_EXPECT_TEXT(ratio(report, "lines"), "9/13");
    PPT_EXPECT_HAS(ppt_ok("profreport --sources=src"), "\nsrc/forgotten.c: never compiled in\n");
    PPT_EXPECT_HAS(ppt_ok("profreport --sources=src --markdown=-"), "- src/forgotten");
    PPT_EXPECT_HAS(expect_status(1, "--sources=src --fail-under-file=0"),
                   "1 source file was never compiled in");
    expect_status(0, "--sources=src --fail-under-file=main.c:0 --fail-under-line=69");
    expect_status(0, "--sources=src --fail-under-file=0 --exclude='*/forgotten.c'");
    PPT_EXPECT_HAS(expect_status(2, "--sources=scr"), "--sources=scr matches no source file");
}
