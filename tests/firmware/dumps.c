/* Freestanding code on the host, and the logs that it leaves. */
#include "tests/support/support.h"

#define OBJECTS " --objects=app"

/* It dumps after each argument, having called `odd` once for each of its letters. */
static const char program[] = "#include <profplug.h>\n"
                              "#include <stdio.h>\n"
                              "int odd(int n) {\n"
                              "    if (n % 2 && n > 0)\n"
                              "        return 1;\n"
                              "    return 0;\n"
                              "}\n"
                              "int unused(void) { return 7; }\n"
                              "static void send(const char *text, size_t size, void *file) {\n"
                              "    fwrite(text, 1, size, (FILE *)file);\n"
                              "}\n"
                              "int main(int argc, char **argv) {\n"
                              "    int i, n;\n"
                              "    for (i = 1; i < argc; i++) {\n"
                              "        PROFPLUG_SCC(\"word\");\n"
                              "        for (n = 0; argv[i][n]; n++)\n"
                              "            printf(\"odd: %d\\n\", odd(n));\n"
                              "        profplug_dump(send, stdout);\n"
                              "    }\n"
                              "    return 0;\n"
                              "}\n";

/* With no library of ours. */
static void build(const struct ppt_compiler *cc, const char *flags, const char *keys)
{
    ppt_write("a.c", program);
    ppt_ok("%s %s %s a.c -o app", cc->cc, flags, ppt_plugin_flags(ppt_format("freestanding %s", keys)));
}

static void make_log(void)
{
    build(ppt_any_compiler(), "-O2", "auto mcdc");
    ppt_ok("./app abc >log");
}

static void expect_refusal(const char *arguments, const char *fault)
{
    struct ppt_result result = ppt_run("profreport %s", arguments);

    PPT_EXPECT_EQ(result.status, 2);
    PPT_EXPECT_HAS(result.err, fault);
    PPT_EXPECT_TEXT(result.out, "");
}

Test(dump, gives_lines_branches_functions_mcdc_and_entries)
{
    PPT_EACH_BUILD (cc, level) {
        build(cc, ppt_format("%s -Wall -Wextra -Wshadow -Wconversion -pedantic -Werror", level), "auto mcdc");
        ppt_ok("./app abcde >log");
        json_t *report = ppt_report("log" OBJECTS);

        PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 4), 5);
        PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 5), 2);
        PPT_EXPECT_TEXT(ppt_branches(report, "a.c", 4), "2 3 2 0");
        PPT_EXPECT_EQ(ppt_function_count(report, "a.c", "unused"), 0);
        PPT_EXPECT_EQ(ppt_number(report, "coverage.mcdc.hit"), 1);
        PPT_EXPECT_TEXT(ppt_entered(report), "main odd send word");
        PPT_EXPECT_EQ(ppt_entries(report, "odd"), 5);
        PPT_EXPECT_EQ(ppt_calls(report, "(unknown callers)", "odd"), 5);
        cr_expect(json_is_null(ppt_json(report, "total.seconds")));
        cr_expect_not(ppt_exists("profplug-data"));
    }
}

Test(dump, has_exact_entries_beside_flags)
{
    PPT_EACH_COMPILER (cc) {
        build(cc, "-O2 -flto -fuse-ld=gold -Wl,--gc-sections", "auto lines=hit");
        ppt_ok("./app abcde >log && strip app");
        json_t *report = ppt_report("log" OBJECTS);

        PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 5), 1);
        PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 8), 0);
        PPT_EXPECT_EQ(ppt_entries(report, "odd"), 5);
    }
}

Test(dump, needs_no_runtime_and_loads_no_description)
{
    ppt_write("a.cpp", "#include <profplug.h>\n"
                       "inline int *make() { return new int; }\n"
                       "int *g() { return make(); }\n"
                       "void f(profplug_writer *w) { profplug_test(\"t\"); profplug_dump(w, nullptr); "
                       "w(nullptr, 0, nullptr); }\n");
    PPT_EACH_BUILD (cc, level) {
        ppt_build(cc, level, "freestanding", "-Wall -Wextra -Wold-style-cast -pedantic -Werror -c a.cpp");
        PPT_EXPECT_TEXT(ppt_ok("nm -uj a.o | grep profplug"),
                        "__start_profplug_index\n__stop_profplug_index\n");
        PPT_EXPECT_LACKS(ppt_ok("readelf -SW a.o"), "init_array");
        PPT_EXPECT_LACKS(ppt_ok("objcopy -O binary a.o image && strings image"), "a.cpp");
    }
}

Test(dump, is_linked_without_the_runtime_by_the_launcher)
{
    ppt_write("a.c", "void _start(void) {}\n");
    ppt_ok("profplug --freestanding %s -static -nostdlib a.c", ppt_any_compiler()->cc);
    ppt_ok("profplug %s --target=thumbv7m-none-eabi -fuse-ld=lld -static -nostdlib a.c", ppt_clang()->cc);
}

Test(dump, cannot_have_a_trace)
{
    ppt_write("a.c", "void f(void) {}\n");
    PPT_EACH_COMPILER (cc)
        PPT_EXPECT_HAS(ppt_try_build(cc, "-O0", "freestanding trace", "-c a.c").err,
                       "needs an operating system");
}

Test(log, may_have_any_line_ends_and_other_output)
{
    static const char *const changes[] = {
        "sed 's/$/\\r/'",
        "tr '\\n' '\\r'",
        "head -c -1",
        "iconv -t UTF-16",
        "fold -w 20",
        "sed 's/.*/[12:00:01.5] \\x1b[32m&\\x1b[0m\\n\\xff\\x00 ask @profplug why; @@prof/'",
    };

    make_log();
    const char *expected = ppt_ok("profreport log --lcov=- --flat" OBJECTS);
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
        PPT_EXPECT_TEXT(ppt_ok("%s <log >changed && profreport changed --lcov=- --flat" OBJECTS, changes[i]),
                        expected);
}

Test(log, counts_the_last_dump_of_each_run)
{
    make_log();
    ppt_ok("{ ./app a bc def; ./app abc; ./app abc; } >many && profreport many --merge=merged" OBJECTS);
    PPT_EXPECT_EQ(ppt_entries(ppt_report("many" OBJECTS), "odd"), 6 + 3 + 3);
    PPT_EXPECT_EQ(ppt_entries(ppt_report("merged log" OBJECTS), "odd"), 6 + 3 + 3 + 3);
    PPT_EXPECT_TEXT(ppt_run("profreport many" OBJECTS).err, "");
}

Test(log, adds_to_the_data_of_a_hosted_build)
{
    make_log();
    ppt_build(ppt_any_compiler(), "-O0", "auto mcdc", "a.c -o hosted");
    PPT_EXPECT_LACKS(ppt_ok("./hosted ab"), "@profplug");
    json_t *report = ppt_report("log profplug-data" OBJECTS);

    PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 4), 3 + 2);
    PPT_EXPECT_EQ(ppt_entries(report, "odd"), 3 + 2);
}

Test(log, that_is_cut_garbled_or_of_another_build_says_so)
{
    make_log();
    ppt_ok("head -n -1 log >cut && grep -v begin log >late && cat cut log >again && "
           "sed '/unit/s/ 1/ 2/' log >garbled && sed 's/begin 1/begin 2/' log >newer");
    expect_refusal("cut" OBJECTS, "cut: the dump at line 4 is cut short");
    expect_refusal("late" OBJECTS, "its beginning is missing");
    expect_refusal("again" OBJECTS, "another begins before it ends");
    expect_refusal("garbled" OBJECTS, "garbled: the dump at line 4 is garbled");
    expect_refusal("newer" OBJECTS, "newer profplug");
    expect_refusal("log", "name the ELF file that ran with --objects");
    PPT_EXPECT_EQ(ppt_entries(ppt_report("again --skip-damaged" OBJECTS), "odd"), 3);

    build(ppt_any_compiler(), "-O2", "auto lines");
    expect_refusal("log" OBJECTS, "is from another build");
}

Test(log, with_any_byte_changed_or_lost_is_refused)
{
    make_log();
    const char *whole = ppt_read("log");
    const int start = (int)(strchr(whole, '@') - whole);

    for (int at = start; whole[at]; at++) {
        if (whole[at] == '\n')
            continue;
        /* The sound dump before it must not hide the fault. */
        ppt_write("changed", ppt_format("%s%.*s%s%s", whole, at, whole,
                                        at % 2             ? ""
                                        : whole[at] == '1' ? "2"
                                                           : "1",
                                        whole + at + 1));
        cr_expect_eq(ppt_run("profreport changed" OBJECTS).status, 2, "%s", ppt_read("changed"));
    }
}
