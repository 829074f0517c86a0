/* --minus, --for and --per-run. */
#include "tests/data/synthetic.h"

/* It starts up with 1000 bytes, and then answers each line with 10. */
static const char server[] = "#include <stdio.h>\n"
                             "#include <stdlib.h>\n"
                             "void *volatile kept;\n"
                             "void start(void) { kept = malloc(1000); }\n"
                             "void serve(void) { kept = malloc(10); }\n"
                             "int main(int argc, char **argv) {\n"
                             "    start();\n"
                             "    for (int i = 1; i < argc; i++)\n"
                             "        serve();\n"
                             "    while (getchar() == '\\n') {\n"
                             "        serve(); puts(\"done\"); fflush(stdout);\n"
                             "    }\n"
                             "}\n";

/* Shell text that starts it, and defines `ask`. The first answer makes stdio allocate its buffers. */
#define SERVING                                                                                              \
    "set -e; coproc ./app; ask() { echo >&${COPROC[1]}; read -r <&${COPROC[0]}; }; ask; "                    \
    "trap 'exec {COPROC[1]}>&-; wait' EXIT; "

static void build(const struct ppt_compiler *compiler)
{
    ppt_write("a.c", server);
    ppt_build(compiler, "-O2", "auto lines trace", "a.c -o app");
    ppt_ok("rm -rf profplug-data three five");
}

Test(minus, leaves_out_the_start_of_a_running_program)
{
    PPT_EACH_COMPILER (cc) {
        build(cc);
        json_t *report =
            ppt_parse_json(ppt_ok("./app a b </dev/null; export PROFPLUG_TRACE=1; " SERVING
                                  "profreport --merge=warm; ask; ask; ask; "
                                  "profreport --minus=warm --json=- --merge=since --trace=trace"));
        PPT_EXPECT_EQ(ppt_number(report, "runs.count"), 1);
        PPT_EXPECT_EQ(ppt_number(report, "total.bytes"), 30);
        PPT_EXPECT_TEXT(ppt_entered(report), "serve");
        PPT_EXPECT_EQ(ppt_node_entries(report, "main/serve"), 3);
        PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 11), 3);
        PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 4), 0);
        PPT_EXPECT_LACKS(ppt_read("trace"), "start");
        PPT_EXPECT_HAS(ppt_read("trace"), "serve");
        PPT_EXPECT_LACKS(ppt_ok("profreport since --flat"), "start");
        PPT_EXPECT_EQ(ppt_entries(ppt_report("--minus=warm"), "serve"), 3);
    }
}

Test(minus, leaves_out_runs_that_had_ended)
{
    build(ppt_any_compiler());
    ppt_ok("export PROFPLUG_HEAP=1; PROFPLUG_TEST=old ./app a </dev/null && cp -r profplug-data copy && "
           "PROFPLUG_TEST=new ./app a b </dev/null && ./app </dev/null");
    json_t *report = ppt_report("--minus=copy");

    PPT_EXPECT_EQ(ppt_number(report, "runs.count"), 2);
    PPT_EXPECT_EQ(ppt_centre_figure(report, "start", "leaked_bytes"), 2000);
    PPT_EXPECT_EQ(ppt_centre_figure(report, "serve", "leaked_bytes"), 20);
    PPT_EXPECT_TEXT(json_dumps(ppt_json(report, "coverage.tests"), 0), "[\"new\"]");
}

static void expect_error(const char *command, const char *message)
{
    const struct ppt_result result = ppt_run("%s", command);

    PPT_EXPECT_EQ(result.status, 2);
    PPT_EXPECT_HAS(result.err, message);
}

Test(minus, needs_an_earlier_state_of_the_same_data)
{
    build(ppt_any_compiler());
    ppt_ok(SERVING "profreport --merge=early; ask; profreport --merge=late");
    ppt_ok("PROFPLUG_DIR=other ./app a b c </dev/null; profreport other --merge=all");

    expect_error("profreport early --minus=late", "some counts were greater then");
    expect_error("profreport other --minus=early", "holds runs that the data lacks");
    expect_error("profreport other --minus=all", "nothing has run since all");
    expect_error("profreport other --minus=missing", "--minus: missing");
    expect_error("profreport --minus=early --for=1", "give one of them");
    expect_error("profreport --for=0", "above 0");
    expect_error("profreport --for=soon", "soon");
    expect_error("profreport other --for=1000", "--for needs a running program");
}

/* Where the window falls depends on the load, so the test holds only what is true of any window. */
Test(for_seconds, shows_what_ran_meanwhile)
{
    build(ppt_any_compiler());
    json_t *report =
        ppt_parse_json(ppt_ok(SERVING "for try in 1 2 3 4 5; do rm -f out; profreport --for=0.3 --json=out & "
                                      "until [ -e out ] || ! kill -0 $!; do ask; sleep 0.01; done; wait $!; "
                                      "jq -e '.total.bytes > 0' out >/dev/null && break; done; cat out"));

    PPT_EXPECT_TEXT(ppt_entered(report), "serve");
    PPT_EXPECT_EQ(ppt_number(report, "runs.running"), 1);
    PPT_EXPECT_TEXT(json_string_value(ppt_json(report, "notes.0")), "Only what ran in 0.3 s");
}

Test(per_run, compares_three_runs_with_five)
{
    const char *gates = "--fail-over=entries:0 --fail-over=bytes:0 --fail-over=lines-run:0";

    PPT_EACH_COMPILER (cc) {
        build(cc);
        ppt_ok("export PROFPLUG_HEAP=1; for i in 1 2 3; do PROFPLUG_DIR=three ./app a b; done </dev/null; "
               "for i in 1 2 3 4 5; do PROFPLUG_DIR=five ./app a b; done </dev/null");
        PPT_EXPECT_EQ(ppt_run("profreport five --baseline=three %s", gates).status, 1);
        json_t *report = ppt_report(ppt_format("five --baseline=three --per-run %s", gates));
        PPT_EXPECT_EQ(ppt_calls(report, "main", "serve"), 2);
        PPT_EXPECT_EQ(ppt_centre_figure(report, "start", "self.bytes"), 1000);
        PPT_EXPECT_EQ(ppt_centre_figure(report, "serve", "leaked_bytes"), 20);
        PPT_EXPECT_HAS(ppt_ok("profreport five --per-run --folded=- --weight=bytes"), ";serve 20\n");
        PPT_EXPECT_HAS(ppt_row_with(ppt_ok("profreport five --per-run --leaks"), "serve"), "20 2 serve");
    }

    /* Four runs now enter serve 2, 2, 2 and 3 times. */
    ppt_ok("profreport three --merge=old && PROFPLUG_DIR=three ./app a b c </dev/null");
    cr_expect_float_eq(ppt_centre_figure(ppt_report("three --per-run"), "serve", "entries"), 2.25, 0);
    PPT_EXPECT_HAS(ppt_ok("profreport three --per-run --folded=- --weight=bytes"), ";serve 23\n");
    const struct ppt_result result =
        ppt_run("profreport three --baseline=old --per-run --fail-over=entries:6.2");
    PPT_EXPECT_HAS(result.err, "failed: entries per run went from 4 to 4.25");
    ppt_ok("profreport three --baseline=old --per-run --fail-over=entries:6.25");
}

Test(per_run, divides_time_and_keeps_its_samples)
{
    const GByteArray *description = ppt_describe(&(struct ppt_centre){.name = "f"}, 1, 0);

    for (int run = 0; run < 8; run++) {
        struct ppt_live *live = ppt_begin_run(description, run + 1);
        ppt_spend(live, ppt_enter(live, PP_NODE_ROOT, 0, 1), run < 3 ? 100 : 110, 0);
        ppt_save_run(live, run < 3 ? "three" : "five");
    }
    PPT_EXPECT_HAS(ppt_ok("profreport five --per-run"), "1.10 s cpu time in 550 samples, one every 10.0 ms");
    PPT_EXPECT_HAS(ppt_row_with(ppt_ok("profreport five --baseline=three --per-run --changes"), "total"),
                   "1.00 s 1.10 s noise");
    json_t *report = ppt_report("five --baseline=three --per-run");
    cr_expect_float_eq(ppt_number(report, "total.seconds"), 1.1, 1e-9);
    cr_expect(json_is_true(ppt_json(report, "changes.0.self_is_noise")));
}

Test(watch, shows_no_samples_when_sampling_is_off)
{
    build(ppt_any_compiler());
    const char *table =
        ppt_ok("export PROFPLUG_TICK_US=0; " SERVING "profreport --watch=0.01 | head -n 8 || true");

    PPT_EXPECT_HAS(table, "entries/s");
    PPT_EXPECT_LACKS(table, "samples");
}
