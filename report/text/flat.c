/* --flat: one row for each centre, and the hottest lines. */
#include "report/text/figures.h"

#include <math.h>

#define HOT_LINES 10
#define SYMBOLS_PER_CENTRE 5

static struct pp_formatted show_interval(const struct pp_profile *profile, const struct pp_cost *cost)
{
    const struct pp_share share = pp_time_share(profile, cost);
    return share.too_few ? pp_format("too few") : pp_format("%.1f-%.1f%%", 100 * share.low, 100 * share.high);
}

static struct pp_formatted show_speed_up(const struct pp_profile *profile, const struct pp_cost *cost)
{
    const double factor = pp_speed_up(profile, cost);

    if (isnan(factor))
        return pp_format("-");
    return factor > 100 ? pp_format(">100x") : pp_format("%.2fx", factor);
}

static struct pp_formatted show_per_call(const struct pp_profile *profile, const struct pp_centre *centre)
{
    const double time = pp_time_per_entry(centre);
    return isnan(time) ? pp_format("-") : pp_format_mean(profile, PP_TIME, time);
}

/* Each cost has a column from FIRST_COST on. Those of the sampled ones stay hidden, as they have their own.
 */
enum {
    SELF,
    INTERVAL,
    AMOUNT,
    SAMPLES,
    SPEED_UP,
    INHERITED,
    PER_CALL,
    ENTRIES,
    FIRST_COST,
    NAME = FIRST_COST + PP_COSTS,
    PLACE,
    COLUMNS
};
G_STATIC_ASSERT(COLUMNS <= PP_MOST_COLUMNS);

/* `centre` is NULL for a part of a centre's self cost. */
static void add_row(struct pp_grid *grid, const struct pp_profile *profile, const struct pp_centre *centre,
                    const struct pp_cost *self, const char *name, const char *place)
{
    struct pp_formatted figures[NAME] = {
        [SELF] = pp_format_share_of(profile, PP_TIME, self->time),
        [INTERVAL] = show_interval(profile, self),
        [AMOUNT] = pp_format_metric(profile, PP_TIME, self->time),
        [SAMPLES] = pp_format_count(self->ticks),
        [SPEED_UP] = show_speed_up(profile, self),
    };
    const char *cells[COLUMNS] = {[NAME] = name, [PLACE] = place};

    if (centre) {
        figures[INHERITED] = pp_format_share_of(profile, PP_TIME, centre->inherited.time);
        figures[PER_CALL] = show_per_call(profile, centre);
        figures[ENTRIES] = pp_format_count(centre->entries);
    }
    for (enum pp_metric cost = 0; cost < PP_COSTS && (centre || self->allocations); cost++)
        figures[FIRST_COST + cost] = pp_format_metric(profile, cost, pp_read_cost(self, cost));
    for (size_t i = 0; i < NAME; i++)
        cells[i] = figures[i].text;
    pp_grid_add(grid, centre ? PP_PLAIN : PP_DIM, cells);
}

static void add_centre(struct pp_grid *grid, const struct pp_profile *profile, uint32_t index)
{
    const struct pp_centre *centre = &profile->centres[index];
    g_autofree char *place = pp_show_place(centre);
    g_auto(pp_ranking) symbols = pp_symbols_under(profile, index, SYMBOLS_PER_CENTRE);
    g_auto(pp_ranking) callees = pp_callees_under(profile, index, SYMBOLS_PER_CENTRE);
    const bool has_calls = callees.shown && profile->library_callees.rows[callees.rows[0]].cost.ticks;

    add_row(grid, profile, centre, &centre->self, centre->title, place);
    for (uint32_t i = 0; i < callees.shown; i++) {
        const struct pp_library_call *call = &profile->library_callees.rows[callees.rows[i]];
        g_autofree char *name = g_strconcat("  in ", pp_callee_title(call), NULL);
        g_autofree char *line = call->line ? g_strdup_printf("%s:%u", call->file, call->line) : NULL;
        add_row(grid, profile, NULL, &call->cost, name, line ? line : pp_library_of(profile, call));
    }
    for (uint32_t i = 0; i < symbols.shown; i++) {
        const struct pp_symbol_time *symbol = &profile->symbols[symbols.rows[i]];
        g_autofree char *name = g_strdup_printf("  %s %s", has_calls ? "  at" : "in",
                                                *symbol->symbol ? symbol->symbol : symbol->library);
        add_row(grid, profile, NULL, &(struct pp_cost){.time = symbol->time, .ticks = symbol->ticks}, name,
                symbol->library);
    }
}

/* Bytes stay when they are unknown, so that the table says so. */
static struct pp_column cost_column(const struct pp_profile *profile, enum pp_metric cost)
{
    const struct pp_metric_row *row = pp_metric(profile, cost);

    if (cost == PP_BYTES)
        return (struct pp_column){row->heading, PP_FIGURE, 3};
    return (struct pp_column){row->exact && pp_measured(profile, cost) ? row->heading : NULL, PP_FIGURE, 8};
}

void pp_print_flat_table(const struct pp_report *report, size_t most, FILE *out)
{
    const struct pp_profile *profile = report->profile;
    const bool timed = pp_known(profile, PP_TIME);
    const struct pp_formatted amount = pp_format("self\n%s", pp_metric(profile, PP_TIME)->heading);
    struct pp_column columns[COLUMNS] = {
        [SELF] = {timed ? "self" : NULL, PP_FIGURE, 0},
        [INTERVAL] = {timed ? "99%\ninterval" : NULL, PP_FIGURE, 2},
        [AMOUNT] = {timed ? amount.text : NULL, PP_FIGURE, 5},
        [SAMPLES] = {timed ? "samples" : NULL, PP_FIGURE, 1},
        [SPEED_UP] = {timed ? "speed-up\nif free" : NULL, PP_FIGURE, 6},
        [INHERITED] = {timed ? "inherited" : NULL, PP_FIGURE, 0},
        [PER_CALL] = {timed ? "inherited\nper call" : NULL, PP_FIGURE, 4},
        [ENTRIES] = {"entries", PP_FIGURE, 0},
        [NAME] = {"centre", PP_NAME, 0},
        [PLACE] = {"source", PP_NOTE, 7},
    };
    for (enum pp_metric cost = 0; cost < PP_COSTS; cost++)
        columns[FIRST_COST + cost] = cost_column(profile, cost);

    struct pp_grid *grid = pp_grid_new(columns, COLUMNS);
    g_auto(pp_ranking) ranked = pp_sorted_centres(report, PP_BY_SELF, most);
    for (uint32_t i = 0; i < ranked.shown; i++)
        add_centre(grid, profile, ranked.rows[i]);
    pp_grid_finish(grid, out);
    pp_print_remainder(out, ranked.shown, ranked.count, "--flat, without --top");
    for (size_t i = 0; i < profile->n_cautions; i++) {
        fputs(i ? "" : "\n", out);
        pp_print_sentence(out, "%s", profile->cautions[i]);
    }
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
        PP_GRID_ADD(grid, PP_PLAIN, pp_format_share_of(profile, PP_TIME, cost.time).text,
                    show_interval(profile, &cost).text, pp_format_count(line->ticks).text, place,
                    profile->centres[line->centre].title);
    }
    fputc('\n', out);
    pp_grid_finish(grid, out);
}

static void print_allocating_lines(const struct pp_profile *profile, FILE *out)
{
    const struct pp_column columns[] = {{pp_metric(profile, PP_BYTES)->heading, PP_FIGURE, 0},
                                        {pp_metric(profile, PP_ALLOCATIONS)->heading, PP_FIGURE, 2},
                                        {"lines that allocate most", PP_NAME, 0},
                                        {"centre", PP_NOTE, 1}};
    if (!profile->allocating_lines.count)
        return;

    struct pp_grid *grid = pp_grid_new(columns, G_N_ELEMENTS(columns));
    for (uint32_t i = 0; i < MIN(profile->allocating_lines.count, HOT_LINES); i++) {
        const struct pp_library_call *line = &profile->allocating_lines.rows[i];
        g_autofree char *place = g_strdup_printf("%s:%u", line->file, line->line);
        PP_GRID_ADD(grid, PP_PLAIN, pp_format_bytes(line->cost.bytes).text,
                    pp_format_count(line->cost.allocations).text, place,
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
    pp_print_flat_table(report, pp_most_rows(report, PP_ALL), out);
    pp_print_hot_lines(profile, out);
    print_allocating_lines(profile, out);
    if (!profile->has_own_lines && pp_enough_samples(&profile->total)) {
        fputc('\n', out);
        pp_print_sentence(out, "For time per line, build with -g and keep the binaries until the data is "
                               "reported or merged.");
    }
    return true;
}
