/* Figures that cover only some runs, some threads, or the time since a reset. */
#include "tests/runtime/runtime.h"

Test(partial, a_run_that_lacks_a_figure_leaves_the_others_theirs)
{
    build_app("steps.c", "auto", "");
    ppt_ok("./app && ./app && profreport --merge=before.ppm");
    build_app("steps.c", "auto", "-static");
    ppt_ok("PROFPLUG_TICK_US=0 ./app");

    json_t *report = ppt_report("");
    PPT_EXPECT_EQ(figure(report, "total.bytes"), 200);
    PPT_EXPECT_EQ(figure(report, "measured_runs.profiled"), 3);
    PPT_EXPECT_EQ(figure(report, "measured_runs.allocations"), 2);
    PPT_EXPECT_EQ(figure(report, "measured_runs.time"), 2);
    PPT_EXPECT_HAS(ppt_ok("profreport"), "Allocated: 200 B in 2 allocations, over 2 of 3 runs");
    PPT_EXPECT_HAS(ppt_ok("profreport --html && cat profplug-html/index.html"),
                   "in 2 blocks, over 2 of 3 runs");
    PPT_EXPECT_EQ(ppt_run("profreport --baseline=before.ppm --fail-over=bytes:0").status, 2);
}

Test(partial, cpu_time_outside_measured_threads_is_stated)
{
    const struct ppt_compiler *cc = ppt_any_compiler();

    ppt_write("part.c", "void part(void) {}\n");
    ppt_write("host.c", "#include <dlfcn.h>\n#include <pthread.h>\n#include <time.h>\n"
                        "static void *spin(void *p) { while (clock() < CLOCKS_PER_SEC / 5) {} return p; }\n"
                        "int main(void) { pthread_t t; dlopen(\"./part.so\", RTLD_NOW);\n"
                        "pthread_create(&t, 0, spin, 0); pthread_join(t, 0); }\n");
    ppt_build(cc, "-O1", "auto", "part.c -shared -fPIC -o part.so");
    ppt_ok("%s -pthread host.c -o host && ./host", cc->cc);
    expect_between(ppt_number(ppt_report(""), "sampling.unsampled_seconds"), 0.15, 0.25, "unsampled");
    PPT_EXPECT_HAS(ppt_ok("profreport"), "Not sampled: ");
    PPT_EXPECT_HAS(ppt_ok("profreport --html && cat profplug-html/index.html"), "Not sampled");

    ppt_build(cc, "-O1", "auto", "host.c -pthread -o host");
    ppt_ok("rm -r profplug-data; ./host");
    expect_between(ppt_number(ppt_report(""), "sampling.unsampled_seconds"), 0, 0.1, "unsampled");
}

Test(partial, a_reset_keeps_what_a_running_program_does_afterwards)
{
    static const char *const keys[] = {"auto lines", "auto lines=hit"};

    ppt_write("a.c", "#include <profplug.h>\n#include <stdlib.h>\n"
                     "void both(void) { free(malloc(10)); }\n"
                     "void early(void) {}\n"
                     "int main(void) {\n"
                     "profplug_test(\"first\"); early(); both(); both(); both(); profplug_test(\"second\");\n"
                     "int status = system(\"profreport --reset\");\n"
                     "both(); profplug_test(\"third\"); return status; }\n");
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        ppt_build(ppt_any_compiler(), "-O1", keys[i], "-fno-builtin a.c -o app");
        /* The first is settled, and the second is cleared with it. */
        PPT_EXPECT_LACKS(ppt_ok("./app 2>&1 && ./app 2>&1"), "incomplete");

        json_t *report = ppt_report("");
        PPT_EXPECT_EQ(figure(report, "runs.count"), 1);
        PPT_EXPECT_EQ(ppt_entries(report, "both"), 1);
        PPT_EXPECT_EQ(ppt_centre_figure(report, "both", "self.bytes"), 10);
        PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 3), 1);
        PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 4), 0);
        PPT_EXPECT_TEXT(ppt_ok("profreport --tests-at=a.c:3 | xargs"), "second\n");
    }
}
