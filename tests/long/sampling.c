#include "tests/support/support.h"

/* 8 s at 1 ms and 4 s at 4 ms are 9,000 ticks. Without perf's clock all come at the kernel's tick. */
Test(sampling, slows_down_in_a_long_run_and_loses_no_time)
{
    ppt_write("a.c", "#include <time.h>\nvolatile long sink;\n"
                     "int main(void) { while (clock() < 12 * CLOCKS_PER_SEC)\n"
                     "for (int i = 0; i < 1000000; i++) sink += i; }\n");

    json_t *report = ppt_measure(ppt_any_compiler(), "-O2", "auto-top", "a.c");
    cr_expect_lt(ppt_number(report, "total.ticks"), 10000);
    cr_expect_float_eq(ppt_number(report, "total.seconds"), 12, 0.6);
}
