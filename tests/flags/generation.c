/* Flags that change the code that is generated, and must not change the numbers. */
#include "tests/flags/sample.h"

TestSuite(generation, .init = sample_copy);

static void check_each(const char *const *flags)
{
    PPT_EACH_COMPILER (cc)
        for (const char *const *each = flags; *each; each++)
            sample_check(cc, *each);
}

Test(generation, every_level_counts_alike)
{
    check_each((const char *const[]){"-O0", "-O1", "-O2", "-O3", "-Os", "-Og", NULL});
}

/* Without a policy GCC places counters in a later pass, which some levels do not run. */
Test(generation, coverage_alone_counts_alike)
{
    static const char *const flags[] = {
        "-O0", "-O1", "-O2", "-O3", "-Os", "-Og", "-O2 -flto", "-O2 -include og.h", "-Og -include o2.h",
        NULL};

    ppt_write("og.h", "#pragma GCC optimize(\"Og\")\n");
    ppt_write("o2.h", "#pragma GCC optimize(\"O2\")\n");
    PPT_EACH_COMPILER (cc)
        for (const char *const *each = flags; *each; each++)
            sample_expect_coverage(ppt_measure(cc, *each, "mcdc", SAMPLE_FILES), ".c", 1);
}

#ifdef __x86_64__
Test(generation, any_syntax_and_code_model_counts_alike)
{
    check_each((const char *const[]){"-O2 -masm=intel", "-O0 -masm=intel -fPIC", "-O2 -mcmodel=medium",
                                     "-O2 -mcmodel=large", "-O0 -mcmodel=large -fno-pie -no-pie", NULL});
}
#endif

Test(generation, debug_information_counts_alike)
{
    check_each((const char *const[]){"-O0 -g", "-O2 -g", "-O2 -g1", NULL});
}

Test(generation, position_independent_and_hidden_code_counts_alike)
{
    check_each((const char *const[]){"-O2 -fPIC -fvisibility=hidden", "-O2 -fno-pie -no-pie", NULL});
}

Test(generation, hardened_code_counts_alike)
{
    check_each(
        (const char *const[]){"-O2 -D_FORTIFY_SOURCE=2 -fstack-protector-all -fno-plt -Wl,-z,now", NULL});
}

Test(generation, exceptions_may_be_on_or_off)
{
    PPT_EACH_COMPILER (cc) {
        sample_check(cc, "-O2 -fexceptions");
        sample_expect_counts(
            ppt_measure(cc, "-O2 -fno-exceptions -fno-rtti", SAMPLE_KEYS, "main.cpp weigh.cpp"), ".cpp", 1);
    }
}

Test(generation, no_standard_gains_a_warning)
{
    static const char *const standards[] = {"c89",   "c99",   "c11",   "c17",  "c2x",
                                            "c++11", "c++14", "c++17", "c++20"};

    PPT_EACH_COMPILER (cc)
        for (size_t i = 0; i < G_N_ELEMENTS(standards); i++) {
            const char *suffix = strchr(standards[i], '+') ? ".cpp" : ".c";
            char *flags = ppt_format("-O2 -std=%s -Wall -Wextra -pedantic -Werror", standards[i]);
            sample_expect_counts(
                ppt_measure(cc, flags, SAMPLE_KEYS, ppt_format("main%s weigh%s", suffix, suffix)), suffix, 1);
        }
}

Test(generation, objects_are_reproducible)
{
    ppt_ok("mkdir elsewhere && cp main.cpp sample.h elsewhere");
    PPT_EACH_COMPILER (cc) {
        char *compile = ppt_format("%s -O2 -g %s -ffile-prefix-map=\"$PWD\"=. -c main.cpp", cc->cxx,
                                   ppt_plugin_flags(SAMPLE_KEYS " auto-calls"));
        ppt_ok("%s -o first.o && %s -o second.o && cmp first.o second.o", compile, compile);
        ppt_ok("cd elsewhere && %s -o moved.o && cmp ../first.o moved.o", compile);
    }
}

Test(generation, no_debug_information_is_added)
{
    PPT_EACH_BUILD (cc, level) {
        ppt_build(cc, level, SAMPLE_KEYS, "-c main.c");
        char *sections = ppt_ok("readelf -SW main.o");
        PPT_EXPECT_HAS(sections, "profplug_units");
        PPT_EXPECT_LACKS(sections, ".debug_");
    }
}
