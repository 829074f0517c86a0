/* --by: ranks, processes or threads side by side. */
#include "report/data/table.h"
#include "report/text/figures.h"
#include "report/util/error.h"

#include <string.h>

#define CENTRES_PER_PART 5
#define CENTRES_COMPARED 20

/* One centre over all parts. */
struct spread {
    uint64_t sum, least, most;
    uint32_t present, slowest;
};

/* Without time, entries are the measure of work. */
static uint64_t work_of(const struct pp_profile *profile, const struct pp_part_centre *share)
{
    return profile->total.ticks ? share->inherited.time : share->entries;
}

static struct pp_formatted show_work(const struct pp_profile *profile, double work)
{
    return profile->total.ticks ? pp_show_time(profile, work) : pp_format("%.0f", work);
}

static int dearest_first(const void *a, const void *b, void *shares)
{
    const struct pp_part_centre *x = (const struct pp_part_centre *)shares + *(const uint32_t *)a;
    const struct pp_part_centre *y = (const struct pp_part_centre *)shares + *(const uint32_t *)b;
    int order = pp_compare(y->self.time, x->self.time);

    order = order ? order : pp_compare(y->entries, x->entries);
    return order ? order : pp_compare(x->centre, y->centre);
}

static void add_part(struct pp_grid *grid, const struct pp_profile *profile, const struct pp_part *part,
                     size_t most)
{
    g_autofree uint32_t *order = pp_sorted_numbers(part->n_centres, dearest_first, (void *)part->centres);
    uint64_t entries = 0;

    for (uint32_t i = 0; i < part->n_centres; i++)
        entries = pp_sum(entries, part->centres[i].entries);
    PP_GRID_ADD(grid, PP_BOLD, pp_show_time_share(profile, &part->total).text,
                pp_show_time(profile, (double)part->total.time).text, pp_show_count(part->total.ticks).text,
                pp_show_count(entries).text, pp_show_bytes(profile, part->total.bytes).text, part->name);
    for (size_t i = 0; i < MIN(part->n_centres, most); i++) {
        const struct pp_part_centre *share = &part->centres[order[i]];
        g_autofree char *name = g_strconcat("  ", profile->centres[share->centre].title, NULL);
        if (share->entries || share->self.ticks || share->self.bytes)
            PP_GRID_ADD(grid, PP_PLAIN, pp_show_time_share(profile, &share->self).text,
                        pp_show_time(profile, (double)share->self.time).text,
                        pp_show_count(share->self.ticks).text, pp_show_count(share->entries).text,
                        pp_show_bytes(profile, share->self.bytes).text, name);
    }
}

static struct spread *spread_centres(const struct pp_profile *profile, const struct pp_parts *parts)
{
    struct spread *spreads = g_new0(struct spread, profile->n_centres);

    for (uint32_t p = 0; p < parts->n_parts; p++) {
        for (uint32_t i = 0; i < parts->parts[p].n_centres; i++) {
            struct spread *spread = &spreads[parts->parts[p].centres[i].centre];
            const uint64_t work = work_of(profile, &parts->parts[p].centres[i]);
            spread->sum = pp_sum(spread->sum, work);
            spread->least = spread->present++ ? MIN(spread->least, work) : work;
            if (work > spread->most) {
                spread->most = work;
                spread->slowest = p;
            }
        }
    }
    return spreads;
}

static void print_spread(const struct pp_report *report, const struct pp_parts *parts, FILE *out)
{
    const struct pp_profile *profile = report->profile;
    const struct pp_column columns[] = {
        {profile->total.ticks ? "inherited\nleast" : "entries\nleast", PP_FIGURE, 2},
        {"mean", PP_FIGURE, 0},
        {"most", PP_FIGURE, 0},
        {"imbalance", PP_FIGURE, 0},
        {"centre", PP_NAME, 0},
        {"most in", PP_NOTE, 1}};
    struct pp_grid *grid = pp_grid_new(columns, G_N_ELEMENTS(columns));
    g_autofree struct spread *spreads = spread_centres(profile, parts);
    g_autoptr(GArray) ranked = pp_ranked_centres(report, profile->total.ticks ? "inherited" : "entries");

    for (size_t i = 0; i < MIN(ranked->len, pp_most_rows(report, CENTRES_COMPARED)); i++) {
        const uint32_t centre = g_array_index(ranked, uint32_t, i);
        const struct spread *spread = &spreads[centre];
        if (spread->sum)
            PP_GRID_ADD(
                grid, PP_PLAIN,
                show_work(profile, spread->present < parts->n_parts ? 0 : (double)spread->least).text,
                show_work(profile, (double)spread->sum / parts->n_parts).text,
                show_work(profile, (double)spread->most).text,
                pp_format("%.1f%%", 100 * pp_imbalance(spread->most, spread->sum, parts->n_parts)).text,
                profile->centres[centre].title, parts->parts[spread->slowest].name);
    }
    pp_grid_finish(grid, out);
}

bool pp_print_parts(const struct pp_report *report, FILE *out, GError **error)
{
    const struct pp_profile *profile = report->profile;
    const char *by = pp_cli_text(report->options, "by");
    enum pp_split split = PP_BY_RANK;

    while (split < PP_BY_THREAD && strcmp(by, pp_split_name(split)) != 0)
        split++;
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
