/* What a patch is judged by. In the texts here, «old|new» is an edit. */
#include "tests/coverage/sample.h"

static char *version(const char *text, const char *group)
{
    return g_regex_replace(g_regex_new("«(.*?)\\|(.*?)»", G_REGEX_DOTALL, 0, NULL), text, -1, 0, group, 0,
                           NULL);
}

/* The changed lines, with a ! after those that are missed. */
static char *judged(const struct ppt_compiler *compiler, const char *name, const char *text)
{
    ppt_write("old", version(text, "\\1"));
    ppt_write(name, version(text, "\\2"));
    ppt_measure(compiler, "-O0", "lines", name);
    json_t *lines =
        ppt_json(ppt_file(ppt_report(ppt_format("--patch=<(diff -au old %s)", name)), name), "lines");

    GString *found = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(lines); i++) {
        json_t *line = json_array_get(lines, i);
        if (ppt_json(line, "changed"))
            g_string_append_printf(found, " %.0f%s", ppt_number(line, "line"),
                                   ppt_json(line, "change_missed") ? "!" : "");
    }
    return g_strchug(found->str);
}

Test(changed_code, in_c_is_the_statement_or_condition_that_holds_the_token)
{
    PPT_EACH_COMPILER (cc) {
        PPT_EXPECT_TEXT(judged(cc, "a.c",
                               "static int f(int a,\n"
                               "             «int|long» b, ...) { return a + (int)b; }\n"
                               "int main(int n, char **v)\n"
                               "{\n"
                               "    if (n > 5) return «1|2»;\n" /* 5 */
                               "    if (n > «6|7») return 3;\n"
                               "    if (n > 8 &&\n"
                               "        f(n,\n"
                               "          «1|2»))\n"
                               "        f(1, 2,\n" /* 10 */
                               "«          3,\n|»"
                               "          4);\n"
                               "    int list[] = {n,\n"
                               "                  «1|2»};\n"
                               "    switch (n) {\n"
                               "    case «2|3»:\n" /* 15 */
                               "        return 4;\n"
                               "    }\n"
                               "    if (n > 9) {\n"
                               "«/*\n|»"
                               "        n++;\n"
                               "«*/\n|»"
                               "        «return |»f(5, 6);\n" /* 20 */
                               "        f(1, 2, \"a« |  »b\");\n"
                               "        n = n «+ +|++»+1;\n"
                               "    }\n"
                               "    return n > 9 ? «1|2» : !v[list[0] - 1];\n"
                               "}\n"),
                        "1! 5! 6 8! 10! 12 16! 19! 20! 21! 22! 24");
    }
    PPT_EXPECT_HAS(ppt_ok("profreport --patch=<(diff -u old a.c) --misses"),
                   "a.c:5: the line ran, but its changed code never did");
}

Test(changed_code, is_not_what_was_only_wrapped_indented_or_commented)
{
    PPT_EXPECT_TEXT(judged(ppt_any_compiler(), "a.c",
                           "int main(int n, char **v)« |\n»{\n"
                           "«|    if (n > 4) {\n»"
                           "«|    »    if (n > 5)« |\n    »{ n += '\"'«| /* it's */» + 1; }\n"
                           "«|    »    if (n > 6 &&« |\n»n < 9) // a \\\n"
                           "    «remark|comment»\n"
                           "«|    »        return !v;\n"
                           "«|    }\n»"
                           "    return 0;\n"
                           "}\n"),
                    "3");
}

Test(changed_code, in_a_lambda_is_apart_from_the_statement_around_it)
{
    PPT_EACH_COMPILER (cc) {
        PPT_EXPECT_TEXT(judged(cc, "a.cpp",
                               "template <class F> int keep(F, int) { return 1'000; }\n"
                               "struct S { int a, b; S(int n) : a{n},\n"
                               "    b{«1|2»} {} };\n"
                               "int main(int n, char **)\n"
                               "{\n" /* 5 */
                               "    keep([] {\n"
                               "        return 1;\n"
                               "    }, «1|2»);\n"
                               "    keep([] {\n"
                               "        return «1|2»;\n" /* 10 */
                               "    }, 1);\n"
                               "    if (n > 5)\n"
                               "        return *R\"x(a \")\n"
                               "// «b|c»\n"
                               ")x\";\n"
                               "}\n"),
                        "3! 6 10! 13!");
    }
}

Test(changed_code, in_fortran_follows_continuations_of_both_forms)
{
    PPT_EXPECT_TEXT(judged(ppt_gcc(), "a.f90",
                           "program p\n"
                           "  n = command_argument_count()\n"
                           "  if (n > 5) then\n"
                           "    print *, 'a!&\n"
                           "      ! a remark\n" /* 5 */
                           "      &«b|c»'\n"
                           "    «print|PRINT» *,« | &\n»n ! «a|b»\n"
                           "  end if\n"
                           "  if (n > 6) n = «1|2»\n" /* 10 */
                           "  if (n > «7|8») n = 3\n"
                           "end\n"),
                    "4! 10! 11");
    PPT_EXPECT_TEXT(judged(ppt_gcc(), "a.f",
                           "      N = IARGC()\n"
                           "      IF (N .GT. 5) THEN\n"
                           "   10   PRINT *, 1,\n"
                           "C «it's|a» remark\n"
                           "     1    «2|3»\n"
                           "        PRINT *,« |\n     & »N\n"
                           "      END IF\n"
                           "      END\n"),
                    "3!");
}
