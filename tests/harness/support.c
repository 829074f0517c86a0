/* The other tests are only as good as these answers. */
#include "tests/support/support.h"

Test(harness, commands_give_their_status_and_output)
{
    ppt_write("a/b.txt", "a longer text");
    ppt_write("a/b.txt", "text");
    struct ppt_result result = ppt_run("cat a/b.txt; echo oops >&2; exit %d", 3);
    PPT_EXPECT_EQ(result.status, 3);
    PPT_EXPECT_TEXT(result.out, "text");
    PPT_EXPECT_TEXT(result.err, "oops\n");
    PPT_EXPECT_EQ(ppt_run("kill -ABRT $$").status, 134);
}

Test(harness, short_names_lose_scope_and_template_arguments)
{
    PPT_EXPECT_TEXT(ppt_short_name("ns::Box<std::pair<int, a::b>>::get<int>"), "get");
    PPT_EXPECT_TEXT(ppt_short_name("main"), "main");
}
