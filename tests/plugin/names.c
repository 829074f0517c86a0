/* What centres are called: every compiler must say the same, or merged runs get two rows. */
#include "tests/support/support.h"

static void expect_row(json_t *report, const char *signature, const char *name, int line, int entries)
{
    json_t *centre = ppt_centre(report, signature);

    cr_assert_not_null(centre, "%s has no %s", ppt_last_build(), signature);
    PPT_EXPECT_TEXT(json_string_value(ppt_json(centre, "name")), name);
    PPT_EXPECT_EQ(ppt_number(centre, "line"), line);
    PPT_EXPECT_EQ(ppt_number(centre, "entries"), entries);
}

Test(names, are_qualified_and_signatures_tell_overloads_apart)
{
    ppt_write("a.cpp", "namespace ns { inline namespace v1 { namespace {\n"
                       "template <class T> struct Box {\n"
                       "    Box() {}\n"
                       "    T get(int  index /* from 0 */) const { return T(index); }\n"
                       "    explicit operator bool() const { return true; }\n"
                       "    int operator()(T by) { return int(by); }\n"
                       "}; } }\n"
                       "struct Parser { int run(int); int run(char); };\n"
                       "int Parser::run(int n) { return [&](int m) { return m + n; }(0); }\n"
                       "int Parser::run(char) { return 0; } }\n"
                       "int main() {\n"
                       "    ns::Box<int> a; ns::Box<long> b; ns::Parser p;\n"
                       "    return a.get(0) + int(b.get(0)) + !a + a(0) + p.run(0) + p.run('x');\n"
                       "}\n");
    PPT_EACH_BUILD (cc, level) {
        json_t *report = ppt_measure(cc, level, "auto-all", "a.cpp");
        expect_row(report, "ns::Box::Box()", "ns::Box::Box", 3, 2);
        expect_row(report, "ns::Box::get(int index) const", "ns::Box::get", 4, 2);
        expect_row(report, "ns::Box::operator {conversion}() const", "ns::Box::operator {conversion}", 5, 1);
        expect_row(report, "ns::Box::operator()(T by)", "ns::Box::operator()", 6, 1);
        expect_row(report, "ns::Parser::run(int)", "ns::Parser::run", 9, 1);
        expect_row(report, "ns::Parser::run::{lambda}(int m)", "ns::Parser::run::{lambda}", 9, 1);
        expect_row(report, "ns::Parser::run(char)", "ns::Parser::run", 10, 1);
    }
}

Test(names, call_sites_are_named_as_written)
{
    ppt_write("a.c", "#include <stdio.h>\n"
                     "#include <string.h>\n"
                     "char from[8] = \"abc\", to[8];\n"
                     "int main(void) {\n"
                     "    memcpy(to, from, 4);\n"
                     "    fprintf(stderr, \"%s\", to + strlen(to));\n"
                     "}\n");
    PPT_EACH_BUILD (cc, level)
        PPT_EXPECT_TEXT(ppt_entered(ppt_measure(cc, level, "auto-calls", "a.c")),
                        "fprintf@6 memcpy@5 strlen@6");
}

Test(names, only_written_calls_are_call_sites)
{
    ppt_write("a.cpp", "#include <utility>\n"
                       "#include <vector>\n"
                       "struct Shape { virtual int area() { return 0; } virtual ~Shape() {} };\n"
                       "Shape *volatile shape;\n"
                       "int main() {\n"
                       "    std::vector<int> row(2);\n"
                       "    shape = new Shape;\n"
                       "    for (int &cell : row)\n"
                       "        cell = std::move(shape)->area();\n"
                       "    delete shape;\n"
                       "    return row[1];\n"
                       "}\n");
    PPT_EACH_BUILD (cc, level) {
        json_t *report = ppt_measure(cc, level, "auto-calls", "a.cpp");
        PPT_EXPECT_TEXT(ppt_entered(report), "area@9 operator[]@11");
        PPT_EXPECT_EQ(ppt_entries(report, "Shape::area@9"), 2);
    }
}

Test(names, each_initialiser_is_charged_to_its_own_variable)
{
    ppt_write("a.cpp",
              "#include <cstdlib>\n"
              "#include <iostream>\n"
              "struct Pool { void *volatile block; Pool(int n) : block(std::malloc(n)) {} ~Pool() {} };\n"
              "int size = std::rand() * 0 + 10;\n"
              "namespace ns { Pool first(size); }\n"
              "Pool pair[2] = {100, 200};\n"
              "template <class T> struct Holder { static Pool pool; };\n"
              "template <class T> Pool Holder<T>::pool(4000);\n"
              "int main() { return !Holder<int>::pool.block; }\n");
    PPT_EACH_BUILD (cc, level) {
        json_t *report = ppt_measure(cc, level, "cafs", "a.cpp");
        PPT_EXPECT_EQ(ppt_centre_figure(report, "CAF:ns::first", "inherited.bytes"), 10);
        PPT_EXPECT_EQ(ppt_centre_figure(report, "CAF:pair", "inherited.bytes"), 300);
        PPT_EXPECT_EQ(ppt_entries(report, "CAF:pair"), 1);
        PPT_EXPECT_EQ(ppt_entries(report, "CAF:Holder::pool"), 1);
    }
}

Test(names, a_function_that_nothing_calls_is_one_row_at_every_level)
{
    ppt_write("a.cpp", "static int spare(int n) { return n; }\n"
                       "namespace { struct Box { Box(int); }; Box::Box(int) {} }\n"
                       "struct Used { Used(); };\n"
                       "Used::Used() {}\n"
                       "int main() { Used used; }\n");
    PPT_EACH_BUILD (cc, level) {
        json_t *report = ppt_measure(cc, level, "auto-top", "a.cpp");
        expect_row(report, "spare(int)", "spare", 1, 0);
        expect_row(report, "Used::Used()", "Used::Used", 4, 1);
        PPT_EXPECT_EQ(json_array_size(ppt_json(report, "centres")), 5);
    }
}
