/* Reports on random programs agree with what those programs count themselves.
 *
 * PPT_SEEDS=FIRST-LAST tries other seeds, at five levels: see scripts/test-random.
 */
#include "tests/sites/generator.h"
#include "tests/support/support.h"

#include <stdio.h>
#include <stdlib.h>

/* The report's lines, as the counting program prints them. */
static char *reported_lines(json_t *report, const char *path)
{
    GString *text = g_string_new("");
    json_t *lines = ppt_json(ppt_file(report, path), "lines");

    for (size_t i = 0; i < json_array_size(lines); i++) {
        json_t *line = json_array_get(lines, i), *branches = ppt_json(line, "branches");
        g_string_append_printf(text, "%.0f %.0f", ppt_number(line, "line"), ppt_number(line, "count"));
        for (size_t j = 0; j < json_array_size(branches); j++)
            g_string_append_printf(text, " %.0f", ppt_number(json_array_get(branches, j), "count"));
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

static void expect_same_lines(const char *actual, const char *expected, unsigned seed)
{
    g_auto(GStrv) got = g_strsplit(actual, "\n", -1);
    g_auto(GStrv) wanted = g_strsplit(expected, "\n", -1);
    size_t i = 0;

    while (got[i] && wanted[i] && strcmp(got[i], wanted[i]) == 0)
        i++;
    cr_expect(!got[i] && !wanted[i], "seed %u, %s: the report has \"%s\", and the program counted \"%s\"",
              seed, ppt_last_build(), got[i] ? got[i] : "", wanted[i] ? wanted[i] : "");
}

static void try_seed(unsigned seed, bool cxx, const char *const *levels)
{
    static const char *const keys[] = {"lines", "mcdc", "auto-all lines"};
    const char *path = cxx ? "random.cpp" : "random.c";
    g_autofree char *counting = ppt_random_program(seed, cxx, true);
    g_autofree char *plain = ppt_random_program(seed, cxx, false);

    ppt_ok("cp \"$SOURCE/tests/sites/programs/random_support.h\" .");
    ppt_write(path, counting);
    char *counted = ppt_ok("%s -w %s -o counting && ./counting", ppt_driver(ppt_any_compiler(), path), path);
    char *lines = strchr(counted, '\n') + 1;
    g_autofree char *checksum = g_strndup(counted, lines - counted);

    ppt_write(path, plain);
    PPT_EACH_COMPILER (cc)
        for (const char *const *level = levels; *level; level++) {
            ppt_build(cc, *level, keys[seed % G_N_ELEMENTS(keys)], ppt_format("-w %s -o app", path));
            PPT_EXPECT_TEXT(ppt_ok("rm -rf profplug-data && ./app"), checksum);

            json_t *report = ppt_report("");
            g_autofree char *reported = reported_lines(report, path);
            expect_same_lines(reported, lines, seed);
            json_decref(report);
        }
}

static void try_seeds(bool cxx)
{
    static const char *const quick[] = {"-O0", "-O2", NULL};
    static const char *const all[] = {"-O0", "-O1", "-O2", "-O3", "-Os", NULL};
    const char *chosen = getenv("PPT_SEEDS");
    char *end = NULL;
    unsigned first = chosen ? strtoul(chosen, &end, 10) : 1U + cxx;
    unsigned last = chosen && *end == '-' ? strtoul(end + 1, NULL, 10) : first;

    cr_assert_leq(first, last, "PPT_SEEDS must be FIRST-LAST");
    for (unsigned seed = first; seed <= last; seed++)
        try_seed(seed, cxx, chosen ? all : quick);
}

Test(random, c_programs_are_counted_as_they_count_themselves)
{
    try_seeds(false);
}

Test(random, cxx_programs_are_counted_as_they_count_themselves)
{
    try_seeds(true);
}
