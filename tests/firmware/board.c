/* A Cortex-M3 under QEMU. Clang builds for it, or with PPT_FIRMWARE=gcc, arm-none-eabi-gcc. */
#include "tests/support/support.h"

static void make(const char *arguments)
{
    const char *compiler = g_getenv("PPT_FIRMWARE");

    if (!ppt_exists("Makefile"))
        ppt_ok("cp \"$SOURCE\"/examples/firmware/{Makefile,*.[ch],*.ld} .");
    ppt_ok("make clean && make COMPILER=%s CLANG=%s %s", compiler ? compiler : "clang",
           compiler ? "" : ppt_clang()->cc, arguments);
}

static json_t *run_in_place_of_main(const char *program, const char *flags)
{
    make("clean");
    ppt_ok("cp \"$SOURCE\"/tests/firmware/programs/%s main.c", program);
    /* With this QEMU takes an interrupt at any instruction, and at the same one in each run. */
    make(ppt_format("serial.log CFLAGS='%s' QEMU_FLAGS='-icount shift=5'", flags));
    return ppt_report("serial.log --objects=firmware.elf");
}

Test(board, the_example_has_the_figures_of_a_build_for_the_host)
{
    static const char figures[] = "jq '[(.coverage.files[] | select(.path != \"main.c\")), [.centres[] | "
                                  "select(.name | test(\"^[a-z]\")) | [.name, .entries]]]'";

    make("report");
    PPT_EXPECT_HAS(ppt_read("serial.log"), "thermostat: passed");
    PPT_EXPECT_EQ(ppt_entries(ppt_report("serial.log --objects=firmware.elf"), "frame_take"), 55);

    ppt_ok("echo 'void board_write() {}' | cc -c -x c - -o host.o");
    ppt_measure(ppt_any_compiler(), "-O0", "auto mcdc", "main.c frames.c thermostat.c host.o");
    PPT_EXPECT_TEXT(ppt_ok("profreport serial.log --objects=firmware.elf --json=- | %s", figures),
                    ppt_ok("profreport profplug-data --json=- | %s", figures));
}

static long long entries_lost_to_interrupts(const char *flags)
{
    json_t *report = run_in_place_of_main("interrupts.c", flags);

    cr_assert_gt(ppt_entries(report, "on_tick"), 1000);
    return 100000 + ppt_entries(report, "on_tick") - ppt_entries(report, "shared");
}

Test(board, an_interrupt_in_the_same_code_loses_no_count)
{
    PPT_EXPECT_EQ(entries_lost_to_interrupts("-O0"), 0);
    PPT_EXPECT_EQ(entries_lost_to_interrupts("-O2"), 0);
}

/* As the manual says. It also shows that the test above can fail. */
Test(board, without_atomic_instructions_it_can)
{
    cr_expect_gt(entries_lost_to_interrupts("-O2 -march=armv6s-m -mcpu=cortex-m0"), 0);
}

Test(board, counts_pass_32_bits)
{
    PPT_EXPECT_EQ(ppt_entries(run_in_place_of_main("carry.c", "-O2"), "counted"), UINT32_MAX + 3LL);
}

struct size {
    long flash, ram;
};

static struct size size_with(const char *arguments)
{
    make(arguments);

    char *at = ppt_ok("size firmware.elf | tail -n 1");
    long text = strtol(at, &at, 10), data = strtol(at, &at, 10), bss = strtol(at, &at, 10);
    return (struct size){text + data, data + bss};
}

/* gcov is given no means to write its counts, nor any of its library: each name that it asks for is 0. */
Test(board, flags_add_at_most_half_of_what_gcov_adds)
{
    static const char gcov[] =
        "MEASURE=--coverage LDLIBS=-Wl,--no-gc-sections,--unresolved-symbols=ignore-all";
    struct size plain = size_with("MEASURE="), ours = size_with("KEYS=lines=hit"), theirs = size_with(gcov);

    cr_log_info("flash %ld +%ld (gcov +%ld), RAM %ld +%ld (gcov +%ld)", plain.flash, ours.flash - plain.flash,
                theirs.flash - plain.flash, plain.ram, ours.ram - plain.ram, theirs.ram - plain.ram);
    cr_expect_leq(2 * (ours.flash - plain.flash), theirs.flash - plain.flash);
    cr_expect_leq(2 * (ours.ram - plain.ram), theirs.ram - plain.ram);
}
