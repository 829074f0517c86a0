/* Finding the sources, and noticing that they changed. */
#include "tests/coverage/sample.h"

Test(stale, counts_of_an_older_text_are_left_out_and_gates_refuse)
{
    sample_measure("lines");
    ppt_ok("sed -i '1i int untested(void) { return 1; }' src/calc.c");

    json_t *report = ppt_report("");
    cr_expect_null(ppt_file(report, "src/calc.c"));
    PPT_EXPECT_TEXT(json_string_value(ppt_json(report, "coverage.stale.0.path")), "src/calc.c");
    PPT_EXPECT_HAS(expect_status(0, "--lcov"), "src/calc.c changed after it was measured");
    PPT_EXPECT_HAS(expect_status(2, "--fail-under-line=0"), "no current data for src/calc.c");
    expect_status(0, "--fail-under-line=100 --exclude=src");
}

Test(stale, a_rebuild_needs_no_clean_up)
{
    sample_measure("lines");
    ppt_ok("sed -i '1i int untested(void) { return 1; }' src/calc.c");
    sample_build("lines");
    ppt_ok("./app 7");

    json_t *report = ppt_report("--fail-under-line=10");
    PPT_EXPECT_EQ(ppt_function_count(report, "src/calc.c", "untested"), 0);
    PPT_EXPECT_EQ(ppt_function_count(report, "src/calc.c", "sign"), 1);
    PPT_EXPECT_EQ(ppt_function_count(report, "main.c", "main"), 2);

    ppt_ok("profreport --reset && ./app 7");
    PPT_EXPECT_TEXT(expect_status(0, "--json"), "");
}

Test(stale, a_header_is_remeasured_only_by_a_file_that_had_its_code)
{
    ppt_write("lib.h", "#ifdef IMPLEMENTATION\nint one(void) { return 1; }\n#endif\n");
    ppt_write("with.c", "#define IMPLEMENTATION\n#include \"lib.h\"\nint main(void) { return 0; }\n");
    ppt_write("without.c", "#include \"lib.h\"\nint main(void) { return 0; }\n");
    ppt_measure(ppt_any_compiler(), "-O0", "lines", "with.c");

    ppt_ok("echo '/* edited */' >> lib.h");
    ppt_build(ppt_any_compiler(), "-O0", "lines", "without.c -o app");
    ppt_ok("./app");
    PPT_EXPECT_HAS(expect_status(2, "--fail-under-line=100"), "no current data for lib.h");

    ppt_write("lib.h", "/* emptied */\n");
    PPT_EACH_COMPILER (cc) {
        ppt_build(cc, "-O0", "lines", "with.c -o app");
        ppt_ok("PROFPLUG_DIR=%s ./app", cc->name);
        expect_status(0, ppt_format("--fail-under-line=100 profplug-data %s", cc->name));
    }
}

Test(sources, files_as_people_save_them_give_the_same_report)
{
    static const char *const edits[] = {
        "sed -i 's/$/\\r/' src/calc.c",  "sed -i '1s/^/\\xef\\xbb\\xbf/' src/calc.c",
        "truncate -s -1 src/calc.c",     "sed -i 's/    /\\t/g' src/calc.c",
        "sed -i '9s/^/\\f/' src/calc.c", "sed -i '3s|$| /* caf\\xe9 */|' src/calc.c",
    };
    enum { EDITS_THAT_ARE_NO_CHANGE = 3 };
    sample_measure("lines");
    char *clean = ppt_ok("profreport --lcov=-");

    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        sample_write();
        ppt_ok("%s", edits[i]);
        if (i < EDITS_THAT_ARE_NO_CHANGE)
            PPT_EXPECT_TEXT(ppt_ok("profreport --lcov=-"), clean);
        sample_build("lines");
        PPT_EXPECT_TEXT(ppt_ok("rm -r profplug-data && ./app 5 0 && profreport --lcov=- --xml"), clean);
        PPT_EXPECT_TEXT(ppt_xpath(ppt_xml("profplug.xml"), "//file[@path='src/calc.c']/line[1]/text"),
                        "int sign(int n)");
        PPT_EXPECT_EQ(
            (long long)ppt_xpath_number(ppt_xml("profplug.xml"), "count(//file[@path='src/calc.c']/line)"),
            13);
    }
}

Test(sources, a_missing_file_costs_one_warning_and_keeps_its_counts)
{
    sample_measure("auto lines");
    char *warnings =
        ppt_ok("rm src/calc.c && profreport --json --xml --cobertura --annotate 2>&1 >annotated");
    PPT_EXPECT_HAS(warnings, "cannot read src/calc.c");
    cr_expect_eq(strchr(warnings, '\n'), strrchr(warnings, '\n'), "%s", warnings);
    PPT_EXPECT_TEXT(ratio(ppt_report(""), "lines"), "9/13");
    PPT_EXPECT_EQ((long long)ppt_xpath_number(ppt_xml("profplug.xml"),
                                              "//file[@path='src/calc.c']/line[@number=3]/@count"),
                  2);
}

Test(sources, the_data_alone_is_enough)
{
    sample_write();
    ppt_ok("mkdir gone && mv src main.c gone");
    ppt_build(ppt_any_compiler(), "-O0", "lines", "gone/main.c gone/src/calc.c -o app");
    ppt_ok("./app 5 0 && rm -r gone app");
    PPT_EXPECT_EQ(ppt_line_count(ppt_report("--root=gone --fail-under-line=69"), "src/calc.c", 3), 2);
}

Test(sources, files_outside_the_root_are_left_out_and_counted)
{
    sample_measure("auto lines");
    json_t *report = ppt_report("--root=src");
    PPT_EXPECT_TEXT(ratio(report, "lines"), "5/9");
    cr_expect_not_null(ppt_file(report, "calc.c"));
    PPT_EXPECT_EQ(ppt_entries(report, "main"), 1);
    PPT_EXPECT_HAS(ppt_ok("profreport --root=src"), "1 file outside the root");
    PPT_EXPECT_HAS(expect_status(0, "--root=src --lcov"), "1 file outside the root");

    ppt_ok("mkdir empty");
    PPT_EXPECT_HAS(expect_status(2, "--root=empty --fail-under-line=0"), "no code to judge");
    PPT_EXPECT_HAS(expect_status(2, "--root=nowhere"), "nowhere is not a folder");
}

Test(sources, moved_sources_are_found_by_map)
{
    sample_measure("lines");
    ppt_ok("mkdir new && mv src main.c new");
    json_t *report = ppt_report("--root=new --map=\"$PWD/=new\" --map=\"$PWD/sr=/elsewhere\"");
    PPT_EXPECT_TEXT(ratio(report, "lines"), "9/13");
    cr_expect(json_is_false(ppt_json(ppt_file(report, "src/calc.c"), "missing")));
    PPT_EXPECT_HAS(expect_status(2, "--map=old"), "--map=OLD=NEW");
}

Test(sources, filters_take_globs_and_folders)
{
    sample_measure("lines");
    static const char *const only_main[] = {"--exclude=src",
                                            "--exclude=src/",
                                            "--exclude='*/src/*'",
                                            "--exclude=./src/calc.c",
                                            "--exclude=\"$PWD/src/*\"",
                                            "--include='m*'",
                                            "--include='*.c' --exclude='*calc*'"};
    for (size_t i = 0; i < G_N_ELEMENTS(only_main); i++)
        cr_expect_str_eq(ratio(ppt_report(only_main[i]), "lines"), "4/4", "%s", only_main[i]);
    PPT_EXPECT_TEXT(ratio(ppt_report("--exclude=\"*$(basename \"$PWD\")*\""), "lines"), "9/13");
}

Test(sources, odd_paths_and_links_name_one_file)
{
    sample_write();
    ppt_ok("mv src 'é, x' && ln -s 'é, x' link && mkdir out");
    ppt_build(ppt_any_compiler(), "-O0", "lines", "out/../main.c link/calc.c -o one");
    ppt_build(ppt_any_compiler(), "-O1", "lines", "main.c 'é, x/calc.c' -o two");
    ppt_ok("cd out && ../one 5 && ../two 0 && ln -s .. top");
    json_t *report = ppt_report("--root=out/top out/profplug-data");
    PPT_EXPECT_TEXT(ratio(report, "lines"), "9/13");
    PPT_EXPECT_EQ(ppt_function_count(report, "é, x/calc.c", "sign"), 2);
}

Test(sources, prefix_maps_are_undone_by_suffix_and_hash)
{
    static const char *const maps[] = {"$PWD=.", "$PWD=/build/project", "$PWD/src=.", "$PWD/="};
    sample_write();
    ppt_write("other/calc.c", "int other;\n");
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++) {
        json_t *report = ppt_measure(ppt_any_compiler(), "-O0", "auto lines",
                                     ppt_format("-ffile-prefix-map=%s $PWD/main.c $PWD/src/calc.c", maps[i]));
        cr_expect_eq(ppt_function_count(report, "src/calc.c", "sign"), 0, "%s", maps[i]);
        PPT_EXPECT_TEXT(json_string_value(ppt_json(ppt_centre(report, "main"), "file")), "main.c");
    }
    ppt_measure(ppt_any_compiler(), "-O0", "lines", "-ffile-prefix-map=$PWD=/build main.c src/calc.c");
    ppt_ok("echo 'int more;' >> src/calc.c");
    PPT_EXPECT_HAS(expect_status(2, "--fail-under-line=0"), "no current data for src/calc.c");
}

Test(sources, an_edit_after_a_sandboxed_build_is_stale_data)
{
    sample_measure("lines");
    ppt_ok("mkdir workspace && mv src main.c workspace");
    PPT_EXPECT_TEXT(ratio(ppt_report("--root=workspace"), "lines"), "9/13");
    ppt_ok("echo 'int more;' >> workspace/src/calc.c");
    PPT_EXPECT_HAS(expect_status(2, "--root=workspace --fail-under-line=1"),
                   "no current data for src/calc.c");
}

Test(sources, links_upwards_and_those_of_bazel_bring_nothing_in)
{
    sample_measure("lines");
    ppt_ok("mkdir root && ln -s .. root/up && ln -s ../src root/bazel-out");
    PPT_EXPECT_TEXT(ratio(ppt_report("--root=root"), "lines"), "0/0");
    ppt_ok("ln -s ../main.c root/first.c");
    PPT_EXPECT_EQ(ppt_line_count(ppt_report("--root=root"), "first.c", 7), 1);
    expect_status(2, "root");
}
