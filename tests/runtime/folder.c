/* The data folder: bounded, shared by many runs, and harmless when it cannot be written. */
#include "tests/runtime/runtime.h"

#include <unistd.h>

static long long disk(void)
{
    return g_ascii_strtoll(ppt_ok("du -s --block-size=1 profplug-data"), NULL, 10);
}

Test(folder, five_thousand_runs_lose_nothing_and_take_little_disk)
{
    enum { RUNS = 5000 };

    build_app("steps.c", "auto lines", "");
    ppt_ok("./app");

    long long one_run = disk();
    ppt_ok("yes 4 | head -n %d | xargs -n 1 -P 16 ./app", RUNS - 1);
    cr_expect_leq(disk(), 50 * one_run + 512LL * RUNS);

    json_t *report = ppt_report("");
    PPT_EXPECT_EQ(figure(report, "runs.count"), RUNS);
    PPT_EXPECT_EQ(figure(report, "runs.abnormal"), 0);
    PPT_EXPECT_EQ(ppt_calls(report, "main", "work"), 4 * RUNS);
    PPT_EXPECT_EQ(ppt_line_count(report, "steps.c", 7), 2 * RUNS);
    PPT_EXPECT_EQ(figure(report, "total.bytes"), 100 * RUNS);
}

Test(folder, a_backlog_of_large_runs_is_merged_as_it_is_settled)
{
    enum { RUNS = 20 };

    build_app("paths.c", "auto lines", "");
    ppt_ok("./app 4");

    /* No file may reach the size of all the runs together. */
    long long one_run = disk();
    ppt_ok("flock -s profplug-data bash -c 'for run in {2..%d}; do ./app 4; done'", RUNS);
    ppt_ok("ulimit -f %lld; ./app 0", 5 * one_run / 1024);
    cr_expect_leq(disk(), 5 * one_run);
    PPT_EXPECT_EQ(ppt_entries(ppt_report(""), "go"), RUNS * (1 + 9 + 72 + 504 + 3024) + 1);
}

Test(folder, runs_that_are_each_pid_1_are_settled_once_they_are_over)
{
    enum { RUNS = 100 };

    if (ppt_run("unshare -rpf true").status)
        PPT_SKIP("this user cannot make a pid namespace");
    build_app("paths.c", "auto lines", "");
    ppt_write("others", ppt_format("for run in $(seq %d); do unshare -rpf ./app 0 || exit; done\n", RUNS));

    /* The first waits for all the others, and counts only then. */
    ppt_ok("unshare -rpf ./app 1 'sh others'");
    cr_expect_leq(g_ascii_strtoll(ppt_ok("ls profplug-data | wc -l"), NULL, 10), 4);

    json_t *report = ppt_report("");
    PPT_EXPECT_EQ(figure(report, "runs.count"), RUNS + 1);
    PPT_EXPECT_EQ(ppt_entries(report, "go"), RUNS + 10);
}

Test(folder, a_kill_between_adding_a_run_and_removing_its_file_doubles_nothing)
{
    build_app("steps.c", "auto lines", "");
    ppt_ok("./app && mkdir kept && cp profplug-data/*.pplive kept && ./app && mv kept/* profplug-data");
    PPT_EXPECT_EQ(ppt_entries(ppt_report(""), "work"), 8);
    ppt_ok("./app && ./app");
    PPT_EXPECT_EQ(ppt_entries(ppt_report(""), "work"), 16);
}

Test(folder, damage_is_left_for_the_report_to_find)
{
    static const char *const faults[] = {"truncate -s 200 $f", "truncate -s 0 $f",
                                         "printf X | dd of=$f bs=1 seek=150 conv=notrunc",
                                         "printf XXXX | dd of=$f bs=1 seek=64 conv=notrunc"};

    build_app("steps.c", "auto lines", "");
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(faults); i++) {
        const char *suffix = i % 2 ? ".pplive" : ".pptotals";

        ppt_ok("rm -rf profplug-data; ./app; ./app; f=$(ls profplug-data/*%s); %s", suffix, faults[i / 2]);
        PPT_EXPECT_TEXT(ppt_ok("for run in {1..200}; do ./app 2>&1 || exit; done"), "");

        struct ppt_result report = ppt_run("profreport");
        PPT_EXPECT_EQ(report.status, 2);
        PPT_EXPECT_HAS(report.err, suffix);
    }
}

Test(folder, is_named_by_the_variable_or_the_key)
{
    build_app("steps.c", "auto dir=built/in", "");
    ppt_ok(
        "./app 1 && PROFPLUG_DIR='a b/c' ./app 2 && ln -s 'a b/c' link && PROFPLUG_DIR=$PWD/link/ ./app 4");
    PPT_EXPECT_EQ(ppt_entries(ppt_report("built/in"), "work"), 1);
    PPT_EXPECT_EQ(ppt_entries(ppt_report("'a b'"), "work"), 6);
    cr_expect(!ppt_exists("profplug-data"));
}

Test(folder, is_not_made_by_a_program_with_nothing_to_count)
{
    ppt_ok("%s %s %s -o app && ./app", ppt_any_compiler()->cc, sample("steps.c"), ppt_link_flags());
    cr_expect(!ppt_exists("profplug-data"));
}

Test(folder, planted_links_are_not_followed)
{
    build_app("steps.c", "auto lines", "");
    ppt_ok("mkdir victim && ln -s victim profplug-data");
    expect_one_line(ppt_run("./app"), "a link");
    ppt_ok("rm profplug-data && mkdir profplug-data && ln -s ../victim profplug-data/profplug-units");
    expect_one_line(ppt_run("./app"), "a link");
    PPT_EXPECT_TEXT(ppt_ok("ls -A victim"), "");

    ppt_ok("rm -r profplug-data; ./app; ./app; for f in profplug-data/{*.pptotals,*/*}; do"
           " cp $f victim; ln -sf $PWD/victim/${f##*/} $f; done; cksum victim/* >before");
    ppt_ok("./app; ./app; cksum victim/* | cmp - before");
}

Test(folder, deleted_mid_run_costs_one_line)
{
    build_app("paths.c", "auto lines", "");
    expect_one_line(ppt_run("./app 1 'rm -r profplug-data'"), "deleted");
    expect_one_line(ppt_run("./app 5 'rm -r profplug-data'"), "deleted");
}

static void expect_refusal(const char *folder)
{
    cr_expect(is_incomplete(ppt_report(folder)));
    PPT_EXPECT_EQ(ppt_run("profreport --fail-under-line=1 %s", folder).status, 2);
}

Test(folder, a_limit_on_file_size_marks_the_data)
{
    build_app("paths.c", "auto lines", "");
    expect_one_line(ppt_run("(ulimit -f 256; ./app 5) 2>&1 | cat >&2; exit ${PIPESTATUS[0]}"), "file size");
    expect_refusal("profplug-data");

    ppt_ok("rm -r profplug-data; ./app 1");
    expect_one_line(ppt_run("(ulimit -f 0; ./app 5) 2>&1 | cat >&2; exit ${PIPESTATUS[0]}"), "file size");
    expect_refusal("profplug-data");
}

Test(folder, a_full_or_read_only_disk_costs_one_line)
{
    if (ppt_run("mkdir disk && unshare -rm mount -t tmpfs none disk").status)
        cr_skip_test("this user cannot mount a small file system");
    build_app("paths.c", "auto lines", "");

    const char *format = "unshare -rm sh -c 'mount -t tmpfs -o %s none disk && PROFPLUG_DIR=disk/data ./app 5"
                         " && cp -r disk kept'";
    expect_one_line(ppt_run(format, "size=300k"), "the disk is full");
    expect_refusal("kept");
    expect_one_line(ppt_run(format, "ro"), "read-only");
}

Test(folder, a_set_uid_program_ignores_the_variables)
{
    if (geteuid() != 0 || ppt_run("findmnt -no OPTIONS -T . | grep nosuid").status == 0)
        cr_skip_test("a set-uid program cannot be made here");
    build_app("steps.c", "auto", "-static");
    ppt_ok("chmod 777 . && chown nobody app && chmod u+s app");
    PPT_EXPECT_TEXT(ppt_ok("PROFPLUG_DIR=other PROFPLUG_SUMMARY=1 ./app 2>&1"), "");
    cr_expect(!ppt_exists("other"));
    PPT_EXPECT_EQ(ppt_entries(ppt_report(""), "work"), 4);
}

Test(folder, past_the_cap_only_the_tree_is_cut_short)
{
    /* 9 + 9*8 + ... + 9*8*7*6*5*4 calls, a ninth of them to each function */
    enum { STEPS = 9 + 72 + 504 + 3024 + 15120 + 60480 };

    build_app("paths.c", "auto lines", "");
    ppt_ok("PROFPLUG_CONTEXT_MB=1 ./app 6");
    cr_expect_leq(disk(), 1 << 20);
    PPT_EXPECT_HAS(ppt_ok("profreport --tree"), "cut short");

    json_t *report = ppt_report("");
    PPT_EXPECT_EQ(ppt_entries(report, "go"), STEPS + 1);
    PPT_EXPECT_EQ(ppt_calls(report, "go", "f8"), STEPS / 9);
    PPT_EXPECT_EQ(ppt_calls(report, "f8", "go"), STEPS / 9);
    PPT_EXPECT_EQ(ppt_centre_figure(report, "go", "self.bytes"), STEPS + 1);
    PPT_EXPECT_EQ(ppt_line_count(report, "paths.c", 12), STEPS + 1);
    cr_expect(!is_incomplete(report));
}

static void expect_labels(const char *first_and_last)
{
    PPT_EXPECT_TEXT(ppt_ok("profreport --tests-at=labels.c:8 | xargs"), "child first second\n");
    PPT_EXPECT_TEXT(ppt_ok("profreport --tests-at=labels.c:16 | xargs"), "first\n");
    PPT_EXPECT_TEXT(ppt_ok("profreport --tests-at=labels.c:27 | xargs"), "last\n");
    PPT_EXPECT_TEXT(ppt_ok("profreport --tests-at=labels.c:14 | xargs"), first_and_last);
    PPT_EXPECT_TEXT(ppt_ok("profreport --tests-at=labels.c:25 | xargs"), first_and_last);
}

Test(labels, credit_each_line_to_its_tests_before_and_after_settling)
{
    static const struct {
        const char *keys;
        int per_run; /* under lines=hit, one for the parent and one for its child */
    } builds[] = {{"lines", 3}, {"lines=hit", 2}};

    for (size_t i = 0; i < G_N_ELEMENTS(builds); i++) {
        build_app("labels.c", builds[i].keys, "");
        ppt_ok("rm -rf profplug-data; ./app");
        expect_labels("\n");
        ppt_ok("PROFPLUG_TEST=outer ./app");
        expect_labels("outer\n");
        ppt_ok("for run in {1..198}; do ./app || exit; done");
        expect_labels("outer\n");
        PPT_EXPECT_EQ(ppt_line_count(ppt_report(""), "labels.c", 8), 200 * builds[i].per_run);
    }
}

Test(labels, a_hit_run_adds_one_whatever_its_threads)
{
    build_app("threads.c", "lines=hit", "");
    for (int runs = 1; runs <= 3; runs++) {
        ppt_ok("./app");
        PPT_EXPECT_EQ(ppt_line_count(ppt_report(""), "threads.c", 12), runs);
    }
}
