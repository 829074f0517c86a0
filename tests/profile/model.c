/* Joining, folding and naming centres, and what is known about their costs. */
#include "report/model/profile/signature.h"
#include "tests/data/synthetic.h"

static json_t *call_between(json_t *report, const char *caller, const char *callee)
{
    size_t i;
    json_t *call;

    json_array_foreach (ppt_json(report, "calls"), i, call)
        if (json_array_get(ppt_json(report, "centres"), ppt_number(call, "caller")) ==
                ppt_centre(report, caller) &&
            json_array_get(ppt_json(report, "centres"), ppt_number(call, "callee")) ==
                ppt_centre(report, callee))
            return call;
    cr_assert_fail("%s does not call %s", caller, callee);
    return NULL;
}

Test(centres, two_ids_of_one_function_are_one_row_and_fold_again)
{
    const struct ppt_centre centres[] = {
        {"T::T", "_ZN1TC1Ev", .line = 5}, {"T::T", "_ZN1TC4Ev", .line = 5}, {.name = "g"}};
    struct ppt_live *live = ppt_begin_run(ppt_describe(centres, 3, 0), 1);
    const uint64_t g = ppt_enter(live, ppt_enter(live, PP_NODE_ROOT, 0, 1), 2, 2);

    ppt_spend(live, ppt_enter(live, g, 1, 4), 0, 100);
    ppt_save_run(live, "data");

    json_t *report = ppt_report("");
    PPT_EXPECT_EQ(json_array_size(ppt_json(report, "centres")), 3);
    PPT_EXPECT_EQ(ppt_entries(report, "T::T()"), 5);
    PPT_EXPECT_EQ(ppt_folded(report, "T/g", "T"), 4);
    PPT_EXPECT_EQ(ppt_centre_figure(report, "T", "inherited.bytes"), 100);
}

Test(centres, labels_join_across_files_but_initialisers_and_overloads_do_not)
{
    const struct ppt_centre centres[] = {{"io", .file = "b.c", .kind = PP_CENTRE_LABEL},
                                         {"io", .kind = PP_CENTRE_LABEL},
                                         {"CAF", .file = "b.c", .line = 1, .kind = PP_CENTRE_CAF},
                                         {"CAF", .line = 1, .kind = PP_CENTRE_CAF},
                                         {"f", .signature = "_Z1fi", .line = 9},
                                         {"f", .signature = "_Z1fd", .line = 9}};
    struct ppt_live *live = ppt_begin_run(ppt_describe(centres, 6, 0), 1);

    for (uint32_t i = 0; i < 6; i++)
        ppt_enter(live, PP_NODE_ROOT, i, 1 << i);
    ppt_save_run(live, "data");

    const char *flat = ppt_ok("profreport --flat");
    PPT_EXPECT_TEXT(ppt_row_with(flat, " io "), "3 0 0 io a.c:2");
    PPT_EXPECT_TEXT(ppt_row_with(flat, "(b.c"), "4 0 0 CAF (b.c:1) b.c:1");
    PPT_EXPECT_TEXT(ppt_row_with(flat, "(a.c"), "8 0 0 CAF (a.c:1) a.c:1");
    PPT_EXPECT_TEXT(ppt_row_with(flat, "f(int)"), "16 0 0 f(int) a.c:9");
    PPT_EXPECT_TEXT(ppt_row_with(flat, "f(double)"), "32 0 0 f(double) a.c:9");
}

Test(centres, both_compilers_give_one_row_for_each_function)
{
    int builds = 0;

    ppt_write("a.cpp", "#include <string>\n"
                       "namespace { struct T { T(const std::string &) {} ~T() {} }; }\n"
                       "template <class V> static V twice(V v) { return v + v; }\n"
                       "int main() { auto f = [](int n) { return twice(n); }; T t(\"\"); return f(0); }\n");
    PPT_EACH_COMPILER (cc) {
        ppt_build(cc, "-O0", "auto-all", "a.cpp -o app");
        ppt_ok("./app");
        builds++;
    }
    json_t *report = ppt_report("");
    PPT_EXPECT_EQ(json_array_size(ppt_json(report, "centres")), 6);
    PPT_EXPECT_EQ(ppt_entries(report, "T::T(std::string const&)"), builds);
    PPT_EXPECT_EQ(ppt_calls(report, "main::{lambda}", "twice"), builds);
}

Test(centres, runs_from_before_an_edit_are_pointed_out)
{
    for (int edit = 0; edit < 2; edit++) {
        ppt_write("a.c", ppt_format("int main(void) { return 0; } /* %d */\n", edit));
        ppt_build(ppt_any_compiler(), "-O0", "auto-top", "a.c -o app");
        PPT_EXPECT_EQ(strstr(ppt_run("./app && profreport --flat").err, "an edit of a.c") != NULL, edit);
    }
}

Test(signatures, are_short)
{
    PPT_EXPECT_TEXT(pp_demangle("_Z4nameB5cxx11RKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE"),
                    "name(std::string const&)");
    PPT_EXPECT_TEXT(pp_demangle("_Z1fSt3mapIiSt6vectorIiSaIiEESt4lessIiESaISt4pairIKiS2_EEE"),
                    "f(std::map<int, std::vector<int>>)");
    PPT_EXPECT_TEXT(pp_demangle("_Z1fSt3setIiSt7greaterIiESaIiEE"), "f(std::set<int, std::greater<int>>)");
    PPT_EXPECT_TEXT(pp_demangle("_Z1fiSt4lessIiE"), "f(int, std::less<int>)");
    PPT_EXPECT_TEXT(pp_demangle("_ZNK12_GLOBAL__N_11AgtERSo"), "A::operator>(std::ostream&) const");
    PPT_EXPECT_TEXT(pp_demangle("_Z1fIiEPFvvET_.cold"), "f<int>(int) [clone .cold]");
    cr_expect_null(pp_demangle("_Z3f"));
    cr_expect_null(pp_demangle("i"));
}

Test(signatures, that_double_at_each_step_are_given_up)
{
    GString *symbol = g_string_new("_Z1f1PIiiE");

    for (int i = 0; i < 35; i++)
        g_string_append_printf(symbol, "S_IS%1$c_S%1$c_E", i < 10 ? '0' + i : 'A' + i - 10);
    cr_expect_not_null(pp_demangle(g_strndup(symbol->str, strlen("_Z1f1PIiiES_IS0_S0_E"))));
    cr_expect_null(pp_demangle(symbol->str));
}

static const struct ppt_centre abc[] = {{.name = "a"}, {.name = "b"}, {.name = "c"}};

Test(calls, cost_what_was_measured_under_them_not_an_average)
{
    struct ppt_live *live = ppt_begin_run(ppt_describe(abc, 3, 0), 1);

    ppt_spend(live, ppt_enter(live, ppt_enter(live, PP_NODE_ROOT, 0, 1), 2, 99), 1, 0);
    ppt_spend(live, ppt_enter(live, ppt_enter(live, PP_NODE_ROOT, 1, 1), 2, 1), 199, 0);
    ppt_save_run(live, "data");

    PPT_EXPECT_EQ(ppt_number(call_between(ppt_report(""), "a", "c"), "inherited.ticks"), 1);
    const char *graph = ppt_ok("profreport --call-graph --top=1");
    PPT_EXPECT_TEXT(ppt_row_with(graph, " a ["), "10.0 ms 10.0 ms 1 0 99/100 a [4]");
    PPT_EXPECT_TEXT(ppt_row_with(graph, " b ["), "1.99 s 1.99 s 199 0 1/100 b [3]");
    cr_expect(strstr(graph, " b [3]") < strstr(graph, " c [1]"));
}

Test(calls, that_share_a_node_inside_recursion_are_marked_as_estimates)
{
    struct ppt_live *live = ppt_begin_run(ppt_describe(abc, 3, 0), 1);
    const uint64_t b = ppt_enter(live, ppt_enter(live, PP_NODE_ROOT, 0, 1), 1, 1);

    ppt_enter(live, ppt_enter(live, b, 0, 1), 2, 1);
    ppt_spend(live, ppt_enter(live, b, 2, 3), 0, 400);
    ppt_save_run(live, "data");

    json_t *report = ppt_report("");
    PPT_EXPECT_EQ(ppt_number(call_between(report, "a", "c"), "inherited.bytes"), 100);
    cr_expect(json_is_true(ppt_json(call_between(report, "b", "c"), "estimated")));
    cr_expect(json_is_false(ppt_json(call_between(report, "a", "b"), "estimated")));
    PPT_EXPECT_EQ(ppt_number(call_between(report, "b", "a"), "recursive"), 1);
    PPT_EXPECT_HAS(ppt_ok("profreport --call-graph"), "~300 B");
    PPT_EXPECT_TEXT(ppt_row_with(ppt_ok("profreport --tree"), "(folded)"), "1 ? 0 (folded) a");
}

Test(tree, cut_short_keeps_entries_and_calls)
{
    struct ppt_live *live = ppt_begin_run(ppt_describe(abc, 3, 0), 1);
    const uint64_t b = ppt_enter(live, ppt_enter(live, PP_NODE_CUT, 0, 0), 1, 2);

    ppt_run_row(live)->flags |= PP_RUN_CUT_SHORT;
    ppt_enter(live, PP_NODE_ROOT, 0, 1);
    ppt_spend(live, ppt_enter(live, ppt_enter(live, b, 2, 3), 1, 4), 0, 10);
    ppt_save_run(live, "data");

    json_t *report = ppt_report("");
    PPT_EXPECT_EQ(ppt_calls(report, "a", "b"), 2);
    PPT_EXPECT_EQ(ppt_calls(report, "c", "b"), 4);
    PPT_EXPECT_EQ(ppt_node_entries(report, "(cut short)/b"), 6);
    PPT_EXPECT_EQ(ppt_centre_figure(report, "b", "inherited.bytes"), 10);
    PPT_EXPECT_HAS(ppt_ok("profreport --tree"), "The tree was cut short");
}

static void save_with(enum pp_clock clock, uint32_t flags, uint64_t ticks, const char *folder)
{
    struct ppt_live *live = ppt_begin_run(ppt_describe(abc, 3, 0), clock);

    ppt_run_row(live)->clock = clock;
    ppt_run_row(live)->flags = PP_RUN_CENTRES | flags;
    ppt_spend(live, ppt_enter(live, PP_NODE_ROOT, 0, 1), ticks, 0);
    ppt_save_run(live, folder);
}

Test(costs, that_were_not_measured_are_unknown)
{
    save_with(PP_CLOCK_NONE, 0, 0, "data");
    json_t *report = ppt_report("");

    PPT_EXPECT_TEXT(json_dumps(ppt_json(report, "total"), JSON_COMPACT),
                    "{\"seconds\":null,\"ticks\":null,\"bytes\":null,\"allocations\":null}");
    cr_expect(json_is_null(ppt_json(ppt_centre(report, "a"), "leaked_bytes")));
    PPT_EXPECT_TEXT(ppt_row_with(ppt_ok("profreport --tree"), "a.c:1"), "1 ? ? ? ? a a.c:1");
}

Test(costs, of_different_clocks_are_never_added)
{
    save_with(PP_CLOCK_CPU, PP_RUN_ALLOCATIONS, 30, "data");
    save_with(PP_CLOCK_PAGE_FAULTS, PP_RUN_ALLOCATIONS, 20, "data");

    PPT_EXPECT_HAS(ppt_run("profreport").err, "several clocks (cpu, page-faults)");
    PPT_EXPECT_EQ(ppt_number(ppt_report(""), "total.ticks"), 30);
    json_t *faults = ppt_report("--clock=page-faults");
    PPT_EXPECT_EQ(ppt_number(faults, "total.events"), 200);
    PPT_EXPECT_EQ(ppt_entries(faults, "a"), 2);
    cr_expect(json_is_null(ppt_json(faults, "total.seconds")));
}
