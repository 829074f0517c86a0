/* Real reports in headless Chromium. The scripts hold the expectations. */
#include "tests/data/synthetic.h"
#include "tests/html/sample.h"

static void report_everything(const char *option)
{
    ppt_build_sample("auto mcdc");
    ppt_ok(
        "PROFPLUG_DIR=old ./app A 2 3 4 5 && "
        "PROFPLUG_TEST=smoke PROFPLUG_HEAP=1 PROFPLUG_HEAP_MS=5 ./app && "
        "{ sed 45,46d src/main.c | diff -u --label a/src/main.c --label b/src/main.c - src/main.c; true; } "
        ">p.diff && profreport %s --baseline=old --patch=p.diff --fail-under-line=50",
        option);
}

Test(html_browser, a_folder_works_by_mouse_and_by_keyboard)
{
    report_everything("--html");
    ppt_node("click_through.mjs", "profplug-html/index.html");
}

Test(html_browser, one_file_works_alone)
{
    report_everything("--html-file=alone/report.html");
    PPT_EXPECT_TEXT(ppt_ok("ls -A alone"), "report.html\n");
    ppt_node("click_through.mjs", "alone/report.html");
}

Test(html_browser, every_page_is_accessible_in_both_themes_and_on_a_phone)
{
    report_everything("--html");
    PPT_EXPECT_HAS(ppt_node("audit.mjs", "profplug-html/*.html profplug-html/source/*.html"), "15 pages");
}

/* All the samples fall in `sampled`. Nearly all the entries are of `busy`, whose callees make the tree too
 * large to start wholly open. */
static void save_run(const char *folder, uint64_t samples)
{
    enum { NAMED = 3, CENTRES = NAMED + 120 };
    struct ppt_centre centres[CENTRES] = {{.name = "sampled"}, {.name = "main"}, {.name = "busy"}};
    for (uint32_t i = NAMED; i < CENTRES; i++)
        centres[i].name = ppt_format("leaf%u", i);

    struct ppt_live *live = ppt_begin_run(ppt_describe(centres, CENTRES, 0), 1);
    ppt_spend(live, ppt_enter(live, PP_NODE_ROOT, 0, 1), samples, 0);
    const uint64_t busy = ppt_enter(live, ppt_enter(live, PP_NODE_ROOT, 1, 1), 2, 1000000);
    for (uint32_t i = NAMED; i < CENTRES; i++)
        ppt_enter(live, busy, i, 1);
    ppt_save_run(live, folder);
}

Test(html_browser, trees_open_on_entries_until_there_are_enough_samples)
{
    save_run("few", 9);
    save_run("enough", 10);
    ppt_ok("profreport few --html=few-html && profreport enough --html=enough-html");
    ppt_node("few_samples.mjs", "few-html/index.html enough-html/index.html");
}

Test(html_browser, trees_turn_over_and_growth_is_accessible)
{
    const struct ppt_centre centres[] = {{.name = "left"}, {.name = "right"}, {.name = "leaf"}};
    const GByteArray *description = ppt_describe(centres, G_N_ELEMENTS(centres), 0);

    for (int size = 1; size <= 3; size++) {
        struct ppt_live *live = ppt_begin_run(description, size);
        ppt_spend(live, ppt_enter(live, ppt_enter(live, PP_NODE_ROOT, 0, 1), 2, 5), 30, 8);
        ppt_spend(live, ppt_enter(live, ppt_enter(live, PP_NODE_ROOT, 1, 1), 2, 3), 10, 0);
        ppt_save_run(live, ppt_format(PP_SIZE_FOLDER "%d", size));
    }
    ppt_ok("profreport --html --bottom-up --growth --per-run");
    ppt_node("bottom_up.mjs", "profplug-html/index.html");
    PPT_EXPECT_HAS(ppt_node("audit.mjs", "profplug-html/growth.html profplug-html/tree.html"), "2 pages");
}

Test(html_browser, hostile_text_stays_text)
{
    ppt_run_hostile_sample();
    ppt_ok("profreport --html --html-file --title=%s", g_shell_quote(PPT_HOSTILE));
    ppt_node("hostile.mjs", "profplug-html/index.html profplug.html");
}
