/* Who called whom, where the optimiser rearranges calls. */
#include "tests/support/support.h"

Test(contexts, tail_calls_through_an_inlined_centre_keep_their_callers)
{
    /* ping(6), pong(5), ping(4), pong(3), ping(2), pong(1), ping(0) */
    ppt_write("a.c", "static int ping(int n);\n"
                     "static inline int pong(int n) { return ping(n - 1); }\n"
                     "static int ping(int n) { return n ? pong(n - 1) : 0; }\n"
                     "static int sum(int n) { return n ? n + sum(n - 1) : 0; }\n"
                     "static volatile int six = 6;\n"
                     "int main(void) { return ping(six) + sum(six) + sum(six) - 42; }\n");
    PPT_EACH_BUILD (cc, level) {
        json_t *report = ppt_measure(cc, level, "auto-all", "a.c");
        PPT_EXPECT_EQ(ppt_calls(report, "main", "ping"), 1);
        PPT_EXPECT_EQ(ppt_calls(report, "ping", "pong"), 3);
        PPT_EXPECT_EQ(ppt_calls(report, "pong", "ping"), 3);
        PPT_EXPECT_EQ(ppt_calls(report, "main", "sum"), 2);
        PPT_EXPECT_EQ(ppt_calls(report, "sum", "sum"), 12);
    }
}

Test(contexts, a_helper_in_a_vectorised_loop_is_counted_exactly)
{
    ppt_write("a.c", "int v[1003];\n"
                     "static volatile int size = 1003;\n"
                     "static int twice(int n) { return 2 * n; }\n"
                     "static int odd(int n) { return n + 1; }\n"
                     "int main(void) {\n"
                     "    for (int round = 0; round < 3; round++)\n"
                     "        for (int i = 0, n = size; i < n; i++)\n"
                     "            v[i] = twice(v[i]) + (i % 2 ? odd(i) : 0);\n"
                     "}\n");
    PPT_EACH_COMPILER (cc) {
        json_t *report = ppt_measure(cc, "-O3", "auto-top lines", "a.c");
        PPT_EXPECT_EQ(ppt_calls(report, "main", "twice"), 3009);
        PPT_EXPECT_EQ(ppt_calls(report, "main", "odd"), 1503);
        PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 7), 3012);
        PPT_EXPECT_TEXT(ppt_branches(report, "a.c", 8), "1503 1506");
    }
}

Test(contexts, inlined_loops_get_their_own_time)
{
    ppt_write("a.c",
              "static volatile unsigned long state = 1;\n"
              "#define SPIN(steps) { unsigned long x = state; "
              "for (long i = 0; i < steps; i++) x = x * 6364136223846793005u + (x >> 7); state = x; }\n"
              "static inline void light(void) SPIN(50000)\n"
              "static inline void heavy(void) SPIN(200000)\n"
              "int main(void) { for (int i = 0; i < 1500; i++) { light(); heavy(); } }\n");
    PPT_EACH_COMPILER (cc) {
        json_t *report = ppt_measure(cc, "-O2", "auto-all", "a.c");
        double light = ppt_centre_figure(report, "light", "self.ticks");
        double heavy = ppt_centre_figure(report, "heavy", "self.ticks");
        cr_expect(light > 0 && heavy > light, "%s: %g and %g", cc->name, light, heavy);
        cr_expect_lt(ppt_centre_figure(report, "main", "self.ticks"), light, "%s", cc->name);
    }
}

Test(contexts, a_handler_without_probes_finds_its_context_restored)
{
    ppt_write("runner.cpp",
              "void run(void (*test)()) { for (int i = 0; i < 3; i++) try { test(); } catch (int) {} }\n");
    ppt_write("a.cpp", "void run(void (*)());\n"
                       "struct Guard { ~Guard(); };\n"
                       "Guard::~Guard() {}\n"
                       "__attribute__((noinline)) static void fail() { throw 1; }\n"
                       "static void test() { Guard guard; try { fail(); } catch (char) {} }\n"
                       "int main() { run(test); run(fail); }\n");
    PPT_EACH_BUILD (cc, level) {
        ppt_ok("%s -c runner.cpp", cc->cxx);
        json_t *report = ppt_measure(cc, level, "auto-top", "a.cpp runner.o");
        PPT_EXPECT_EQ(ppt_calls(report, "main", "test"), 3);
        PPT_EXPECT_EQ(ppt_calls(report, "main", "fail"), 3);
        PPT_EXPECT_EQ(ppt_calls(report, "test", "~Guard"), 3);
    }
}

Test(contexts, a_handler_that_is_no_centre_restores_the_context)
{
    ppt_write("a.c", "#include <setjmp.h>\n"
                     "static jmp_buf back;\n"
                     "__attribute__((noinline)) void leap(void) { longjmp(back, 1); }\n"
                     "__attribute__((noinline)) void after(void) {}\n"
                     "static void guarded(void) { if (!setjmp(back)) leap(); after(); }\n"
                     "int main(void) { guarded(); }\n");
    PPT_EACH_BUILD (cc, level)
        PPT_EXPECT_EQ(ppt_calls(ppt_measure(cc, level, "auto-exported", "a.c"), "main", "after"), 1);
}

Test(contexts, thunks_and_virtual_bases_enter_each_body_once)
{
    ppt_write("a.cpp",
              "static volatile int sink;\n"
              "static void note() { sink = 1; }\n"
              "struct Root { Root() { note(); } virtual ~Root() { note(); } };\n"
              "struct Left : virtual Root { Left() { note(); } virtual void left() {} };\n"
              "struct Right : virtual Root { virtual void act() = 0; };\n"
              "struct Both : Left, Right { void act() override { note(); } ~Both() override { note(); } };\n"
              "Right *volatile object;\n"
              "int main() { object = new Both; object->act(); delete object; Left alone; }\n");
    PPT_EACH_COMPILER (cc)
        for (const char *const *level = (const char *const[]){"-O0", "-O2", "-Os", NULL}; *level; level++) {
            json_t *report = ppt_measure(cc, *level, "auto-all", "a.cpp");
            PPT_EXPECT_EQ(ppt_node_entries(report, "main/act/note"), 1);
            PPT_EXPECT_EQ(ppt_node_entries(report, "main/~Both/note"), 1);
            PPT_EXPECT_EQ(ppt_entries(report, "~Both"), 1);
            PPT_EXPECT_EQ(ppt_entries(report, "Left::Left"), 2);
            PPT_EXPECT_EQ(ppt_entries(report, "~Root"), 2);
        }
}

Test(contexts, marks_nest_and_end_on_every_way_out)
{
    ppt_write("a.cpp", "#include <profplug.h>\n"
                       "#include <string>\n"
                       "__attribute__((noinline)) PROFPLUG_CENTRE void work(int n) { if (n == 2) throw n; }\n"
                       "static void step(int n) {\n"
                       "    PROFPLUG_SCC(\"outer\");\n"
                       "    std::string kept = PROFPLUG_SCC_EXPR(\"text\", std::string(100, 'x'));\n"
                       "    try { PROFPLUG_SCC(\"inner\"); work(n); if (n == 1) return; } catch (int) {}\n"
                       "    work(0);\n"
                       "}\n"
                       "int main() { for (int n = 0; n < 3; n++) step(n); work(0); }\n");
    PPT_EACH_BUILD (cc, level) {
        json_t *report = ppt_measure(cc, level, "manual", "a.cpp");
        PPT_EXPECT_EQ(ppt_node_entries(report, "outer/text"), 3);
        PPT_EXPECT_EQ(ppt_node_entries(report, "outer/inner/work"), 3);
        PPT_EXPECT_EQ(ppt_node_entries(report, "outer/work"), 2);
        PPT_EXPECT_EQ(ppt_node_entries(report, "work"), 1);
    }
}

Test(contexts, jumps_that_the_compiler_makes_itself_survive_exception_tables)
{
    ppt_write("a.c", "static void *back[5];\n"
                     "__attribute__((noinline)) void leap(void) { __builtin_longjmp(back, 1); }\n"
                     "__attribute__((weak)) void after(void) {}\n"
                     "int main(void) { if (!__builtin_setjmp(back)) leap(); after(); }\n");
    PPT_EACH_BUILD (cc, level) {
        ppt_build(cc, level, "auto-top", "-fexceptions a.c -o app");
        ppt_ok("rm -rf profplug-data && timeout 20 ./app");
        PPT_EXPECT_EQ(ppt_calls(ppt_report(""), "main", "after"), 1);
    }
}
