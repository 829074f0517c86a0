/* What scripts/test does about tests that do not run. */
#include "tests/support/support.h"

/* Runs a Criterion program whose one test is skipped for the reason, as ctest would. */
static void skip_for(const char *reason)
{
    ppt_write("a.c", ppt_format("#include <criterion/criterion.h>\n"
                                "Test(some, runs) {}\n"
                                "Test(some, waits) { cr_skip_test(\"%s\"); }\n",
                                reason));
    ppt_ok("cc a.c $(pkg-config --cflags --libs criterion) && env -i ./a.out --tap=a.tap");
}

Test(skips, an_unexpected_one_is_listed_and_fails_in_ci)
{
    skip_for("no moon");
    PPT_EXPECT_TEXT(ppt_ok("CI= \"$SOURCE/scripts/report-skips\" a.tap"),
                    "\nSkipped:\n  some/waits: no moon (not expected)\n");
    PPT_EXPECT_EQ(ppt_run("CI=true \"$SOURCE/scripts/report-skips\" a.tap").status, 1);
}

Test(skips, an_expected_one_is_listed_and_passes_in_ci)
{
    skip_for("a set-uid program cannot be made here");
    PPT_EXPECT_TEXT(ppt_ok("CI=true \"$SOURCE/scripts/report-skips\" a.tap"),
                    "\nSkipped:\n  some/waits: a set-uid program cannot be made here\n");
}

/* Stand-ins for a system that has every package but those of Clang 22. They log what is asked of them. */
static void fake_debian(const char *offer)
{
    ppt_write("bin/dpkg-query", "#!/bin/sh\ncase $4 in *-22*) exit 1 ;; *) echo installed ;; esac\n");
    ppt_write("bin/apt-cache", ppt_format("#!/bin/sh\necho '%s'\n", offer));
    ppt_write("bin/sudo", "#!/bin/sh\nexec \"$@\"\n");
    ppt_write("bin/llvm-config-22", "#!/bin/sh\nexit 127\n");
    ppt_write("bin/log", "#!/bin/sh\necho \"${0##*/} $*\"\n");
    ppt_ok("chmod +x bin/* && for name in apt-get cmake ctest npm; do ln -s log bin/$name; done && "
           "mkdir tests && cp -r \"$SOURCE\"/{scripts,package.json} . && cp \"$SOURCE/tests/expected-skips\" "
           "tests");
}

Test(skips, the_tests_do_without_clang_22_where_no_source_offers_it)
{
    fake_debian("");
    const char *log = ppt_ok("PATH=$PWD/bin:$PATH CI=true scripts/test");
    PPT_EXPECT_LACKS(log, " install -y");
    PPT_EXPECT_HAS(log, "-DPROFPLUG_COMPILERS=gcc;clang\n");
    PPT_EXPECT_HAS(log, "Skipped:\n  every test with Clang 22: ");
}

Test(skips, clang_22_is_installed_where_a_source_offers_it)
{
    fake_debian("clang-22 | 1:22 | bookworm-security/main amd64 Packages");
    PPT_EXPECT_HAS(ppt_ok("PATH=$PWD/bin:$PATH scripts/install-packages --if-offered clang-22"),
                   "install -y --no-install-recommends clang-22 llvm-22-dev");
}

Test(packages, are_chosen_by_the_release_and_only_listed_on_another_system)
{
    static const char command[] =
        "echo VERSION_CODENAME=%s >release && "
        "OS_RELEASE=release PATH=$PWD/bin:$PATH scripts/install-packages gcc package 2>&1";

    fake_debian("");
    ppt_write("bin/dpkg-query", "#!/bin/sh\nexit 1\n");
    PPT_EXPECT_HAS(ppt_ok(command, "trixie"), "--no-install-recommends gcc-14-plugin-dev dpkg-dev file\n");
    PPT_EXPECT_TEXT(ppt_ok(command, "other"),
                    "This is neither Debian 12 nor 13, so nothing is installed. You need:\n"
                    "  GCC 11 or later, with its plugin headers and those of GMP and MPC\n"
                    "  your system's packages for Debian's dpkg-dev file\n");
}
