/* The pages on misses, gates, exclusions, tests and history, read without a browser. */
#include "tests/html/sample.h"

static char *text_of(const char *page, const char *path)
{
    return ppt_xpath(ppt_html(ppt_ok("printf %%s profplug-html/%s.html", page)), "normalize-space(%s)", path);
}

static void measure(const char *source)
{
    ppt_write("a.c", source);
    ppt_measure(ppt_any_compiler(), "-O0", "lines", "a.c");
}

Test(html_misses, end_with_their_function_or_hunk_and_are_counted_across_parts)
{
    GString *source = g_string_new("int main(void) { return 0; }\nvoid many(volatile int *p)\n{\n");
    for (int i = 0; i < 30; i++)
        g_string_append_printf(source, "    *p = %d;\n", i);
    g_string_append(source, "}\n");
    for (int i = 0; i < 20; i++)
        g_string_append_printf(source, "%sint f%d(void) { return 0; }\n",
                               i == 15 ? g_strnfill(10000, '\n') : "", i);
    measure(source->str);
    ppt_ok("{ sed '5d;15d;25d' a.c | diff -u --label a/a.c --label b/a.c - a.c; true; } >p.diff && "
           "profreport --html --patch=p.diff");
    PPT_EXPECT_TEXT(text_of("patch", "//data/@value"), "3");
    PPT_EXPECT_TEXT(text_of("source/a.c.*-2", "//data/@value"), "21");
    PPT_EXPECT_TEXT(text_of("source/a.c.*-2", "//tr/@data-miss"), "17");
    PPT_EXPECT_TEXT(text_of("source/a.c.*-2", "//a[@rel='next']"), "2");
}

Test(html_gates, a_percentage_is_no_line_and_the_worst_comes_first)
{
    measure("int main(int argc, char **argv)\n{\n    if (argc > 1)\n        return 1;\n    return 0;\n}\n"
            "void worst(volatile int *p)\n{\n    *p = 1;\n    *p = 2;\n}\n");
    PPT_EXPECT_EQ(ppt_run("profreport --html --fail-under-file=90").status, 1);
    PPT_EXPECT_TEXT(text_of("index", "//li[1]/a"), "a.c: 42.85% (3 of 7)");
    PPT_EXPECT_LACKS(text_of("index", "//li[1]/a/@href"), "#");
    PPT_EXPECT_TEXT(text_of("index", "substring-after(//li[2]/a/@href, '#')"), "L7");
}

Test(html_addresses, of_one_file_hold_when_other_files_come)
{
    ppt_write("z.c", "int main(void) { return 0; }\n");
    ppt_write("a.c", "__attribute__((constructor)) static void first(void) {}\n");
    ppt_measure(ppt_any_compiler(), "-O0", "auto lines", "z.c");
    ppt_ok("profreport --html-file=1.html && rm -r profplug-data");
    ppt_measure(ppt_any_compiler(), "-O0", "auto lines", "a.c z.c");
    ppt_ok("profreport --html-file=2.html");
    const char *links[] = {"a", "small/a"};
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++) {
        char *before = ppt_xpath(ppt_html("1.html"),
                                 "//table[contains(@class, 'flat')]//th[a='main']/%s/@href", links[i]);
        PPT_EXPECT_HAS(ppt_xpath(ppt_html("2.html"), "//*[concat('#', @id) = '%s']", before), "main");
    }
}

Test(html_exclusions, have_their_reasons_and_say_what_ran_and_what_was_never_compiled)
{
    measure("int main(int argc, char **argv)\n{\n"
            "    argc++; // LCOV_EXCL_LINE: needs <root>\n"
            "    return argc - 2;\n}\n"
            "int debug(void) { return 1; }\n");
    ppt_write("<b>.c", "int b;\n");
    ppt_ok("profreport --html --exclude-function=debug --sources='*.c'");
    PPT_EXPECT_TEXT(text_of("exclusions", "//tr[th/a='a.c:3']/td[2]"), "needs <root>");
    PPT_EXPECT_TEXT(text_of("exclusions", "//tr[th/a='a.c:3']/td[3][@class='fail']"), "1");
    PPT_EXPECT_TEXT(text_of("exclusions", "//tr[th/a='a.c:6']/td[1]"), "--exclude-function=debug");
    PPT_EXPECT_TEXT(text_of("exclusions", "//section[@id='unmeasured']/ul"), "<b>.c");
    PPT_EXPECT_TEXT(text_of("index", "//p[a/@href='exclusions.html']"), "1 excluded line ran.");
    PPT_EXPECT_TEXT(text_of("files", "//a[@href='exclusions.html#unmeasured']"), "1 source file");
    PPT_EXPECT_TEXT(text_of("source/a.c.*", "//tr[@id='L6']//small"),
                    "excluded: 1 line, 1 function, by --exclude-function=debug");
}

Test(html_tests, the_small_set_keeps_an_outcome_that_adds_no_line)
{
    ppt_write("a.c", "int main(int argc, char **argv)\n{\n    if (argc > 1)\n        argc = 1;\n    return "
                     "argc - 1;\n}\n");
    ppt_build(ppt_any_compiler(), "-O0", "lines", "a.c -o app");
    ppt_ok("PROFPLUG_TEST=none ./app && PROFPLUG_TEST=one ./app 1 && PROFPLUG_TEST=two ./app 1 2 && "
           "profreport --html");
    PPT_EXPECT_TEXT(text_of("tests", "//h1"), "Tests 2 of 3 keep the coverage");
    PPT_EXPECT_TEXT(text_of("tests", "//tr[th='none']/td[1]"), "✓ kept");
    PPT_EXPECT_TEXT(text_of("tests", "//tr[th='none']/td[2]"), "3");
    PPT_EXPECT_TEXT(text_of("tests", "//tr[th='two']/td[1]"), "spare");
}

Test(html_history, is_charted_with_gaps_where_it_has_no_figure)
{
    measure("int main(void) { return 0; }\n");
    ppt_write("h", "{\"time\": \"2030-01-01T00:00:00Z\", \"lines\": {\"hit\": 1, \"total\": 2}}\n"
                   "{\"time\": \"2030-01-02T00:00:00Z\"}\n"
                   "{\"time\": \"2030-01-03T00:00:00Z\", \"commit\": \"abc123\", \"lines\": {\"hit\": 3, "
                   "\"total\": 4}}\n");
    ppt_ok("profreport --html --history=h");
    /* The chart runs from 50 % at y = 276 to 100 % at y = 12. */
    PPT_EXPECT_TEXT(text_of("history", "//g[title='Lines']/path/@d"), "M70.0,276.0M670.0,144.0L970.0,12.0");
    PPT_EXPECT_TEXT(text_of("history", "//tr[th/code='abc123']/td[1]"), "75.0%");
    PPT_EXPECT_TEXT(text_of("history", "//tbody/tr[3]/td[1]"), "–");
}
