/* Whole jobs, across pages. scripts/test-journeys runs the same scripts on real programs. */
#include "tests/html/sample.h"

enum { STEPS = 60 };

/* programs/store.c, and enough functions beside it to fill a screen. Each has a miss. */
static void run_store(void)
{
    GString *steps = g_string_new("static volatile int sum;\n");
    for (int i = 0; i < STEPS; i++)
        g_string_append_printf(
            steps, "static void step%d(int n)\n{\n    sum++;\n    if (n < 0)\n        sum = 0;\n}\n", i);
    g_string_append(steps, "void every_step(int n)\n{\n");
    for (int i = 0; i < STEPS; i++)
        g_string_append_printf(steps, "    for (int i = 0; i <= %d; i++) step%d(n);\n", i, i);
    ppt_write("src/steps.c", g_string_append(steps, "}\n")->str);
    ppt_ok("cp \"$SOURCE\"/tests/html/programs/store.c src");
    ppt_build(ppt_any_compiler(), "-O0", "auto lines", "-g src/store.c src/steps.c -o app");
    ppt_ok("export PROFPLUG_HEAP=1 && PROFPLUG_DIR=before ./app 10 && PROFPLUG_TEST=long ./app 100 && "
           "{ sed 0~18d src/steps.c | diff -u --label a/src/steps.c --label b/src/steps.c - src/steps.c; "
           "true; } >p.diff");
}

static void report_store(void)
{
    run_store();
    PPT_EXPECT_EQ(ppt_run("profreport profplug-data --baseline=before --patch=p.diff --fail-under-line=100 "
                          "--history=history --html --html-file")
                      .status,
                  1);
}

static char *text_of(const char *page, const char *path)
{
    return ppt_xpath(ppt_html(ppt_format("profplug-html/%s.html", page)), "normalize-space(%s)", path);
}

Test(html_jobs, can_be_finished_over_http)
{
    report_store();
    PPT_EXPECT_HAS(ppt_node("journeys.mjs", "http:profplug-html/index.html"), "10 journeys");
}

Test(html_jobs, every_link_of_one_file_lands_on_what_it_names)
{
    report_store();
    g_setenv("OPENED_OF_A_KIND", "1", TRUE);
    PPT_EXPECT_HAS(ppt_node("links.mjs", "profplug.html"), "land where they say");
}

Test(html_jobs, a_figure_is_the_same_on_every_page)
{
    report_store();
    PPT_EXPECT_HAS(ppt_node("figures.mjs", "profplug.html"), "figures agree");
}

Test(html_jobs, the_page_narrows_a_tree_as_the_options_do)
{
    run_store();
    ppt_ok("report() { profreport profplug-data \"$@\"; }; report --html=all && "
           "report --html=a --focus=xmalloc --focus=descend --ignore='ch*' && report --html=b --hide=descend "
           "--hide=xmalloc && "
           "report --html=c --bottom-up --hide=main");
    ppt_node("narrowing.mjs", "all/tree.html 'focus=xmalloc&focus=descend&ignore=ch*' a/tree.html "
                              "'hide=descend&hide=xmalloc' b/tree.html 'turned=1&hide=main' c/tree.html");
}

Test(html_jobs, a_wrapper_hides_neither_who_holds_nor_who_asks_for_more)
{
    report_store();
    PPT_EXPECT_TEXT(text_of("heap", "//table[contains(@class, 'peak-stacks')]/tbody/tr/th"),
                    "xmalloc ← load_cache ← main");
    PPT_EXPECT_TEXT(text_of("heap", "//table[contains(@class, 'leak-stacks')]/tbody/tr/th"),
                    "xmalloc ← forget ← main");
    /* 90 more blocks of 64 KiB, none of them its own. */
    PPT_EXPECT_TEXT(text_of("baseline", "//tr[th/a='churn']/td[last() - 1]"), "+5.62 MiB (900.0%)");
}

Test(html_jobs, bytes_are_told_by_line_and_by_library_call)
{
    report_store();
    /* 100 blocks of 64 KiB, one of 1 MiB and one of 24 bytes. */
    const char *bytes = "7602200";
    const char *line = "//table[contains(@class, 'allocating-lines')]//tr[th/a='store.c:8']";
    PPT_EXPECT_TEXT(text_of("index", ppt_format("%s/td[2]/@data-v", line)), bytes);
    PPT_EXPECT_TEXT(
        text_of("centres", "//section[@id='calls']//tr[th='malloc from xmalloc store.c:8']/td[last()]"),
        "102");
    PPT_EXPECT_TEXT(
        text_of("calls", "//section[h2='xmalloc']//tr[th='malloc most at store.c:8']/td[last() - 1]/@data-v"),
        bytes);
    char *address = text_of("index", ppt_format("substring-before(%s/th/a/@href, '.html')", line));
    PPT_EXPECT_HAS(text_of(address, "//tr[@id='L8']//small"), "7.25 MiB in 102 blocks");
}
