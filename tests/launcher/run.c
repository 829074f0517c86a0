/* `profplug run`, and the links that it is made of. */
#include "tests/support/support.h"

#define LINKS "\"$(profplug links)\""

/* Its test runs once in a folder that it deletes, and once with no environment. */
static void write_project(void)
{
    g_setenv("XDG_CACHE_HOME", ppt_format("%s/cache", ppt_scratch()), TRUE);
    g_setenv("CCACHE_DIR", ppt_format("%s/ccache", ppt_scratch()), TRUE);
    ppt_write("sign.c", "int sign(int a, int b)\n{\n    return a && b;\n}\n");
    ppt_write("main.c", "int sign(int, int);\nint main(void) { return sign(0, 1); }\n");
    ppt_write("Makefile", "app: sign.o main.o\n\t$(CC) $^ -o $@\n"
                          "check: app\n\tmkdir t && cd t && ../app && cd .. && rm -r t\n"
                          "\tmkdir t && cd t && env -i ../app && cd .. && rm -r t\n");
    /* ccache keeps out of its direct mode for files that are new. */
    ppt_ok("touch -d yesterday *.c");
}

static long long signs(void)
{
    return ppt_function_count(ppt_report(""), "sign.c", "sign");
}

Test(run, gathers_the_runs_of_an_unchanged_build)
{
    write_project();
    struct ppt_result result = ppt_run("profplug run -- make check");
    PPT_EXPECT_EQ(result.status, 0);
    PPT_EXPECT_HAS(result.err, "compiled 2 files; the counts are in /");
    PPT_EXPECT_EQ(signs(), 2);
    PPT_EXPECT_EQ(ppt_calls(ppt_report(""), "main", "sign"), 2);

    PPT_EXPECT_HAS(ppt_run("profplug run make check").err, "nothing was compiled; programs that were built");
    PPT_EXPECT_EQ(signs(), 4);
    PPT_EXPECT_HAS(ppt_run("profplug run make").err, "nothing was compiled, and no measured program ran");
}

Test(run, takes_keys_on_both_sides_and_another_folder)
{
    write_project();
    ppt_ok("PROFPLUG_DIR=\"it's here\" profplug --mcdc run --exclude='*/main.c' -- make check");
    json_t *report = ppt_report("\"it's here\"");
    PPT_EXPECT_EQ(ppt_number(report, "coverage.mcdc.total"), 2);
    PPT_EXPECT_EQ(ppt_function_count(report, "sign.c", "sign"), 2);
    cr_expect(!ppt_file(report, "main.c") && !ppt_exists("profplug-data"));
}

Test(run, follows_a_variable_that_holds_a_path_and_measures_once)
{
    write_project();
    ppt_ok("CC=$(command -v cc) profplug run make check && rm *.o");
    PPT_EXPECT_EQ(signs(), 2);
    ppt_ok("rm -r profplug-data; profplug run --auto -- make check CC='profplug --lines cc'");
    /* The launcher's own keys hold, so no folder is built in for the run without an environment. */
    PPT_EXPECT_EQ(signs(), 1);
    PPT_EXPECT_EQ(ppt_entries(ppt_report(""), "sign"), 0);
}

Test(run, says_what_was_not_measured)
{
    write_project();
    ppt_ok("make app && touch -d '1 hour ago' *.o");
    PPT_EXPECT_HAS(ppt_run("profplug run make check").err, "nothing was compiled, and no measured program");
    struct ppt_result result = ppt_run("rm main.o; profplug run make app");
    PPT_EXPECT_HAS(result.err, "linked sign.o from an earlier build without profplug");
    PPT_EXPECT_HAS(result.err, "compiled 1 file, but nothing ran");
    PPT_EXPECT_LACKS(ppt_run("rm sign.o; profplug run make app").err, "earlier build");
}

Test(run, leaves_out_the_checks_of_configure_and_cmake)
{
    write_project();
    ppt_write("check.c", "int main(void) { return 0; }\n");
    ppt_write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\nproject(p C)\n"
                                "try_run(ran built ${CMAKE_BINARY_DIR} ${CMAKE_SOURCE_DIR}/check.c)\n"
                                "if(NOT ran EQUAL 0)\nmessage(FATAL_ERROR no)\nendif()\n"
                                "add_executable(app main.c sign.c)\n");
    struct ppt_result result = ppt_run("profplug run -- sh -ec 'cp check.c conftest.c; cc conftest.c -o "
                                       "conftest; ./conftest; cmake -B build'");
    PPT_EXPECT_EQ(result.status, 0);
    PPT_EXPECT_HAS(result.err, "nothing was compiled, and no measured program ran");

    ppt_ok("profplug run -- cmake --build build && cd build && ./app");
    json_t *report = ppt_report("profplug-data");
    PPT_EXPECT_EQ(ppt_number(report, "runs.count"), 1);
    PPT_EXPECT_EQ(json_array_size(ppt_json(report, "coverage.files")), 2);
}

Test(run, offers_only_the_compilers_that_are_there)
{
    write_project();
    ppt_ok("mkdir few && ln -s $(command -v cc) few/gcc-99 && ln -s $(command -v cc) few/arm-none-eabi-gcc");
    PPT_EXPECT_TEXT(
        ppt_ok("PATH=$PWD/few \"$PREFIX/bin/profplug\" run -- /bin/sh -c '/bin/ls ${PATH%%%%:*}'"),
        "gcc-99\n");
    ppt_ok("XDG_CACHE_HOME=/dev/null profplug run make check");
    PPT_EXPECT_EQ(signs(), 2);
}

Test(run, passes_on_input_signals_and_the_exit_status)
{
    write_project();
    PPT_EXPECT_TEXT(ppt_ok("echo a | profplug run cat"), "a\n");
    PPT_EXPECT_EQ(ppt_run("profplug run -- sh -c 'exit 7'").status, 7);
    PPT_EXPECT_EQ(ppt_run("profplug run -- sh -c 'kill -KILL $$'").status, 137);
    PPT_EXPECT_EQ(ppt_run("mkfifo up; profplug run -- sh -c 'trap \"exit 9\" TERM; echo >up; "
                          "for i in $(seq 100); do sleep 0.1; done' & read <up; kill $!; wait $!")
                      .status,
                  9);
    PPT_EXPECT_EQ(ppt_run("profplug run no-such-command").status, 127);
    PPT_EXPECT_HAS(ppt_run("profplug run --lines").err, "name a command");
    PPT_EXPECT_HAS(ppt_run("profplug run --line make").err, "did you mean --lines");
}

Test(links, take_their_keys_from_the_environment)
{
    write_project();
    ppt_ok("PROFPLUG_KEYS=\"--mcdc 'exclude=*/main.c'\" make app CC=" LINKS "/cc && ./app");
    PPT_EXPECT_EQ(ppt_number(ppt_report(""), "coverage.mcdc.total"), 2);
    PPT_EXPECT_EQ(ppt_number(ppt_report(""), "coverage.functions.total"), 1);

    struct ppt_result result = ppt_run("PROFPLUG_KEYS=linse " LINKS "/cc -c main.c");
    PPT_EXPECT_EQ(result.status, 2);
    PPT_EXPECT_HAS(result.err, "PROFPLUG_KEYS: unknown key 'linse'");
    result = ppt_run("PATH=" LINKS " cc -c main.c");
    PPT_EXPECT_EQ(result.status, 127);
    PPT_EXPECT_HAS(result.err, "PATH has no other cc");
}

/* Returns how many of the two objects came from the cache. */
static long long hits(const char *path, const char *keys)
{
    ppt_ok("rm -rf *.o profplug-data; ccache -z && PATH=%s:$PATH PROFPLUG_KEYS=%s make app && ./app", path,
           keys);
    PPT_EXPECT_EQ(signs(), 1);
    return g_ascii_strtoll(
        ppt_ok("ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { n += $2 } END { print n }'"),
        NULL, 10);
}

static void try_ccache(const char *path)
{
    write_project();
    ppt_ok("mkdir masks && ln -s $(command -v ccache) masks/cc");
    PPT_EXPECT_EQ(hits(path, "lines"), 0);
    PPT_EXPECT_EQ(hits(path, "lines"), 2);
    PPT_EXPECT_EQ(hits(path, "mcdc"), 0);
    PPT_EXPECT_EQ(ppt_number(ppt_report(""), "coverage.mcdc.total"), 2);
    ppt_ok("sed -i 's|b;|& /* edited */|' sign.c");
    PPT_EXPECT_EQ(hits(path, "mcdc"), 1);
}

Test(links, work_before_ccache)
{
    try_ccache(LINKS ":$PWD/masks");
}

Test(links, work_after_ccache)
{
    try_ccache("$PWD/masks:" LINKS);
}
