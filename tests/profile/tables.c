/* The text outputs about time. */
#include "report/util/text.h"
#include "tests/data/synthetic.h"

/* 800 samples in 8 s. */
static void save_profile(const char *hot_name)
{
    const struct ppt_centre centres[] = {{.name = "main"}, {.name = hot_name}, {.name = "warm"},
                                         {.name = "rare"}, {.name = "cold"},   {.name = "idle"}};
    struct ppt_live *live = ppt_begin_run(ppt_describe(centres, 6, 0), 1);
    const uint64_t top = ppt_enter(live, PP_NODE_ROOT, 0, 1);

    ppt_run_row(live)->flags |= PP_RUN_IO;
    ppt_run_row(live)->usage =
        (struct pp_usage){9000 * PPT_MS, 7500 * PPT_MS, 500 * PPT_MS, 3 << 20, 70, 2, 2048, 10};
    ppt_spend(live, top, 185, 1024);
    ppt_spend(live, ppt_enter(live, top, 1, 3000), 600, 3072);
    ppt_spend(live, ppt_enter(live, top, 2, 4), 12, 0);
    ppt_spend(live, ppt_enter(live, top, 3, 1), 3, 0);
    ppt_enter(live, top, 4, 1);
    ppt_save_run(live, "data");
}

Test(flat, shows_confidence_time_per_call_and_speed_up)
{
    save_profile("hot");
    const char *flat = ppt_ok("profreport --flat");

    PPT_EXPECT_HAS(flat, "Time: 8.00 s cpu time in 800 samples, one every 10.0 ms");
    PPT_EXPECT_TEXT(ppt_row_with(flat, "hot"),
                    "75.0% 71.1-78.9% 6.00 s 600 4.00x 75.0% 2.00 ms 3000 3.00 KiB 1 hot a.c:2");
    PPT_EXPECT_TEXT(ppt_row_with(flat, "rare"), "0.4% too few 30.0 ms 3 - 0.4% 30.0 ms 1 0 0 rare a.c:4");
    PPT_EXPECT_LACKS(flat, "idle");
    cr_expect(strstr(flat, "hot") < strstr(flat, "main"));
    PPT_EXPECT_LACKS(ppt_ok("profreport --flat --sort=inherited --top=2"), "hot");

    json_t *warm = ppt_centre(ppt_report(""), "warm");
    cr_expect_float_eq(8000 * ppt_number(warm, "self_time.low"), 31, 0.5);
    cr_expect_float_eq(8000 * ppt_number(warm, "self_time.high"), 209, 0.5);
    cr_expect_gt(ppt_number(ppt_centre(ppt_report(""), "cold"), "self_time.high"), 0);
}

Test(tree, prunes_cold_subtrees_unless_asked)
{
    save_profile("hot");
    const char *tree = ppt_ok("profreport --tree");

    PPT_EXPECT_TEXT(ppt_row_with(tree, "main"), "1 23.1% 25.0% 100.0% 100.0% 800 main a.c:1");
    PPT_EXPECT_LACKS(tree, "a.c:5");
    PPT_EXPECT_HAS(tree, "1 cold node pruned");
    PPT_EXPECT_HAS(ppt_ok("profreport --tree --prune=0"), "a.c:5");
    PPT_EXPECT_LACKS(ppt_ok("profreport --tree --prune=1"), "rare");
}

Test(summary, shows_what_the_runs_used)
{
    save_profile("hot");
    PPT_EXPECT_HAS(ppt_ok("profreport"), "7.50 s user, 500 ms system, 9.00 s elapsed; peak memory 3.00 MiB; "
                                         "page faults 70 minor, 2 major; I/O 2.00 KiB read, 10 B written");
    PPT_EXPECT_EQ(ppt_number(ppt_report(""), "resources.major_faults"), 2);
}

Test(tables, fit_the_terminal_and_keep_names_as_text)
{
    save_profile(ppt_format("\033[31m\xff\n%s", g_strnfill(200, 'w')));
    for (size_t width = 60; width <= 120; width += 20) {
        const char *text =
            ppt_ok("COLUMNS=%zu NO_COLOR=1 script -qec 'profreport --flat --tree --call-graph' "
                   "/dev/null </dev/null | tr -d '\\r'",
                   width);
        PPT_EXPECT_HAS(text, "[31m");
        PPT_EXPECT_LACKS(text, "\033");
        cr_assert(g_utf8_validate(text, -1, NULL));
        for (char **line = g_strsplit(text, "\n", -1); *line; line++)
            cr_expect_leq(pp_text_width(*line), width, "%s", *line);
    }
    PPT_EXPECT_HAS(ppt_ok("profreport --flat"), g_strnfill(200, 'w'));
}

Test(parts, ranks_and_threads_show_their_imbalance)
{
    const struct ppt_centre centres[] = {{.name = "main"}, {.name = "solve"}};

    for (uint32_t rank = 0; rank < 2; rank++) {
        struct ppt_live *live = ppt_begin_run(ppt_describe(centres, 2, 0), rank + 1);
        live->part = PP_PART(rank + 1, 50 + rank, 1);
        const uint64_t top = ppt_enter(live, PP_NODE_ROOT, 0, 1);
        ppt_spend(live, top, 100, 0);
        live->part = PP_PART(rank + 1, 50 + rank, 2);
        ppt_spend(live, ppt_enter(live, top, 1, 1), rank ? 400 : 0, 0);
        ppt_save_run(live, "data");
    }
    PPT_EXPECT_HAS(ppt_ok("profreport"), "Ranks: 2, imbalance 66.7%");
    PPT_EXPECT_HAS(ppt_ok("profreport"), "Threads: 4, imbalance 166.7%");
    const char *ranks = ppt_ok("profreport --by=rank");
    PPT_EXPECT_TEXT(ppt_row_with(ranks, "rank 1"), "83.3% 5.00 s 500 2 0 rank 1");
    PPT_EXPECT_TEXT(ppt_row_with(strstr(ranks, "imbalance"), "solve"), "0 2.00 s 4.00 s 100.0% solve rank 1");
    PPT_EXPECT_EQ(ppt_number(ppt_report(""), "by.thread.parts.3.centres.1.inherited.ticks"), 400);
    PPT_EXPECT_HAS(ppt_ok("profreport --by=process"), "rank 1 process 51");

    ppt_ok("profreport --reset");
    save_profile("hot");
    PPT_EXPECT_HAS(ppt_run("profreport --by=thread").err, "PROFPLUG_THREADS=1");
}

/* Each phase runs for a stated CPU time, so the samples come however loaded the machine is. */
static const char hot_source[] =
    "#include <math.h>\n"
    "#include <time.h>\n"
    "static volatile double sum;\n"
    "static void spin(void) {\n"
    "    for (int i = 0; i < 1000000; i++) sum += i;\n"
    "}\n"
    "static void waves(void) { for (int i = 0; i < 10000; i++) sum += sin(i); }\n"
    "int main(void) {\n"
    "    while (clock() < CLOCKS_PER_SEC * 3 / 8) spin();\n"
    "    while (clock() < CLOCKS_PER_SEC / 2) waves();\n"
    "}\n";

Test(places, stand_in_the_compiled_file_when_a_line_directive_leads_nowhere)
{
    ppt_write("src/a.c", ppt_format("#line 100 \"gone.y\"\n%s", hot_source));
    PPT_EACH_COMPILER (cc) {
        json_t *report = ppt_measure(cc, "-O2", "auto-top", "-g src/a.c -lm");
        PPT_EXPECT_TEXT(json_string_value(ppt_json(report, "line_times.0.file")), "src/a.c");
        PPT_EXPECT_EQ(ppt_number(report, "line_times.0.line"), 6);
        PPT_EXPECT_EQ(ppt_number(report, "line_times.1.line"), 8);
    }
}

Test(places, name_the_hottest_line_and_the_library_function)
{
    ppt_write("src/a.c", hot_source);
    PPT_EACH_COMPILER (cc) {
        json_t *report = ppt_measure(cc, "-O2", "auto-top", "-g src/a.c -lm");
        PPT_EXPECT_TEXT(json_string_value(ppt_json(report, "line_times.0.file")), "src/a.c");
        PPT_EXPECT_EQ(ppt_number(report, "line_times.0.line"), 5);
        const char *flat = ppt_ok("profreport --flat --merge=all");
        PPT_EXPECT_HAS(ppt_row_with(flat, "src/a.c:5"), "spin");
        PPT_EXPECT_HAS(ppt_row_with(strstr(flat, "waves"), " in "), "in sin libm.so.6");
    }

    /* Another build's lines would be wrong ones. A merged file has kept the right ones. Calls bring their
     * own. */
    ppt_build(ppt_any_compiler(), "-O0", "auto-top", "-g src/a.c -lm -o app");
    PPT_EXPECT_TEXT(ppt_ok("profreport --json=- | jq -c '[.line_times[].line] - [7, 9, 10]'"), "[]\n");
    PPT_EXPECT_EQ(ppt_number(ppt_report("all"), "line_times.0.line"), 5);
}

Test(parts, carry_the_names_of_their_threads)
{
    ppt_write(
        "a.c",
        "#define _GNU_SOURCE\n#include <pthread.h>\n#include <sys/prctl.h>\n"
        "pthread_barrier_t met;\n"
        "void *plain(void *none) { return none; }\n"
        "void *own(void *none) { prctl(PR_SET_NAME, \"a name that is too long\"); return none; }\n"
        "void *other(void *none) { pthread_barrier_wait(&met); pthread_barrier_wait(&met); return none; }\n"
        "pthread_t start(void *(*work)(void *)) { pthread_t t; pthread_create(&t, 0, work, 0); return t; }\n"
        "int main(void) {\n"
        "    pthread_join(start(own), 0); pthread_join(start(plain), 0);\n"
        "    pthread_barrier_init(&met, 0, 2);\n"
        "    pthread_t t = start(other);\n"
        "    pthread_barrier_wait(&met); pthread_setname_np(t, \"writer\"); pthread_barrier_wait(&met);\n"
        "    pthread_join(t, 0);\n"
        "    pthread_setname_np(pthread_self(), \"boss\"); pthread_join(start(plain), 0);\n"
        "}\n");
    PPT_EACH_COMPILER (cc) {
        ppt_build(cc, "-O2", "auto", "-pthread a.c -o app");
        ppt_ok("rm -rf profplug-data && PROFPLUG_THREADS=1 ./app && ./app && profreport --merge=all");
        PPT_EXPECT_TEXT(ppt_ok("profreport all --json=- | jq -r '.by.thread.parts[].name' | cut -d' ' -f4-"),
                        "1 (boss)\n2 (a name that is )\n3\n4 (writer)\n5 (boss)\n");
    }
}
