/* What is particular to LLVM's optimiser. */
#include "tests/clang/each.h"

Test(passes, debug_information_describes_the_same_things)
{
    ppt_write("a.c", "#include <profplug.h>\n"
                     "static int half(int n) { int rest = n % 2; return rest ? n : n / 2; }\n"
                     "__attribute__((nodebug)) int hidden(int n) { return half(n); }\n"
                     "int main(int argc, char **argv)\n{\n"
                     "    int a = half(argc), b = hidden(a);\n"
                     "    for (int i = 0; i < b; i++)\n"
                     "        if (argv[i])\n"
                     "            a++;\n"
                     "    return a;\n}\n");
    const char *outline =
        "readelf --debug-dump=info a.o | grep -oE '^ <[0-9]+>|DW_TAG_.*'; "
        "readelf --debug-dump=decodedline a.o | awk '$1 == \"a.c\" && $2 > 0 { print $2 }' | sort -nu; "
        "readelf --debug-dump=rawline a.o | grep -ci discriminator || true";
    EACH_CLANG (cc) {
        char *plain = ppt_ok("%s -g -I\"$PREFIX\"/include -c a.c && %s", cc->cc, outline);
        PPT_EXPECT_HAS(plain, "DW_TAG_lexical_block");
        ppt_build(cc, "-g", "auto-all auto-calls lines", "-c a.c");
        PPT_EXPECT_TEXT(ppt_ok("%s", outline), plain);
    }
}

Test(passes, a_function_without_debug_information_is_still_a_centre)
{
    ppt_write("a.c", "static void leaf(void) {}\n"
                     "__attribute__((nodebug)) static void hidden(void) { leaf(); }\n"
                     "__attribute__((nodebug)) static inline void between(void) { hidden(); }\n"
                     "int main(void) { between(); }\n");
    EACH_CLANG (cc)
        PPT_EXPECT_EQ(ppt_node_entries(ppt_measure(cc, "-O2 -g", "auto-top", "a.c"), "main/hidden/leaf"), 1);
}

Test(passes, a_self_call_that_is_a_centre_still_becomes_a_loop)
{
    ppt_write("a.c", "static volatile int sink;\n"
                     "static void leaf(void) { sink = 0; }\n"
                     "static int down(int n)\n{\n"
                     "    leaf();\n"
                     "    return n ? down(n - 1) : 0;\n}\n"
                     "int main(void) { return down(5000000); }\n");
    EACH_CLANG (cc) {
        json_t *report = ppt_measure(cc, "-O2", "auto-calls", "a.c");
        PPT_EXPECT_EQ(ppt_calls(report, "down@8", "down@6"), 1);
        PPT_EXPECT_EQ(ppt_calls(report, "down@6", "down@6"), 4999999);
        PPT_EXPECT_EQ(ppt_calls(report, "down@8", "leaf@5"), 1);
        PPT_EXPECT_EQ(ppt_calls(report, "down@6", "leaf@5"), 5000000);
    }
}

Test(passes, a_loop_with_an_accumulator_counts_its_rounds_after_inlining)
{
    ppt_write("a.c", "static long sum(long n) { return n ? n + sum(n - 1) : 0; }\n"
                     "static long twice(long n) { return sum(n) + sum(n); }\n"
                     "int main(int argc, char **argv) { return twice(argc * 5000000) < 0; }\n");
    EACH_CLANG (cc) {
        json_t *report = ppt_measure(cc, "-O2", "auto-top lines", "a.c");
        PPT_EXPECT_EQ(ppt_calls(report, "twice", "sum"), 2);
        PPT_EXPECT_EQ(ppt_calls(report, "sum", "sum"), 10000000);
    }
}

Test(passes, a_handler_without_probes_finds_its_own_context)
{
    ppt_write("plain.cpp",
              "void guard(void (*risky)(), void (*after)()) { try { risky(); } catch (int) {} after(); }\n");
    ppt_write("a.cpp", "void guard(void (*)(), void (*)());\n"
                       "static void fail() { throw 1; }\n"
                       "static void risky() { try { fail(); } catch (char) {} }\n"
                       "static void after() {}\n"
                       "int main() { guard(risky, after); guard(fail, after); }\n");
    EACH_CLANG (cc)
        PPT_EACH_LEVEL (level) {
            ppt_ok("%s -c plain.cpp", cc->cxx);
            PPT_EXPECT_EQ(ppt_calls(ppt_measure(cc, level, "auto-top", "a.cpp plain.o"), "main", "after"), 2);
        }
}

Test(passes, a_loop_around_a_helper_is_vectorised_as_widely_as_before)
{
    ppt_write("a.c", "static int scale(int n) { return 3 * n + 1; }\n"
                     "void all(int *a, int n) { for (int i = 0; i < n; i++) a[i] = scale(a[i]); }\n");
    EACH_CLANG (cc)
        PPT_EXPECT_HAS(ppt_try_build(cc, "-O2 -Rpass=loop-vectorize", "auto-top lines", "-c a.c").err,
                       "vectorization width: 4");
}

Test(passes, a_profile_guided_build_counts_the_same)
{
    ppt_write("a.c", "int main(int argc, char **argv)\n{\n    int odd = 0;\n"
                     "    for (int i = 0; i < 10; i++)\n"
                     "        if (i % 2 && argc)\n"
                     "            odd++;\n"
                     "    return odd - 5;\n}\n");
    EACH_CLANG (cc) {
        ppt_build(cc, "-O2 -fprofile-instr-generate", "auto lines", "a.c -o app");
        ppt_ok("./app && $(%s -print-prog-name=llvm-profdata) merge default.profraw -o a.profdata", cc->cc);
        json_t *report = ppt_measure(cc, "-O2 -Werror -fprofile-use=a.profdata", "auto lines", "a.c");
        PPT_EXPECT_TEXT(ppt_branches(report, "a.c", 5), "5 5 5 0");
    }
}

/* Its blocks are split, and its probes find their counters through memory. */
Test(passes, a_function_of_thousands_of_calls_counts)
{
    ppt_ok("{ echo 'int calls; __attribute__((noinline)) void f(void) { calls++; } int main(void) {'; "
           "for i in $(seq 3100); do echo 'f();'; done; echo '}'; } >a.c");
    json_t *report = ppt_measure(ppt_clang(), "-O2", "auto lines", "a.c");
    PPT_EXPECT_EQ(ppt_calls(report, "main", "f"), 3100);
    PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 3101), 1);
}

/* Debian installs one version of LLVM's OpenMP library at a time, and every version of Clang can use it. */
Test(passes, parallel_regions_run_under_the_stack_that_started_them)
{
    ppt_write("a.c", "static int item(int i) { return i & 1; }\n"
                     "static long first(void)\n{\n    long odd = 0;\n"
                     "#pragma omp parallel for num_threads(3) reduction(+ : odd) collapse(2)\n"
                     "    for (int i = 0; i < 10; i++)\n"
                     "        for (int j = 0; j < 10; j++)\n"
                     "            odd += item(j);\n"
                     "    return odd;\n}\n"
                     "static long second(void)\n{\n    long odd = 0;\n"
                     "#pragma omp parallel num_threads(3)\n"
                     "#pragma omp atomic\n"
                     "    odd += item(1);\n"
                     "    return odd;\n}\n"
                     "int main(void) { return first() + second() != 53; }\n");
    EACH_CLANG (cc)
        PPT_EACH_LEVEL (level) {
            ppt_build(cc, level, "auto-top lines", "-fopenmp -c a.c");
            json_t *report = ppt_measure(cc, level, "auto-top", "a.o -l:libomp.so.5");
            PPT_EXPECT_EQ(ppt_node_entries(report, "main/first/item"), 100);
            PPT_EXPECT_EQ(ppt_node_entries(report, "main/second/item"), 3);
            PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 8), 100);
            PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 16), 3);
        }
}
