/* The table of metrics, and the queries that every output goes through. */
#include "report/model/profile/ranking.h"
#include "report/model/profile/tree_rows.h"
#include "tests/data/synthetic.h"

/*                entries  samples  bytes
 *   main               1        5      0
 *     parse           10       60    100
 *       token        985       34      0
 *     grow             2        0    899
 *     log              2        1      1
 */
static const struct pp_profile *example(void)
{
    static const struct ppt_centre centres[] = {{.name = "main"}, {.name = "parse"}, {.name = "token"},
                                                {.name = "grow"}, {.name = "log"},   {.name = "idle"}};
    struct ppt_live *live = ppt_begin_run(ppt_describe(centres, 6, 0), 1);
    const uint64_t top = ppt_enter(live, PP_NODE_ROOT, 0, 1);
    const uint64_t parse = ppt_enter(live, top, 1, 10);

    ppt_spend(live, top, 5, 0);
    ppt_spend(live, parse, 60, 100);
    ppt_spend(live, ppt_enter(live, parse, 2, 985), 34, 0);
    ppt_spend(live, ppt_enter(live, top, 3, 2), 0, 899);
    ppt_spend(live, ppt_enter(live, top, 4, 2), 1, 1);
    ppt_save_run(live, "data");

    const struct pp_dataset *dataset = pp_dataset_load(&(struct pp_load_options){0}, NULL);
    cr_assert(dataset);
    return pp_profile_new(dataset, &(struct pp_profile_options){0});
}

/* The top N, and then how many passed the filter. */
static char *ranked(const struct pp_profile *profile, struct pp_query query, size_t most)
{
    g_auto(pp_ranking) ranking = pp_rank_centres(profile, query, most);
    GString *text = g_string_new(NULL);

    for (uint32_t i = 0; i < ranking.shown; i++)
        g_string_append_printf(text, "%s ", profile->centres[ranking.rows[i]].name);
    g_string_append_printf(text, "of %u", ranking.count);
    return g_string_free(text, false);
}

/* Each row as DEPTH:NAME=INHERITED_ENTRIES. */
static char *rows_text(const struct pp_profile *profile, GArray *rows)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < rows->len; i++) {
        const struct pp_tree_row *row = &g_array_index(rows, struct pp_tree_row, i);
        g_string_append_printf(text, "%s%u:%s=%d", i ? " " : "", row->depth,
                               row->kind == PP_TREE_REST ? "rest" : profile->centres[row->centre].name,
                               (int)row->figures.inherited_entries);
    }
    g_array_unref(rows);
    return g_string_free(text, false);
}

Test(metrics, are_all_offered_by_the_options_that_take_them)
{
    g_auto(GStrv) weights = g_strsplit(PP_WEIGHT_NAMES, "|", -1);
    g_auto(GStrv) exact = g_strsplit(PP_EXACT_NAMES, ", ", -1);

    cr_assert_eq(g_strv_length(weights), PP_WEIGHTS);
    for (enum pp_metric metric = 0; metric < PP_WEIGHTS; metric++) {
        PPT_EXPECT_EQ(pp_metric_named(weights[metric]), metric);
        PPT_EXPECT_EQ(g_strv_contains((const char *const *)exact, weights[metric]),
                      pp_metric(NULL, metric)->exact);
    }
}

Test(metrics, are_added_up_and_shown_each_in_its_own_way)
{
    static const char *const totals[PP_METRICS] = {
        [PP_TIME] = "1.00 s",  [PP_SAMPLES] = "100", [PP_BYTES] = "1000 B", [PP_ALLOCATIONS] = "3",
        [PP_ENTRIES] = "1000", [PP_PEAK] = "?",      [PP_LEAKED] = "?"};
    const struct pp_profile *profile = example();

    for (enum pp_metric metric = 0; metric < PP_METRICS; metric++) {
        const struct pp_formatted total = pp_format_metric(profile, metric, pp_total(profile, metric));
        if (totals[metric])
            PPT_EXPECT_TEXT(total.text, totals[metric]);
    }
    const struct pp_formatted share = pp_format_share_of(profile, PP_BYTES, 899);
    PPT_EXPECT_TEXT(share.text, "89.9%");
}

Test(ranking, orders_filters_and_cuts)
{
    const struct pp_profile *profile = example();

    PPT_EXPECT_TEXT(ranked(profile, pp_query_in(PP_BY_SELF), PP_ALL), "parse token main log MAIN grow of 6");
    PPT_EXPECT_TEXT(ranked(profile, pp_query_in(PP_BY_INHERITED), 3), "main MAIN parse of 6");
    PPT_EXPECT_TEXT(ranked(profile, pp_query_in(PP_FROM_THE_ROOT), 3), "MAIN main parse of 6");
    PPT_EXPECT_TEXT(ranked(profile, pp_query_owners(PP_BYTES), 2), "grow parse of 3");
    PPT_EXPECT_TEXT(ranked(profile, pp_query_owners(PP_BYTES), 0), "of 3");
}

Test(ranking, breaks_ties_by_another_ranking_or_else_by_the_source)
{
    const struct pp_profile *profile = example();
    g_auto(pp_ranking) by_time = pp_rank_centres(profile, pp_query_in(PP_BY_SELF), 0);
    g_autofree uint32_t *places = pp_ranking_places(&by_time, profile->n_centres);
    struct pp_query query = pp_query_owners(PP_ENTRIES);

    PPT_EXPECT_TEXT(ranked(profile, query, PP_ALL), "token parse grow log main of 5");
    query.ties = places;
    PPT_EXPECT_TEXT(ranked(profile, query, PP_ALL), "token parse log grow main of 5");
}

Test(tree_rows, keep_a_node_that_reaches_the_share_in_any_metric)
{
    const struct pp_profile *profile = example();
    size_t pruned;

    PPT_EXPECT_TEXT(rows_text(profile, pp_pruned_tree(profile, 1, &pruned)),
                    "0:MAIN=1000 1:main=1000 2:parse=995 3:token=985 2:log=2 2:grow=2");
    PPT_EXPECT_EQ(pruned, 0);
    PPT_EXPECT_TEXT(rows_text(profile, pp_pruned_tree(profile, 1.5, &pruned)),
                    "0:MAIN=1000 1:main=1000 2:parse=995 3:token=985 2:grow=2");
    PPT_EXPECT_EQ(pruned, 1);
}

Test(tree_rows, add_up_what_the_top_leaves_out)
{
    const struct pp_profile *profile = example();

    PPT_EXPECT_TEXT(rows_text(profile, pp_top_of_tree(profile, 3)),
                    "0:MAIN=1000 1:main=1000 2:rest=4 2:parse=995 3:rest=985");
}
