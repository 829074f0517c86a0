/* What the model makes of descriptions that are written by hand, since no compiler gives them on demand. */
#include "tests/coverage/sample.h"
#include "tests/data/synthetic.h"

#define ADD(unit, kind, type, ...)                                                                           \
    g_byte_array_append((unit).parts[PP_SECTION_##kind], (const void *)&(struct type){__VA_ARGS__},          \
                        sizeof(struct type))

/* Tally n counts n. */
enum { TALLIES = 6 };

struct unit {
    GByteArray *parts[PP_SECTION_UNKNOWNS + 1];
};

static uint32_t text(struct unit unit, const char *text)
{
    GByteArray *strings = unit.parts[PP_SECTION_STRINGS];
    g_byte_array_append(strings, (const uint8_t *)text, strlen(text) + 1);
    return strings->len - strlen(text) - 1;
}

static struct unit begin_unit(void)
{
    struct unit unit;
    for (size_t i = 0; i < G_N_ELEMENTS(unit.parts); i++)
        unit.parts[i] = g_byte_array_new();
    text(unit, "");
    ADD(unit, FILES, pp_file_entry, 0, text(unit, ppt_format("%s/a.c", ppt_scratch())), PP_FILE_UNREAD);
    for (uint32_t i = 0; i < TALLIES; i++)
        ADD(unit, TERMS, pp_term_entry, i, i);
    ppt_write("a.c", "int f(int n)\n{\n    a();\n    b();\n    c(); d();\n    e();\n}\n");
    return unit;
}

static void run_unit(struct unit unit, uint64_t id)
{
    struct ppt_live *live =
        ppt_begin_run(ppt_assemble(unit.parts, PP_UNIT_LINES | PP_UNIT_MCDC, TALLIES), id);
    ppt_add_counters(live, (const uint64_t[TALLIES]){0, 1, 2, 3, 4, 5}, TALLIES);
    ppt_save_run(live, "profplug-data");
}

static void add_function(struct unit unit, const char *name, uint32_t tally, uint32_t flags, uint32_t brace)
{
    ADD(unit, FUNCTIONS, pp_function_entry, {0, 1, 5}, 7, text(unit, name), flags, tally, brace ? 2 : 0,
        brace);
}

/* Line 3 ran, line 4 did not, and lines 5 and 6 are unknown, although a statement on line 5 ran. */
static void run_unknown_code(void)
{
    struct unit unit = begin_unit();
    add_function(unit, "f", 2, 0, 1);
    ADD(unit, STATEMENTS, pp_statement_entry, {0, 3, 5}, 0, 2);
    ADD(unit, STATEMENTS, pp_statement_entry, {0, 4, 5}, 0, 0);
    ADD(unit, STATEMENTS, pp_statement_entry, {0, 5, 5}, 0, 2);
    ADD(unit, UNKNOWNS, pp_unknown_entry, {0, 5, 10}, 0, text(unit, "a <stray> call"));
    ADD(unit, UNKNOWNS, pp_unknown_entry, {0, 6, 5}, 0, text(unit, "a store"));
    run_unit(unit, 1);
}

Test(unknown_code, is_marked_and_explained_in_every_output)
{
    run_unknown_code();
    ppt_ok("profreport --merge=all && rm -r profplug-data && profreport all --xml --html-file --cobertura");
    json_t *report = ppt_report("all");
    PPT_EXPECT_TEXT(ratio(report, "lines"), "2/5");
    PPT_EXPECT_HAS(json_dumps(ppt_json(report, "coverage.files.0.lines.3"), 0),
                   "\"count\": 0, \"unknown\": true, \"reason\": \"a <stray> call\"");
    cr_expect(json_is_true(ppt_json(report, "coverage.files.0.functions.0.has_unknown")));

    char *shown = ppt_ok("profreport all --summary --misses --annotate --lcov=-");
    PPT_EXPECT_HAS(shown, "2 of 5, with 2 unknown (?)");
    PPT_EXPECT_HAS(shown, "4, 5?, 6?\n");
    PPT_EXPECT_HAS(shown, "a.c:4: never ran\na.c:5: ? unknown: a <stray> call\na.c:6: ? unknown: a store\n");
    PPT_EXPECT_HAS(shown, "?      6 |     e();\n                  | ^ ? unknown: a store\n");
    PPT_EXPECT_HAS(shown, "DA:5,0\nDA:6,0\nLF:5\nLH:2\n");

    ppt_ok("xmllint --noout --schema \"$SOURCE\"/report/export/profplug.xsd profplug.xml");
    PPT_EXPECT_TEXT(ppt_xpath(ppt_xml("profplug.xml"), "//line[@unknown][@count=0][@number=6]/@reason"),
                    "a store");
    PPT_EXPECT_TEXT(ppt_xpath(ppt_xml("coverage.xml"), "//class/lines/line[@number=5]/@hits"), "0");
    PPT_EXPECT_HAS(ppt_read("profplug.html"), "unknown: a &lt;stray&gt; call");
}

Test(unknown_code, is_a_miss_for_every_gate_unless_it_is_excluded)
{
    static const char *const gates[] = {"line=50", "file=50", "branch=100", "function=100", "mcdc=100"};
    run_unknown_code();
    for (size_t i = 0; i < G_N_ELEMENTS(gates); i++)
        PPT_EXPECT_HAS(expect_status(1, ppt_format("--fail-under-%s", gates[i])),
                       "a.c:6: ? unknown: a store");
    ppt_write("change", "--- a.c\n+++ a.c\n@@ -6 +6 @@\n-    x();\n+    e();\n");
    PPT_EXPECT_HAS(expect_status(1, "--patch=change --fail-under-patch=1"), "(0 of 1)");

    ppt_ok("sed -i '5,6s,$, // LCOV_EXCL_LINE,' a.c");
    for (size_t i = 0; i < G_N_ELEMENTS(gates); i++)
        expect_status(0, ppt_format("--fail-under-%s", gates[i]));
}

static void add_condition(struct unit unit, uint32_t function, uint32_t no, uint32_t yes, uint32_t impossible)
{
    ADD(unit, CONDITIONS, pp_condition_entry, {0, 3, 5}, function, text(unit, "n"), {no, yes}, {no, yes},
        function, .impossible = impossible);
}

Test(copies, of_one_body_add_up_whatever_their_names)
{
    struct unit unit = begin_unit();
    add_function(unit, "f_long", 1, 0, 1);
    add_function(unit, "f_int", 2, 0, 1);
    add_function(unit, "other", 0, 0, 9);
    add_condition(unit, 0, 1, 0, 0);
    add_condition(unit, 1, 0, 2, 0);
    run_unit(unit, 1);

    /* As the first version describes it, without the brace. */
    unit = begin_unit();
    add_function(unit, "f_long", 4, 0, 0);
    add_condition(unit, 0, 4, 0, 0);
    run_unit(unit, 2);

    json_t *report = ppt_report("");
    PPT_EXPECT_TEXT(ratio(report, "functions"), "1/2");
    PPT_EXPECT_EQ(ppt_function_count(report, "a.c", "f_int"), 7);
    PPT_EXPECT_TEXT(ppt_branches(report, "a.c", 3), "2 5");
    PPT_EXPECT_TEXT(ratio(report, "mcdc"), "1/1");
}

Test(copies, that_are_ruled_out_overrule_a_pattern_but_no_instantiation)
{
    struct unit unit = begin_unit();
    add_function(unit, "f", 0, PP_FUNCTION_PATTERN, 1);
    add_function(unit, "g", 1, 0, 9);
    ADD(unit, STATEMENTS, pp_statement_entry, {0, 3, 5}, 0, 0);
    run_unit(unit, 1);
    unit = begin_unit();
    add_function(unit, "f", 0, PP_FUNCTION_RULED_OUT, 1);
    add_function(unit, "g", 0, PP_FUNCTION_RULED_OUT, 9);
    run_unit(unit, 2);

    json_t *report = ppt_report("");
    PPT_EXPECT_TEXT(ratio(report, "functions"), "1/1");
    PPT_EXPECT_TEXT(ratio(report, "lines"), "1/1");
}

Test(outcomes, are_impossible_only_if_every_unit_says_so)
{
    struct unit unit = begin_unit();
    add_function(unit, "f", 3, 0, 1);
    add_condition(unit, 0, 3, 0, 1 << true);
    run_unit(unit, 1);
    PPT_EXPECT_TEXT(ppt_branches(ppt_report(""), "a.c", 3), "3");
    expect_status(0, "--fail-under-branch=100 --fail-under-mcdc=100");

    unit = begin_unit();
    add_function(unit, "f", 1, 0, 1);
    add_condition(unit, 0, 1, 0, 0);
    run_unit(unit, 2);
    PPT_EXPECT_TEXT(ppt_branches(ppt_report(""), "a.c", 3), "0 4");
}
