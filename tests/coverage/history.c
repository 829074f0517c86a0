/* --history and --badge. */
#include "tests/coverage/sample.h"

Test(history, gains_a_line_for_each_report)
{
    sample_measure("lines");
    ppt_ok("SOURCE_DATE_EPOCH=86400 profreport --history=kept/h.jsonl");
    const char *first =
        "{\"time\":\"1970-01-02T00:00:00Z\",\"commit\":null,\"lines\":{\"hit\":9,\"total\":13},"
        "\"branches\":{\"hit\":6,\"total\":8},\"functions\":{\"hit\":2,\"total\":3},\"mcdc\":null}\n";
    PPT_EXPECT_TEXT(ppt_read("kept/h.jsonl"), first);

    sample_commit();
    ppt_ok("./app -1 && truncate -s -1 kept/h.jsonl");
    expect_status(1, "--history=kept/h.jsonl --fail-under-line=100");
    const char *both = ppt_read("kept/h.jsonl");
    cr_assert(g_str_has_prefix(both, first));
    json_t *second = ppt_parse_json(both + strlen(first));
    PPT_EXPECT_EQ(ppt_number(second, "lines.hit"), 10);
    PPT_EXPECT_TEXT(json_string_value(ppt_json(second, "commit")), g_strchomp(ppt_ok("git rev-parse HEAD")));
}

Test(history, another_file_is_refused_and_left_alone)
{
    sample_measure("lines");
    const char *const damaged[] = {"<<<<<<< HEAD\n", "{\"lines\":{\"hit\":1,\"total\":2}}\n",
                                   "{\"time\":\"2030-01-31T12:00:00Z\",\"lines\":{\"hit\":3,\"total\":2}}\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(damaged); i++) {
        const char *text = ppt_format("\uFEFF{\"time\":\"2030-01-31T12:00:00Z\"}\r\n\r\n%s", damaged[i]);
        ppt_write("h", text);
        PPT_EXPECT_HAS(expect_status(2, "--history=h"), "h:3: ");
        PPT_EXPECT_TEXT(ppt_read("h"), text);
    }
}

Test(badge, shows_line_coverage)
{
    sample_measure("lines");
    ppt_ok("profreport --badge && profreport --badge=main.svg --include=main.c");
    PPT_EXPECT_TEXT(ppt_xpath(ppt_xml("coverage.svg"), "//*[local-name()='text'][2]"), "69.2%");
    PPT_EXPECT_TEXT(ppt_xpath(ppt_xml("coverage.svg"), "//*[local-name()='rect'][2]/@fill"), "#cf222e");
    PPT_EXPECT_TEXT(ppt_xpath(ppt_xml("main.svg"), "//*[local-name()='title']"), "coverage: 100.0%");
    PPT_EXPECT_TEXT(ppt_xpath(ppt_xml("main.svg"), "//*[local-name()='rect'][2]/@fill"), "#1a7f37");
    expect_status(2, "--badge --include=nothing");
}
