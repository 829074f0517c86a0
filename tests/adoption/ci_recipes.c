/* Runs the shell steps of examples/ci on a change to the calendar. The services' own parts, which check out
 * and carry artifacts, are played by git and cp. */
#include "tests/adoption/calendar.h"

/* The first two are jq filters that list commands of $job. */
struct service {
    const char *steps;
    const char *last_steps; /* those that run after a failure too */
    const char *keeps_data; /* a filter that says whether a failed job's data reaches the gate */
    const char *recipe;
    const char *variables; /* of shard $N, or of the gate */
};

static const struct service github = {".jobs[$job].steps[] | select(.if | not) | .run // empty",
                                      ".jobs[$job].steps[] | select(.if) | .run // empty",
                                      ".jobs | .test.strategy[\"fail-fast\"] == false and "
                                      "all(.test.steps[-2, -1].if, .gate.if; . == \"${{ !cancelled() }}\")",
                                      "github.yml",
                                      "SHARD=$N GITHUB_BASE_REF=main GITHUB_STEP_SUMMARY=$PWD/summary.md"};
static const struct service gitlab = {
    ".[$job].script[]", ".[$job].after_script[]?", "all(.test.artifacts.when, .gate.when; . == \"always\")",
    "gitlab.yml",
    "CI_NODE_INDEX=$N CI_NODE_TOTAL=2 CI_MERGE_REQUEST_DIFF_BASE_SHA=$(git rev-parse origin/main)"};

static struct ppt_result run_job(const struct service *service, const char *job, int shard)
{
    const char *recipe = ppt_format("\"$SOURCE/examples/ci/%s\"", service->recipe);
    ppt_ok("yq -er --arg job %s '%s' %s >steps && yq -r --arg job %s '%s' %s >last", job, service->steps,
           recipe, job, service->last_steps, recipe);
    return ppt_run("rm -rf job && git clone -q origin job && cd job && N=%d && %s export HOME=$PWD %s && "
                   "{ bash -e ../steps; status=$?; bash -e ../last && exit $status; }",
                   shard, shard ? "" : "cp ../artifacts/* . &&", service->variables);
}

static struct ppt_result run_pipeline(const struct service *service)
{
    for (int shard = 1; shard <= 2; shard++) {
        struct ppt_result result = run_job(service, "test", shard);
        cr_assert_eq(result.status, 0, "%s%s", result.out, result.err);
        ppt_ok("mkdir -p artifacts && cp job/shard-*.profplug artifacts");
    }
    return run_job(service, "gate", 0);
}

static void try_recipe(const struct service *service)
{
    ppt_gcc();
    ppt_ok(
        "cp -r \"$SOURCE/examples/calendar\" origin && cd origin && git init -qb main && git add -A "
        "&& " PPT_COMMIT
        " && git checkout -qb change && sed -i 's/return days;/return days + 0;/' calendar.c && " PPT_COMMIT
        " -a");
    struct ppt_result result = run_pipeline(service);
    cr_assert_eq(result.status, 0, "%s%s", result.out, result.err);
    ppt_expect_calendar(ppt_report("--root=job artifacts/*"));

    ppt_ok("cd origin && sed -i 's/return -1;/return -2;/' calendar.c && " PPT_COMMIT " -a");
    result = run_pipeline(service);
    PPT_EXPECT_EQ(result.status, 1);
    PPT_EXPECT_HAS(ppt_format("%s%s", result.out, result.err), "calendar.c:11");
    cr_expect(ppt_exists("job/profplug-html/index.html"));
}

static void expect_data_of_failed_tests(const struct service *service)
{
    ppt_ok("yq -e '%s' \"$SOURCE/examples/ci/%s\"", service->keeps_data, service->recipe);
    ppt_ok("cd origin && echo 'int main(void) { return 1; }' | tee test_leap.c >test_year.c && " PPT_COMMIT
           " -a");
    PPT_EXPECT_HAS(run_job(service, "test", 1).out, "1 tests failed");
    PPT_EXPECT_EQ(
        (long long)ppt_number(ppt_report("--root=job job/shard-1.profplug"), "coverage.functions.hit"), 1);
}

Test(ci_recipes, github_gates_the_patch_on_merged_shards)
{
    try_recipe(&github);
    PPT_EXPECT_HAS(ppt_read("job/summary.md"), "calendar.c");
    expect_data_of_failed_tests(&github);
}

Test(ci_recipes, gitlab_gates_the_patch_on_merged_shards)
{
    try_recipe(&gitlab);
    PPT_EXPECT_TEXT(ppt_xpath(ppt_xml("job/coverage-gitlab/coverage-1.xml"),
                              "//class[@filename='calendar.c']/lines/line[@number=10]/@hits"),
                    "24");
    expect_data_of_failed_tests(&gitlab);
}
