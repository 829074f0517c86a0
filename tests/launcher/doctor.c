#include "tests/support/support.h"

Test(doctor, finds_that_each_driver_with_a_back_end_works)
{
    PPT_EACH_COMPILER (compiler) {
        const char *drivers[] = {compiler->cc, compiler->cxx, compiler->fortran};
        for (size_t i = 0; i < G_N_ELEMENTS(drivers); i++)
            if (drivers[i])
                PPT_EXPECT_HAS(ppt_ok("profplug doctor %s", drivers[i]), " works\n");
    }
    PPT_EXPECT_TEXT(ppt_ok("ls"), "");
}

/* A driver that edits the sample, or its own arguments, stands for a back end that miscounts. */
static void expect_finding(const char *driver, const char *edit, const char *arguments, const char *finding)
{
    const char *name = g_path_get_basename(driver);
    ppt_write(name, ppt_format("#!/bin/bash\nsed -i '%s' sample.*\nexec %s %s\n", edit, driver, arguments));
    struct ppt_result result = ppt_run("chmod +x %s && profplug doctor ./%s", name, name);
    PPT_EXPECT_EQ(result.status, 1);
    PPT_EXPECT_HAS(result.out, finding);
}

Test(doctor, finds_a_wrong_count_in_each_language)
{
    const struct ppt_compiler *compiler = ppt_any_compiler();
    const char *drivers[] = {compiler->cc, compiler->cxx, compiler->fortran};
    for (size_t i = 0; i < G_N_ELEMENTS(drivers) && drivers[i]; i++) {
        expect_finding(drivers[i], "s/n > 2/n > 3/", "\"$@\"", "miscounts: line 4 has 1, not 2");
        expect_finding(drivers[i], "s/if (n > 2)/if (n > 9) n = 0; &/", "\"$@\"",
                       "miscounts: the branches of line 3 have ");
        expect_finding(drivers[i], "", "\"$@\" -fplugin-arg-profplug-auto-calls",
                       "miscounts: the centres have ");
    }
}

Test(doctor, tries_what_is_on_path)
{
    ppt_write("bin/gcc-4", "#!/bin/sh\ncase $1 in --version | -dump*) echo 4.9.2 ;; *) exit 1 ;; esac\n");
    ppt_write("bin/gcc-ar", "#!/bin/sh\n");
    ppt_write("bin/cc", ppt_format("#!/bin/sh\nPATH='%s' exec %s \"$@\"\n", g_getenv("PATH"), ppt_gcc()->cc));
    const char *findings =
        ppt_ok("chmod +x bin/* && PATH=$PWD/bin \"$PREFIX/bin/profplug\" doctor | tr -s ' '");
    PPT_EXPECT_HAS(findings, "\ncc works\ngcc-4 too old");
    PPT_EXPECT_LACKS(findings, "gcc-ar");

    struct ppt_result result = ppt_run("PATH=$PWD/none \"$PREFIX/bin/profplug\" doctor");
    PPT_EXPECT_EQ(result.status, 1);
    PPT_EXPECT_HAS(result.out, "no compiler on PATH");
}

Test(doctor, names_the_packages_for_a_missing_back_end)
{
    ppt_ok("mkdir -p copy/lib && cp -a \"$PREFIX/bin\" copy && cp -a \"$PREFIX\"/lib/*profplug.* copy/lib");
    PPT_EACH_COMPILER (compiler) {
        struct ppt_result result = ppt_run("copy/bin/profplug doctor %s", compiler->cc);
        PPT_EXPECT_EQ(result.status, 1);
        PPT_EXPECT_HAS(result.out, ppt_format(compiler->family == PPT_GCC ? "install gcc-%d-plugin-dev"
                                                                          : "libclang-%d-dev",
                                              compiler->major));
    }
}

Test(doctor, says_whether_the_bare_name_is_found)
{
    PPT_EXPECT_HAS(ppt_ok("LD_LIBRARY_PATH=\"$PREFIX/lib\" profplug doctor %s", ppt_any_compiler()->cc),
                   "-fplugin=profplug.so is found");
}

Test(doctor, reports_a_compiler_that_does_not_run)
{
    struct ppt_result result = ppt_run("profplug doctor no-such-gcc");
    PPT_EXPECT_EQ(result.status, 1);
    PPT_EXPECT_HAS(result.out, "does not build");
}
