/* The ways to install. */
#include "tests/adoption/calendar.h"

Test(install, a_prefix_can_be_moved)
{
    ppt_ok("cmake --install \"$PREFIX\" --prefix first && mv first 'then, moved'");
    ppt_copy_calendar();
    PPT_EACH_COMPILER (compiler)
        ppt_expect_calendar_with("then, moved", compiler->cc);
    PPT_EXPECT_HAS(ppt_ok("ldd test_leap"), "then, moved/lib/libprofplug.so");

    ppt_ok("cd then*/share && test -s bash-completion/completions/profplug -a -s man/man1/profreport.1");
    PPT_EXPECT_TEXT(ppt_run("grep -rlIF -e \"$PREFIX/\" -e \"$PWD/first\" then*").out, "");
}

Test(install, the_debian_package_runs_the_first_example_as_typed)
{
    const char *cc = ppt_any_compiler()->cc;
    ppt_copy_calendar();
    ppt_ok("cpack --config \"$PREFIX/CPackConfig.cmake\" && rm -r _CPack_Packages");
    const char *depends = ppt_ok("dpkg-deb --field profplug_*.deb Depends");
    PPT_EXPECT_HAS(depends, "libglib2.0-0");
    PPT_EXPECT_HAS(depends, "libxml2");
    PPT_EXPECT_LACKS(depends, "-dev");
    ppt_ok("apt-get --simulate --no-install-recommends install ./profplug_*.deb");

    /* The variables stand in for the default search paths, which the package's /usr is on. */
    ppt_ok("dpkg-deb --extract profplug_*.deb root && rm -rf profplug-data && "
           "export LD_LIBRARY_PATH=$PWD/root/usr/lib LIBRARY_PATH=$PWD/root/usr/lib "
           "PATH=$PWD/root/usr/bin:$PATH && "
           "for test in test_leap test_year; do "
           "  %s -O2 -fplugin=profplug.so -fplugin-arg-profplug-auto-top -fplugin-arg-profplug-lines "
           "     $test.c calendar.c -lprofplug -o app && ./app || exit; "
           "done && profreport --html --cobertura --json=report.json --fail-under-line=80",
           cc);
    ppt_expect_calendar(ppt_parse_json(ppt_read("report.json")));
    PPT_EXPECT_TEXT(ppt_run("grep -rlF \"$PREFIX/\" root").out, "");
}

/* A compiler like the first GCC, but for its plugin headers. */
static void write_gcc_without_headers(void)
{
    ppt_write(
        "bare/gcc",
        ppt_format("#!/bin/sh\n"
                   "if [ \"$1\" = -print-file-name=plugin ]; then echo plugin; else exec %s \"$@\"; fi\n",
                   ppt_gcc()->cc));
    ppt_ok("chmod +x bare/gcc");
}

Test(install, missing_plugin_headers_name_their_package)
{
    write_gcc_without_headers();
    struct ppt_result result = ppt_run("set -o pipefail; cmake -S \"$SOURCE\" -B build "
                                       "-DPROFPLUG_COMPILERS=$PWD/bare/gcc 2>&1 | tr -s ' \\n' ' '");
    PPT_EXPECT_EQ(result.status, 1);
    PPT_EXPECT_HAS(result.out, ppt_format("install gcc-%d-plugin-dev", ppt_gcc()->major));
}

Test(install, the_tools_and_the_runtime_need_no_plugin_headers)
{
    const char *commands = ppt_ok(
        "cmake -S \"$SOURCE\" -B build -G Ninja -DPROFPLUG_COMPILERS=NONE >&2 && ninja -C build -t commands");
    PPT_EXPECT_HAS(commands, "-o bin/profreport");
    PPT_EXPECT_HAS(commands, "-o lib/libprofplug.so.1");
    PPT_EXPECT_LACKS(commands, "/plugin/include");
    PPT_EXPECT_LACKS(commands, "/llvm-");
}
