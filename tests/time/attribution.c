/* Where ticks go. The programs run for a fixed CPU time, so load changes no expectation. */
#include "tests/support/support.h"

#define GC "-ffunction-sections -Wl,--gc-sections"

static void build(const struct ppt_compiler *cc, const char *keys, const char *name, const char *flags)
{
    ppt_ok("rm -rf profplug-data; cp \"$SOURCE/tests/time/programs/%s\" .", name);
    ppt_build(cc, "-O2", keys, ppt_format("%s %s -o app", name, flags));
}

static void expect_share(json_t *report, const char *centre, double low, double high)
{
    double share = ppt_centre_figure(report, centre, "self.seconds") / ppt_number(report, "total.seconds");

    cr_expect(low <= share && share <= high, "%s has %g, not %g to %g: %s", centre, share, low, high,
              ppt_last_build());
}

static bool maps_code(const struct ppt_compiler *cc)
{
    return cc->family == PPT_GCC || cc->major != 19;
}

/* `unused` calls a function that does not exist, so the link fails if its map keeps it alive. */
static json_t *measure_leaves(const struct ppt_compiler *cc, const char *flags, const char *before_run)
{
    build(cc, "auto-top skip=skipped", "leaves.c", ppt_format(GC " %s", flags));
    ppt_ok("%s; ./app && rm app", before_run);

    json_t *report = ppt_report("");
    expect_share(report, "inlined", 0.25, 0.65);
    expect_share(report, "payer", 0.3, 0.7);
    cr_expect_gt(ppt_node_figure(report, "main/inlined", "self.ticks"), 0);
    return report;
}

Test(leaves, need_neither_debug_information_nor_the_binary)
{
    PPT_EACH_COMPILER (cc) {
        if (!maps_code(cc))
            continue;
        json_t *report = measure_leaves(cc, "", "true");
        json_t *hottest = ppt_json(report, "library_times.0");
        json_t *centre = json_array_get(ppt_json(report, "centres"), (size_t)ppt_number(hottest, "centre"));
        PPT_EXPECT_TEXT(json_string_value(ppt_json(hottest, "symbol")), "skipped");
        PPT_EXPECT_TEXT(json_string_value(ppt_json(centre, "name")), "payer");
    }
}

Test(leaves, survive_each_linker_and_strip)
{
    measure_leaves(ppt_gcc(), "-fuse-ld=gold", "strip app");
    measure_leaves(ppt_gcc(), "-fuse-ld=lld", "true");
    measure_leaves(ppt_gcc(), "-static", "strip app");
}

Test(leaves, have_their_own_lines)
{
    build(ppt_gcc(), "auto-top skip=skipped", "leaves.c", GC " -g");
    ppt_ok("./app");
    PPT_EXPECT_TEXT(ppt_ok("profreport --json=- | jq -r '. as $all | [.centre_line_times[:2][] | "
                           "\"\\($all.centres[.centre].name):\\(.line)\"] | sort | join(\" \")'"),
                    "inlined:5 payer:6\n");
}

static void expect_measuring_apart(void)
{
    ppt_ok("./app && profreport --merge=merged --html");

    json_t *report = ppt_report("merged");
    double measuring = ppt_number(report, "measuring.seconds"), total = ppt_number(report, "total.seconds");
    cr_expect_gt(measuring, total / 2, "%s", ppt_last_build());
    cr_expect(measuring + total > 0.25 && measuring + total < 0.4, "%g and %g", measuring, total);
    cr_expect_lt(ppt_number(report, "sampling.unsampled_seconds"), 0.08);
    PPT_EXPECT_HAS(ppt_ok("profreport"), "Measuring: ");
    PPT_EXPECT_HAS(ppt_read("profplug-html/index.html"), "Measuring");
}

Test(measuring, is_in_no_total)
{
    PPT_EACH_COMPILER (cc) {
        build(cc, "auto-top", "tiny.c", "");
        expect_measuring_apart();
    }
    build(ppt_any_compiler(), "auto-top", "tiny.c", "-static");
    expect_measuring_apart();
}

Test(measuring, names_the_centre_to_skip)
{
    build(ppt_gcc(), "auto-top lines", "tiny.c", "");
    PPT_EXPECT_HAS(ppt_ok("./app && ./app && profreport --flat"), "skip=tiny takes them out");
    build(ppt_gcc(), "auto-top skip=tiny", "tiny.c", "");
    PPT_EXPECT_LACKS(ppt_ok("./app && profreport --flat"), "skip=tiny");
}

Test(pure_calls, are_marked_where_the_plain_build_needs_fewer)
{
    PPT_EACH_COMPILER (cc) {
        build(cc, "auto-top", "pure.c", "");
        PPT_EXPECT_TEXT(
            ppt_ok("./app && profreport --json=- | jq -r '[.centres[] | select(.calls_kept).name] | "
                   "join(\" \")'"),
            "hoisted merged\n");
        PPT_EXPECT_HAS(ppt_ok("profreport --flat"), "may hoist or merge calls of hoisted");
    }
}

Test(clock, interrupts_no_wait)
{
    build(ppt_any_compiler(), "auto-top", "phases.c", "");
    PPT_EXPECT_EQ(ppt_run("PROFPLUG_TICK_US=100 ./app waits").status, 0);
}

Test(clock, charges_the_kernel_to_its_caller)
{
    build(ppt_any_compiler(), "auto-top", "phases.c", "");
    ppt_ok("./app");

    json_t *report = ppt_report("");
    expect_share(report, "in_kernel", 0.35, 0.65);
    expect_share(report, "compute", 0.35, 0.65);
}
