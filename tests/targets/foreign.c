/* The runtime for another processor or C library. scripts/test-targets has the whole matrix. */
#include "tests/support/support.h"

#define KERNEL_HEADERS "-idirafter /usr/include -idirafter /usr/include/x86_64-linux-gnu"

static const char program[] = "#include <profplug.h>\n"
                              "#include <pthread.h>\n"
                              "#include <stdlib.h>\n"
                              "#include <sys/wait.h>\n"
                              "#include <unistd.h>\n"
                              "void *volatile sink;\n"
                              "int odd(int n) { return n > 0 && n % 2; }\n"
                              "void *work(void *unused) {\n"
                              "    for (int i = 0; i < 1000; i++)\n"
                              "        if (odd(i))\n"
                              "            free(sink = calloc(3, 2));\n"
                              "    return sink = malloc(10);\n"
                              "}\n"
                              "int main(void) {\n"
                              "    pthread_t thread;\n"
                              "    pthread_create(&thread, NULL, work, NULL);\n"
                              "    pthread_join(thread, NULL);\n"
                              "    if (!fork())\n"
                              "        exit(!work(NULL));\n"
                              "    wait(NULL);\n"
                              "    profplug_print_stack(1);\n"
                              "}\n";

static void build_runtime(const char *options)
{
    ppt_write("a.c", program);
    ppt_ok("cmake -G Ninja -S \"$SOURCE\" -B runtime -DPROFPLUG_RUNTIME_ONLY=ON -DPROFPLUG_WERROR=ON "
           "-DCMAKE_SYSTEM_NAME=Linux %s && ninja -C runtime",
           options);
}

static char *coverage_of(const char *input)
{
    return json_dumps(ppt_json(ppt_report(input), "coverage.files"), JSON_COMPACT);
}

/* Later runs settle the earlier ones, so both kinds of file are read. Returns the target's own report. */
static json_t *compare_with_host(const char *compiler, const char *emulator, const char *lines)
{
    ppt_ok("rm -rf host target && profplug --auto-top --%1$s --mcdc cc -O2 a.c -o native && "
           "PROFPLUG_RUNTIME=$PWD/runtime profplug --auto-top --%1$s --mcdc %2$s -O2 a.c -o foreign",
           lines, compiler);
    for (int run = 0; run < 3; run++) {
        ppt_ok("PROFPLUG_DIR=host PROFPLUG_TEST=t ./native");
        PPT_EXPECT_HAS(ppt_ok("PROFPLUG_DIR=target PROFPLUG_TEST=t PROFPLUG_HEAP=1 %s ./foreign", emulator),
                       "/a.c:14)\nMAIN\n");
    }
    ppt_ok("ls target/*.pptotals");
    PPT_EXPECT_TEXT(coverage_of("target"), coverage_of("host"));

    ppt_ok("PROFPLUG_DIR=target ./native && profreport target --merge=both.profplug");
    json_t *both = ppt_report("both.profplug");
    PPT_EXPECT_EQ(ppt_calls(both, "work", "odd"), 8000);
    PPT_EXPECT_EQ(ppt_node_entries(both, "main/work"), 8);
    PPT_EXPECT_EQ(ppt_number(both, "runs.abnormal"), 0);
    return both;
}

static void expect_allocations(json_t *report)
{
    PPT_EXPECT_EQ(ppt_centre_figure(report, "work", "self.bytes"), 8 * (500 * 6 + 10));
    PPT_EXPECT_EQ(ppt_centre_figure(report, "work", "leaked_bytes"), 6 * 10);
}

Test(foreign, big_endian_under_qemu)
{
    const char *compiler = ppt_format("%s --target=s390x-linux-gnu", ppt_clang()->cc);

    build_runtime(
        ppt_format("-DCMAKE_C_COMPILER=%s -DCMAKE_C_COMPILER_TARGET=s390x-linux-gnu", ppt_clang()->cc));
    expect_allocations(compare_with_host(compiler, "qemu-s390x -L /usr/s390x-linux-gnu", "lines"));
    compare_with_host(compiler, "qemu-s390x -L /usr/s390x-linux-gnu", "lines=hit");
}

Test(foreign, words_of_32_bits)
{
    build_runtime("-DCMAKE_C_FLAGS='-m32 " KERNEL_HEADERS "'");
    expect_allocations(compare_with_host("gcc -m32 " KERNEL_HEADERS, "", "lines"));
    compare_with_host("gcc -m32 -static " KERNEL_HEADERS, "", "lines=hit");
}

Test(foreign, musl)
{
    build_runtime("-DCMAKE_C_COMPILER=musl-gcc -DCMAKE_C_FLAGS='" KERNEL_HEADERS "'");
    expect_allocations(compare_with_host("musl-gcc", "", "lines"));
    compare_with_host("musl-gcc -static", "", "lines");
}
