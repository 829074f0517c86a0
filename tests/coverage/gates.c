#include "tests/coverage/sample.h"

Test(gates, compare_before_rounding_and_pass_on_equality)
{
    sample_measure("mcdc");
    expect_status(
        0, "--fail-under-line=69.23 --fail-under-branch=75 --fail-under-function=66.66 --fail-under-mcdc=50% "
           "--fail-under-file=55.5");
    PPT_EXPECT_HAS(expect_status(1, "--fail-under-line=69.231"),
                   "line coverage is 69.23% (9 of 13), below 69.231%\n  src/calc.c:4: never ran\n  "
                   "src/calc.c:9-12: never ran\n");
    PPT_EXPECT_HAS(expect_status(1, "--fail-under-branch=75.001"), "src/calc.c:3: `n < 0` was never true");
    PPT_EXPECT_HAS(expect_status(1, "--fail-under-function=66.67"),
                   "src/calc.c:9: `unused` was never called");
    PPT_EXPECT_HAS(expect_status(1, "--fail-under-mcdc=51"), "src/calc.c:5: MC/DC: `n < 100`");

    char *failure = expect_status(1, "--fail-under-file=56");
    PPT_EXPECT_HAS(failure, "src/calc.c: 55.55% (5 of 9)");
    PPT_EXPECT_LACKS(failure, "main.c");
}

Test(gates, a_failure_still_writes_the_outputs)
{
    sample_measure("lines");
    PPT_EXPECT_HAS(expect_status(1, "--fail-under-line=70 --fail-under-branch=70 --json --cobertura"),
                   "--fail-under-branch passed: branch coverage is 75.00%");
    json_t *report = ppt_parse_json(ppt_read("profplug.json"));
    cr_expect(json_is_false(ppt_json(report, "gates.0.passed")));
    cr_expect(json_is_true(ppt_json(report, "gates.1.passed")));
    PPT_EXPECT_EQ((long long)ppt_number(report, "gates.1.figure"), 75);
    PPT_EXPECT_TEXT(ppt_xpath(ppt_xml("coverage.xml"), "/coverage/@lines-covered"), "9");
}

Test(gates, what_was_not_measured_is_an_error)
{
    expect_status(2, "--fail-under-branch=90");
    sample_measure("auto");
    PPT_EXPECT_HAS(expect_status(2, "--fail-under-branch=0"), "-fplugin-arg-profplug-lines");
    PPT_EXPECT_HAS(expect_status(2, "--lcov"), "-fplugin-arg-profplug-lines");

    sample_measure("lines");
    PPT_EXPECT_HAS(expect_status(2, "--fail-under-mcdc=0 --fail-under-line=100 --json"),
                   "-fplugin-arg-profplug-mcdc");
    cr_expect(json_is_true(ppt_json(ppt_parse_json(ppt_read("profplug.json")), "gates.1.refused")));
    PPT_EXPECT_HAS(expect_status(2, "--fail-under-line=0 --include=nothing"), "no code to judge");
    PPT_EXPECT_HAS(expect_status(2, "--fail-under-patch=0"), "--patch=FILE");
    PPT_EXPECT_HAS(expect_status(2, "--ratchet"), "--baseline=INPUT");
}

Test(gates, mcdc_must_be_measured_in_every_file_that_decides)
{
    sample_write();
    ppt_build(ppt_any_compiler(), "-O0", "lines", "-c src/calc.c");
    ppt_build(ppt_any_compiler(), "-O0", "mcdc", "main.c calc.o -o app");
    ppt_ok("./app");
    PPT_EXPECT_HAS(expect_status(2, "--fail-under-mcdc=100"), "not measured in src/calc.c");
    PPT_EXPECT_HAS(ppt_ok("profreport --fail-under-mcdc=100 --exclude=src"), "MC/DC has nothing to cover");
}

Test(gates, refuse_incomplete_data)
{
    sample_measure("lines");
    ppt_ok("profreport --merge=whole && head -c 100 whole > cut");
    expect_status(0, "--skip-damaged whole cut");
    PPT_EXPECT_HAS(expect_status(2, "--skip-damaged --fail-under-line=0 whole cut"),
                   "refuses incomplete data");
}

Test(ratchet, fails_when_coverage_falls)
{
    sample_measure("lines");
    ppt_ok("PROFPLUG_DIR=less ./app 5 && PROFPLUG_DIR=more ./app 5 0 -1");
    expect_status(0, "--ratchet --baseline=profplug-data more");
    expect_status(0, "--ratchet --baseline=profplug-data profplug-data");

    char *failure = expect_status(1, "--ratchet --baseline=profplug-data less");
    PPT_EXPECT_HAS(failure, "line coverage is 61.53% (8 of 13), against the baseline's 69.23% (9 of 13)");
    PPT_EXPECT_HAS(failure, "src/calc.c:7-12: never ran");
    /* Branches fell most, from 6 of 8 to 5. */
    expect_status(0, "--ratchet=12.5 --baseline=profplug-data less");
    expect_status(1, "--ratchet=12.4 --baseline=profplug-data less");
    PPT_EXPECT_HAS(expect_status(2, "--ratchet=some --baseline=profplug-data less"), "percentage points");
}

Test(ratchet, a_baseline_of_older_text_counts_with_todays_exclusions)
{
    sample_write();
    ppt_ok("sed -i '9s|$| // GCOVR_EXCL_FUNCTION|' src/calc.c");
    sample_build("lines");
    ppt_ok("PROFPLUG_DIR=old ./app 5 0 && sed -i '4s/^/{ n++;\\n/; 4s/$/ }/' src/calc.c");
    sample_build("lines");
    ppt_ok("./app 5 0");
    PPT_EXPECT_HAS(expect_status(1, "--ratchet --baseline=old"),
                   "81.81% (9 of 11), against the baseline's 90.00% (9 of 10)");
}

Test(gates, give_every_verdict_before_the_lists)
{
    sample_measure("lines");
    PPT_EXPECT_HAS(expect_status(1, "--fail-under-line=90 --fail-under-function=90"),
                   "(2 of 3), below 90%\nAt fault for --fail-under-line:\n  src/calc.c:4: never ran\n");
}

Test(gates, a_ratchet_refuses_what_is_no_longer_measured_but_not_what_is_gone)
{
    sample_measure("mcdc");
    ppt_ok("profreport --merge=base && rm -r profplug-data");
    sample_measure("lines");
    PPT_EXPECT_HAS(expect_status(2, "--baseline=base --ratchet"), "no MC/DC for src/calc.c");

    ppt_ok("echo 'int sign(int n) { return n; }' > new.c && rm -r profplug-data");
    ppt_build(ppt_any_compiler(), "-O0", "mcdc", "main.c new.c -o app");
    ppt_ok("./app 5");
    PPT_EXPECT_HAS(expect_status(2, "--baseline=base --ratchet"), "no data for src/calc.c");
    expect_status(0, "--baseline=base --ratchet --exclude=src");
    ppt_ok("rm src/calc.c");
    expect_status(0, "--baseline=base --ratchet");
}

Test(gates, give_the_place_of_each_fault_as_data)
{
    sample_measure("lines");
    expect_status(1, "--fail-under-file=56 --json");
    PPT_EXPECT_TEXT(ppt_ok("jq -r '.gates[0].places[] | \"\\(.file) \\(.line)\"' profplug.json"),
                    "src/calc.c null\nsrc/calc.c 4\nsrc/calc.c 9\n");
}
