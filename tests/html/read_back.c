/* What the static pages say, read without a browser. */
#include "tests/html/sample.h"

#define CENTRE "//section[@class='centre'][h2='%s']"

static xmlDoc *page(const char *name)
{
    return ppt_html(ppt_format("profplug-html/%s", name));
}

/* Found as a reader would find it, through the table of files. */
static xmlDoc *source_page(const char *name)
{
    return page(ppt_xpath(page("files.html"), "//table//a[.='%s']/@href", name));
}

static char *cell(xmlDoc *document, const char *row, int column)
{
    return ppt_xpath(document, "normalize-space(%s/td[%d])", row, column);
}

static char *line(int number)
{
    return ppt_format("//tr[@id='L%d']", number);
}

static char *calls(xmlDoc *graph, const char *centre, const char *role, const char *other)
{
    return cell(graph, ppt_format(CENTRE "//tr[td='%s'][th/a='%s']", centre, role, other), 2);
}

static void report_sample(const char *keys, const char *environment, const char *options)
{
    ppt_build_sample(keys);
    ppt_ok("%s ./app && profreport --html %s", environment, options);
}

Test(html_source, every_line_has_its_text_and_the_count_that_json_has)
{
    report_sample("auto lines", "", "");
    json_t *report = ppt_report("");
    xmlDoc *source = source_page("main.c");
    char **lines = g_strsplit(g_strchomp(ppt_read("src/main.c")), "\n", -1);
    PPT_EXPECT_EQ(ppt_xpath_number(source, "count(//tr[@id])"), g_strv_length(lines));
    for (int n = 1; lines[n - 1]; n++) {
        long long count = ppt_line_count(report, "src/main.c", n);
        PPT_EXPECT_TEXT(cell(source, line(n), 1),
                        count == PPT_NOT_COVERABLE ? "" : ppt_format("%lld", count));
        PPT_EXPECT_TEXT(g_strchomp(ppt_xpath(source, "%s/td[2]/text()[1]", line(n))), lines[n - 1]);
    }
    PPT_EXPECT_TEXT(cell(source, line(41), 1), "12345");
    PPT_EXPECT_TEXT(ppt_xpath(source, "%s/@class", line(41)), "hit");
    PPT_EXPECT_TEXT(ppt_xpath(source, "%s/@class", line(45)), "part");
    PPT_EXPECT_TEXT(ppt_xpath(source, "%s/@class", line(46)), "miss");
}

Test(html_source, missed_outcomes_are_named_beside_their_condition)
{
    report_sample("mcdc", "", "");
    xmlDoc *source = source_page("main.c");
    const char *both = "MC/DC: argv[1][0] < 'a' never decided; add a test with `argc > 5` true, "
                       "`argv[1][0] < 'a'` true; and one with `argc > 5` true, `argv[1][0] < 'a'` false";
    const char *expected[] = {
        "argc > 5 never true", "argv[1][0] < 'a' never true or false",
        "MC/DC: argc > 5 never decided as true; add a test with `argc > 5` true, `argv[1][0] < 'a'` true",
        both, ""};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        PPT_EXPECT_TEXT(ppt_xpath(source, "%s//small[not(@class)][%zu]", line(45), i + 1), expected[i]);

    xmlDoc *parity = source_page("parity.c");
    PPT_EXPECT_TEXT(ppt_xpath(parity, "%s//small[1]", line(19)), "n missed case 2, no match");
    PPT_EXPECT_TEXT(ppt_xpath(parity, "%s//small[2]", line(19)), "n case 0 ×6173, case 1 ×6172");
    PPT_EXPECT_TEXT(ppt_xpath(parity, "%s/@class", line(27)), "excluded");
}

Test(html_source, a_line_lists_the_tests_that_ran_it)
{
    ppt_build_sample("lines");
    ppt_ok("PROFPLUG_TEST=plain ./app && PROFPLUG_TEST=many ./app A 2 3 4 5 && profreport --html");
    xmlDoc *source = source_page("main.c");
    PPT_EXPECT_TEXT(cell(source, line(41), 3), "2");
    PPT_EXPECT_TEXT(cell(source, line(46), 3), "1");
    PPT_EXPECT_TEXT(ppt_xpath(source, "//div[concat('#', @id) = %s/td[3]/a/@href]/ul", line(46)), "many");
}

Test(html_source, a_missing_file_keeps_its_counts)
{
    ppt_build_sample("lines");
    ppt_ok("./app && rm src/main.c && profreport --html");
    xmlDoc *source = source_page("main.c");
    PPT_EXPECT_TEXT(cell(source, line(41), 1), "12345");
    PPT_EXPECT_HAS(ppt_xpath(source, "//p[@class='notice']"), "not found");
}

Test(html_source, a_profile_alone_shows_sources_unless_they_were_edited)
{
    ppt_build_sample("auto");
    ppt_ok("./app && sed -i 1d src/main.c && profreport --html");
    PPT_EXPECT_TEXT(cell(source_page("parity.c"), line(17), 1), "12345");
    PPT_EXPECT_EQ(ppt_xpath_number(page("files.html"), "count(//a[.='main.c'])"), 0);
}

Test(html_source, a_long_file_is_split_and_links_follow)
{
    ppt_write("long.c", ppt_format("%sint main(void) { return 0; }\n", g_strnfill(10000, '\n')));
    ppt_measure(ppt_any_compiler(), "-O0", "auto lines", "long.c");
    ppt_ok("profreport --html");
    PPT_EXPECT_EQ(ppt_xpath_number(source_page("long.c"), "count(//tr[@id])"), 10000);
    char **link = g_strsplit(ppt_xpath(page("calls.html"), CENTRE "/p/a/@href", "main"), "#", 2);
    PPT_EXPECT_TEXT(link[1], "L10001");
    PPT_EXPECT_TEXT(cell(page(link[0]), line(10001), 1), "1");
}

Test(html_tables, folders_add_up_their_files)
{
    report_sample("lines", "", "");
    json_t *report = ppt_report("");
    xmlDoc *files = page("files.html");
    char *all = ppt_format("%.0f / %.0f", ppt_number(report, "coverage.lines.hit"),
                           ppt_number(report, "coverage.lines.total"));
    PPT_EXPECT_TEXT(cell(files, "//tr[th='src/']", 3), all);
    PPT_EXPECT_TEXT(cell(files, "//tr[th='parity/']", 3), "10 / 11");
    PPT_EXPECT_TEXT(cell(files, "//tr[th='main.c']", 1), "3");
    PPT_EXPECT_HAS(ppt_xpath(page("index.html"), "//div[dt='Lines']/dd"), all);
    PPT_EXPECT_TEXT(ppt_xpath(page("index.html"), "//section[starts-with(h2, 'Least')]//tbody//a"), "main.c");
}

Test(html_tables, callers_and_callees_have_their_calls)
{
    report_sample("auto", "", "");
    xmlDoc *graph = page("calls.html");
    PPT_EXPECT_TEXT(calls(graph, "even", "caller", "main"), "1/3");
    PPT_EXPECT_TEXT(calls(graph, "even", "caller", "odd"), "2/3");
    PPT_EXPECT_TEXT(calls(graph, "even", "callee", "odd"), "2/2");
    PPT_EXPECT_TEXT(calls(graph, "main", "callee", "classify"), "12345/12345");
    PPT_EXPECT_TEXT(ppt_xpath(graph, CENTRE "//tr[@class='self']/td[last()]/@data-v", "hold"), "12288");
    PPT_EXPECT_TEXT(cell(page("centres.html"), "//tr[th/a='classify']", 1), "12345");
    PPT_EXPECT_TEXT(cell(page("tree.html"), "//tr[@class='folded'][th/a='even']", 1), "2");
}

Test(html_tables, what_was_not_measured_is_left_out)
{
    report_sample("lines", "", "");
    PPT_EXPECT_TEXT(ppt_xpath(page("index.html"), "normalize-space(//nav)"),
                    "Overview Files Exclusions Runs");

    ppt_ok("rm -r profplug-data");
    report_sample("auto", "PROFPLUG_TICK_US=0", "");
    PPT_EXPECT_HAS(ppt_xpath(page("index.html"), "//div[dt='Time']/dd"), "not measured");
    PPT_EXPECT_LACKS(ppt_xpath(page("index.html"), "//main"), "Least covered");
    PPT_EXPECT_LACKS(ppt_xpath(page("centres.html"), "//thead"), "share");
}

Test(html_tables, gates_show_their_verdicts)
{
    ppt_build_sample("lines");
    PPT_EXPECT_EQ(ppt_run("./app && profreport --html --fail-under-line=99 --fail-under-function=50").status,
                  1);
    PPT_EXPECT_TEXT(cell(page("index.html"), "//tr[th='--fail-under-line']", 1), "✕ failed");
    PPT_EXPECT_TEXT(cell(page("index.html"), "//tr[th='--fail-under-function']", 1), "✓ passed");
}

Test(html_tables, the_patch_has_its_lines_and_their_neighbours)
{
    ppt_build_sample("lines");
    ppt_ok("./app && { sed 46d src/main.c | diff -u --label a/src/main.c --label b/src/main.c - src/main.c; "
           "true; } >p.diff && profreport --html --patch=p.diff");
    xmlDoc *patch = page("patch.html");
    PPT_EXPECT_EQ(ppt_xpath_number(patch, "count(//tr[@id])"), 6);
    PPT_EXPECT_TEXT(ppt_xpath(patch, "//tr[@class='miss changed']/th"), "46");
    PPT_EXPECT_TEXT(ppt_xpath(patch, "//h2"), "src/main.c 0 of 1 changed line ran");
}

Test(html_tables, the_baseline_shows_what_grew)
{
    ppt_build_sample("auto lines");
    ppt_ok("PROFPLUG_DIR=old ./app && ./app && ./app A 2 3 4 5 && profreport --html --baseline=old");
    xmlDoc *changes = page("baseline.html");
    PPT_EXPECT_TEXT(cell(changes, "//tr[th/a='classify']", 3), "+12345 (100.0%)");
    PPT_EXPECT_TEXT(cell(changes, "//tr[th/a='src/main.c']", 2), "100.0%");
    PPT_EXPECT_EQ(ppt_xpath_number(changes, "count(//tr[th/a='src/parity/parity.c'])"), 0);
}

Test(html_tables, the_heap_names_its_holders_and_leaks)
{
    report_sample("auto", "PROFPLUG_HEAP=1 PROFPLUG_HEAP_MS=5", "");
    xmlDoc *heap = page("heap.html");
    PPT_EXPECT_TEXT(cell(heap, "//section[h2='Held at the peak']//tr[th/a='hold']", 1), "4.00 KiB");
    PPT_EXPECT_TEXT(cell(heap, "//section[h2='Leaked']//tr[th/a='leak']", 1), "100 B");
    PPT_EXPECT_TEXT(cell(heap, "//details[@open]//tr[contains(th, 'hold')]", 1), "4.00 KiB");
}

Test(html_tables, the_heap_shows_what_was_never_used)
{
    report_sample("auto heap-use", "PROFPLUG_HEAP=1 PROFPLUG_HEAP_MS=5", "");
    xmlDoc *heap = page("heap.html");
    PPT_EXPECT_TEXT(cell(heap, "//section[h2='Never used']//tr[th/a='hold']", 1), "12.0 KiB");
    PPT_EXPECT_TEXT(cell(heap, "//section[h2='Never used']//tr[th/a='hold']", 2), "3");
    PPT_EXPECT_TEXT(ppt_xpath(heap, "//div[dt='Never used']/dd"), "12.1 KiB in 7 blocks");
    PPT_EXPECT_TEXT(cell(heap, "//details[summary='Over time, by biography']//tr[contains(th, 'void')]", 1),
                    "4.10 KiB");
}

Test(html_tables, runs_and_their_children_keep_their_labels_through_a_merge)
{
    ppt_write("a.c", "#include <sys/wait.h>\n#include <unistd.h>\n"
                     "int main(int argc, char **argv) { if (argc > 1 && fork()) wait(0); }\n");
    ppt_build(ppt_any_compiler(), "-O0", "lines", "a.c -o app");
    ppt_ok("PROFPLUG_TEST=one ./app && ./app && PROFPLUG_TEST=two ./app fork && profreport --merge=all && "
           "profreport all --html");
    const char *names[] = {"app two", "app two", "app", "app one", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        PPT_EXPECT_TEXT(ppt_xpath(page("runs.html"), "//tbody/tr[%zu]/th", i + 1), names[i]);
}

Test(html_tables, runs_show_how_they_ended_and_what_each_thread_did)
{
    ppt_write("t.c", "#include <pthread.h>\n"
                     "#include <signal.h>\n"
                     "static void step(void) {}\n"
                     "static void *work(void *p) { for (int i = 0; i < 7; i++) step(); return p; }\n"
                     "int main(int argc, char **argv)\n"
                     "{\n"
                     "    pthread_t thread;\n"
                     "    pthread_create(&thread, 0, work, argv);\n"
                     "    pthread_join(thread, 0);\n"
                     "    return argc + raise(SIGKILL);\n"
                     "}\n");
    ppt_build(ppt_any_compiler(), "-O0", "auto", "-pthread t.c -o app");
    ppt_ok("! PROFPLUG_THREADS=1 ./app && profreport --html");
    xmlDoc *runs = page("runs.html");
    PPT_EXPECT_TEXT(cell(runs, "//tr[th='app']", 2), "abnormally");
    PPT_EXPECT_TEXT(cell(runs, "//tr[th='app']", 3), "–");
    PPT_EXPECT_TEXT(cell(runs, "//tr[contains(th, 'thread 1')]", 1), "1");
    PPT_EXPECT_TEXT(cell(runs, "//tr[contains(th, 'thread 2')]", 1), "8");
    PPT_EXPECT_HAS(ppt_xpath(page("index.html"), "//p[@class='notice']"), "1 of 1 run ended abnormally");
}

Test(html_output, is_reproducible)
{
    ppt_build_sample("auto lines");
    ppt_ok("./app && export SOURCE_DATE_EPOCH=86400 && profreport --html=a --html-file=a/one.html && "
           "profreport --html=b --html-file=b/one.html && diff -r a b");
    PPT_EXPECT_HAS(ppt_xpath(ppt_html("a/index.html"), "//footer"), "1970-01-02 00:00:00 UTC");
}
