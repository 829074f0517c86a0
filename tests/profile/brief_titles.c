/* What is left of a C++ name in a narrow place. */
#include "report/model/profile/brief_titles.h"
#include "tests/data/synthetic.h"

static void expect_briefs(const struct ppt_centre *centres, size_t count, const char *expected)
{
    ppt_save_run(ppt_begin_run(ppt_describe(centres, count, 0), 1), "data");
    const struct pp_dataset *dataset = pp_dataset_load(&(struct pp_load_options){0}, NULL);
    cr_assert(dataset);
    GPtrArray *titles = pp_brief_titles(pp_profile_new(dataset, &(struct pp_profile_options){0}));
    g_ptr_array_add(titles, NULL);
    PPT_EXPECT_TEXT(g_strjoinv(" | ", (char **)titles->pdata + 1), expected);
}

Test(brief_titles, lose_only_the_scopes_that_tell_nothing_apart)
{
    const struct ppt_centre centres[] = {{.name = "lib::json::reader::next"},
                                         {.name = "lib::xml::reader::next"},
                                         {.name = "lib::xml::reader::operator<"},
                                         {.name = "lib::box<a::b>::get"},
                                         {.name = "a::b::c::label", .kind = PP_CENTRE_LABEL},
                                         {.name = "plain"}};
    expect_briefs(centres, G_N_ELEMENTS(centres),
                  "json::reader::next | xml::reader::next | reader::operator< | lib::box<a::b>::get | "
                  "a::b::c::label | plain");
}

Test(brief_titles, lose_only_the_parameters_that_all_overloads_share)
{
    const struct ppt_centre centres[] = {{"a::b::make", .signature = "a::b::make(json &j, map<int, int> m)"},
                                         {"a::b::make", .signature = "a::b::make(json &j, map<int, long> m)"},
                                         {"put", .signature = "put(int a, int b)"},
                                         {"put", .signature = "put(int a, long b)"},
                                         {"put", .signature = "put(long a, long b)"}};
    expect_briefs(centres, G_N_ELEMENTS(centres),
                  "b::make(…, map<int, int> m) | b::make(…, map<int, long> m) | put(int a, int b) | "
                  "put(int a, long b) | put(long a, long b)");
}

Test(brief_symbols, lose_their_innermost_template_arguments_until_they_fit)
{
    const char *type = g_strnfill(80, 'T');
    PPT_EXPECT_TEXT(pp_brief_symbol("std::vector<std::pair<int, int>>::clear()"),
                    "std::vector<std::pair<int, int>>::clear()");
    PPT_EXPECT_TEXT(pp_brief_symbol(ppt_format("std::vector<Box<%s>>::operator->()", type)),
                    "std::vector<Box<…>>::operator->()");
    PPT_EXPECT_TEXT(pp_brief_symbol(ppt_format("operator<< <%s>(Out&, int)", type)),
                    "operator<< <…>(Out&, int)");
}
