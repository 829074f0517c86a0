/* Plugin keys, filters, and the messages for a build that is set up wrongly. */
#include "tests/support/support.h"

static const char program[] = "static void f(void) {}\n"
                              "int main(void) { f(); }\n";

static int occurrences(const char *text, const char *part)
{
    int count = 0;

    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

Test(arguments, a_wrong_key_is_one_error_that_lists_the_keys)
{
    ppt_write("a.c", program);
    PPT_EACH_COMPILER (cc) {
        struct ppt_result result = ppt_try_build(cc, "-O0", "auto-tpo", "-c a.c");
        cr_expect_neq(result.status, 0);
        PPT_EXPECT_HAS(result.err, "'auto-tpo'");
        PPT_EXPECT_HAS(result.err, "auto-exported, auto-top");
        PPT_EXPECT_EQ(occurrences(result.err, "error"), 1);
        PPT_EXPECT_HAS(ppt_try_build(cc, "-O0", "lines=all", "-c a.c").err, "write lines[=hit]");
        PPT_EXPECT_HAS(ppt_try_build(cc, "-O0", "skip", "-c a.c").err, "write skip=GLOB");
    }
}

Test(arguments, a_compiler_without_a_back_end_is_told_the_cure)
{
    ppt_write("a.c", program);
    ppt_ok("cp \"$PREFIX/lib/profplug.so\" .");
    PPT_EACH_COMPILER (cc) {
        struct ppt_result result = ppt_run("%s -fplugin=./profplug.so -c a.c", cc->cc);
        cr_expect_neq(result.status, 0);
        PPT_EXPECT_HAS(result.err, ppt_format("no back end for this compiler, %s", cc->name));
        PPT_EXPECT_HAS(result.err, "PROFPLUG_COMPILERS");
        PPT_EXPECT_EQ(occurrences(result.err, "\n"), 1);
    }
}

Test(arguments, a_forgotten_runtime_is_one_error_that_names_the_flag)
{
    ppt_write("a.c", program);
    ppt_write("b.c", "int g(int n) { return n; }\n");
    PPT_EACH_BUILD (cc, level) {
        ppt_build(cc, level, "auto lines", "-c a.c b.c");
        struct ppt_result result = ppt_run("%s a.o b.o", cc->cc);
        cr_expect_neq(result.status, 0);
        PPT_EXPECT_HAS(result.err, "link_with_-lprofplug");
        PPT_EXPECT_EQ(occurrences(result.err, "undefined reference"), 1);
    }
}

Test(arguments, no_key_means_auto_and_lines)
{
    ppt_write("a.c", program);
    PPT_EACH_COMPILER (cc) {
        json_t *report = ppt_measure(cc, "-O2", "", "a.c");
        PPT_EXPECT_TEXT(ppt_entered(report), "f main");
        PPT_EXPECT_EQ(ppt_line_count(report, "a.c", 1), 1);
    }
}

Test(arguments, filters_limit_centres_and_counters_alike)
{
    ppt_write("system/library.h", "static int library(void) { return 0; }\n");
    ppt_write("vendor/deep/vendor.h", "static int vendor(void) { return 0; }\n");
    ppt_write("a.c", "#include <library.h>\n"
                     "#include \"vendor/deep/vendor.h\"\n"
                     "static int tiny_one(void) { return 0; }\n"
                     "int main(void) { return library() + vendor() + tiny_one(); }\n");
    PPT_EACH_COMPILER (cc) {
        json_t *report =
            ppt_measure(cc, "-O2", "auto lines exclude=*/vendor/* skip=tiny_*", "-isystem system a.c");
        PPT_EXPECT_TEXT(ppt_entered(report), "main");
        PPT_EXPECT_EQ(ppt_number(report, "coverage.functions.total"), 1);

        report =
            ppt_measure(cc, "-O2", "auto lines include=*/library.h include=*/deep/*", "-isystem system a.c");
        PPT_EXPECT_TEXT(ppt_entered(report), "library vendor");
        PPT_EXPECT_EQ(ppt_number(report, "coverage.functions.total"), 2);
    }
}

Test(arguments, the_header_needs_neither_plugin_nor_library)
{
    ppt_write("a.c", "#include <profplug.h>\n"
                     "PROFPLUG_CENTRE_AS(\"x\") static int f(void) { return PROFPLUG_SCC_EXPR(\"y\", 0); }\n"
                     "int main(void) {\n"
                     "    profplug_stack stack = profplug_capture();\n"
                     "    PROFPLUG_SCC(\"z\");\n"
                     "    PROFPLUG_RESUME(stack);\n"
                     "    profplug_print_stack(1);\n"
                     "    profplug_test(\"t\");\n"
                     "    return f();\n"
                     "}\n");
    PPT_EACH_COMPILER (cc) {
        const char *strict = "-std=c89 -Wall -Wextra -pedantic -Werror -I\"$PREFIX/include\" a.c -o app";
        PPT_EXPECT_TEXT(ppt_ok("%s %s && ./app", cc->cc, strict), "");
    }
}
