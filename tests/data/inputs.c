/* Finding inputs, --reset, --objects, running programs, and the files of version 1. */
#include "tests/data/synthetic.h"

static void save_run(const char *folder, uint64_t entries)
{
    struct ppt_live *live = ppt_begin_run(ppt_describe(&(struct ppt_centre){.name = "f"}, 1, 0), entries);

    ppt_enter(live, PP_NODE_ROOT, 0, entries);
    ppt_save_run(live, folder);
}

Test(inputs, a_search_reads_each_folder_once_and_leaves_out_the_baseline)
{
    save_run("build/a b/profplug-data", 1);
    save_run("build/named", 10);
    save_run("old/profplug-data", 100);
    ppt_ok("ln -s .. build/loop && ln -s named build/alias && profreport old --merge=old.profplug");
    ppt_write("build/named/._0.pplive", "left by an archiver");

    PPT_EXPECT_EQ(ppt_entries(ppt_report(""), "f"), 111);
    PPT_EXPECT_EQ(ppt_entries(ppt_report("--baseline=old"), "f"), 11);
    PPT_EXPECT_EQ(ppt_entries(ppt_report("build build/named ./build/named/ old.profplug old.profplug"), "f"),
                  111);
    PPT_EXPECT_HAS(ppt_ok("profreport"), "build/a b/profplug-data");
}

Test(inputs, many_folders_need_few_descriptors)
{
    for (int i = 1; i <= 300; i++)
        save_run(ppt_format("shard%d", i), i);
    PPT_EXPECT_EQ(ppt_entries(ppt_parse_json(ppt_ok("ulimit -n 256 && profreport --json=-")), "f"),
                  300 * 301 / 2);
}

Test(inputs, each_input_must_hold_data)
{
    ppt_ok("mkdir empty");
    PPT_EXPECT_EQ(ppt_run("profreport").status, 2);
    save_run("data", 1);
    const struct ppt_result result = ppt_run("profreport data empty");
    PPT_EXPECT_EQ(result.status, 2);
    PPT_EXPECT_HAS(result.err, "empty: no data");
}

Test(inputs, a_live_file_that_is_already_settled_counts_once)
{
    ppt_write("a.c", "int main(void) { return 0; }\n");
    ppt_build(ppt_any_compiler(), "-O2", "auto-top", "a.c -o app");
    ppt_ok("./app && mkdir kept && cp profplug-data/*.pplive kept && ./app && ls profplug-data/*.pptotals");
    ppt_ok("mv kept/* profplug-data");
    PPT_EXPECT_EQ(ppt_entries(ppt_report(""), "main"), 2);
}

Test(reset, clears_counts_and_nothing_else)
{
    ppt_write("a.c", "int main(void) { return 0; }\n");
    ppt_build(ppt_any_compiler(), "-O2", "auto-top", "a.c -o app");
    ppt_ok(
        "./app && ./app && PROFPLUG_DIR=old ./app && profreport old --merge=kept && : >profplug-data/notes");

    PPT_EXPECT_EQ(ppt_run("profreport --reset profplug-data kept").status, 2);
    PPT_EXPECT_EQ(ppt_entries(ppt_report("profplug-data"), "main"), 2);
    ppt_ok("profreport --reset --baseline=old && profreport --reset --baseline=old");
    PPT_EXPECT_HAS(ppt_run("profreport profplug-data").err, "no data");
    ppt_ok("./app && test -f profplug-data/notes");
    PPT_EXPECT_EQ(ppt_entries(ppt_report("profplug-data"), "main"), 1);
    PPT_EXPECT_EQ(ppt_entries(ppt_report("old kept"), "main"), 2);
}

Test(objects, code_that_never_ran_counts_as_zero)
{
    const char *ways[] = {"out/idle.o", "out/libidle.a", "out/libidle.so", "out", "out --objects=app"};

    ppt_write("a.c", "int main(void)\n{\n    return 0;\n}\n");
    ppt_write("idle.c", "int idle(void)\n{\n    return 1;\n}\n");
    ppt_write("out/notes.txt", "odd");
    ppt_build(ppt_any_compiler(), "-O2", "auto-top lines", "a.c -o app");
    ppt_build(ppt_any_compiler(), "-O2", "auto-top lines", "-fPIC -c idle.c -o out/idle.o");
    ppt_build(ppt_any_compiler(), "-O2", "auto-top lines", "-shared out/idle.o -o out/libidle.so");
    ppt_ok("./app && ar rc out/libidle.a out/notes.txt out/idle.o out/notes.txt && strip out/libidle.so && : "
           ">out/empty");

    cr_expect_null(ppt_file(ppt_report(""), "idle.c"));
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        json_t *report = ppt_report(ppt_format("--objects=%s", ways[i]));
        PPT_EXPECT_EQ(ppt_line_count(report, "idle.c", 3), 0);
        PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 3), 1);
        cr_expect_not_null(ppt_centre(report, "idle"));
    }
    ppt_ok("profreport --objects=out --merge=all");
    PPT_EXPECT_EQ(ppt_line_count(ppt_report("all"), "idle.c", 3), 0);

    const char *bad[] = {"cut.o", "cut.a", "out/notes.txt", "absent"};
    ppt_ok("head -c -100 out/idle.o >cut.o && head -c -100 out/libidle.a >cut.a");
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        const struct ppt_result result = ppt_run("profreport --objects=%s", bad[i]);
        PPT_EXPECT_EQ(result.status, 2);
        PPT_EXPECT_HAS(result.err, bad[i]);
    }
}

Test(live, a_running_program_can_be_read_merged_and_watched)
{
    ppt_write("a.c",
              "#include <stdio.h>\n"
              "__attribute__((noinline)) void step(void) { __asm__ volatile(\"\"); }\n"
              "int main(void) { step(); step(); puts(\"ready\"); fflush(stdout); getchar(); step(); }\n");
    ppt_build(ppt_any_compiler(), "-O2", "auto-top", "a.c -o app");
    ppt_ok("mkfifo frames; coproc ./app; read -r <&\"${COPROC[0]}\"; profreport --merge=snapshot\n"
           "profreport --watch=0.05 >frames & exec 3<frames; read -r first <&3; echo \"$first\" >first\n"
           "echo >&\"${COPROC[1]}\"; cat <&3 >watched; wait $!");

    json_t *snapshot = ppt_report("snapshot");
    PPT_EXPECT_EQ(ppt_entries(snapshot, "step"), 2);
    PPT_EXPECT_EQ(ppt_number(snapshot, "runs.running"), 1);
    PPT_EXPECT_TEXT(ppt_read("first"), "1 of 1 run running\n");
    const char *last = strstr(ppt_read("watched"), "0 of 1 run running");
    cr_assert(last);
    PPT_EXPECT_HAS(ppt_row_with(last, "step"), " 3 step");
    PPT_EXPECT_EQ(ppt_run("profreport --watch=soon").status, 2);
}

/* Three runs of programs/fixture.c, the first of which aborted. These files must never be made again. */
Test(version_1, still_opens)
{
    const char *inputs[] = {"folder", "merged.profplug"};

    ppt_ok("cp -r \"$SOURCE\"/tests/data/version-1/* \"$SOURCE\"/tests/data/programs/*.c .");
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        json_t *report = ppt_report(inputs[i]);
        PPT_EXPECT_EQ(ppt_number(report, "runs.abnormal"), 1);
        PPT_EXPECT_EQ(ppt_calls(report, "odd", "even"), 6);
        PPT_EXPECT_EQ(ppt_folded(report, "main/even/odd", "even"), 6);
        PPT_EXPECT_EQ(ppt_centre_figure(report, "even", "self.bytes"), 3 * 3 * 16);
        PPT_EXPECT_EQ(ppt_centre_figure(report, "even", "leaked_bytes"), 2 * 3 * 16);
        PPT_EXPECT_EQ(ppt_line_count(report, "fixture.c", 27), 3000000);
        PPT_EXPECT_TEXT(ppt_branches(report, "fixture.c", 15), "6 3 6 0");
        PPT_EXPECT_TEXT(ppt_branches(report, "flagged.c", 4), "1 2");
        PPT_EXPECT_TEXT(json_string_value(ppt_json(report, "library_times.0.symbol")), "sin");
        PPT_EXPECT_TEXT(ppt_ok("profreport %s --tests-at=fixture.c:21", inputs[i]), "recursion\n");
        PPT_EXPECT_HAS(ppt_ok("profreport %s --trace=-", inputs[i]), "\"waves\"");
        PPT_EXPECT_HAS(ppt_ok("profreport %s --heap --heap-by=type", inputs[i]), "long");
    }
}
