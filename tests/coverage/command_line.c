/* Options, profplug.ini, where outputs go, and the terminal. */
#include "tests/coverage/sample.h"

Test(options, slips_get_the_right_form)
{
    sample_measure("lines");
    PPT_EXPECT_HAS(expect_status(2, "--coberture"), "did you mean --cobertura?");
    PPT_EXPECT_HAS(expect_status(2, "--fail-under-lines=80"), "did you mean --fail-under-line?");
    PPT_EXPECT_HAS(expect_status(2, "--cober"), "did you mean --cobertura?");
    PPT_EXPECT_HAS(expect_status(2, "--zzzzzz"), "--help lists the options");
    PPT_EXPECT_HAS(expect_status(2, "-lcov"), "write --lcov");
    PPT_EXPECT_HAS(expect_status(2, "--html out"), "write --html=out");
    PPT_EXPECT_HAS(expect_status(2, "--lcov main.c"), "write --lcov=main.c");
    PPT_EXPECT_HAS(expect_status(2, "--root"), "write --root=DIR");
    PPT_EXPECT_HAS(expect_status(2, "--lcov="), "needs a value");
    PPT_EXPECT_HAS(expect_status(2, "--files=x"), "takes no value");
    PPT_EXPECT_HAS(expect_status(2, "--completion=csh"), "one of bash|zsh|fish");
    for (const char *const *value = (const char *const[]){"101", "-1", "nan", "80,5", "x", NULL}; *value;
         value++)
        PPT_EXPECT_HAS(expect_status(2, ppt_format("--fail-under-line=%s", *value)),
                       "a percentage from 0 to 100");

    expect_status(1, "--fail-under-line 70");
    expect_status(0, "--lcov profplug-data");
    expect_status(0, "-- profplug-data");
}

Test(options, help_manual_and_completion_come_from_the_table)
{
    PPT_EXPECT_TEXT(ppt_ok("profreport --version"), "profreport " PP_VERSION "\n");
    PPT_EXPECT_HAS(ppt_ok("profreport -h"), "profreport --html --cobertura --fail-under-line=80");
    PPT_EXPECT_TEXT(ppt_ok("profreport --help | awk 'length > 80'"), "");

    struct ppt_result manual =
        ppt_run("MANWIDTH=100 man --warnings -l \"$PREFIX/share/man/man1/profreport.1\"");
    PPT_EXPECT_HAS(manual.out, "--cobertura[=FILE]");
    PPT_EXPECT_TEXT(manual.err, "");

    const char *bash =
        "source <(profreport --completion=bash); COMP_WORDS=(profreport %s); COMP_CWORD=%d; _profreport; "
        "echo \"${COMPREPLY[*]}\"";
    PPT_EXPECT_TEXT(ppt_ok(bash, "--fail-under-f", 1), "--fail-under-function= --fail-under-file=\n");
    PPT_EXPECT_TEXT(ppt_ok(bash, "--completion = z", 3), "zsh\n");
    PPT_EXPECT_HAS(ppt_ok("profreport --completion=fish > c.fish && HOME=$PWD fish -c 'source c.fish; "
                          "complete -C \"profreport --cob\"'"),
                   "--cobertura\t");
    PPT_EXPECT_HAS(ppt_ok("profreport --completion=zsh > c.zsh && zsh -fc '_arguments() { print -rl -- "
                          "\"$@\" }; source ./c.zsh'"),
                   "\n--lcov=-[An LCOV tracefile]::value:_files\n");
}

Test(ini, gives_options_and_the_command_line_wins)
{
    sample_measure("lines");
    ppt_write("profplug.ini",
              "\xEF\xBB\xBF# Coverage\r\n[profreport]\r\n; gates\r\n\r\n  fail-under-line = 70 # for now\r\n"
              "lcov\r\nsonar = no\r\njson = \"a #1.json\"\r\nignore-markers = True\r\n"
              "exclude=nothing\r\nexclude =\u00A0'main.c'");
    PPT_EXPECT_HAS(expect_status(1, ""), "(5 of 9), below 70%");
    cr_expect(ppt_exists("coverage.info") && ppt_exists("a #1.json") && !ppt_exists("coverage-sonar.xml"));
    expect_status(0, "--fail-under-line=50");
    expect_status(0, "--exclude=src");
    expect_status(0, "--no-fail-under-line");
    expect_status(0, "--no-config");
}

Test(ini, is_found_in_the_root_and_its_paths_start_there)
{
    sample_measure("lines");
    ppt_write("profplug.ini", "lcov = out/a.info\n");
    ppt_write("ci/other.ini", "root = ../src\n");
    ppt_ok("cd ci && profreport --root=.. ..");
    PPT_EXPECT_HAS(ppt_read("out/a.info"), "SF:src/calc.c");
    PPT_EXPECT_TEXT(ratio(ppt_report("--config=ci/other.ini"), "lines"), "5/9");
}

Test(ini, slips_name_their_line)
{
    ppt_write("profplug.ini", "\nfail_under_line = 80\n");
    PPT_EXPECT_HAS(expect_status(2, ""),
                   "profplug.ini:2: unknown option fail_under_line; did you mean fail-under-line?");
    expect_status(0, "--help");
    ppt_write("profplug.ini", "[report]\n");
    PPT_EXPECT_HAS(expect_status(2, ""), "options belong under [profreport]");
    ppt_ok("echo lcov | iconv -t UTF-16 > profplug.ini");
    PPT_EXPECT_HAS(expect_status(2, ""), "save it as UTF-8");
    PPT_EXPECT_HAS(expect_status(2, "--config=absent.ini"), "absent.ini");
}

Test(outputs, are_written_whole_or_not_at_all)
{
    sample_measure("lines");
    ppt_write("out/profplug.xml", "before");
    struct ppt_result result = ppt_run("trap '' XFSZ; ulimit -f 1; profreport --xml=out/profplug.xml");
    PPT_EXPECT_EQ(result.status, 2);
    PPT_EXPECT_HAS(result.err, "cannot write out/profplug.xml");
    PPT_EXPECT_TEXT(ppt_read("out/profplug.xml"), "before");
    PPT_EXPECT_TEXT(ppt_ok("ls -A out"), "profplug.xml\n");
}

Test(outputs, one_that_cannot_be_written_is_an_error_that_spares_the_others)
{
    sample_measure("lines");
    PPT_EXPECT_HAS(expect_status(2, "--json=main.c/x.json --lcov"), "cannot write main.c/x.json");
    cr_expect(ppt_exists("coverage.info"));
    PPT_EXPECT_HAS(expect_status(2, "--json=src"), "cannot write src");
    PPT_EXPECT_HAS(expect_status(2, "--json=- > /dev/full"), "cannot write to standard output");
    PPT_EXPECT_HAS(expect_status(2, "--xml=./coverage.xml --cobertura"), "would both write");
    PPT_EXPECT_HAS(ppt_ok("profreport --lcov=>(cat) | cat"), "SF:main.c");
}

static char *on_terminal(const char *settings, const char *arguments)
{
    return ppt_ok(
        "env -u NO_COLOR TERM=xterm %s script -qec 'profreport %s' /dev/null < /dev/null | tr -d '\\r'",
        settings, arguments);
}

Test(terminal, alone_gets_colour_and_text_that_fits)
{
    sample_write();
    ppt_ok("mv src a-folder-whose-name-is-longer-than-the-terminal-is-wide");
    ppt_build(ppt_any_compiler(), "-O0", "lines", "main.c a-*/calc.c -o app");
    char *piped = ppt_ok("./app 5 0 && COLUMNS=50 profreport --files --annotate");
    PPT_EXPECT_LACKS(piped, "\033");
    PPT_EXPECT_LACKS(piped, "…");
    PPT_EXPECT_HAS(on_terminal("", "--annotate"), "\033[31m     #####");
    PPT_EXPECT_LACKS(on_terminal("NO_COLOR=1", "--annotate"), "\033");

    char *table = on_terminal("NO_COLOR=1 COLUMNS=50", "--files");
    PPT_EXPECT_HAS(table, "is-wide/calc.c     55.5%");
    for (char **line = g_strsplit(table, "\n", -1); *line; line++)
        cr_expect_leq(g_utf8_strlen(*line, -1), 50, "%s", *line);
}
