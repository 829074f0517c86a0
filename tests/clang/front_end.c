/* What is particular to Clang's front end. */
#include "tests/clang/each.h"

Test(front_end, another_system_is_refused_by_name)
{
    ppt_write("a.c", "int f(void) { return 1; }\n");
    EACH_CLANG (cc) {
        struct ppt_result result = ppt_try_build(cc, "--target=x86_64-unknown-freebsd", "auto", "-c a.c");
        PPT_EXPECT_EQ(result.status, 1);
        PPT_EXPECT_HAS(result.err, "profplug: there is no runtime for x86_64-unknown-freebsd");
        cr_expect_not(ppt_exists("a.o"));
    }
}

Test(front_end, probes_assemble_for_aarch64)
{
    ppt_write("a.c", "int g(int);\nint f(int n) { return n > 1 && g(n) ? 1 : 2; }\n");
    EACH_CLANG (cc) {
        ppt_build(cc, "-O2 --target=aarch64-linux-gnu", "auto mcdc", "-c a.c");
        char *object = ppt_ok("readelf -rW a.o");
        PPT_EXPECT_HAS(object, "R_AARCH64_TLSIE");
        PPT_EXPECT_HAS(object, "__profplug_miss");
    }
}

Test(front_end, markers_use_up_no_steps_of_constant_evaluation)
{
    ppt_write("a.cpp", "constexpr int sum(int n) { int s = 0; while (n) s += n--; return s; }\n"
                       "static_assert(sum(40) == 820);\n"
                       "int main(int argc, char **) { return sum(argc) - 1; }\n");
    EACH_CLANG (cc) {
        json_t *report = ppt_measure(cc, "-O0 -std=c++17 -fconstexpr-steps=50", "auto-all lines", "a.cpp");
        PPT_EXPECT_EQ(ppt_entries(report, "sum"), 1);
    }
}

Test(front_end, instantiations_that_share_a_subtree_count_it_once)
{
    ppt_write("a.cpp", "int flag = 1, total;\n"
                       "template <class T> void add()\n{\n"
                       "    if (flag > 0 && total < 2)\n"
                       "        total++;\n}\n"
                       "int main() { add<int>(), add<char>(), add<long>(); }\n");
    EACH_CLANG (cc) {
        json_t *report = ppt_measure(cc, "-O0", "lines", "a.cpp");
        PPT_EXPECT_EQ(ppt_line_count(report, "a.cpp", 4), 3);
        PPT_EXPECT_EQ(ppt_line_count(report, "a.cpp", 5), 2);
    }
}

Test(front_end, a_module_interface_is_written_without_markers)
{
    ppt_write("m.cppm", "export module m;\nexport inline int sign(int n)\n{\n    return n < 0 ? -1 : 1;\n}\n"
                        "export int both() { return sign(1) + sign(-1); }\n");
    ppt_write("a.cpp", "import m;\nint main(int argc, char **) { return both() + sign(argc) - 1; }\n");
    EACH_CLANG (cc) {
        if (cc->major < 19) /* no -fmodule-output */
            continue;
        ppt_build(cc, "-O2 -std=c++20", "auto-all lines", "-fmodule-output=m.pcm -c m.cppm");
        json_t *report =
            ppt_measure(cc, "-O2 -std=c++20", "auto-all lines", "-fmodule-file=m=m.pcm a.cpp m.o");
        PPT_EXPECT_EQ(ppt_entries(report, "sign"), 3);
        PPT_EXPECT_EQ(ppt_line_count(report, "m.cppm", 4), 3);
    }
}

/* What both a module and a precompiled header hold. */
#define IMPORTED                                                                                             \
    "template <class T> T sign(T n)\n{\n    return n < 0 ? -1 : 1;\n}\n"                                     \
    "inline int half(int n)\n{\n    return n > 1 ? n / 2 : 0;\n}\n"                                          \
    "template <class... T> struct Box {\n"                                                                   \
    "    bool all(T... v) { return (... && v); }\n};\n"
#define IMPORTER                                                                                             \
    "int main(int n, char **) { return sign(n) + sign(-1L * n) + half(n) + Box<int>().all(0 * n); }\n"

static void expect_imported_counts(json_t *report, const char *path)
{
    PPT_EXPECT_EQ(ppt_entries(report, "sign"), 2);
    PPT_EXPECT_TEXT(ppt_branches(report, path, 4), "1 1");
    PPT_EXPECT_TEXT(ppt_branches(report, path, 8), "0 1");
    PPT_EXPECT_TEXT(ppt_branches(report, path, 11), "0 1");
}

Test(front_end, templates_from_a_module_count)
{
    ppt_write("m.cppm", "export module m; export {\n" IMPORTED "}\n");
    ppt_write("a.cpp", "import m;\n" IMPORTER);
    EACH_CLANG (cc) {
        ppt_build(cc, "-O2 -std=c++20", "auto-all lines", "--precompile -c m.cppm -o m.pcm");
        ppt_build(cc, "-O2 -std=c++20", "auto-all lines", "-c m.pcm -o m.o");
        const char *files = ppt_format("-fmodule-file=%sm.pcm a.cpp m.o", cc->major < 16 ? "" : "m=");
        expect_imported_counts(ppt_measure(cc, "-O2 -std=c++20", "auto-all lines", files), "m.cppm");
    }
}

Test(front_end, templates_from_a_precompiled_header_count)
{
    ppt_write("a.hpp", "\n" IMPORTED);
    ppt_write("a.cpp", IMPORTER);
    EACH_CLANG (cc) {
        ppt_build(cc, "-O2 -std=c++17", "auto-all lines", "-c a.hpp -o a.pch");
        expect_imported_counts(
            ppt_measure(cc, "-O2 -std=c++17", "auto-all lines", "-include-pch a.pch a.cpp"), "a.hpp");
    }
}

Test(front_end, split_stacks_are_refused_by_name)
{
    ppt_write("a.c", "int f(void) { return 1; }\n");
    EACH_CLANG (cc) {
        struct ppt_result result = ppt_try_build(cc, "-fsplit-stack", "auto", "-c a.c");
        PPT_EXPECT_EQ(result.status, 1);
        PPT_EXPECT_HAS(result.err, "-fsplit-stack");
    }
}

Test(front_end, a_macros_text_is_shown_with_its_arguments)
{
    ppt_write("a.c", "#define CASE(op, ...) case OP_##op: if (pick(#op, __VA_ARGS__) > 1) break;\n"
                     "#define ALL(X, v) X(ADD, (v, 1), 2)\n"
                     "enum { OP_ADD };\n"
                     "static int pick(const char *name, ...) { return 0; }\n"
                     "int main(int n, char **words) { switch (n) { ALL(CASE, n++) } }\n");
    EACH_CLANG (cc) {
        char *report = json_dumps(ppt_measure(cc, "-O0", "lines", "a.c"), 0);
        PPT_EXPECT_HAS(report, "case OP_ADD");
        PPT_EXPECT_HAS(report, "pick(\\\"ADD\\\", (n++, 1), 2) > 1");
    }
}

Test(front_end, each_call_is_matched_with_its_own_centre)
{
    ppt_write("a.cpp", "#include <cstdlib>\n"
                       "void *volatile block;\n"
                       "int grab(int n) { block = malloc(n); return n; }\n"
                       "struct A { A(int n) { grab(n); } virtual int get(int n) { return grab(n); } };\n"
                       "int use(A, int n = 0) { return n; }\n"
                       "int main(int argc, char **)\n{\n"
                       "    grab(1 +\n"
                       "         grab(10));\n"
                       "    use(100);\n"
                       "    A a(0), *p = &a;\n"
                       "    p->get(abs(argc));\n"
                       "    (*(argc ? grab : nullptr))(\n"
                       "        p->get(1000));\n}\n");
    EACH_CLANG (cc)
        PPT_EACH_LEVEL (level) {
            json_t *report = ppt_measure(cc, level, "auto-calls", "a.cpp");
            PPT_EXPECT_EQ(ppt_centre_figure(report, "grab@8", "inherited.bytes"), 11);
            PPT_EXPECT_EQ(ppt_centre_figure(report, "grab@9", "inherited.bytes"), 10);
            PPT_EXPECT_EQ(ppt_centre_figure(report, "use@10", "inherited.bytes"), 0);
            PPT_EXPECT_EQ(ppt_centre_figure(report, "A::get@12", "inherited.bytes"), 1);
            PPT_EXPECT_EQ(ppt_entries(report, "abs@12"), 1);
            PPT_EXPECT_EQ(ppt_centre_figure(report, "*@13", "inherited.bytes"), 1000);
            PPT_EXPECT_EQ(ppt_centre_figure(report, "A::get@14", "inherited.bytes"), 1000);
        }
}

Test(front_end, a_default_member_initialiser_counts_however_the_object_is_made)
{
    ppt_write("a.cpp", "int made;\n"
                       "struct Plain {\n"
                       "    int id = ++made;\n};\n"
                       "template <class T> struct Built {\n"
                       "    T id = made > 0 ? made : 0;\n"
                       "    Built() {}\n};\n"
                       "int main() { Plain a, b{}, c[2] = {}, d{7}; Built<int> e; Built<long> f; }\n");
    EACH_CLANG (cc) {
        json_t *report = ppt_measure(cc, "-O0 -std=c++17", "lines", "a.cpp");
        PPT_EXPECT_EQ(ppt_line_count(report, "a.cpp", 3), 4);
        PPT_EXPECT_EQ(ppt_line_count(report, "a.cpp", 6), 2);
    }
}

Test(front_end, a_member_of_a_template_stands_where_it_is_defined)
{
    ppt_write("a.cpp", "template <class T> struct Box { T outside(); T inside() { return 0; } };\n"
                       "template <class T> T Box<T>::outside() { return inside(); }\n"
                       "int main() { return Box<int>().outside(); }\n");
    EACH_CLANG (cc) {
        json_t *report = ppt_measure(cc, "-O0", "auto-top", "a.cpp");
        PPT_EXPECT_TEXT(ppt_entered(report), "main outside");
        PPT_EXPECT_EQ(ppt_number(ppt_centre(report, "outside"), "line"), 2);
    }
}

Test(front_end, a_loop_keeps_its_name)
{
    ppt_write(
        "a.c",
        "int main(int argc, char **argv)\n{\n"
        "outer: for (int i = 0; i < 3; i++)\n"
        "    inner: switch (i) { case 0: continue outer; case 1: break inner; default: break outer; }\n}\n");
    EACH_CLANG (cc)
        if (cc->major >= 22)
            PPT_EXPECT_TEXT(ppt_branches(ppt_measure(cc, "-O0 -std=c2y", "lines", "a.c"), "a.c", 4), "1 1 1");
}

Test(front_end, case_ranges_and_constant_switches_count)
{
    ppt_write("a.c", "int kind(int n)\n{\n"
                     "    switch (n) { case 1 ... 3: return 1; case 100 ... 9999: case 7: return 2; }\n"
                     "    switch (sizeof n) {\n"
                     "    case 4: n++; break;\n"
                     "    default: n--;\n    }\n"
                     "    return n;\n}\n"
                     "int main(void) { return kind(2) + kind(500) + kind(7) + kind(9999) + kind(-8); }\n");
    EACH_CLANG (cc) {
        json_t *report = ppt_measure(cc, "-O2", "lines", "a.c");
        PPT_EXPECT_TEXT(ppt_branches(report, "a.c", 3), "1 3 1");
        PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 5), 1);
        PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 6), PPT_NOT_COVERABLE);
    }
}
