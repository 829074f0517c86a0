/* What --html does to the folder that it writes to. */
#include "tests/html/sample.h"

static void measure(void)
{
    ppt_write("a.c", "int b(void);\nint main(void) { return b(); }\n");
    ppt_write("b.c", "int b(void) { return 0; }\n");
    ppt_measure(ppt_any_compiler(), "-O0", "lines", "a.c b.c");
}

static char *contents(const char *folder)
{
    return ppt_ok("find %s -type f -exec sha256sum {} + -o -print | sort", folder);
}

Test(html_folder, stale_pages_go_and_the_users_files_stay)
{
    measure();
    ppt_ok("profreport --html=out && cp out/source/b.c.*.html out/source/kept.html && "
           "echo mine | tee out/notes.html out/assets/mine.js && profreport --html=out --exclude=b.c");
    PPT_EXPECT_TEXT(ppt_ok("ls out/source | cut -d. -f1 | xargs"), "a kept\n");
    PPT_EXPECT_TEXT(ppt_ok("cat out/notes.html out/assets/mine.js"), "mine\nmine\n");
}

Test(html_folder, a_file_of_the_users_is_never_replaced)
{
    measure();
    ppt_write("site/index.html", "<p>Our home page\n");
    char *before = contents("site");
    struct ppt_result result = ppt_run("profreport --html=site");
    PPT_EXPECT_EQ(result.status, 2);
    PPT_EXPECT_HAS(result.err, "site/index.html is in the way");
    PPT_EXPECT_TEXT(contents("site"), before);
}

Test(html_folder, links_do_not_lead_pages_elsewhere)
{
    measure();
    ppt_ok("mkdir out elsewhere && ln -s ../elsewhere out/source");
    PPT_EXPECT_EQ(ppt_run("profreport --html=out").status, 2);
    PPT_EXPECT_TEXT(ppt_ok("ls -A elsewhere"), "");
}

Test(html_folder, a_failed_write_leaves_the_old_report_whole)
{
    measure();
    ppt_ok("profreport --html=out");
    char *before = contents("out");
    /* The pages fit in this limit, and the script does not. */
    const char *limited = "./app; trap '' XFSZ; ulimit -f 20; profreport --html=%s";
    struct ppt_result result = ppt_run(limited, "out");
    PPT_EXPECT_EQ(result.status, 2);
    PPT_EXPECT_HAS(result.err, "cannot write the HTML report in out");
    PPT_EXPECT_TEXT(contents("out"), before);

    PPT_EXPECT_EQ(ppt_run(limited, "new").status, 2);
    cr_expect_not(ppt_exists("new"));
}

Test(html_folder, reports_at_once_and_after_a_kill_leave_one_whole_report)
{
    measure();
    ppt_write("out/.profplug-staging/index.html", "half a pa");
    ppt_ok("export SOURCE_DATE_EPOCH=1 && profreport --html=clean && "
           "seq 6 | xargs -P6 -I{} profreport --html=out && diff -r clean out");
}

Test(html_folder, a_place_that_is_no_folder_is_an_error)
{
    measure();
    struct ppt_result result = ppt_run("profreport --html=a.c");
    PPT_EXPECT_EQ(result.status, 2);
    PPT_EXPECT_HAS(result.err, "cannot write a.c: Not a directory");
    PPT_EXPECT_HAS(ppt_run("profreport --html=-").err, "--html-file=-");
}

Test(html_folder, hostile_paths_give_plain_names_inside_it)
{
    ppt_run_hostile_sample();
    char *before = contents(".");
    ppt_ok("profreport --html=out");
    PPT_EXPECT_TEXT(
        ppt_ok("find out | LC_ALL=C grep -vaxE 'out(/source|/assets)?(/[A-Za-z0-9_][A-Za-z0-9_.-]*)?'; true"),
        "");
    ppt_ok("cat out/*.html out/*/* | iconv -f utf-8 -t utf-8 >/dev/null && rm -r out");
    PPT_EXPECT_TEXT(contents("."), before);
}
