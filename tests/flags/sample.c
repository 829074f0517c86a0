#include "tests/flags/sample.h"

void sample_copy(void)
{
    ppt_ok("cp \"$SOURCE\"/tests/flags/programs/{main.c,weigh.c,sample.h} . && "
           "cp main.c main.cpp && cp weigh.c weigh.cpp");
}

json_t *sample_run(void)
{
    ppt_ok("rm -rf profplug-data && ./app");
    return ppt_report("");
}

void sample_expect_coverage(json_t *report, const char *suffix, long long runs)
{
    const char *weigh = ppt_format("weigh%s", suffix);

    PPT_EXPECT_EQ(ppt_line_count(report, ppt_format("main%s", suffix), 10), 11 * runs);
    PPT_EXPECT_TEXT(ppt_branches(report, weigh, 5),
                    ppt_format("%lld %lld %lld", 4 * runs, 3 * runs, 3 * runs));
    PPT_EXPECT_EQ(ppt_line_count(report, weigh, 10), runs);
    PPT_EXPECT_EQ(ppt_line_count(report, weigh, 19), 0);
    PPT_EXPECT_EQ(ppt_function_count(report, "sample.h", "twice"), 5 * runs);
    PPT_EXPECT_EQ(ppt_function_count(report, "sample.h", "never_called"), 0);
    PPT_EXPECT_EQ(ppt_number(report, "coverage.functions.total"), 6);
    PPT_EXPECT_EQ(ppt_number(report, "coverage.branches.total"), 13);
    PPT_EXPECT_EQ(ppt_number(report, "coverage.branches.hit"), 11);
    PPT_EXPECT_EQ(ppt_number(report, "coverage.mcdc.hit"), 2);
}

void sample_expect_counts(json_t *report, const char *suffix, long long runs)
{
    PPT_EXPECT_TEXT(ppt_entered(report), "all main total twice weigh");
    PPT_EXPECT_EQ(ppt_calls(report, "all", "twice"), runs);
    PPT_EXPECT_EQ(ppt_calls(report, "weigh", "twice"), 4 * runs);
    PPT_EXPECT_EQ(ppt_node_entries(report, "main/all/total/weigh"), 10 * runs);
    sample_expect_coverage(report, suffix, runs);
}

void sample_check(const struct ppt_compiler *compiler, const char *flags)
{
    sample_expect_counts(ppt_measure(compiler, flags, SAMPLE_KEYS, SAMPLE_FILES), ".c", 1);
}
