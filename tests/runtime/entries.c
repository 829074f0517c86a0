/* The entries that probes call, driven directly. */
#include "tests/runtime/runtime.h"

#ifdef __x86_64__
static void build_entries(void)
{
    ppt_ok("%s -O1 -I\"$SOURCE\" %s %s -o app", ppt_any_compiler()->cc, sample("entries.c"),
           ppt_link_flags());
}

Test(entries, unwind_with_every_register_at_each_instruction)
{
    build_entries();
    PPT_EXPECT_TEXT(ppt_ok("PROFPLUG_TRACE=1 PROFPLUG_TICK_US=60000000 ./app"),
                    "new record: 0 faults\ntrace: 0 faults\nknown record: 0 faults\ncounters: 0 faults\n"
                    "return from a signal: 0 faults\n");
}

Test(entries, a_huge_unit_has_somewhere_to_count_when_memory_runs_out)
{
    build_entries();
    expect_one_line(ppt_run("./app huge"), "out of memory");
}
#endif
