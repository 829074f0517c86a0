/* PROFPLUG_SIZE, --growth and --fail-over-growth. */
#include "tests/data/synthetic.h"

#include <math.h>

/* At the sizes 64, 128 and 256, each is entered n - 10 times, halve n log2(n) times, and compare n² times.
 *  table takes 8n² bytes. */
static const char source[] =
    "#include <stdlib.h>\n"
    "volatile int sink; void *volatile kept;\n"
    "void each(void) { sink++; }\n"
    "void halve(void) { sink++; }\n"
    "void compare(void) { sink++; }\n"
    "static inline void pairs(int n) {\n"
    "    for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) compare();\n"
    "}\n"
    "void table(int n) { kept = malloc(8 * n * n); }\n"
    "void sorted(int n) { for (int i = 0; i < n; i++) for (int j = n; j > 1; j /= 2) halve(); }\n"
    "void slow(int n) { pairs(n); table(n); }\n"
    "int main(int argc, char **argv) {\n"
    "    int n = atoi(argv[1]);\n"
    "    for (int i = 10; i < n; i++) each();\n"
    "    sorted(n); slow(n);\n"
    "}\n";

static void measure(const struct ppt_compiler *compiler, const char *level, const char *keys)
{
    ppt_write("a.c", source);
    ppt_build(compiler, level, keys, "a.c -o app");
    ppt_ok("rm -rf profplug-data; for n in 64 128 128 256; do PROFPLUG_SIZE=$n ./app $n; done; ./app 11");
}

static void expect_power(json_t *report, const char *centre, const char *metric, double power)
{
    cr_expect_float_eq(ppt_centre_figure(report, centre, ppt_format("growth.%s", metric)), power, 1e-6,
                       "%s of %s, in %s", metric, centre, ppt_last_build());
}

Test(sizes, give_each_centre_and_line_its_power)
{
    PPT_EACH_BUILD (cc, level) {
        measure(cc, level, "auto-top lines");
        json_t *report = ppt_report("--growth");
        expect_power(report, "main", "entries", 0);
        expect_power(report, "each", "entries", log(246.0 / 54) / log(4));
        expect_power(report, "halve", "entries", log(256.0 * 8 / (64 * 6)) / log(4));
        expect_power(report, "compare", "entries", 2);
        expect_power(report, "compare", "lines-run", 2);
        expect_power(report, "table", "bytes", 2);
        cr_expect(json_is_null(ppt_json(ppt_centre(report, "compare"), "growth.bytes")));
        cr_expect(json_is_null(ppt_json(ppt_centre(report, "table"), "growth.time")));
        PPT_EXPECT_EQ(ppt_entries(report, "main"), 5);
        PPT_EXPECT_EQ(ppt_number(report, "growth.lines.0.line"), 5);
        PPT_EXPECT_EQ(ppt_number(report, "growth.lines.0.values.1"), 128 * 128);
    }
    const char *text = ppt_ok("profreport --growth --html");
    PPT_EXPECT_HAS(text, "Sizes: 64, 128, 256; 1 run without a size left out\n");
    /* Of 6553600 + 33008 + 3054 + 4 entries. */
    PPT_EXPECT_HAS(ppt_row_with(text, "entries   2.00"),
                   "99.5% entries 2.00 1.000 n^2 4096 65536 compare a.c:5");
    PPT_EXPECT_HAS(ppt_row_with(text, "entries   1.21"), "n log n 384 2048 halve");
    PPT_EXPECT_HAS(ppt_row_with(text, "entries   1.09"), " n 54 246 each");
    PPT_EXPECT_TEXT(
        ppt_xpath(ppt_html("profplug-html/growth.html"), "//tr[starts-with(th, 'table')][1]/td[2]"), "2.00");
}

Test(sizes, are_gated)
{
    PPT_EACH_COMPILER (cc) {
        measure(cc, "-O2", "auto-top lines");
        const struct ppt_result result = ppt_run("profreport --fail-over-growth=1.5");
        PPT_EXPECT_EQ(result.status, 1);
        PPT_EXPECT_HAS(result.err, "compare (a.c:5): entries went from 4096 to 65536, a power of 2.00");
        PPT_EXPECT_HAS(result.err, "table (a.c:9): bytes");
        PPT_EXPECT_HAS(result.err, "pairs (a.c:6): lines-run");
        PPT_EXPECT_LACKS(result.err, "halve");
    }
    ppt_ok("profreport --fail-over-growth=2");
    /* halve is faster than linear, but has under 1% until the quadratics are gone. n - 10 is linear. */
    PPT_EXPECT_LACKS(ppt_run("profreport --fail-over-growth=1").err, "halve");
    measure(ppt_any_compiler(), "-O2", "auto-all lines");
    ppt_ok("profreport --ignore=slow --fail-over-growth=1.5");
    const char *culprits = ppt_run("profreport --ignore=slow --fail-over-growth=1").err;
    PPT_EXPECT_HAS(culprits, "halve");
    PPT_EXPECT_LACKS(culprits, "each");

    measure(ppt_any_compiler(), "-O2", "lines");
    PPT_EXPECT_HAS(ppt_run("profreport --fail-over-growth=1.5").err, "compare (a.c:5): lines-run");
    const struct ppt_result stale = ppt_run("echo >>a.c; profreport --fail-over-growth=3");
    PPT_EXPECT_EQ(stale.status, 2);
}

Test(sizes, survive_merging_in_any_grouping)
{
    measure(ppt_any_compiler(), "-O2", "auto-top lines");
    ppt_ok("PROFPLUG_TEST=t PROFPLUG_DIR=more PROFPLUG_SIZE=2.56e2 ./app 256 && profreport profplug-data "
           "--merge=first && "
           "profreport more --merge=second && profreport second first --merge=all && profreport --merge=- | "
           "cmp - all");
    json_t *report = ppt_report("all --growth");
    expect_power(report, "compare", "entries", 2);
    PPT_EXPECT_EQ(json_array_size(ppt_json(report, "growth.sizes")), 3);
    PPT_EXPECT_EQ(ppt_entries(report, "main"), 6);
    PPT_EXPECT_TEXT(ppt_ok("profreport second profplug-data --merge=mixed --lcov=- && cmp mixed all"),
                    ppt_ok("profreport --lcov=-"));
    PPT_EXPECT_HAS(ppt_run("profreport --minus=first --growth").err, "the data has only 256;");
    ppt_ok("profreport --reset && ./app 11");
    PPT_EXPECT_HAS(ppt_run("profreport --growth").err, "the data has none");
}

Test(sizes, must_be_three_positive_numbers)
{
    const char *wrong[] = {"0", "0.0", "-5", "big", "10k", "1/2", "1.2.3", "1e", "1e999", "inf", "."};

    measure(ppt_any_compiler(), "-O0", "auto-top");
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        const struct ppt_result result = ppt_run("PROFPLUG_DIR=two PROFPLUG_SIZE=%s ./app 11", wrong[i]);
        PPT_EXPECT_EQ(result.status, 0);
        PPT_EXPECT_HAS(result.err, ppt_format("PROFPLUG_SIZE=%s is ignored", wrong[i]));
    }
    const struct ppt_result result = ppt_run("for n in .5 20 20.0; do PROFPLUG_DIR=two PROFPLUG_SIZE=$n "
                                             "./app 11; done; profreport two --fail-over-growth=2");
    PPT_EXPECT_EQ(result.status, 2);
    PPT_EXPECT_HAS(result.err, "needs runs at three or more sizes, and the data has only 0.5 and 20");
    PPT_EXPECT_EQ(ppt_run("profreport profplug-data --fail-over-growth=-1").status, 2);
    PPT_EXPECT_HAS(ppt_ok("profreport profplug-data --growth"), "unknown: lines-run");
}

Test(sizes, fit_time_that_has_enough_samples)
{
    const GByteArray *description = ppt_describe((struct ppt_centre[]){{.name = "f"}, {.name = "g"}}, 2, 0);

    for (uint64_t size = 1; size <= 3; size++) {
        struct ppt_live *live = ppt_begin_run(description, size);
        ppt_spend(live, ppt_enter(live, PP_NODE_ROOT, 0, 1), 10 * size * size * size, 0);
        ppt_spend(live, ppt_enter(live, PP_NODE_ROOT, 1, 1), 9 * size, 0);
        ppt_save_run(live, ppt_format(PP_SIZE_FOLDER "%d", (int)size));
    }
    json_t *report = ppt_report("--growth --fail-over-growth=1");
    expect_power(report, "f", "time", 3);
    cr_expect(json_is_null(ppt_json(ppt_centre(report, "g"), "growth.time")));
}
