#include "tests/adoption/calendar.h"

void ppt_copy_calendar(void)
{
    ppt_ok("cp -r \"$SOURCE\"/examples/calendar/. .");
}

void ppt_expect_calendar(json_t *report)
{
    /* Four years directly, and the February of two more. */
    PPT_EXPECT_EQ(ppt_function_count(report, "calendar.c", "is_leap_year"), 6);
    PPT_EXPECT_EQ(ppt_line_count(report, "calendar.c", 10), 24);
    PPT_EXPECT_EQ(ppt_line_count(report, "calendar.c", 11), 0);
    PPT_EXPECT_TEXT(ppt_branches(report, "calendar.c", 12), "2 22");

    const char *lists[][2] = {{"coverage.files", "path"}, {"centres", "file"}};
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        json_t *items = ppt_json(report, lists[list][0]);
        for (size_t i = 0; i < json_array_size(items); i++) {
            const char *path = json_string_value(ppt_json(json_array_get(items, i), lists[list][1]));
            cr_expect(!path || g_regex_match_simple("^((calendar|test_leap|test_year)\\.c)?$", path, 0, 0),
                      "%s is in the report", path);
        }
    }
}

void ppt_expect_calendar_with(const char *prefix, const char *cc)
{
    ppt_ok("rm -rf profplug-data; PATH=\"$PWD/%s/bin:$PATH\" make clean check CC='profplug %s'", prefix, cc);
    ppt_expect_calendar(ppt_parse_json(ppt_ok("'%s/bin/profreport' --json=- profplug-data", prefix)));
}
