/* Projects that know nothing of profplug, measured through the launcher or pkg-config. */
#include "tests/adoption/calendar.h"

#define PKG_CONFIG "export PKG_CONFIG_PATH=\"$PREFIX/lib/pkgconfig\"; "
#define FLAGS "CFLAGS=\"-O2 $(pkg-config --cflags profplug)\" LDFLAGS=\"$(pkg-config --libs profplug)\""

static char *launcher(const struct ppt_compiler *compiler)
{
    return ppt_format("CC='profplug --auto-top --lines %s'", compiler->cc);
}

/* A configure check in the data would cost a warning, since its source is gone. */
static void expect_report(const char *input)
{
    struct ppt_result result = ppt_run("profreport --json=- %s", input);
    PPT_EXPECT_TEXT(result.err, "");
    json_t *report = ppt_parse_json(result.out);
    ppt_expect_calendar(report);
    PPT_EXPECT_EQ(ppt_entries(report, "main"), 2);
    PPT_EXPECT_EQ(ppt_calls(report, "days_in_year", "days_in_month"), 24);
}

Test(make, through_the_launcher)
{
    ppt_copy_calendar();
    PPT_EACH_COMPILER (compiler) {
        ppt_ok("rm -rf profplug-data; make clean check %s CFLAGS='-O2 -Wall -Werror' LDFLAGS=-Werror",
               launcher(compiler));
        expect_report(".");
    }
}

Test(make, through_pkg_config)
{
    ppt_copy_calendar();
    PPT_EACH_COMPILER (compiler) {
        ppt_ok(PKG_CONFIG "rm -rf profplug-data; make clean check CC=%s " FLAGS, compiler->cc);
        expect_report(".");
    }
}

/* Returns the answers of the checks, less those that repeat the compiler's name. */
static char *configure(const char *folder, const char *variables)
{
    ppt_ok(PKG_CONFIG "mkdir %s && cd %s && ../configure -C %s", folder, folder, variables);
    return ppt_ok("grep -E '^(test .*)?(ac|am|lt)_cv_' %s/config.cache | grep -vE '_cv_(env_|prog_ac_ct_CC)'",
                  folder);
}

Test(autotools, checks_keep_their_answers_and_libtool_links)
{
    ppt_copy_calendar();
    ppt_ok("autoreconf --install");
    const struct ppt_compiler *compiler = ppt_any_compiler();
    const char *answers = configure("plain", ppt_format("CC=%s", compiler->cc));
    PPT_EXPECT_HAS(answers, "ac_cv_func_timegm=yes");

    PPT_EXPECT_TEXT(configure("launched", launcher(compiler)), answers);
    ppt_ok("make -C launched check && test -e launched/.libs/libcalendar.so");
    expect_report("launched");

    PPT_EXPECT_TEXT(configure("flagged", ppt_format("CC=%s " FLAGS, compiler->cc)), answers);
    ppt_ok("make -C flagged check");
    expect_report("flagged");
}

static void try_meson(const char *variables)
{
    ppt_copy_calendar();
    ppt_ok(PKG_CONFIG "%s meson setup build && meson test -C build", variables);
    expect_report(".");
}

Test(meson, gcc_through_the_launcher)
{
    try_meson(launcher(ppt_gcc()));
}

Test(meson, clang_through_the_launcher)
{
    try_meson(launcher(ppt_clang()));
}

Test(meson, through_pkg_config)
{
    try_meson(ppt_format("CC=%s " FLAGS, ppt_any_compiler()->cc));
}

Test(cmake, through_the_launcher)
{
    ppt_copy_calendar();
    ppt_ok("%s cmake -S . -B build -G Ninja && cmake --build build && ctest --test-dir build",
           launcher(ppt_any_compiler()));
    expect_report(".");
}
