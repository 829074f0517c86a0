/* A real C++ project, built by its own CMake files with nothing but flags added. */
#include "tests/support/support.h"

Test(googletest, its_samples_run_in_parallel_and_are_gated)
{
    const struct ppt_compiler *compiler = ppt_gcc();
    ppt_ok("cp -r /usr/src/googletest/. . && git init -qb main && git add -A && " PPT_COMMIT " && "
           "CC=%s CXX=%s CXXFLAGS=\"%s\" LDFLAGS=\"%s\" cmake -S . -B build -G Ninja -DBUILD_GMOCK=OFF "
           "-Dgtest_build_samples=ON && "
           "cmake --build build",
           compiler->cc, compiler->cxx, ppt_plugin_flags("auto-top lines"), ppt_link_flags());
    ppt_ok("cd build && printf '%%s\\n' googletest/sample*_unittest | xargs -P 10 -n 1 env");

    json_t *report = ppt_report("");
    /* sample1 and sample5 each call Factorial with -5, -1, -10, 0, 1, 2, 3 and 8. */
    PPT_EXPECT_EQ(ppt_entries(report, "Factorial"), 16);
    PPT_EXPECT_EQ(ppt_function_count(report, "googletest/samples/sample1.cc", "Factorial"), 16);
    PPT_EXPECT_EQ(ppt_entries(report, "main"), 10);

    int percent =
        (int)(100 * ppt_number(report, "coverage.lines.hit") / ppt_number(report, "coverage.lines.total"));
    PPT_EXPECT_EQ(ppt_run("profreport --fail-under-line=%d", percent).status, 0);
    PPT_EXPECT_EQ(ppt_run("profreport --html --cobertura --fail-under-line=%d", percent + 1).status, 1);
    cr_expect(ppt_exists("profplug-html/index.html"));

    /* Cobertura's DTD is not ours to ship. */
    const char *dtd = ppt_format("%s/../shared/coverage-04.dtd", ppt_source());
    if (ppt_exists(dtd))
        ppt_ok("xmllint --noout --nonet --dtdvalid %s coverage.xml", g_shell_quote(dtd));

    /* One changed line that ran. */
    ppt_ok("sed -i 's/result \\*= i;/result *= i + 0;/' googletest/samples/sample1.cc");
    const char *verdict = ppt_ok("diff-cover coverage.xml --compare-branch=main --fail-under=100");
    PPT_EXPECT_HAS(verdict, "googletest/samples/sample1.cc (100%)");
}
