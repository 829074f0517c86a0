/* A real C program with deep recursion and longjmp, against its own -O0 build and against gcov. */
#include "tests/support/support.h"

#define SOURCES "-I. duktape.c interpreter.c -lm"

/* Duktape seeds its hashes with an address and caches literals by theirs. This copy does neither, so that
 * every count is the same from run to run. */
static void copy_sources(void)
{
    ppt_ok("cp /usr/share/duktape/duk* \"$SOURCE/tests/benchmarks/workloads/interpreter.c\" . && "
           "sed -i 's/hash_seed = (duk_uint32_t) (duk_uintptr_t) res;/hash_seed = 1;/' duktape.c && "
           "sed -i '/^#define DUK_USE_LITCACHE_SIZE/d' duk_config.h");
}

/* Leaves the run's data in a folder named after the level, and returns what the program printed. */
static char *measure(const char *level)
{
    ppt_build(ppt_gcc(), level, "auto-top lines", SOURCES " -o app");
    return ppt_ok("PROFPLUG_DIR=data%s ./app 2", level);
}

/* One row for each centre, arc and node. */
static char *counts(const char *level)
{
    return ppt_ok("profreport --json=- data%s | jq -r '(.centres | map(.name)) as $names "
                  "| (.centres[] | \"\\(.name) \\(.entries)\"), "
                  "(.calls[] | \"\\($names[.caller]) -> \\($names[.callee]) \\(.count)\")' | sort && "
                  "profreport --folded=- --weight=entries data%s | sort",
                  level, level);
}

static int compare_with_gcov(json_t *report)
{
    json_t *files = ppt_json(
        ppt_parse_json(ppt_ok("gcov --json-format --stdout peer-duktape.gcda 2>/dev/null")), "files");
    json_t *file, *function;
    size_t i, j;
    int compared = 0;

    json_array_foreach (files, i, file)
        json_array_foreach (ppt_json(file, "functions"), j, function) {
            const char *name = json_string_value(ppt_json(function, "name"));
            long long count = (long long)ppt_number(function, "execution_count");
            json_t *centre = ppt_centre(report, name);
            if (centre) {
                cr_expect_eq(ppt_number(centre, "entries"), count, "%s: gcov has %lld", name, count);
                compared += count > 0;
            }
        }
    return compared;
}

Test(duktape, counts_equal_those_without_optimisation_and_gcovs)
{
    copy_sources();
    const char *plain = ppt_ok("%s --coverage " SOURCES " -o peer && ./peer 2", ppt_gcc()->cc);
    PPT_EXPECT_TEXT(measure("-O0"), plain);
    PPT_EXPECT_TEXT(measure("-O2"), plain);

    ppt_write("unoptimised", counts("-O0"));
    ppt_write("optimised", counts("-O2"));
    PPT_EXPECT_TEXT(ppt_run("diff unoptimised optimised | head").out, "");
    cr_expect_gt(g_ascii_strtoll(ppt_ok("wc -l <optimised"), NULL, 10), 5000);
    cr_expect_gt(compare_with_gcov(ppt_report("data-O2")), 400);

    const char *text =
        ppt_ok("profreport --summary --flat --tree --call-graph --annotate --json --lcov --cobertura "
               "--xml --html --fail-under-line=10 data-O2");
    PPT_EXPECT_HAS(text, "duk__js_execute_bytecode_inner");
    ppt_ok("xmllint --noout --huge coverage.xml profplug.xml && test -s coverage.info -a -s profplug.json "
           "-a -s profplug-html/index.html");
}
