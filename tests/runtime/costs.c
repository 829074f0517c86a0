/* Clocks, the heap, the trace and printed stacks. */
#include "tests/runtime/runtime.h"

static json_t *run_with(const char *variables)
{
    PPT_EXPECT_TEXT(ppt_ok("rm -rf profplug-data; %s ./app 2>&1 >/dev/null", variables), "");
    return ppt_report("");
}

Test(clocks, cpu_time_is_what_the_thread_used)
{
    build_app("clocks.c", "auto", "");

    json_t *report = run_with("");
    expect_between(ppt_centre_figure(report, "burn", "inherited.seconds"), 0.15, 0.25, "burn");
    expect_between(ppt_centre_figure(report, "nap", "inherited.seconds"), 0, 0.03, "nap");
    expect_between(ppt_number(run_with("PROFPLUG_TICK_US=40000"), "total.ticks"), 3, 12, "slow ticks");
    cr_expect(json_is_null(ppt_json(run_with("PROFPLUG_TICK_US=0"), "total.seconds")));
}

Test(clocks, wall_time_sees_a_wait_in_the_last_thread)
{
    build_app("clocks.c", "auto", "");

    json_t *report = run_with("PROFPLUG_CLOCK=wall");
    expect_between(ppt_centre_figure(report, "nap", "inherited.seconds"), 0.2,
                   ppt_number(report, "resources.elapsed_seconds"), "nap");
    PPT_EXPECT_EQ(figure(report, "runs.abnormal"), 0);
}

/* Each is either sampled, or replaced by CPU time with a word of why. Returns NULL for the latter. */
static json_t *run_with_event(const char *event)
{
    struct ppt_result run = ppt_run("rm -rf profplug-data; PROFPLUG_CLOCK=%s ./app", event);
    json_t *report = ppt_report("");

    PPT_EXPECT_EQ(run.status, 0);
    PPT_EXPECT_TEXT(json_string_value(ppt_json(report, "sampling.clock")), *run.err ? "cpu" : event);
    cr_expect_gt(ppt_centre_figure(report, "main", "inherited.ticks"), 0);
    if (*run.err)
        expect_one_line(run, "so CPU time is sampled");
    return *run.err ? NULL : report;
}

Test(clocks, events_are_counted_or_fall_back)
{
    build_app("clocks.c", "auto", "");
    run_with_event("cycles");
    run_with_event("task-clock");

    json_t *report = run_with_event("page-faults");
    if (report) {
        expect_between(ppt_centre_figure(report, "many", "self.events"), 2950, 3050, "many");
        expect_between(ppt_centre_figure(report, "few", "self.events"), 950, 1050, "few");
    }
}

Test(clocks, library_time_has_the_name_that_the_source_called)
{
    ppt_write("a.c", "#include <math.h>\n#include <time.h>\nvolatile double x = 0.5, sum;\n"
                     "int main(void) { while (clock() < CLOCKS_PER_SEC / 4)\n"
                     "for (int i = 0; i < 100000; i++) sum += sin(x); }\n");
    ppt_build(ppt_any_compiler(), "-O1", "auto", "a.c -lm -o app");
    ppt_ok("./app && rm app");
    PPT_EXPECT_TEXT(json_string_value(ppt_json(ppt_report(""), "library_times.0.symbol")), "sin");
}

Test(runs, record_what_they_used)
{
    ppt_write("a.c", "#include <fcntl.h>\n#include <unistd.h>\nstatic char bytes[30 << 20];\n"
                     "int main(void) { int fd = open(\"/dev/zero\", O_RDWR); usleep(100000);\n"
                     "return read(fd, bytes, sizeof bytes) < 0 || write(fd, bytes, 12345) < 0; }\n");
    ppt_build(ppt_any_compiler(), "-O1", "lines", "a.c -o app");

    struct ppt_result run = ppt_run("PROFPLUG_SUMMARY=1 ./app");
    expect_one_line(run, "app: ");
    PPT_EXPECT_HAS(run.err, " 12345 bytes written");

    json_t *report = ppt_report("");
    PPT_EXPECT_EQ(figure(report, "resources.written_bytes"), 12345);
    expect_between(ppt_number(report, "resources.read_bytes"), 30 << 20, (30 << 20) + 200, "read");
    expect_between(ppt_number(report, "resources.peak_resident_bytes"), 29 << 20, 100 << 20, "peak");
    cr_expect_geq(ppt_number(report, "resources.elapsed_seconds"), 0.1);
    cr_expect_geq(ppt_number(report, "resources.minor_faults"), 15);
}

Test(heap, every_form_of_allocation_counts_and_a_refused_one_does_not)
{
    build_app("heap.cpp", "auto", "");

    json_t *report = run_with("");
    PPT_EXPECT_EQ(ppt_centre_figure(report, "aligned", "self.bytes"), 654265);
    PPT_EXPECT_EQ(ppt_centre_figure(report, "aligned", "self.allocations"), 6);
    PPT_EXPECT_EQ(ppt_centre_figure(report, "large", "self.bytes"), 900000);
    PPT_EXPECT_EQ(ppt_centre_figure(report, "refused", "self.allocations"), 0);
    cr_expect(json_is_null(ppt_json(report, "heap.leaked_bytes")));
}

Test(heap, new_is_exact_however_it_is_bound_and_still_throws)
{
    static const char *const flags[] = {"-Wl,-z,lazy", "-Wl,-z,now", "-fno-plt", "-fno-pie -no-pie"};

    ppt_write("a.cpp", "#include <new>\nvoid *volatile p;\nconst std::align_val_t line{64};\n"
                       "void odd() { p = operator new[](3, line, std::nothrow); p = operator new(0); }\n"
                       "int main() { odd(); try { p = operator new(~0ul / 4, line); }\n"
                       "catch (std::bad_alloc &) { return 0; } return 1; }\n");
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        json_t *report =
            ppt_measure(ppt_any_compiler(), "-O1", "auto", ppt_format("-std=c++17 a.cpp %s", flags[i]));

        PPT_EXPECT_EQ(ppt_centre_figure(report, "odd", "self.bytes"), 3);
        PPT_EXPECT_EQ(ppt_centre_figure(report, "odd", "self.allocations"), 2);
    }
}

Test(heap, peak_and_leaks_have_their_holders_and_libc_has_none)
{
    build_app("heap.cpp", "auto", "");

    json_t *report = run_with("PROFPLUG_HEAP=1");
    PPT_EXPECT_EQ(figure(report, "heap.peak_bytes"), 654265);
    PPT_EXPECT_EQ(ppt_centre_figure(report, "aligned", "peak_bytes"), 654265);
    PPT_EXPECT_EQ(ppt_centre_figure(report, "large", "peak_bytes"), 0);
    PPT_EXPECT_EQ(figure(report, "heap.leaked_bytes"), 1000);
    PPT_EXPECT_EQ(ppt_centre_figure(report, "small", "leaked_bytes"), 1000);

    ppt_ok("profreport --hp=centres.hp && profreport --hp=lifetimes.hp --heap-by=lifetime");
    cr_expect_geq(g_ascii_strtoll(ppt_ok("grep -cP '^large.*\\t300000$' centres.hp"), NULL, 10), 3);
    cr_expect_geq(g_ascii_strtoll(ppt_ok("grep -cP '\\t300000$' lifetimes.hp"), NULL, 10), 3);
}

Test(heap, a_killed_run_shows_its_last_change)
{
    ppt_write("a.c", "#include <signal.h>\n#include <stdlib.h>\n#include <time.h>\nvoid *volatile block;\n"
                     "int main(void) { block = malloc(7777); while (clock() < CLOCKS_PER_SEC / 10) {}\n"
                     "raise(SIGKILL); }\n");
    ppt_build(ppt_any_compiler(), "-O1", "auto", "a.c -o app");
    PPT_EXPECT_HAS(ppt_ok("PROFPLUG_HEAP=1 ./app; profreport --hp=-"), "\t7777\n");
}

Test(heap, threads_and_children_leak_nothing_twice)
{
    build_app("threads.c", "auto", "");
    PPT_EXPECT_EQ(ppt_centre_figure(run_with("PROFPLUG_HEAP=1"), "work", "leaked_bytes"), 0);

    ppt_write("a.c",
              "#include <stdlib.h>\n#include <sys/wait.h>\n#include <unistd.h>\nvoid *volatile block;\n"
              "void lose(int size) { block = malloc(size); }\n"
              "int main(void) { lose(100); if (fork() == 0) { free(block); lose(20); } wait(0); }\n");
    ppt_build(ppt_any_compiler(), "-O1", "auto", "a.c -o app");
    PPT_EXPECT_EQ(figure(run_with("PROFPLUG_HEAP=1"), "heap.leaked_bytes"), 120);
}

Test(trace, logs_each_entry_until_it_is_full)
{
    build_app("steps.c", "auto", "");
    expect_one_line(ppt_run("PROFPLUG_TRACE=1 ./app"), "-fplugin-arg-profplug-trace");

    build_app("steps.c", "auto trace", "");
    ppt_ok("rm -r profplug-data; ./app 50 && PROFPLUG_TRACE=1 ./app 7 && ./app && profreport --trace=t.json");
    PPT_EXPECT_TEXT(
        ppt_ok("jq '[.traceEvents[] | select(.name == \"work\" and .ph != \"E\")] | length' t.json"), "7\n");

    ppt_ok("rm -r profplug-data; PROFPLUG_TRACE=1 PROFPLUG_TRACE_MB=1 ./app 1000000");
    cr_expect_leq(g_ascii_strtoll(ppt_ok("du -sk profplug-data"), NULL, 10), 2048);
    PPT_EXPECT_HAS(ppt_ok("profreport --trace=t.json 2>&1; grep -o dropped t.json"), "dropped");
    PPT_EXPECT_EQ(ppt_entries(ppt_report(""), "work"), 1000000);
}

Test(stacks, are_printed_from_a_signal_handler)
{
    ppt_write("a.c", "#include <profplug.h>\n#include <signal.h>\n#include <unistd.h>\n"
                     "static void fatal(int number) { profplug_print_stack(1); _exit(number != SIGSEGV); }\n"
                     "static void dive(int *p, int n) { if (n) dive(p, n - 1); else raise(SIGSEGV); }\n"
                     "int main(void) { signal(SIGSEGV, fatal); PROFPLUG_SCC(\"phase\"); dive(0, 3); }\n");
    PPT_EACH_BUILD (cc, level) {
        ppt_build(cc, level, "auto", "a.c -s -o app");
        PPT_EXPECT_TEXT(ppt_ok("./app | sed 's|(/.*/|(|'"),
                        "fatal (a.c:4)\ndive (a.c:5)\nphase (a.c:6)\nmain (a.c:6)\nMAIN\n");
    }
}
