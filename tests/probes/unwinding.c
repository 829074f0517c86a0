/* See Note [Unwinding from a slow path]. scripts/test-targets runs these too. */
#include "tests/support/support.h"

static void step_through(const char *keys, const char *flags)
{
    bool has_stepped = false;
    PPT_EACH_COMPILER (cc) {
        const char *target = ppt_target_flags(cc);
        /* Its own tables for AArch64 hold only at calls, whatever the flags. */
        if (cc->family == PPT_CLANG && cc->major < 15 &&
            strstr(ppt_ok("%s %s -dumpmachine", cc->cc, target), "aarch64"))
            continue;
        has_stepped = true;
        ppt_ok("%s %s -fasynchronous-unwind-tables -c \"$SOURCE/tests/probes/programs/stepper.c\"", cc->cc,
               target);
        PPT_EACH_LEVEL (level) {
            ppt_build(cc, level, keys,
                      ppt_format("%s %s -fasynchronous-unwind-tables "
                                 "\"$SOURCE/tests/probes/programs/stepped.c\" stepper.o -o app",
                                 target, flags));
            PPT_EXPECT_TEXT(ppt_ok("PROFPLUG_TICK_US=0 $PPT_EMULATOR ./app"),
                            "stepping\nsum 34, 0 faults, with slow paths\n");
        }
    }
    if (!has_stepped)
        PPT_SKIP("Clang 14 cannot unwind at each instruction on AArch64");
}

Test(unwinding, works_at_each_instruction_with_frame_pointers)
{
    step_through("auto lines", "-fno-omit-frame-pointer");
}

Test(unwinding, works_at_each_instruction_without_frame_pointers)
{
    step_through("auto lines", "-fomit-frame-pointer");
}

Test(unwinding, works_at_each_instruction_of_a_tracing_build)
{
    step_through("auto trace", "-fomit-frame-pointer");
}
