/* profplug_pool_alloc() and its kin, the pool mmap, and --pool. */
#include "tests/data/synthetic.h"

/* many() holds 1000 odd bytes at its peak, and frees them in another order. Then few() holds 1200 + 30 - 30,
 * all is cleared, and last() leaks 5 that replace 9. Two frees name no block. */
static const char arena[] =
    "#include <profplug.h>\n"
    "#include <stdlib.h>\n"
    "char space[2000]; void *volatile kept;\n"
    "void many(void) {\n"
    "    for (int i = 0; i < 1000; i++) profplug_pool_alloc(\"a\", space + i, 1);\n"
    "    for (int i = 0; i < 1000; i++) profplug_pool_free(\"a\", space + i * 7 % 1000);\n"
    "}\n"
    "void few(void) {\n"
    "    profplug_pool_alloc(\"a\", space, 1200); profplug_pool_alloc(\"a\", space + 1200, 30);\n"
    "    profplug_pool_free(\"a\", space + 1200); profplug_pool_free(\"a\", space + 1200);\n"
    "}\n"
    "void last(void) { profplug_pool_alloc(\"a\", space + 1, 9); profplug_pool_alloc(\"a\", space + 1, 5); "
    "}\n"
    "int main(void) {\n"
    "    char name[] = \"a\"; void *fresh = malloc(77);\n"
    "    profplug_pool_alloc(\"b\", fresh, 3); kept = fresh;\n"
    "    many(); few(); profplug_pool_clear(name); profplug_pool_free(\"a\", space);\n"
    "    profplug_pool_alloc(\"a\", NULL, 8); profplug_pool_free(\"a\", NULL);\n"
    "    last();\n"
    "}\n";

Test(pools, have_bytes_a_peak_and_leaks_apart_from_the_heap)
{
    ppt_write("a.c", arena);
    PPT_EACH_BUILD (cc, level) {
        ppt_build(cc, level, "auto", "-Wall -Wextra -Werror a.c -o app");
        ppt_ok("rm -rf profplug-data && PROFPLUG_HEAP=1 ./app");
        json_t *report = ppt_report("--pool=a");
        PPT_EXPECT_EQ(ppt_number(report, "total.bytes"), 2244);
        PPT_EXPECT_EQ(ppt_centre_figure(report, "many", "self.allocations"), 1000);
        PPT_EXPECT_EQ(ppt_number(report, "heap.peak_bytes"), 1230);
        PPT_EXPECT_EQ(ppt_centre_figure(report, "few", "peak_bytes"), 1230);
        PPT_EXPECT_EQ(ppt_number(report, "heap.leaked_bytes"), 5);
        PPT_EXPECT_EQ(ppt_centre_figure(report, "last", "leaked_bytes"), 5);
        PPT_EXPECT_EQ(ppt_number(report, "pool.unknown_frees"), 2);
        PPT_EXPECT_EQ(ppt_number(ppt_report("--pool=b"), "heap.leaked_bytes"), 3);
        PPT_EXPECT_EQ(ppt_number(ppt_report(""), "total.bytes"), 77);
        ppt_ok("%s -Wall -Wextra -Werror -I\"$PREFIX/include\" a.c -o plain && ./plain", cc->cc);
    }
    PPT_EXPECT_HAS(ppt_ok("profreport --pool=a --heap --leaks --html"), "2 frees named an unknown block");
    PPT_EXPECT_HAS(ppt_ok("profreport"), "Pools, counted apart: a, b;");
    PPT_EXPECT_EQ(ppt_run("profreport --pool=a --fail-on-leaks=4").status, 1);
    PPT_EXPECT_HAS(ppt_run("profreport --pool=c").err, "--pool=c: the data has no such pool; it has a, b");
    PPT_EXPECT_HAS(ppt_run("profreport --pool=a --hp").err, "--hp cannot go with --pool");
}

Test(pools, add_up_over_runs_and_merges)
{
    ppt_write("a.c", arena);
    json_t *untracked = (ppt_measure(ppt_any_compiler(), "-O2", "auto", "a.c"), ppt_report("--pool=a"));
    PPT_EXPECT_EQ(ppt_number(untracked, "total.bytes"), 2244);
    cr_expect(json_is_null(ppt_json(untracked, "heap.peak_bytes")));
    cr_expect(json_is_null(ppt_json(untracked, "pool.unknown_frees")));

    ppt_ok("profreport --merge=first && for i in 1 2 3; do PROFPLUG_HEAP=1 ./app; done && profreport "
           "--merge=all");
    json_t *report = ppt_report("all --pool=a");
    PPT_EXPECT_EQ(ppt_number(report, "total.bytes"), 4 * 2244);
    PPT_EXPECT_EQ(ppt_number(report, "heap.leaked_bytes"), 15);
    PPT_EXPECT_EQ(ppt_number(report, "heap.peak_bytes"), 1230);
    PPT_EXPECT_EQ(ppt_number(ppt_report("all --minus=first --pool=a --focus=few"), "total.bytes"), 3 * 1230);
    PPT_EXPECT_HAS(ppt_run("profreport all --baseline=first --pool=a --fail-over=bytes:0").err,
                   "from 2244 to 8976");
}

Test(pools, count_each_thread_and_child)
{
    ppt_write("a.c",
              "#include <profplug.h>\n#include <pthread.h>\n#include <stdlib.h>\n#include <sys/wait.h>\n"
              "#include <unistd.h>\n"
              "char space[4][5000];\n"
              "void *work(void *own) {\n"
              "    for (int i = 0; i < 5000; i++) profplug_pool_alloc(\"a\", (char *)own + i, 2);\n"
              "    for (int i = 1; i < 5000; i++) profplug_pool_free(\"a\", (char *)own + i);\n"
              "    return 0;\n"
              "}\n"
              "int main(void) {\n"
              "    pthread_t threads[3];\n"
              "    for (int i = 0; i < 3; i++) pthread_create(&threads[i], 0, work, space[i]);\n"
              "    for (int i = 0; i < 3; i++) pthread_join(threads[i], 0);\n"
              "    if (!fork()) { profplug_pool_free(\"a\", space); work(space[3]); exit(0); }\n"
              "    wait(0);\n"
              "}\n");
    PPT_EACH_COMPILER (cc) {
        ppt_build(cc, "-O2", "auto", "-pthread a.c -o app");
        ppt_ok("rm -rf profplug-data && PROFPLUG_HEAP=1 PROFPLUG_THREADS=1 ./app");
        json_t *report = ppt_report("--pool=a");
        PPT_EXPECT_EQ(ppt_centre_figure(report, "work", "self.bytes"), 40000);
        PPT_EXPECT_EQ(ppt_number(report, "heap.leaked_bytes"), 8);
        PPT_EXPECT_EQ(ppt_number(report, "pool.unknown_frees"), 0);
        PPT_EXPECT_EQ(json_array_size(ppt_json(report, "by.thread.parts")), 5);
    }
}

Test(pools, hold_anonymous_mappings)
{
    /* In units of 64 KiB: 10 are mapped, 2 go from their middle, 1 is replaced by a file, and 3 grow to 20.
     */
    ppt_write("a.c",
              "#define _GNU_SOURCE\n#include <errno.h>\n#include <fcntl.h>\n#include <sys/mman.h>\n"
              "#define UNIT 65536\n"
              "char *map(int units) { return mmap(0, units * UNIT, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, "
              "-1, 0); }\n"
              "char *grow(char *old) { return mremap(old, 3 * UNIT, 20 * UNIT, MREMAP_MAYMOVE); }\n"
              "int main(void) {\n"
              "    char *ten = map(10);\n"
              "    munmap(ten + 4 * UNIT, 2 * UNIT);\n"
              "    mmap(ten, UNIT, PROT_READ, MAP_PRIVATE | MAP_FIXED, open(\"a.c\", O_RDONLY), 0);\n"
              "    munmap(grow(map(3)), 20 * UNIT);\n"
              "    return map(0) != MAP_FAILED || munmap(ten + 1, 5 * UNIT) != -1 || errno != EINVAL;\n"
              "}\n");
    PPT_EACH_COMPILER (cc) {
        ppt_build(cc, "-O2", "auto",
                  cc->family == PPT_GCC ? "a.c -o app" : "-D_FILE_OFFSET_BITS=64 a.c -o app");
        ppt_ok("rm -rf profplug-data && PROFPLUG_HEAP=1 ./app");
        json_t *report = ppt_report("--pool=mmap");
        PPT_EXPECT_EQ(ppt_centre_figure(report, "map", "self.bytes"), 13 << 16);
        PPT_EXPECT_EQ(ppt_centre_figure(report, "grow", "self.bytes"), 20 << 16);
        PPT_EXPECT_EQ(ppt_number(report, "heap.peak_bytes"), 27 << 16);
        PPT_EXPECT_EQ(ppt_centre_figure(report, "map", "leaked_bytes"), 7 << 16);
        PPT_EXPECT_EQ(ppt_number(report, "heap.leaked_blocks"), 2);
    }
    ppt_ok("PROFPLUG_DIR=untracked ./app");
    PPT_EXPECT_EQ(ppt_number(ppt_report("untracked --pool=mmap"), "total.bytes"), 13 << 16);
}
