/* --flat: one row for each centre, and the hottest lines. */
#include "report/text/figures.h"

#include <math.h>

#define HOT_LINES 10
#define SYMBOLS_PER_CENTRE 5
/* A library's symbol gets a row if it took this part of the whole time. */
#define LEAST_SYMBOL_SHARE 0.005

static struct pp_formatted show_interval(const struct pp_profile *profile, const struct pp_cost *cost)
{
    const struct pp_share share = pp_time_share(profile, cost);
    return share.too_few ? pp_format("too few") : pp_format("%.1f-%.1f%%", 100 * share.low, 100 * share.high);
}

static struct pp_formatted show_speed_up(const struct pp_profile *profile, const struct pp_cost *cost)
{
    const double factor = pp_speed_up(profile, cost);

    if (cost->ticks < PP_ENOUGH_TICKS)
        return pp_format("-");
    return factor > 100 ? pp_format(">100x") : pp_format("%.2fx", factor);
}

static struct pp_formatted show_per_call(const struct pp_profile *profile, const struct pp_centre *centre)
{
    return centre->entries && centre->inherited.ticks
               ? pp_show_time(profile, (double)centre->inherited.time / (double)centre->entries)
               : pp_format("-");
}

static void add_centre(struct pp_grid *grid, const struct pp_profile *profile, const struct pp_centre *centre)
{
    g_autofree char *place = pp_show_place(centre);

    PP_GRID_ADD(grid, PP_PLAIN, pp_show_time_share(profile, &centre->self).text,
                show_interval(profile, &centre->self).text,
                pp_show_time(profile, (double)centre->self.time).text, pp_show_count(centre->self.ticks).text,
                show_speed_up(profile, &centre->self).text,
                pp_show_time_share(profile, &centre->inherited).text, show_per_call(profile, centre).text,
                pp_show_count(centre->entries).text, pp_show_bytes(profile, centre->self.bytes).text,
                pp_show_count(centre->self.allocations).text, centre->title, place);
}

static void add_symbols(struct pp_grid *grid, const struct pp_profile *profile, uint32_t centre)
{
    for (uint32_t i = 0, shown = 0; i < profile->n_symbols && shown < SYMBOLS_PER_CENTRE; i++) {
        const struct pp_symbol_time *symbol = &profile->symbols[i];
        const struct pp_cost cost = {.time = symbol->time, .ticks = symbol->ticks};

        if (pp_time_share(profile, &cost).share < LEAST_SYMBOL_SHARE)
            break;
        if (symbol->centre != centre)
            continue;
        g_autofree char *name =
            g_strdup_printf("  in %s", *symbol->symbol ? symbol->symbol : symbol->library);
        PP_GRID_ADD(grid, PP_DIM, pp_show_time_share(profile, &cost).text, show_interval(profile, &cost).text,
                    pp_show_time(profile, (double)cost.time).text, pp_show_count(cost.ticks).text,
                    show_speed_up(profile, &cost).text, [10] = name, symbol->library);
        shown++;
    }
}

void pp_print_flat_table(const struct pp_report *report, size_t most, FILE *out)
{
    const struct pp_profile *profile = report->profile;
    const bool timed = profile->total.ticks > 0;
    const char *amount = profile->counts_events ? "self\nevents" : "self\ntime";
    const struct pp_column columns[] = {
        {timed ? "self" : NULL, PP_FIGURE, 0},
        {timed ? "99%\ninterval" : NULL, PP_FIGURE, 2},
        {timed ? amount : NULL, PP_FIGURE, 5},
        {timed ? "samples" : NULL, PP_FIGURE, 1},
        {timed ? "speed-up\nif free" : NULL, PP_FIGURE, 6},
        {timed ? "inherited" : NULL, PP_FIGURE, 0},
        {timed ? "inherited\nper call" : NULL, PP_FIGURE, 4},
        {"entries", PP_FIGURE, 0},
        {"allocated", PP_FIGURE, 3},
        {profile->has_allocations ? "blocks" : NULL, PP_FIGURE, 8},
        {"centre", PP_NAME, 0},
        {"source", PP_NOTE, 7},
    };
    struct pp_grid *grid = pp_grid_new(columns, G_N_ELEMENTS(columns));
    g_autoptr(GArray) ranked = pp_ranked_centres(report, "self");

    for (size_t i = 0; i < MIN(ranked->len, most); i++) {
        const uint32_t centre = g_array_index(ranked, uint32_t, i);
        add_centre(grid, profile, &profile->centres[centre]);
        if (profile->centres[centre].self.ticks)
            add_symbols(grid, profile, centre);
    }
    pp_grid_finish(grid, out);
    pp_print_remainder(out, most, ranked->len, "--flat, without --top");
}

void pp_print_hot_lines(const struct pp_profile *profile, FILE *out)
{
    static const struct pp_column columns[] = {{"self", PP_FIGURE, 0},
                                               {"99% interval", PP_FIGURE, 2},
                                               {"samples", PP_FIGURE, 0},
                                               {"hottest lines", PP_NAME, 0},
                                               {"centre", PP_NOTE, 1}};
    if (!profile->n_lines)
        return;

    struct pp_grid *grid = pp_grid_new(columns, G_N_ELEMENTS(columns));
    for (uint32_t i = 0; i < MIN(profile->n_lines, HOT_LINES); i++) {
        const struct pp_line_time *line = &profile->lines[i];
        const struct pp_cost cost = {.time = line->time, .ticks = line->ticks};
        g_autofree char *place = g_strdup_printf("%s:%u", line->file, line->line);
        PP_GRID_ADD(grid, PP_PLAIN, pp_show_time_share(profile, &cost).text,
                    show_interval(profile, &cost).text, pp_show_count(line->ticks).text, place,
                    profile->centres[line->centre].title);
    }
    fputc('\n', out);
    pp_grid_finish(grid, out);
}

bool pp_print_flat(const struct pp_report *report, FILE *out, GError **error)
{
    const struct pp_profile *profile = report->profile;

    (void)error;
    pp_print_totals(profile, out);
    fputc('\n', out);
    pp_print_flat_table(report, pp_most_rows(report, SIZE_MAX), out);
    pp_print_hot_lines(profile, out);
    if (!profile->n_lines && profile->total.ticks >= PP_ENOUGH_TICKS) {
        fputc('\n', out);
        pp_print_sentence(out, "For time per line, build with -g and keep the binaries until the data is "
                               "reported or merged.");
    }
    return true;
}
