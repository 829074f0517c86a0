/* Finding sites in GCC leaves valid code valid and quiet, and copes with sources as they come. */
#include "tests/support/support.h"

#define STRICT "-Wall -Wextra -Werror -fchecking=2"

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name to declare
#define EACH_GCC(cc)                                                                                         \
    for (const struct ppt_compiler *cc = ppt_gcc(); cc->name; cc++)                                          \
        if (cc->family == PPT_GCC)
// NOLINTEND(bugprone-macro-parentheses)

static void copy_program(const char *name)
{
    ppt_ok("cp \"$SOURCE/tests/sites/programs/%s\" .", name);
}

/* The number of the first line that holds the text. */
static int line_of(const char *path, const char *text)
{
    const char *source = ppt_read(path), *found = strstr(source, text);
    int line = 1;

    cr_assert(found, "%s lacks %s", path, text);
    for (; source < found; source++)
        line += *source == '\n';
    return line;
}

static const char *condition_text(json_t *report, const char *path, int line)
{
    json_t *lines = ppt_json(ppt_file(report, path), "lines");

    for (size_t i = 0; i < json_array_size(lines); i++)
        if (ppt_number(json_array_get(lines, i), "line") == line)
            return json_string_value(ppt_json(json_array_get(lines, i), "branches.0.text"));
    return NULL;
}

Test(gcc, gnu_c_keeps_its_meaning_and_gains_no_warning)
{
    const char *path = "gnu_extensions.c";

    copy_program(path);
    EACH_GCC(cc) PPT_EACH_LEVEL (level)
    {
        json_t *report =
            ppt_measure(cc, level, "mcdc", STRICT " -std=gnu17 -Wundef -fopenmp gnu_extensions.c");
        PPT_EXPECT_EQ(ppt_line_count(report, path, line_of(path, "nested_calls++")), 2);
        PPT_EXPECT_TEXT(ppt_branches(report, path, line_of(path, "return b && a")), "1 1 1 0");
        PPT_EXPECT_TEXT(ppt_branches(report, path, line_of(path, "sum += i && j")), "4 2 2 2");
    }
}

Test(gcc, constant_expressions_stay_constant)
{
    const char *path = "constant_expressions.cpp";

    copy_program(path);
    EACH_GCC(cc) for (int standard = 11; standard <= 20; standard += 9)
    {
        json_t *report = ppt_measure(cc, "-O2", "mcdc", ppt_format(STRICT " -std=c++%d %s", standard, path));
        PPT_EXPECT_TEXT(ppt_branches(report, path, line_of(path, "bits.low : bits.high")), "1 0");
        PPT_EXPECT_TEXT(ppt_branches(report, path, line_of(path, "int twice")), "1 0");
        PPT_EXPECT_EQ(ppt_function_count(report, path, "Counted::Counted"), 3);
    }
}

Test(gcc, a_body_read_ahead_gets_the_same_messages)
{
    ppt_write("a.c", "int f(int a, int b) {\n"
                     "  int unused;\n"
                     "  if (a && b) return undeclared(a);\n"
                     "#warning here\n"
                     "  switch (a) { case 1: b++; case 2: b--; }\n"
                     "  return a ? b : 1 / 0;\n"
                     "}\n"
                     "int g(int a) { return a && (; }\n"
                     "int h(int a) { return a ? 1 :\n");
    EACH_GCC(cc)
    {
        const char *filter = "2>&1 | grep -oE '^a.c:[0-9]+:[0-9]+: (warning|error)' | sort";
        PPT_EXPECT_TEXT(
            ppt_ok("%s -Wall -Wextra -c a.c %s %s || true", cc->cc, ppt_plugin_flags("lines"), filter),
            ppt_ok("%s -Wall -Wextra -c a.c %s || true", cc->cc, filter));
        PPT_EXPECT_EQ(ppt_try_build(cc, "-O0", "lines", "-c a.c").status, 1);
    }
}

Test(gcc, preprocessed_and_untracked_macros_give_the_same_counts)
{
    static const char *const ways[] = {"-save-temps a.c", "-save-temps a.cpp",
                                       "-ftrack-macro-expansion=0 a.c", "-ftrack-macro-expansion=0 a.cpp",
                                       "-g a.c"};
    const char *source = "#include <assert.h>\n"
                         "#define LEAVE_IF(c) do { if (c) return 0; } while (0)\n"
                         "static int f(int a, int b) {\n"
                         "  assert(a >= 0 && b >= 0);\n"
                         "  LEAVE_IF(!(a || b));\n"
                         "  return a  >  b ? a : b;\n"
                         "}\n"
                         "int main(void) { return f(0, 0) + f(2, 1) + f(3, 1) + f(0, 1) - 6; }\n";

    ppt_write("a.c", source);
    ppt_write("a.cpp", source);
    EACH_GCC(cc) for (size_t i = 0; i < G_N_ELEMENTS(ways); i++)
    {
        const char *path = strchr(ways[i], ' ') + 1;
        json_t *report = ppt_measure(cc, "-O2", "lines", ways[i]);
        PPT_EXPECT_TEXT(ppt_branches(report, path, 4), "");
        PPT_EXPECT_TEXT(ppt_branches(report, path, 5), "2 2 1 1");
        PPT_EXPECT_TEXT(ppt_branches(report, path, 6), "2 1");
        PPT_EXPECT_TEXT(condition_text(report, path, 6), "a > b");
    }
}

Test(spelling, a_condition_is_shown_as_it_is_written)
{
    static const char *const texts[] = {"IS_SMALL(n)", "n > LIMIT", "(n) < LIMIT", "n != 7", "!(words)"};

    ppt_write("a.c", "#define LIMIT 9\n"
                     "#define IS_SMALL(v) (v) < LIMIT\n"
                     "#define WHEN(c) if (c) n++\n"
                     "#define UNLESS(c) if (!(c)) n++\n"
                     "#define IN_RANGE(v) ((v) < LIMIT && (v) > 0)\n"
                     "int main(int n, char **words) {\n"
                     "  if (IS_SMALL(n)) n++;\n"
                     "  if (n > /* not */\tLIMIT) n++;\n"
                     "  if (IN_RANGE(n)) n++;\n"
                     "  WHEN(n != 7);\n"
                     "  UNLESS(words);\n"
                     "  return n - 4;\n"
                     "}\n");
    PPT_EACH_COMPILER (cc) {
        json_t *report = ppt_measure(cc, "-O0", "lines", "a.c");
        for (int i = 0; i < (int)G_N_ELEMENTS(texts); i++)
            PPT_EXPECT_TEXT(condition_text(report, "a.c", 7 + i), texts[i]);
    }
}

Test(fortran, fixed_form_is_read_by_its_columns)
{
    const struct ppt_compiler *cc = ppt_gcc();
    if (!cc->fortran)
        cr_skip_test("gfortran is not installed");

    ppt_write("a.f", "C     IF (THIS) WERE CODE\r\n"
                     "      PROGRAM OLD\r\n"
                     "      N = 0                                                             IF(N)N=1\r\n"
                     "      DO 10 I = 1, 4\r\n"
                     "      I F (I .GT. 1 .AND.\r\n"
                     "     &    I .LT. 9) N = N + 1\r\n"
                     "   10 CONTINUE\r\n"
                     "      DO 20 I = 1.5\r\n"
                     "\tIF (N - 3) 30, 40, 30\r\n"
                     "   30 STOP 1\r\n"
                     "   40 END\r\n");
    PPT_EACH_LEVEL (level) {
        ppt_ok("rm -rf profplug-data && %s %s -std=legacy %s a.f %s -o app && ./app", cc->fortran, level,
               ppt_plugin_flags("lines"), ppt_link_flags());
        json_t *report = ppt_report("");
        static const long long counts[] = {PPT_NOT_COVERABLE, 1, 1, 5, 4, 3, PPT_NOT_COVERABLE, 1, 1, 0};
        for (int line = 1; line <= (int)G_N_ELEMENTS(counts); line++)
            PPT_EXPECT_EQ(ppt_line_count(report, "a.f", line), counts[line - 1]);
        PPT_EXPECT_TEXT(ppt_branches(report, "a.f", 4), "4 1");
        PPT_EXPECT_TEXT(ppt_branches(report, "a.f", 5), "3 1");
        PPT_EXPECT_TEXT(condition_text(report, "a.f", 5), "I .GT. 1 .AND. I .LT. 9");
    }
}
