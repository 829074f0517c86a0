/* The key heap-use: which blocks are used, and when. */
#include "tests/support/support.h"

static json_t *watch(const struct ppt_compiler *cc, const char *level, const char *arguments)
{
    ppt_build(cc, level, "auto-top heap-use", ppt_format("%s -o app", arguments));
    ppt_ok("rm -rf profplug-data && PROFPLUG_HEAP=1 PROFPLUG_HEAP_MS=2 ./app >/dev/null");
    return ppt_report("");
}

static double at_peak(const char *phase, const char *input)
{
    return ppt_number(ppt_report(ppt_format("--heap-only=biography:%s %s", phase, input)), "heap.peak_bytes");
}

/* The heap is greatest during the sleep. Each block is then in the phase that it is named after. */
static const char phases[] = "#include <signal.h>\n"
                             "#include <stdlib.h>\n"
                             "#include <unistd.h>\n"
                             "volatile char *volatile lag, *volatile use, *volatile drag, *volatile never;\n"
                             "void in_vain(void) { never = malloc(4); }\n"
                             "int main(int argc, char **argv) {\n"
                             "    lag = malloc(1000); use = malloc(200); drag = calloc(30, 1);\n"
                             "    use[199] = drag[29];\n"
                             "    in_vain();\n"
                             "    usleep(30000);\n"
                             "    lag[500] = use[199];\n"
                             "    free((void *)lag); free((void *)use); free((void *)drag);\n"
                             "    if (argc > 1) raise(SIGKILL);\n"
                             "}\n";

Test(biography, splits_the_peak_and_the_history_into_phases)
{
    ppt_write("a.c", phases);
    PPT_EACH_BUILD (cc, level) {
        json_t *report = watch(cc, level, "a.c");

        PPT_EXPECT_EQ(ppt_centre_figure(report, "in_vain", "unused_bytes"), 4);
        PPT_EXPECT_EQ(ppt_number(report, "heap.unused_blocks"), 1);
        PPT_EXPECT_EQ(at_peak("lag", ""), 1000);
        PPT_EXPECT_EQ(at_peak("use", ""), 200);
        PPT_EXPECT_EQ(at_peak("drag", ""), 30);
        PPT_EXPECT_EQ(at_peak("void", ""), 4);
        PPT_EXPECT_HAS(ppt_ok("profreport --heap-by=biography --hp=- | tr '\\t' ' '"),
                       "lag 1000\nuse 200\ndrag 30\nvoid 4\n");
    }
    PPT_EXPECT_HAS(ppt_ok("profreport --heap | tr -s ' '"), " 4 B 1 in_vain a.c:5\n");
    PPT_EXPECT_EQ(ppt_number(ppt_report("--heap-only=biography:void"), "heap.leaked_bytes"), 4);
    ppt_ok("profreport --merge=kept.profplug");
    PPT_EXPECT_EQ(at_peak("lag", "kept.profplug"), 1000);
    PPT_EXPECT_EQ(ppt_number(ppt_report("--focus=in_vain"), "heap.unused_bytes"), 4);
    PPT_EXPECT_EQ(ppt_number(ppt_report("--ignore=in_vain"), "heap.unused_bytes"), 0);
}

Test(biography, is_unknown_for_what_a_killed_run_still_held)
{
    ppt_write("a.c", phases);
    ppt_build(ppt_any_compiler(), "-O2", "auto-top heap-use", "a.c -o app");
    PPT_EXPECT_EQ(ppt_run("PROFPLUG_HEAP=1 ./app kill").status, 128 + 9);
    PPT_EXPECT_EQ(at_peak("lag", ""), 1000);
    PPT_EXPECT_EQ(at_peak("void", ""), 0);
    PPT_EXPECT_EQ(at_peak("unknown", ""), 4);
    PPT_EXPECT_HAS(ppt_run("profreport --heap").err, "did not reach their exit");
}

Test(biography, a_block_is_used_by_code_without_probes_that_gets_it)
{
    ppt_write("plain.c", "void opaque(char *block) { (void)block; }\n");
    ppt_write("probed.c", "char *kept; void keep(char *block) { kept = block; }\n"
                          "void fill(char *block) { block[0] = 1; }\n");
    ppt_write("a.c",
              "#include <stdlib.h>\n"
              "#include <string.h>\n"
              "#include <unistd.h>\n"
              "void opaque(char *), keep(char *), fill(char *);\n"
              "char *volatile block, *volatile other; volatile size_t three = 3;\n"
              "void (*volatile call)(char *);\n"
              "void *(*volatile allocate)(size_t) = malloc; void (*volatile release)(void *) = free;\n"
              "void copied(void) { block = calloc(9, 1); other = malloc(9); memcpy(other, block, three); }\n"
              "void written(void) { block = calloc(9, 1); if (write(1, block + 5, 3) < 0) abort(); }\n"
              "void handed(void) { opaque(block = malloc(9)); call = opaque; call(block = malloc(9)); }\n"
              "void filled(void) { fill(block = malloc(9)); }\n"
              "void by_library(void) { block = strdup(getenv(\"PATH\")); }\n"
              "void only_kept(void) { keep(block = malloc(10)); call = keep; call(block = malloc(20)); }\n"
              "void by_pointer(void) { release(block = allocate(400)); }\n"
              "void aligned(void) { void *p; if (!posix_memalign(&p, 64, 5000)) block = p; }\n"
              "int main(void) { copied(); written(); handed(); filled(); by_library(); only_kept();\n"
              "                 by_pointer(); aligned(); }\n");
    PPT_EACH_BUILD (cc, level) {
        ppt_ok("%s -c plain.c", cc->cc);
        json_t *report = watch(cc, level, "a.c probed.c plain.o");

        PPT_EXPECT_EQ(ppt_centre_figure(report, "only_kept", "unused_bytes"), 30);
        PPT_EXPECT_EQ(ppt_centre_figure(report, "by_pointer", "unused_bytes"), 400);
        PPT_EXPECT_EQ(ppt_centre_figure(report, "aligned", "unused_bytes"), 5000);
        PPT_EXPECT_EQ(ppt_number(report, "heap.unused_bytes"), 5430);
    }
}

Test(biography, follows_cxx_containers_threads_and_large_blocks)
{
    ppt_write("a.cpp", "#include <thread>\n"
                       "#include <vector>\n"
                       "std::vector<int> spare, numbers; char *volatile large, *volatile idle;\n"
                       "void reserve() { spare.reserve(100); }\n"
                       "void append() { numbers.reserve(50); numbers.push_back(1); }\n"
                       "void share() { large = new char[100000000]; idle = new char[70000000]; }\n"
                       "int main() {\n"
                       "    reserve(); append(); share();\n"
                       "    std::thread([] { large[99000000] = 1; }).join();\n"
                       "}\n");
    PPT_EACH_BUILD (cc, level) {
        json_t *report = watch(cc, level, "a.cpp -pthread");

        PPT_EXPECT_EQ(ppt_centre_figure(report, "reserve", "unused_bytes"), 400);
        PPT_EXPECT_EQ(ppt_centre_figure(report, "append", "unused_bytes"), 0);
        PPT_EXPECT_EQ(ppt_centre_figure(report, "share", "unused_bytes"), 70000000);
    }
}

Test(biography, follows_fortran_and_link_time_optimisation)
{
    ppt_write("a.f90", "module store\n"
                       "  integer, allocatable :: idle(:), busy(:)\n"
                       "end module\n"
                       "use store\n"
                       "allocate (idle(25), busy(10))\n"
                       "busy = 1\n"
                       "print *, busy\n"
                       "end\n");
    ppt_write("a.c", phases);
    PPT_EACH_LEVEL (level)
        PPT_EXPECT_EQ(ppt_number(watch(ppt_gcc(), level, "a.f90"), "heap.unused_bytes"), 100);
    watch(ppt_gcc(), "-O2", "-flto a.c");
    PPT_EXPECT_EQ(at_peak("drag", ""), 30);
}

Test(biography, what_was_not_watched_is_unknown_or_an_error)
{
    const struct ppt_compiler *cc = ppt_any_compiler();

    ppt_write("a.c", phases);
    PPT_EXPECT_HAS(ppt_try_build(cc, "-O2", "lines heap-use", "-c a.c").err, "add a policy");

    json_t *report = ppt_measure(cc, "-O2", "auto-top heap-use", "a.c");
    cr_expect(json_is_null(ppt_json(report, "heap.unused_bytes")));

    ppt_build(cc, "-O2", "auto-top", "a.c -o app");
    struct ppt_result result = ppt_run("PROFPLUG_HEAP=1 ./app && profreport --heap --heap-by=biography");
    PPT_EXPECT_EQ(result.status, 2);
    PPT_EXPECT_HAS(result.err, "build with -fplugin-arg-profplug-heap-use");
}
