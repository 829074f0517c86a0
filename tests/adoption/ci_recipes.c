/* Runs the shell steps of examples/ci on a change to the calendar. The services' own parts, which check out
 * and carry artifacts, are played by git and cp. */
#include "tests/adoption/calendar.h"

struct service {
    const char *recipe;
    const char *steps;     /* a jq filter that lists the commands of $job */
    const char *variables; /* of shard $N, or of the gate */
};

static const struct service github = {"github.yml", ".jobs[$job].steps[].run // empty",
                                      "SHARD=$N GITHUB_BASE_REF=main GITHUB_STEP_SUMMARY=$PWD/summary.md"};
static const struct service gitlab = {
    "gitlab.yml", ".[$job].script[]",
    "CI_NODE_INDEX=$N CI_NODE_TOTAL=2 CI_MERGE_REQUEST_DIFF_BASE_SHA=$(git rev-parse origin/main)"};

static struct ppt_result run_job(const struct service *service, const char *job, int shard)
{
    ppt_ok("yq -er --arg job %s '%s' \"$SOURCE/examples/ci/%s\" >steps", job, service->steps,
           service->recipe);
    return ppt_run("rm -rf job && git clone -q origin job && cd job && N=%d && %s "
                   "HOME=$PWD %s bash -e ../steps",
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

Test(ci_recipes, github_gates_the_patch_on_merged_shards)
{
    try_recipe(&github);
    PPT_EXPECT_HAS(ppt_read("job/summary.md"), "calendar.c");
}

Test(ci_recipes, gitlab_gates_the_patch_on_merged_shards)
{
    try_recipe(&gitlab);
    PPT_EXPECT_TEXT(ppt_xpath(ppt_xml("job/coverage.xml"),
                              "//class[@filename='calendar.c']/lines/line[@number=10]/@hits"),
                    "24");
}
