/* Each format, read by a program that consumes it. */
#include "tests/coverage/sample.h"
#include "tests/data/synthetic.h"

#define VALIDATE_XML "xmllint --noout --nonet --schema \"$SOURCE/report/export/profplug.xsd\" profplug.xml"

Test(cobertura, is_valid_by_its_dtd)
{
    char *dtd = ppt_format("%s/../shared/coverage-04.dtd", ppt_source());
    if (!ppt_exists(dtd))
        cr_skip_test("the DTD's licence keeps it out of this tree");
    sample_measure("lines");
    ppt_ok("profreport --cobertura && xmllint --noout --nonet --dtdvalid '%s' coverage.xml", dtd);
}

Test(cobertura, holds_what_its_consumers_need)
{
    sample_measure("lines");
    ppt_ok("SOURCE_DATE_EPOCH=1700000000 profreport --cobertura");
    xmlDoc *xml = ppt_xml("coverage.xml");
    PPT_EXPECT_TEXT(ppt_xpath(xml, "concat(/*/@lines-covered, '/', /*/@lines-valid, ' ', /*/@branch-rate)"),
                    "9/13 0.750000");
    PPT_EXPECT_TEXT(ppt_xpath(xml, "/*/@timestamp"), "1700000000");
    PPT_EXPECT_TEXT(ppt_xpath(xml, "//source"), g_strchomp(ppt_ok("pwd -P")));
    PPT_EXPECT_TEXT(ppt_xpath(xml, "//package[@name='src']//class[@filename='src/calc.c']/@name"),
                    "src.calc_c");
    PPT_EXPECT_TEXT(ppt_xpath(xml, "//class[@name='src.calc_c']/lines/line[@number=5]/@condition-coverage"),
                    "75% (3/4)");
    PPT_EXPECT_TEXT(
        ppt_xpath(xml, "concat(count(//method[@name='sign']//line), ' ', //method[@name='sign']//@hits)"),
        "6 2");
    PPT_EXPECT_TEXT(ppt_xpath(xml, "count(//method//line)"), "13");
}

/* By path, the files of `a` lie on both sides of those of `a/b`, which shares a package with `a.b`. */
Test(cobertura, is_one_document_though_files_are_written_side_by_side)
{
    static const char *const paths[] = {"a/a.c", "a/b/long.c", "a/z.c", "a.b/x.c", "größe/é.c"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        GString *text = g_string_new(ppt_format("int f%zu(int n) {\n", i));
        for (int line = 0; line < (i == 1 ? 3000 : 1); line++)
            g_string_append(text, "n++;\n");
        ppt_write(paths[i], ppt_format("%sreturn n;\n}\n", text->str));
    }
    ppt_write("main.c", "int f2(int);\nint main(void) { return f2(-1); }\n");
    ppt_measure(ppt_any_compiler(), "-O0", "lines", "main.c */*.c a/b/long.c");
    ppt_ok(
        "profreport --cobertura && XMLLINT_INDENT=' ' xmllint --format coverage.xml | diff - coverage.xml");

    PPT_EXPECT_TEXT(ppt_ok("grep -oP '(package |file)name=\"\\K[^\"]*' coverage.xml | xargs"),
                    ". main.c a a/a.c a/z.c a.b a.b/x.c a/b/long.c größe größe/é.c\n");
    xmlDoc *xml = ppt_xml("coverage.xml");
    PPT_EXPECT_TEXT(ppt_xpath(xml, "//package[@name='a']/@line-rate"), "0.500000");
    PPT_EXPECT_TEXT(ppt_xpath(xml, "count(//package[@name='a.b']//class/lines/line)"), "3005");
}

Test(cobertura, clamps_counts_that_jenkins_would_read_as_zero)
{
    ppt_write("a.c", "int main(void)\n{\n    for (unsigned i = 0; i < 2200000000u; i++)\n        __asm__ "
                     "volatile(\"\");\n}\n");
    PPT_EXPECT_EQ(ppt_line_count(ppt_measure(ppt_any_compiler(), "-O2", "lines", "a.c"), "a.c", 4),
                  2200000000);
    ppt_ok("profreport --cobertura");
    PPT_EXPECT_TEXT(ppt_xpath(ppt_xml("coverage.xml"), "//class/lines/line[@number=4]/@hits"), "2147483647");
}

Test(formats, diff_cover_reads_cobertura_and_lcov)
{
    ppt_write("base.c", "");
    sample_commit();
    sample_measure("lines");
    ppt_ok("git checkout -qb topic && git add main.c src && git commit -qm new && profreport --cobertura "
           "--lcov");
    for (const char *const *file = (const char *const[]){"coverage.xml", "coverage.info", NULL}; *file;
         file++) {
        json_t *verdict = ppt_parse_json(
            ppt_ok("diff-cover -q %s --compare-branch=main --json-report=v.json && cat v.json", *file));
        PPT_EXPECT_EQ((long long)ppt_number(verdict, "total_num_lines"), 13);
        PPT_EXPECT_EQ((long long)ppt_number(verdict, "total_num_violations"), 4);
    }
    PPT_EXPECT_TEXT(ratio(ppt_report("--since=main"), "patch.lines"), "9/13");
}

Test(formats, genhtml_reads_lcov)
{
    sample_measure("lines");
    /* The file has no last lines of functions, which lcov 1 cannot read. lcov 2 warns when it guesses them.
     */
    char *said = ppt_ok("profreport --lcov && genhtml --rc derive_function_end_line=0 --branch-coverage -o "
                        "out coverage.info 2>&1");
    PPT_EXPECT_HAS(said, "(9 of 13 lines)");
    PPT_EXPECT_HAS(said, "(2 of 3 functions)");
    PPT_EXPECT_HAS(said, "(6 of 8 branches)");
    PPT_EXPECT_LACKS(said, "WARNING");

    /* lcov 2 rejects "-" on a line that ran, and a count on one that did not. */
    char *tracefile = ppt_ok("rm -r profplug-data && ./app -1 && profreport --lcov=-");
    PPT_EXPECT_HAS(tracefile, "BRDA:3,0,0,1\nBRDA:3,0,1,0\nBRDA:5,0,0,-\nBRDA:5,0,1,-\nBRDA:5,1,0,-\n");
}

Test(formats, sonar_gets_lines_and_branches)
{
    sample_measure("lines");
    ppt_ok("profreport --sonar");
    xmlDoc *xml = ppt_xml("coverage-sonar.xml");
    PPT_EXPECT_TEXT(ppt_xpath(xml,
                              "concat(count(/coverage[@version=1]/file/lineToCover[@covered='true']), ' ', "
                              "count(//lineToCover[@covered='false']), ' ', sum(//@coveredBranches), ' ', "
                              "sum(//@branchesToCover))"),
                    "9 4 6 8");
}

Test(formats, xml_holds_text_counts_and_callers)
{
    sample_measure("auto mcdc");
    ppt_ok("PROFPLUG_TEST=idle ./app && profreport --xml && " VALIDATE_XML);
    xmlDoc *xml = ppt_xml("profplug.xml");
    const char *file = "/profplug/file[@path='src/calc.c']";
    PPT_EXPECT_TEXT(ppt_xpath(xml, "%s/line[@number=5]/text", file), "    if (n > 0 && n < 100)");
    PPT_EXPECT_TEXT(ppt_xpath(xml, "%s/line[@number=5]/@count", file), "2");
    PPT_EXPECT_TEXT(ppt_xpath(xml, "%s/line[@number=5]/branch[@count=0]/@text", file), "n < 100");
    PPT_EXPECT_TEXT(ppt_xpath(xml, "count(%s/line[not(@count)])", file), "4");
    PPT_EXPECT_TEXT(ppt_xpath(xml, "%s/centre[@name='sign'][@entries=2]/caller[@count=2]/@name", file),
                    "main");
    PPT_EXPECT_TEXT(ppt_xpath(xml, "count(//line[test/@name='idle'])"), "3");
    PPT_EXPECT_TEXT(ppt_xpath(xml, "/profplug/coverage[@of='mcdc']/@hit"), "1");
}

Test(formats, xml_and_annotation_need_no_coverage)
{
    sample_measure("auto");
    PPT_EXPECT_HAS(ppt_ok("profreport --xml --annotate=calc.c && " VALIDATE_XML),
                   "| int sign(int n)\n                  | ^ sign: 2 entries");
    PPT_EXPECT_TEXT(ppt_xpath(ppt_xml("profplug.xml"), "concat(count(//line), ' ', count(//line/@count))"),
                    "21 0");
    cr_expect(json_is_null(ppt_json(ppt_report(""), "coverage")));
}

Test(formats, annotation_names_misses_under_their_lines)
{
    sample_measure("lines");
    char *text = ppt_ok("profreport --annotate='src/*'");
    PPT_EXPECT_HAS(text, "src/calc.c: lines 5/9, branches 4/6, functions 1/2\n"
                         "         2      1 | int sign(int n)\n"
                         "                2 | {\n"
                         "         2      3 |     if (n < 0)\n"
                         "                  | ^ `n < 0` was never true\n"
                         "     #####      4 |         return -1;\n");
    PPT_EXPECT_LACKS(text, "main.c");
    PPT_EXPECT_HAS(expect_status(2, "--annotate=other.c"), "matches no measured file");
}

Test(formats, markdown_renders_as_tables)
{
    sample_write();
    sample_commit();
    ppt_ok("sed -i 's/return -1/return -2/' src/calc.c");
    sample_build("lines");
    ppt_ok("./app 5 0");
    expect_status(1, "--markdown --since=main --fail-under-patch=80");
    ppt_ok("cmark-gfm -e table coverage.md > page.html");
    xmlDoc *page = ppt_html("page.html");
    PPT_EXPECT_TEXT(ppt_xpath(page, "normalize-space(//tr[td='Lines'])"), "Lines 69.2% 9 13 0");
    PPT_EXPECT_TEXT(ppt_xpath(page, "//tr[td='src/calc.c']/td[last()]"), "4, 9-12");
    PPT_EXPECT_HAS(ppt_xpath(page, "//li[strong='Failed']"), "0.00% (0 of 1), below 80%");
    PPT_EXPECT_TEXT(ppt_xpath(page, "//ul[2]/li"), "src/calc.c:4: never ran");
}

Test(formats, github_gets_escaped_workflow_commands)
{
    sample_write();
    ppt_ok("mv src 'a,b:%%'");
    ppt_build(ppt_any_compiler(), "-O0", "lines", "main.c a,*/calc.c -o app");
    char *commands = ppt_run("./app 5 0 && profreport --github --fail-under-line=80").out;
    PPT_EXPECT_HAS(commands,
                   "::error title=fail-under-line::line coverage is 69.23%25 (9 of 13), below 80%25\n");
    PPT_EXPECT_HAS(commands,
                   "::warning file=a%2Cb%3A%25/calc.c,line=9,endLine=12,title=Not covered::never ran\n");
}

Test(formats, are_reproducible)
{
    sample_measure("auto mcdc");
    const char *command =
        "SOURCE_DATE_EPOCH=1 profreport --json=- --xml=- --cobertura=- --lcov=- --sonar=- --markdown=-";
    char *first = ppt_ok("%s", command);
    PPT_EXPECT_TEXT(ppt_ok("sleep 1; TZ=Asia/Tokyo %s", command), first);
    PPT_EXPECT_HAS(ppt_run("SOURCE_DATE_EPOCH=today profreport").err, "SOURCE_DATE_EPOCH is 'today'");
}

#define HOSTILE "</script>]]>\"'&|`*[x](y)\033[31m\a\xff\xef\xbf\xbf"

Test(formats, users_text_stays_text)
{
    ppt_write(
        "<b>&|\033\xe9\n.c",
        "/* " HOSTILE " */\nint main(int argc, char **argv)\n{\n"
        "    if (argv[0] == (char *)\"]]><b>|\\\"\033\" && argc)\n        return 1;\n    return 0;\n}\n");
    ppt_write("label", HOSTILE "\n::error::x");
    ppt_build(ppt_any_compiler(), "-O0", "auto mcdc", "-w ./*.c -o app");
    struct ppt_result result = ppt_run(
        "PROFPLUG_TEST=$(cat label) ./app && profreport --summary --files --misses --annotate --tests "
        "--github --json --xml --cobertura --sonar --lcov --markdown --fail-under-branch=100");
    PPT_EXPECT_EQ(result.status, 1);
    char *texts[] = {result.out, result.err, ppt_read("coverage.md"), ppt_read("coverage.info")};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        cr_expect(g_utf8_validate(texts[i], -1, NULL));
        cr_expect_null(strpbrk(texts[i], "\033\a\r"));
        PPT_EXPECT_LACKS(texts[i], "\n.c");
        PPT_EXPECT_LACKS(texts[i], "\n::error::x");
    }
    const char *shown = "<b>&|␛\uFFFD␊.c";
    ppt_ok(VALIDATE_XML
           " && cmark-gfm --unsafe -e table coverage.md | sed '1i <meta charset=utf-8>' > page.html");
    PPT_EXPECT_HAS(ppt_xpath(ppt_xml("profplug.xml"), "//line[1]/text"), "</script>]]>\"'&|`*[x](y)␛[31m␇");
    PPT_EXPECT_TEXT(ppt_xpath(ppt_xml("coverage.xml"), "//class/@filename"), shown);
    PPT_EXPECT_TEXT(ppt_xpath(ppt_xml("coverage-sonar.xml"), "//file/@path"), shown);
    PPT_EXPECT_TEXT(ppt_xpath(ppt_html("page.html"), "//table[2]//td[1]"), shown);
    cr_expect_not_null(ppt_file(ppt_parse_json(ppt_read("profplug.json")), "<b>&|\033\uFFFD\n.c"));
}

Test(formats, the_step_summary_is_appended_to_and_kept_within_its_limit)
{
    static const char *const command = "GITHUB_STEP_SUMMARY=$PWD/summary profreport --markdown=summary 2>&1";
    sample_measure("lines");
    ppt_ok("printf earlier > summary && %s", command);
    PPT_EXPECT_HAS(ppt_read("summary"), "earlier\n\n## Coverage");
    PPT_EXPECT_HAS(ppt_read("summary"), "src/calc.c");

    PPT_EXPECT_HAS(ppt_ok("yes | head -c $((1048576 - 250)) > summary && %s", command),
                   "leaves out its lists");
    PPT_EXPECT_HAS(ppt_ok("%s", command), "adds nothing");
    PPT_EXPECT_HAS(ppt_read("summary"), "| Lines |");
    cr_expect_leq(strlen(ppt_read("summary")), 1 << 20);
}

Test(formats, gitlab_gets_every_line_in_files_under_its_limit)
{
    enum { LINES = 170000 };
    ppt_save_run(ppt_begin_run(ppt_describe(NULL, 0, LINES), 1), "large");
    PPT_EXPECT_HAS(expect_status(0, "large --cobertura"), "over 10 MiB");
    PPT_EXPECT_TEXT(ppt_ok("profreport large --gitlab && cd coverage-gitlab && ls && find . -size +10240k"),
                    "coverage-1.xml\ncoverage-2.xml\n");
    double lines = 0;
    for (int i = 1; i <= 2; i++)
        lines += ppt_xpath_number(ppt_xml(ppt_format("coverage-gitlab/coverage-%d.xml", i)),
                                  "count(/*/*/*/*/class[@filename='a.c']/lines/line)");
    PPT_EXPECT_EQ((long long)lines, LINES);

    sample_measure("lines");
    PPT_EXPECT_TEXT(ppt_ok("profreport profplug-data --gitlab && ls coverage-gitlab"), "coverage-1.xml\n");
    PPT_EXPECT_TEXT(ppt_xpath(ppt_xml("coverage-gitlab/coverage-1.xml"),
                              "concat(/*/@lines-covered, '/', /*/@lines-valid)"),
                    "9/13");
}
