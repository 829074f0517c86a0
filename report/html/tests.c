/* What each test ran, and a small set of tests that keeps the coverage of all. */
#include "report/html/cells.h"
#include "report/html/views.h"
#include "report/model/coverage/minimal_tests.h"

void pp_html_tests(const struct pp_page *page)
{
    const struct pp_coverage *coverage = page->html->coverage;
    g_autofree struct pp_test_reach *reach = pp_reach_of_tests(coverage);
    const struct pp_minimal_tests small = pp_find_minimal_tests(coverage);

    pp_putf(page,
            "<h1>Tests <span>%u of %u keep%s the coverage</span></h1>\n<p class=hint>The small set covers "
            "every line, outcome, function and condition that the tests do, and none of it can be dropped. "
            "<code>--minimal-tests</code> prints it.</p>\n",
            small.count, coverage->test_count, small.count == 1 ? "s" : "");
    if (small.unlabelled)
        pp_put(page, "<p class=notice>Runs without a label cover code that no labelled test does. The small "
                     "set does not keep it.</p>\n");
    pp_begin_table(page, "sortable test-reach", "Test");
    pp_put(page, "<th>Small set<th>Lines run<th>By it alone");
    pp_put_rows(page);
    for (uint32_t i = 0; i < coverage->test_count; i++) {
        pp_put(page, "\n<tr><th>");
        pp_put_text(page, coverage->tests[i]);
        pp_put(page, small.chosen[i] ? "<td class=pass data-v=1>✓ kept" : "<td class=dim data-v=0>spare");
        pp_count_cell(page, reach[i].lines);
        pp_count_cell(page, reach[i].alone);
    }
    pp_end_table(page);
    g_free(small.chosen);
}
