/* --by: ranks, processes or threads side by side. */
#include "report/text/figures.h"
#include "report/util/error.h"

#define CENTRES_PER_PART 5
#define CENTRES_COMPARED 20

static void add_row(struct pp_grid *grid, enum pp_style style, const struct pp_profile *profile,
                    uint64_t entries, const struct pp_cost *cost, const char *name)
{
    PP_GRID_ADD(grid, style, pp_format_share_of(profile, PP_TIME, cost->time).text,
                pp_format_metric(profile, PP_TIME, cost->time).text, pp_format_count(cost->ticks).text,
                pp_format_count(entries).text, pp_format_metric(profile, PP_BYTES, cost->bytes).text, name);
}

static void add_part(struct pp_grid *grid, const struct pp_profile *profile, const struct pp_part *part,
                     size_t most)
{
    g_auto(pp_ranking) busiest = pp_busiest_in_part(part, most);

    add_row(grid, PP_BOLD, profile, part->entries, &part->total, part->name);
    for (uint32_t i = 0; i < busiest.shown; i++) {
        const struct pp_part_centre *own = &part->centres[busiest.rows[i]];
        g_autofree char *name = g_strconcat("  ", profile->centres[own->centre].title, NULL);
        add_row(grid, PP_PLAIN, profile, own->entries, &own->self, name);
    }
}

static void print_spread(const struct pp_report *report, const struct pp_parts *parts, FILE *out)
{
    const struct pp_profile *profile = report->profile;
    const enum pp_metric work = pp_default_metric(profile);
    const struct pp_column columns[] = {
        {work == PP_TIME ? "inherited\nleast" : "entries\nleast", PP_FIGURE, 2},
        {"mean", PP_FIGURE, 0},
        {"most", PP_FIGURE, 0},
        {"imbalance", PP_FIGURE, 0},
        {"centre", PP_NAME, 0},
        {"most in", PP_NOTE, 1}};
    struct pp_grid *grid = pp_grid_new(columns, G_N_ELEMENTS(columns));
    g_autofree struct pp_spread *spreads = pp_spread_over(profile, parts);
    g_auto(pp_ranking) ranked = pp_sorted_centres(report, work == PP_TIME ? PP_BY_INHERITED : PP_BY_ENTRIES,
                                                  pp_most_rows(report, CENTRES_COMPARED));

    for (uint32_t i = 0; i < ranked.shown; i++) {
        const struct pp_spread *spread = &spreads[ranked.rows[i]];
        if (spread->most)
            PP_GRID_ADD(grid, PP_PLAIN, pp_format_metric(profile, work, spread->least).text,
                        pp_format_mean(profile, work, spread->mean).text,
                        pp_format_metric(profile, work, spread->most).text,
                        pp_format("%.1f%%", 100 * spread->imbalance).text,
                        profile->centres[ranked.rows[i]].title, parts->parts[spread->busiest].name);
    }
    pp_grid_finish(grid, out);
}

bool pp_print_parts(const struct pp_report *report, FILE *out, GError **error)
{
    const struct pp_profile *profile = report->profile;
    const enum pp_split split = pp_chosen_split(report);
    const char *by = pp_split_name(split);
    const struct pp_parts *parts = &profile->splits[split];

    if (!parts->n_parts)
        return pp_fail(error, "--by=%s: no run kept its costs apart by %s; %s", by, by,
                       split == PP_BY_RANK ? "start the program with mpirun"
                                           : "run it with PROFPLUG_THREADS=1");

    const struct pp_column columns[] = {{"share", PP_FIGURE, 0},
                                        {"self", PP_FIGURE, 0},
                                        {profile->has_time ? "samples" : NULL, PP_FIGURE, 2},
                                        {"entries", PP_FIGURE, 0},
                                        {"allocated", PP_FIGURE, 1},
                                        {by, PP_NAME, 0}};
    struct pp_grid *grid = pp_grid_new(columns, G_N_ELEMENTS(columns));
    for (uint32_t i = 0; i < parts->n_parts; i++)
        add_part(grid, profile, &parts->parts[i], pp_most_rows(report, CENTRES_PER_PART));
    pp_print_totals(profile, out);
    fputc('\n', out);
    pp_grid_finish(grid, out);
    fputc('\n', out);
    print_spread(report, parts, out);
    pp_print_sentence(out, "Imbalance is how far the most lies above the mean.");
    return true;
}
