/* Time and bytes by line, and by the function that a centre itself called. */
#include "tests/support/support.h"

/* The sum of a figure over the rows of `library_calls` with this centre and callee, and line unless that is
 * 0. */
static double spent(json_t *report, const char *centre, const char *callee, int line, const char *figure)
{
    json_t *row;
    size_t i;
    double sum = 0;

    json_array_foreach (ppt_json(report, "library_calls"), i, row) {
        json_t *owner = json_array_get(ppt_json(report, "centres"), (size_t)ppt_number(row, "centre"));
        const char *name = json_string_value(ppt_json(row, "callee"));
        if (strcmp(json_string_value(ppt_json(owner, "name")), centre) == 0 &&
            g_pattern_match_simple(callee, name ? name : "") &&
            (!line || json_integer_value(ppt_json(row, "line")) == line))
            sum += ppt_number(ppt_json(row, "cost"), figure);
    }
    return sum;
}

static const char allocating[] = "#include <stdlib.h>\n"
                                 "#include <string.h>\n"
                                 "void *volatile sink; const char *volatile word = \"eleven long\";\n"
                                 "void *(*volatile through)(size_t) = malloc;\n"
                                 "static inline void *helper(size_t size) { return malloc(size); }\n"
                                 "static void fill(int rounds) {\n"
                                 "    while (rounds--) sink = malloc(100);\n"
                                 "    sink = malloc(7);\n"
                                 "    sink = strdup(word);\n"
                                 "    sink = helper(30);\n"
                                 "    sink = through(5);\n"
                                 "}\n"
                                 "int main(void) { fill(3); fill(1); }\n";

Test(library_calls, bytes_are_known_by_line_and_callee_without_debug_information)
{
    ppt_write("a.c", allocating);
    PPT_EACH_BUILD (cc, level) {
        json_t *report = ppt_measure(cc, level, "auto-top", "a.c");

        PPT_EXPECT_EQ(spent(report, "fill", "malloc", 7, "bytes"), 400);
        PPT_EXPECT_EQ(spent(report, "fill", "malloc", 7, "allocations"), 4);
        PPT_EXPECT_EQ(spent(report, "fill", "malloc", 8, "bytes"), 14);
        PPT_EXPECT_EQ(spent(report, "fill", "strdup", 9, "bytes"), 24);
        PPT_EXPECT_EQ(spent(report, "fill", "helper", 10, "bytes"), 60);
        PPT_EXPECT_EQ(spent(report, "fill", "", 11, "bytes"), 10);
        PPT_EXPECT_EQ(ppt_centre_figure(report, "fill", "self.bytes"), 508);
        PPT_EXPECT_EQ(ppt_number(report, "line_allocations.1.line"), 10);
        PPT_EXPECT_EQ(ppt_number(report, "line_allocations.1.bytes"), 60);
        PPT_EXPECT_HAS(ppt_ok("profreport --annotate"),
                       "malloc(100);\n                  | ^ 400 bytes allocated in 4 blocks\n");
        PPT_EXPECT_HAS(ppt_ok("profreport --flat | tr -s ' '"), "24 B 2 in strdup a.c:9\n");
        PPT_EXPECT_LACKS(ppt_ok("readelf -S -W app | grep -v profplug"), ".debug_line");
    }
}

Test(library_calls, a_line_of_cxx_keeps_what_its_containers_allocate)
{
    ppt_write("a.cpp", "#include <vector>\n"
                       "std::vector<int> numbers; int *volatile sink;\n"
                       "void grow() {\n"
                       "    for (int i = 0; i < 4; i++) numbers.push_back(i);\n"
                       "    sink = new int[10];\n"
                       "}\n"
                       "int main() { grow(); }\n");
    PPT_EACH_BUILD (cc, level) {
        json_t *report = ppt_measure(cc, level, "auto-top", "a.cpp");

        /* Room for 1, 2 and then 4. */
        PPT_EXPECT_EQ(spent(report, "grow", "std::vector<int>::push_back(*", 4, "bytes"), 28);
        PPT_EXPECT_EQ(spent(report, "grow", "operator new[](*", 5, "bytes"), 40);
    }
}

Test(library_calls, follow_the_queries)
{
    ppt_write("a.c", allocating);
    ppt_measure(ppt_any_compiler(), "-O2", "auto-top", "a.c");
    ppt_ok("profreport --merge=first.profplug && ./app && ./app && profreport --merge=all.profplug");

    PPT_EXPECT_EQ(spent(ppt_report("all.profplug"), "fill", "malloc", 7, "bytes"), 1200);
    PPT_EXPECT_EQ(spent(ppt_report("--minus=first.profplug"), "fill", "malloc", 7, "bytes"), 800);
    PPT_EXPECT_EQ(spent(ppt_report("--per-run"), "fill", "malloc", 7, "bytes"), 400);
    PPT_EXPECT_EQ(spent(ppt_report("--hide=fill"), "main", "malloc", 7, "bytes"), 1200);
    PPT_EXPECT_EQ(spent(ppt_report("--ignore=fill"), "fill", "*", 0, "bytes"), 0);
}

Test(library_calls, a_pool_and_a_child_have_their_own)
{
    ppt_write("a.c",
              "#include <profplug.h>\n#include <stdlib.h>\n#include <sys/wait.h>\n#include <unistd.h>\n"
              "void *volatile sink; char arena[64];\n"
              "static void both(void) {\n"
              "    sink = malloc(9);\n"
              "    profplug_pool_alloc(\"arena\", arena, 16);\n"
              "}\n"
              "int main(void) { for (int i = 0; i < 2; i++) { both(); if (!i && fork()) wait(0); } }\n");
    PPT_EACH_COMPILER (cc) {
        json_t *heap = ppt_measure(cc, "-O2", "auto-top", "-I$PREFIX/include a.c");
        json_t *pool = ppt_report("--pool=arena");

        PPT_EXPECT_EQ(spent(heap, "both", "*", 0, "bytes"), 27);
        PPT_EXPECT_EQ(spent(pool, "both", "*", 8, "bytes"), 48);
        PPT_EXPECT_EQ(spent(pool, "both", "*", 7, "bytes"), 0);
    }
}

/* memset has no slot, and follows a call that has one. */
Test(library_calls, time_goes_to_the_function_that_was_called_and_to_its_line)
{
    ppt_write("a.c", "#include <stdio.h>\n#include <string.h>\n#include <time.h>\n"
                     "char text[1 << 20]; volatile size_t size = sizeof text;\n"
                     "static void print(void) {\n"
                     "    for (int i = 0; i < 1000; i++) snprintf(text, 99, \"%.30g\", i / 7.0);\n"
                     "}\n"
                     "static void clear(void) {\n"
                     "    for (int i = 0; i < 50 && time(0); i++)\n"
                     "        memset(text, i, size);\n"
                     "}\n"
                     "int main(void) {\n"
                     "    while (clock() < CLOCKS_PER_SEC / 6) print();\n"
                     "    while (clock() < CLOCKS_PER_SEC / 3) clear();\n"
                     "}\n");
    PPT_EACH_COMPILER (cc) {
        json_t *report = ppt_measure(cc, "-O2", "auto-top", "-g a.c");
        double printing = ppt_centre_figure(report, "print", "self.ticks");
        double clearing = ppt_centre_figure(report, "clear", "self.ticks");
        double lines = ppt_number(report, "line_times.0.line") * ppt_number(report, "line_times.1.line");

        cr_expect_gt(spent(report, "print", "snprintf", 6, "ticks"), 0.8 * printing, "%s", cc->name);
        cr_expect_gt(spent(report, "clear", "memset", 0, "ticks"), 0.8 * clearing, "%s", cc->name);
        PPT_EXPECT_EQ(lines, 6 * 10);
    }
}

Test(library_calls, waiting_is_named_by_the_call_that_waits)
{
    ppt_write("a.c", "#include <pthread.h>\n#include <time.h>\n#include <unistd.h>\n"
                     "pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; int ends[2]; volatile int sink = 7;\n"
                     "static void *serve(void *result) {\n"
                     "    if (read(ends[0], &result, 1) == 1)\n"
                     "        pthread_mutex_lock(&lock);\n"
                     "    return result;\n"
                     "}\n"
                     "static void work(void) {\n"
                     "    for (int i = getpid() & 1; i < 20000000; i++) sink = i / (sink | 1);\n"
                     "}\n"
                     "int main(void) {\n"
                     "    pthread_t thread;\n"
                     "    if (pipe(ends) || pthread_mutex_lock(&lock)) return 1;\n"
                     "    pthread_create(&thread, 0, serve, 0);\n"
                     "    usleep(150000);\n"
                     "    if (write(ends[1], \"\", 1) == 1) usleep(150000);\n"
                     "    pthread_mutex_unlock(&lock);\n"
                     "    pthread_join(thread, 0);\n"
                     "    work();\n"
                     "}\n");
    PPT_EACH_COMPILER (cc) {
        ppt_build(cc, "-O2", "auto-top", "a.c -pthread -o app");
        ppt_ok("rm -rf profplug-data && PROFPLUG_CLOCK=wall ./app");
        json_t *report = ppt_report("");
        double reading = spent(report, "serve", "read", 6, "ticks");
        double locking = spent(report, "serve", "pthread_mutex_lock", 7, "ticks");

        cr_expect(reading > 0 && locking > 0, "%s", cc->name);
        cr_expect_gt(reading + locking, 0.8 * ppt_centre_figure(report, "serve", "self.ticks"), "%s",
                     cc->name);
        cr_expect_gt(ppt_centre_figure(report, "work", "self.ticks"), 0);
        PPT_EXPECT_EQ(spent(report, "work", "getpid", 0, "ticks"), 0);
    }
}
