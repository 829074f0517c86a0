/* --baseline: the table of changes, and --fail-over. */
#include "tests/data/synthetic.h"

struct work {
    uint64_t entries, ticks, bytes;
};

static void save(const char *folder, const struct ppt_centre *centres, const struct work *work, size_t count)
{
    struct ppt_live *live = ppt_begin_run(ppt_describe(centres, count, 0), 1);

    for (uint32_t i = 0; i < count; i++)
        ppt_spend(live, ppt_enter(live, PP_NODE_ROOT, i, work[i].entries), work[i].ticks, work[i].bytes);
    ppt_save_run(live, folder);
}

/* Entries go from 1000 to 1100, and bytes from 1000 to 500. Every line moves. */
static void save_both(void)
{
    save("old", (struct ppt_centre[]){{.name = "steady"}, {.name = "grown"}, {.name = "dropped"}},
         (struct work[]){{800, 100, 0}, {100, 100, 0}, {100, 0, 1000}}, 3);
    save("new", (struct ppt_centre[]){{.name = "added"}, {.name = "steady"}, {.name = "grown"}},
         (struct work[]){{50, 0, 500}, {800, 110, 0}, {250, 200, 0}}, 3);
}

Test(changes, tell_growth_from_noise)
{
    save_both();
    const char *table = ppt_ok("profreport --baseline=old --changes");

    PPT_EXPECT_TEXT(ppt_row_with(table, "grown"), "1.00 s 2.00 s +100.0% +100.0% +150 +150.0% 0 0 0 0 grown");
    PPT_EXPECT_TEXT(ppt_row_with(table, "steady"), "1.00 s 1.10 s noise noise 0 0 0 0 0 0 steady");
    PPT_EXPECT_TEXT(ppt_row_with(table, "dropped"),
                    "0 0 0 0 -100 -100.0% -1000 -100.0% -100.0% -1 dropped (gone)");
    PPT_EXPECT_HAS(table, "added (new)");
    PPT_EXPECT_HAS(ppt_ok("profreport --baseline=old"), "dropped (gone)");
    PPT_EXPECT_EQ(
        g_strv_length(g_strsplit(ppt_ok("profreport --baseline=old --summary --changes"), "(gone)", -1)), 2);
    PPT_EXPECT_EQ(ppt_number(ppt_report("--baseline=old"), "changes.0.before.self.bytes"), 1000);
    PPT_EXPECT_EQ(ppt_run("profreport --changes").status, 2);
}

Test(changes, follow_a_file_to_another_folder)
{
    save("old", (struct ppt_centre[]){{"f", .file = "kept/a.c"}, {"f", .file = "base/a.c"}},
         (struct work[]){{1, 0, 0}, {20, 0, 0}}, 2);
    save("new", (struct ppt_centre[]){{"f", .file = "kept/a.c"}, {"f", .file = "moved/a.c"}},
         (struct work[]){{1, 0, 0}, {30, 0, 0}}, 2);
    PPT_EXPECT_HAS(ppt_row_with(ppt_ok("profreport --baseline=old --changes"), "moved"), "+10 +50.0%");
}

Test(growth, is_compared_exactly_and_names_the_centres)
{
    save_both();
    const struct ppt_result result = ppt_run("profreport --baseline=old --fail-over=entries:9.99");

    PPT_EXPECT_EQ(result.status, 1);
    PPT_EXPECT_HAS(result.err, "entries went from 1000 to 1100 (+10.0%)");
    PPT_EXPECT_HAS(result.err, "grown (a.c:3): from 100 to 250");
    PPT_EXPECT_LACKS(result.err, "steady");
    ppt_ok(
        "profreport --baseline=old --fail-over=entries:10%% --fail-over=bytes:0 --fail-over=allocations:0");
    PPT_EXPECT_EQ(ppt_run("profreport old --baseline=new --fail-over=entries:0 --fail-over=bytes:99").status,
                  1);
}

Test(growth, that_cannot_be_judged_is_an_error)
{
    const char *wrong[] = {"time:5", "entries", "entries:", "entries:-1", "entries:nan", "lines-run:5"};

    save_both();
    PPT_EXPECT_EQ(ppt_run("profreport --fail-over=entries:5").status, 2);
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        PPT_EXPECT_EQ(ppt_run("profreport --baseline=old --fail-over=%s", wrong[i]).status, 2);
}

Test(growth, follows_call_sites_and_lines_through_an_edit_above_them)
{
    const char *source = "%sstatic volatile int n;\n"
                         "static void g(void) { n++; }\n"
                         "int main(void) {\n"
                         "    g();\n"
                         "    for (int i = 0; i < %d; i++)\n"
                         "        g();\n"
                         "}\n";
    const char *folders[] = {"old", "moved", "grown"};

    for (int i = 0; i < 3; i++) {
        ppt_write("a.c", ppt_format(source, i ? "\n\n" : "", i < 2 ? 10 : 20));
        ppt_build(ppt_any_compiler(), "-O2", "auto-calls lines", "a.c -o app");
        ppt_ok("PROFPLUG_DIR=%s ./app", folders[i]);
        if (i == 1)
            PPT_EXPECT_LACKS(ppt_ok("profreport moved --baseline=old --changes --fail-over=entries:0 "
                                    "--fail-over=lines-run:0"),
                             "(new)");
    }
    const struct ppt_result result =
        ppt_run("profreport grown --baseline=old --fail-over=entries:5 --fail-over=lines-run:5");
    PPT_EXPECT_EQ(result.status, 1);
    PPT_EXPECT_HAS(result.err, "g@8 (a.c:8): from 10 to 20");
    PPT_EXPECT_LACKS(result.err, "g@6");
    PPT_EXPECT_HAS(result.err, "g (a.c): from 11 to 21");
}
