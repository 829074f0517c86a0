/* --heap and --leaks. */
#include "report/text/figures.h"
#include "report/util/error.h"
#include "report/util/text.h"

#include <inttypes.h>

#define HOLDERS 10
#define MOST_FRAMES 32

void pp_print_heap_totals(const struct pp_profile *profile, FILE *out)
{
    const size_t others = profile->runs_without_leaks;

    if (!profile->has_heap)
        return;
    pp_print_sentence(out, "Peak heap: %s", pp_format_bytes(profile->peak.bytes).text);
    if (profile->has_biography)
        pp_print_sentence(out, "Never used: %" PRIu64 " byte%s in %" PRIu64 " block%s", profile->unused.bytes,
                          pp_plural(profile->unused.bytes), profile->unused.count,
                          pp_plural(profile->unused.count));
    if (!profile->has_leaks) {
        pp_print_sentence(out, "Leaked: unknown, as no run reached its exit");
        return;
    }
    g_autofree char *note =
        others ? g_strdup_printf("; unknown for %zu other run%s", others, pp_plural(others)) : g_strdup("");
    pp_print_sentence(out, "Leaked: %" PRIu64 " byte%s in %" PRIu64 " block%s%s", profile->leaked.bytes,
                      pp_plural(profile->leaked.bytes), profile->leaked.count,
                      pp_plural(profile->leaked.count), note);
}

static void print_holders(const struct pp_profile *profile, size_t most, FILE *out)
{
    const struct pp_column columns[] = {{pp_metric(profile, PP_PEAK)->heading, PP_FIGURE, 0},
                                        {"share", PP_FIGURE, 0},
                                        {"allocated by", PP_NAME, 0},
                                        {"source", PP_NOTE, 1}};
    struct pp_grid *grid = pp_grid_new(columns, G_N_ELEMENTS(columns));
    g_auto(pp_ranking) top = pp_rank_centres(profile, pp_query_owners(PP_PEAK), most);

    for (uint32_t i = 0; i < top.shown; i++) {
        const struct pp_centre *centre = &profile->centres[top.rows[i]];
        g_autofree char *place = pp_show_place(centre);
        PP_GRID_ADD(grid, PP_PLAIN, pp_format_metric(profile, PP_PEAK, centre->at_peak.bytes).text,
                    pp_format_share_of(profile, PP_PEAK, centre->at_peak.bytes).text, centre->title, place);
    }
    pp_grid_finish(grid, out);
}

static void print_unused(const struct pp_profile *profile, size_t most, FILE *out)
{
    static const struct pp_column columns[] = {{"never used", PP_FIGURE, 0},
                                               {"blocks", PP_FIGURE, 0},
                                               {"allocated by", PP_NAME, 0},
                                               {"source", PP_NOTE, 1}};
    g_auto(pp_ranking) top = pp_rank_by_unused(profile, most);

    if (!top.shown)
        return;
    struct pp_grid *grid = pp_grid_new(columns, G_N_ELEMENTS(columns));
    for (uint32_t i = 0; i < top.shown; i++) {
        const struct pp_centre *centre = &profile->centres[top.rows[i]];
        g_autofree char *place = pp_show_place(centre);
        PP_GRID_ADD(grid, PP_PLAIN, pp_format_bytes(centre->unused.bytes).text,
                    pp_format_count(centre->unused.count).text, centre->title, place);
    }
    fputc('\n', out);
    pp_grid_finish(grid, out);
}

static void add_band(struct pp_grid *grid, const struct pp_heap_series *series, uint32_t band)
{
    static const char *const bars[] = {"·", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const struct pp_heap_slices held = pp_heap_slice(series, band);
    g_autoptr(GString) chart = g_string_new(NULL);

    if (!held.most)
        return;
    for (const uint64_t *slice = held.slices; slice < held.slices + PP_HEAP_SLICES; slice++)
        g_string_append(chart, bars[*slice ? 1 + (int)(7 * ((double)*slice / (double)held.most)) : 0]);
    PP_GRID_ADD(grid, PP_PLAIN, pp_format_bytes(held.most).text, pp_format_bytes(held.last).text, chart->str,
                series->bands[band]);
}

static void print_history(const struct pp_report *report, size_t most, FILE *out)
{
    const enum pp_heap_split split = pp_chosen_heap_split(report);
    struct pp_heap_series *series = pp_heap_series_new(report->profile, split);

    if (series->n_samples) {
        const struct pp_formatted span =
            pp_format("over %s", pp_format_duration((double)series->time_ns[series->n_samples - 1]).text);
        const struct pp_column columns[] = {{"most", PP_FIGURE, 0},
                                            {"last", PP_FIGURE, 1},
                                            {span.text, PP_FIGURE, 2},
                                            {pp_heap_split_name(split), PP_NAME, 0}};
        struct pp_grid *grid = pp_grid_new(columns, G_N_ELEMENTS(columns));
        for (uint32_t band = 0; band < MIN(series->n_bands, most); band++)
            add_band(grid, series, band);
        fputc('\n', out);
        pp_grid_finish(grid, out);
    }
    pp_heap_series_free(series);
}

bool pp_print_heap(const struct pp_report *report, FILE *out, GError **error)
{
    if (!report->profile->has_heap)
        return pp_fail(error, "--heap needs live blocks, which were not tracked; run with PROFPLUG_HEAP=1");
    pp_print_notes(report->profile, out);
    pp_print_heap_totals(report->profile, out);
    fputc('\n', out);
    print_holders(report->profile, pp_most_rows(report, HOLDERS), out);
    print_unused(report->profile, pp_most_rows(report, HOLDERS), out);
    print_history(report, pp_most_rows(report, HOLDERS), out);
    return true;
}

static void add_frame(struct pp_grid *grid, const struct pp_centre *centre, const struct pp_blocks *blocks)
{
    g_autofree char *place = pp_show_place(centre);
    g_autofree char *name = g_strconcat(blocks ? "" : "  from ", centre->title, NULL);

    if (blocks)
        PP_GRID_ADD(grid, PP_BOLD, pp_format_count(blocks->bytes).text, pp_format_count(blocks->count).text,
                    name, place);
    else
        PP_GRID_ADD(grid, PP_PLAIN, NULL, NULL, name, place);
}

static void add_leak(struct pp_grid *grid, const struct pp_profile *profile, const struct pp_leak *leak)
{
    const struct pp_node *node = &profile->nodes[leak->node];

    add_frame(grid, &profile->centres[leak->centre], &leak->blocks);
    if (node->centre == leak->centre && node->depth)
        node = &profile->nodes[node->parent];
    for (int frames = 1; node->depth && frames < MOST_FRAMES; frames++, node = &profile->nodes[node->parent])
        add_frame(grid, &profile->centres[node->centre], NULL);
    if (node->depth)
        PP_GRID_ADD(grid, PP_DIM, NULL, NULL, pp_format("  and %u more", node->depth).text);
}

bool pp_print_leaks(const struct pp_report *report, FILE *out, GError **error)
{
    static const struct pp_column columns[] = {{"bytes", PP_FIGURE, 0},
                                               {"blocks", PP_FIGURE, 0},
                                               {"allocated by", PP_NAME, 0},
                                               {"source", PP_NOTE, 1}};
    const struct pp_profile *profile = report->profile;
    const size_t most = pp_most_rows(report, PP_ALL);

    if (!pp_leaks_are_known(profile, "leaks", error))
        return false;
    pp_print_notes(profile, out);
    pp_print_heap_totals(profile, out);
    if (!profile->n_leaks)
        return true;

    struct pp_grid *grid = pp_grid_new(columns, G_N_ELEMENTS(columns));
    for (size_t i = 0; i < MIN(profile->n_leaks, most); i++)
        add_leak(grid, profile, &profile->leaks[i]);
    fputc('\n', out);
    pp_grid_finish(grid, out);
    pp_print_remainder(out, most, profile->n_leaks, "--leaks, without --top");
    return true;
}
