/* The values that a new test needs, for an MC/DC condition to be met. */
#include "tests/coverage/sample.h"

enum { DECISIONS = 40, MOST_CONDITIONS = 8 };

Test(hints, name_each_condition_that_is_evaluated)
{
    ppt_write("a.c", "int f(int a, int b, int c) { return (a || b) && c; }\n"
                     "int g(int a, int b, int c) { return (a && b) || (!a && c); }\n"
                     "int main(void) { return f(1, 0, 0) + f(0, 0, 0) + g(0, 0, 0); }\n");
    PPT_EACH_COMPILER (compiler) {
        json_t *report = ppt_measure(compiler, "-O2", "mcdc", "a.c");
        const char *misses = ppt_ok("profreport --misses");
        PPT_EXPECT_HAS(misses,
                       "a.c:1: MC/DC: `b` never decided the outcome as true; add a test with `a` false, "
                       "`b` true, `c` true\n");
        PPT_EXPECT_HAS(misses,
                       "a.c:2: MC/DC: `b` never decided the outcome as true or false; add a test with `a` "
                       "true, `b` true; and one with `a` true, `b` false, `!a` false\n");
        PPT_EXPECT_HAS(misses,
                       "`!a` never decided the outcome as true or false; add a test with `a` false, `!a` "
                       "true, `c` true; and one with `a` true, `b` false, `!a` false\n");
        PPT_EXPECT_TEXT(json_dumps(ppt_json(report, "coverage.files.0.lines.0.mcdc.0.needs"), JSON_COMPACT),
                        "[[{\"text\":\"a\",\"value\":true},{\"text\":\"c\",\"value\":true}]]");
    }
}

static char *random_decision(GRand *random, int first, int count)
{
    if (count == 1)
        return ppt_format("v[%d]", first);
    const int left = g_rand_int_range(random, 1, count);
    const char *one = random_decision(random, first, left);
    const char *other = random_decision(random, first + left, count - left);
    const char *constant = (const char *[]){" && 1", " || 0", "", "", ""}[g_rand_int_range(random, 0, 5)];
    const char *sign = g_rand_int_range(random, 0, 3) ? "" : "!";
    return ppt_format("%s((%s %s %s)%s)", sign, one, g_rand_boolean(random) ? "&&" : "||", other, constant);
}

/* Adds "LINE VALUES" to the arguments. What a hint leaves out gets a random value. */
static void add_test(GString *arguments, GRand *random, size_t line, json_t *values)
{
    char bits[MOST_CONDITIONS + 1] = "";
    for (int i = 0; i < MOST_CONDITIONS; i++)
        bits[i] = g_rand_boolean(random) ? '1' : '0';
    for (size_t i = 0; i < json_array_size(values); i++) {
        json_t *needed = json_array_get(values, i);
        bits[json_string_value(ppt_json(needed, "text"))[2] - '0'] =
            json_is_true(ppt_json(needed, "value")) ? '1' : '0';
    }
    g_string_append_printf(arguments, " %zu %s", line, bits);
}

/* Round N follows only the hints for each decision's condition N, so no other hint can make up for a wrong
 * one. */
Test(hints, that_are_followed_meet_their_condition)
{
    GRand *random = g_rand_new_with_seed(1);
    GString *source = g_string_new(NULL);
    for (int i = 0; i < DECISIONS; i++)
        g_string_append_printf(source, "int f%d(int *v) { return %s; }\n", i,
                               random_decision(random, 0, 2 + i % (MOST_CONDITIONS - 1)));
    g_string_append(source, "int (*all[])(int *) = {");
    for (int i = 0; i < DECISIONS; i++)
        g_string_append_printf(source, "f%d, ", i);
    g_string_append(source,
                    "};\nint atoi(const char *);\nint main(int argc, char **argv)\n{\n    int v[8];\n"
                    "    for (int i = 1; i < argc; i += 2) {\n        for (int j = 0; j < 8; j++)\n"
                    "            v[j] = argv[i + 1][j] - '0';\n        all[atoi(argv[i])](v);\n    }\n}\n");
    ppt_write("a.c", source->str);
    json_t *lines = ppt_json(ppt_measure(ppt_any_compiler(), "-O0", "mcdc", "a.c"), "coverage.files.0.lines");

    for (size_t round = 0; round < MOST_CONDITIONS; round++) {
        GString *arguments = g_string_new(NULL);
        for (size_t line = 0; line < DECISIONS; line++) {
            json_t *needs = ppt_json(lines, ppt_format("%zu.mcdc.%zu.needs", line, round));
            PPT_EXPECT_EQ(json_array_size(needs), round < 2 + line % (MOST_CONDITIONS - 1) ? 2 : 0);
            for (size_t i = 0; i < json_array_size(needs); i++)
                add_test(arguments, random, line, json_array_get(needs, i));
        }
        ppt_ok("rm -r profplug-data && ./app %s", arguments->str);
        json_t *after = ppt_json(ppt_report(""), "coverage.files.0.lines");
        for (size_t line = 0; line < DECISIONS; line++)
            cr_expect(!json_is_false(ppt_json(after, ppt_format("%zu.mcdc.%zu.met", line, round))),
                      "condition %zu of line %zu is not met", round, line + 1);
    }
}
