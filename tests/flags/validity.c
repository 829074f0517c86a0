/* Valid code stays valid, means the same, and passes the compilers' own verifiers. */
#include "tests/support/support.h"

#define EVERY_KEY "auto-all auto-calls cafs mcdc"

static void copy_programs(void)
{
    ppt_ok("cp \"$SOURCE\"/tests/flags/programs/valid.* .");
}

TestSuite(validity, .init = copy_programs);

static const char *const programs[] = {"-std=gnu11 valid.c", "-std=c++20 valid.cpp", NULL};

Test(validity, awkward_programs_behave_as_without_the_plugin)
{
    PPT_EACH_BUILD (cc, level)
        for (const char *const *program = programs; *program; program++) {
            json_t *report =
                ppt_measure(cc, level, EVERY_KEY, ppt_format("-Wall -Wextra -Werror %s", *program));
            PPT_EXPECT_EQ(ppt_entries(report, "main"), 1);
            if (program == programs) {
                PPT_EXPECT_EQ(ppt_entries(report, "strcpy@116"), 1);
                PPT_EXPECT_EQ(ppt_entries(report, "make@119"), 1);
                PPT_EXPECT_EQ(ppt_calls(report, "main", "cloned"), 0);
            } else {
                PPT_EXPECT_EQ(ppt_entries(report, "CAF:extended"), 1);
            }
        }
}

static void verify(const struct ppt_compiler *cc, const char *flags, const char *keys, const char *program)
{
    if (cc->family == PPT_GCC) {
        ppt_build(cc, flags, keys, ppt_format("-fchecking=2 -c %s", program));
        return;
    }
    ppt_build(cc, flags, keys, ppt_format("-emit-llvm -c %s -o code.bc", program));
    /* Faults in debug information are only warnings. */
    PPT_EXPECT_TEXT(
        ppt_ok("\"$(%s -print-prog-name=opt)\" -passes=verify -disable-output code.bc 2>&1", cc->cc), "");
}

Test(validity, instrumented_code_passes_the_verifier)
{
    PPT_EACH_COMPILER (cc)
        for (const char *const *program = programs; *program; program++) {
            verify(cc, "-O0 -g", EVERY_KEY, *program);
            verify(cc, "-O3 -g", EVERY_KEY " trace", *program);
            verify(cc, "-O2", "auto-top lines=hit", *program);
        }
}
