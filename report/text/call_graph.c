/* --call-graph: each centre with its callers above it and its callees below. */
#include "report/text/figures.h"

#include <inttypes.h>

struct graph {
    const struct pp_profile *profile;
    struct pp_grid *grid;
    const uint32_t *places; /* of each centre */
    bool has_estimates, has_recursion;
};

/* A call's row bears the name of its other end. */
static void add_call(struct graph *graph, const struct pp_call *call, uint32_t other)
{
    const struct pp_profile *profile = graph->profile;
    const bool recursive = pp_call_is_recursive(call);
    const char *mark = call->estimated ? "~" : "";
    g_autofree char *calls =
        g_strdup_printf("%" PRIu64 "/%" PRIu64, call->count, profile->centres[call->callee].entries);
    g_autofree char *note = call->recursive && !recursive
                                ? g_strdup_printf(" (%" PRIu64 " recursive)", call->recursive)
                                : g_strdup(recursive ? " (recursive)" : "");
    g_autofree char *name =
        g_strdup_printf("    %s [%u]%s", profile->centres[other].title, graph->places[other] + 1, note);

    graph->has_estimates |= call->estimated;
    graph->has_recursion |= call->recursive > 0;
    if (recursive) {
        PP_GRID_ADD(graph->grid, PP_PLAIN, [6] = calls, name);
        return;
    }
    PP_GRID_ADD(graph->grid, PP_PLAIN, NULL, NULL,
                pp_format("%s%s", mark, pp_format_metric(profile, PP_TIME, call->self.time).text).text,
                pp_format("%s%s", mark, pp_format_metric(profile, PP_TIME, call->inherited.time).text).text,
                pp_format_count(call->inherited.ticks).text,
                pp_format("%s%s", mark, pp_format_metric(profile, PP_BYTES, call->inherited.bytes).text).text,
                calls, name);
}

static void add_centre(struct graph *graph, uint32_t index)
{
    const struct pp_profile *profile = graph->profile;
    const struct pp_centre *centre = &profile->centres[index];
    g_autofree char *name = g_strdup_printf("%s [%u]", centre->title, graph->places[index] + 1);
    g_autofree char *place = pp_show_place(centre);

    PP_GRID_ADD(graph->grid, PP_PLAIN, NULL);
    for (uint32_t i = centre->n_callers; i-- > 0;)
        add_call(graph, &profile->calls[centre->callers[i]], profile->calls[centre->callers[i]].caller);
    PP_GRID_ADD(graph->grid, PP_BOLD, pp_format("[%u]", graph->places[index] + 1).text,
                pp_format_share_of(profile, PP_TIME, centre->inherited.time).text,
                pp_format_metric(profile, PP_TIME, centre->self.time).text,
                pp_format_metric(profile, PP_TIME, centre->inherited.time).text,
                pp_format_count(centre->inherited.ticks).text,
                pp_format_metric(profile, PP_BYTES, centre->inherited.bytes).text,
                pp_format_count(centre->entries).text, name, place);
    for (uint32_t i = 0; i < centre->n_callees; i++)
        add_call(graph, &profile->calls[centre->callees[i]], profile->calls[centre->callees[i]].callee);
}

bool pp_print_call_graph(const struct pp_report *report, FILE *out, GError **error)
{
    const struct pp_profile *profile = report->profile;
    const bool timed = pp_known(profile, PP_TIME);
    const struct pp_column columns[] = {
        {"index", PP_FIGURE, 0},
        {timed ? "share" : NULL, PP_FIGURE, 3},
        {timed ? "self" : NULL, PP_FIGURE, 1},
        {timed ? "inherited" : NULL, PP_FIGURE, 0},
        {timed ? "samples" : NULL, PP_FIGURE, 4},
        {"allocated", PP_FIGURE, 2},
        {"calls", PP_FIGURE, 0},
        {"centre", PP_NAME, 0},
        {"source", PP_NOTE, 5},
    };
    g_auto(pp_ranking) ranked = pp_sorted_centres(report, PP_BY_INHERITED, pp_most_rows(report, PP_ALL));
    g_autofree uint32_t *places = pp_ranking_places(&ranked, profile->n_centres);
    struct graph graph = {profile, pp_grid_new(columns, G_N_ELEMENTS(columns)), .places = places};

    (void)error;
    for (uint32_t i = 0; i < ranked.shown; i++)
        add_centre(&graph, ranked.rows[i]);
    pp_print_totals(profile, out);
    fputc('\n', out);
    pp_grid_finish(graph.grid, out);
    pp_print_remainder(out, ranked.shown, ranked.count, "--call-graph, without --top");
    fputc('\n', out);
    pp_print_sentence(
        out,
        "Callers stand above each centre, and callees below, with their part of the callee's "
        "entries and costs.%s%s",
        graph.has_recursion ? " A recursive call's cost is in the outer call's." : "",
        graph.has_estimates ? " ~ marks a cost that callers inside recursion share by their calls." : "");
    return true;
}
