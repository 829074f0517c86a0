#include "tests/coverage/sample.h"

/* Changes line 3, which runs, and line 4, which does not, and adds a comment. */
static void change_and_measure(const char *file)
{
    ppt_ok("sed -i 's/n < 0/n <= -1/; s/return -1/return -2/; $a /* end */' '%s'", file);
    ppt_build(ppt_any_compiler(), "-O0", "lines", ppt_format("main.c '%s' -o app", file));
    ppt_ok("./app 5 0");
}

static void expect_half(const char *arguments)
{
    cr_expect_str_eq(ratio(ppt_report(arguments), "patch.lines"), "1/2", "%s", arguments);
}

Test(patch, gates_the_changed_lines)
{
    sample_write();
    sample_commit();
    ppt_ok("git checkout -qb topic");
    change_and_measure("src/calc.c");
    expect_status(0, "--since=main --fail-under-patch=50");

    /* What main gained meanwhile is not this branch's change. */
    ppt_ok("git commit -qam change && git checkout -q main && sed -i 's/return 0/return 3/' main.c && "
           "git commit -qam other && git checkout -q topic");
    char *failure = expect_status(1, "--since=main --fail-under-patch=51");
    PPT_EXPECT_HAS(failure, "50.00% (1 of 2), below 51%\n  src/calc.c:4: never ran\n");
    PPT_EXPECT_LACKS(failure, "src/calc.c:9");
    PPT_EXPECT_TEXT(ppt_ok("profreport --since=main --misses"),
                    "src/calc.c:3: `n <= -1` was never true\nsrc/calc.c:4: never ran\n");
    expect_half("--since=main --root=src");
    ppt_write(".gitattributes", "calc.c -diff\n");
    expect_half("--since=main");
    PPT_EXPECT_TEXT(ratio(ppt_report("--patch=<(git diff main...)"), "patch.lines"), "5/9");
    PPT_EXPECT_TEXT(ratio(ppt_report("--patch=<(git diff --binary main...)"), "patch.lines"), "5/9");
    PPT_EXPECT_HAS(expect_status(2, "--since=nowhere"), "--since=nowhere: git says");
    PPT_EXPECT_HAS(expect_status(2, "--since=--output=x"), "takes a branch or a commit");
}

Test(patch, is_read_in_the_forms_that_git_writes)
{
    static const char *const makers[] = {
        "git diff",
        "git diff -U0",
        "git diff --no-prefix",
        "git diff -W",
        "git -c diff.mnemonicPrefix=true diff",
        "git -c diff.suppressBlankEmpty=true diff",
        "git diff | sed 's/$/\\r/'",
        "git diff | tr '\\n' '\\r'",
        "git diff | sed 's/$/  /'",
        "printf '\\xef\\xbb\\xbf'; git diff | tail -n +3",
        "git commit -qam change && git format-patch -1 --stdout",
    };
    sample_write();
    ppt_ok("echo >> src/calc.c");
    sample_commit();
    change_and_measure("src/calc.c");
    for (size_t i = 0; i < G_N_ELEMENTS(makers); i++) {
        ppt_ok("(%s) > change.diff", makers[i]);
        cr_expect_str_eq(ratio(ppt_report("--patch=change.diff"), "patch.lines"), "1/2", "%s", makers[i]);
    }
    ppt_write("profplug.ini", "since = nowhere\n");
    expect_half("--patch=- < change.diff");
    expect_half("--patch=change.diff --root=src");
}

Test(patch, is_read_in_the_forms_that_diff_writes)
{
    sample_write();
    ppt_ok("mkdir old new && cp -r src old && cp src/calc.c calc.orig");
    change_and_measure("src/calc.c");
    ppt_ok("cp -r src new; diff -u calc.orig src/calc.c > a.diff; diff -ruN old new > b.diff; "
           "diff -u \"$PWD/calc.orig\" \"$PWD/src/calc.c\" > c.diff; rm old/src/calc.c; diff -ru old new > "
           "d.diff; true");
    expect_half("--patch=a.diff");
    expect_half("--patch=<(expand a.diff)");
    expect_half("--patch=b.diff");
    expect_half("--patch=c.diff");
    PPT_EXPECT_TEXT(ratio(ppt_report("--patch=d.diff"), "patch.lines"), "5/9");
}

Test(patch, follows_renames_deletions_and_quoted_names)
{
    sample_write();
    ppt_write("gone.c", "int gone(void)\n{\n    return 1;\n}\n");
    sample_commit();
    ppt_ok("git rm -q gone.c && git mv src/calc.c 'src/é \"x\".c'");
    change_and_measure("src/é \"x\".c");
    PPT_EXPECT_HAS(ppt_ok("git diff HEAD | tee change.diff"), "+++ \"b/src/\\303\\251 \\\"x\\\".c\"");
    expect_half("--patch=change.diff --fail-under-patch=50");
    expect_half("--since=HEAD --fail-under-patch=50");
}

Test(patch, passes_if_it_touches_no_code)
{
    sample_write();
    ppt_write("limits.h", "#define LIMIT 1\n");
    sample_commit();
    ppt_ok("echo '/* end */' >> main.c && sed -i '1i #include \"limits.h\"' main.c && sed -i 's/$/\\r/' "
           "src/calc.c && "
           "printf -- '++ b/x.c\\n@@ x\\n' > notes.md && git add notes.md limits.h && : > empty.diff");
    sample_build("lines");
    ppt_ok("./app");
    PPT_EXPECT_HAS(ppt_ok("profreport --since=main --fail-under-patch=100"), "nothing to cover");
    PPT_EXPECT_HAS(expect_status(0, "--patch=empty.diff --fail-under-patch=100"), "is empty");
}

Test(patch, fails_for_a_source_that_was_never_compiled_in)
{
    sample_measure("lines");
    sample_commit();
    ppt_write("extra/new.c", "int fresh(void)\n{\n    return 1;\n}\n");
    ppt_ok("git add extra");
    PPT_EXPECT_HAS(expect_status(1, "--since=main --fail-under-patch=0"), "extra/new.c: never compiled in");
    expect_status(0, "--since=main --fail-under-patch=100 --exclude=extra");
    expect_status(0, "--since=main --fail-under-patch=100 --root=src");

    ppt_build(ppt_any_compiler(), "-O0", "lines exclude=*/extra/*", "main.c src/calc.c extra/new.c -o app");
    ppt_ok("./app");
    expect_status(0, "--since=main --fail-under-patch=100");
}

Test(patch, bad_ones_are_refused)
{
    sample_write();
    sample_commit();
    change_and_measure("src/calc.c");
    ppt_ok("git diff -R --no-prefix > reversed; git diff | head -n 8 > cut; git diff --color > coloured; "
           "git diff | iconv -t UTF-16 > wide; git diff | sed 's/^@@ -1,/@@ -x,/' > header; "
           "git diff | sed 's/^@@/@@@/' > combined");
    PPT_EXPECT_HAS(expect_status(2, "--patch=reversed"), "src/calc.c, which differs at line 3");
    PPT_EXPECT_HAS(expect_status(2, "--patch=cut"), "cut:8: a hunk is not as long as its header says");
    PPT_EXPECT_HAS(expect_status(2, "--patch=coloured"), "not a unified diff");
    PPT_EXPECT_HAS(expect_status(2, "--patch=wide"), "save it as UTF-8");
    PPT_EXPECT_HAS(expect_status(2, "--patch=header"), "header:5: this hunk has no valid header");
    PPT_EXPECT_HAS(expect_status(2, "--patch=combined"), "combined diff");
    PPT_EXPECT_HAS(expect_status(2, "--patch=absent"), "absent");
    PPT_EXPECT_HAS(expect_status(2, "--patch=cut --since=main"), "both give the change");
}

Test(patch, that_is_cut_off_or_stale_is_refused)
{
    sample_write();
    sample_commit();
    change_and_measure("src/calc.c");
    for (int lines = 1; lines <= 4; lines++)
        PPT_EXPECT_HAS(expect_status(2, ppt_format("--patch=<(git diff | head -n %d)", lines)), "is cut off");
    PPT_EXPECT_HAS(expect_status(2, "--patch=<(git diff; printf 'diff --g')"), "is cut off");
    ppt_write("removal", "--- main.c\n+++ main.c\n@@ -1,2 +1 @@\n int other;\n-int gone;\n");
    PPT_EXPECT_HAS(expect_status(2, "--patch=removal"), "main.c, which differs at line 1");

    ppt_ok("touch empty.c && git add -N empty.c");
    expect_half("--patch=<(git diff src; git diff empty.c)");
}

Test(patch, may_be_a_series_whose_commits_shift_each_other)
{
    sample_write();
    sample_commit();
    ppt_ok("sed -i 's/return -1/return -3/; s/n++/n--/' src/calc.c && git commit -qam one && "
           "sed -i 's/return -3/return -1/; s/n--/n++/; 1i /* top */' src/calc.c");
    change_and_measure("src/calc.c");
    expect_half("--patch=<(git commit -qam two && git format-patch -2 --stdout)");
}

Test(patch, since_warns_of_a_compiled_source_that_git_does_not_know)
{
    sample_measure("lines");
    sample_commit();
    ppt_ok("git rm -q --cached src/calc.c && touch idle.c");
    char *warnings = expect_status(0, "--since=main");
    PPT_EXPECT_HAS(warnings, "src/calc.c is compiled but untracked");
    PPT_EXPECT_LACKS(warnings, "idle.c");
    ppt_write(".gitignore", "src\n");
    PPT_EXPECT_TEXT(expect_status(0, "--since=main"), "");
}

Test(patch, since_blames_neither_side_of_two_merge_bases)
{
    sample_write();
    sample_commit();
    ppt_ok(
        "git checkout -qb topic && sed -i 's/n++/n--/' src/calc.c && git commit -qam one && git checkout -q "
        "main && "
        "sed -i 's/return 0/return !argc/' main.c && git commit -qam two && git merge -q --no-edit topic && "
        "git checkout -q topic && git merge -q --no-edit main^");
    change_and_measure("src/calc.c");
    expect_half("--since=main");
}
