/* --tree and --bottom-up: the folded tree, less its cold subtrees. */
#include "report/model/profile/tree_rows.h"
#include "report/text/figures.h"
#include "report/util/text.h"

/* Deeper rows state their depth, so that the text grows no faster than the tree. */
#define DEEPEST_INDENT 60

static char *indented(uint32_t depth, const char *mark, const char *title)
{
    if (depth <= DEEPEST_INDENT)
        return g_strdup_printf("%*s%s%s", (int)depth, "", mark, title);
    return g_strdup_printf("%*s[%u] %s%s", DEEPEST_INDENT, "", depth, mark, title);
}

static void add_row(struct pp_grid *grid, const struct pp_profile *profile, const struct pp_tree_row *row)
{
    const struct pp_centre *centre = &profile->centres[row->centre];
    const struct pp_figures *figures = &row->figures;
    const bool folded = row->kind == PP_TREE_FOLDED;
    const struct pp_formatted entries = pp_format_count(figures->entries);
    const struct pp_formatted time = pp_format_share_of(profile, PP_TIME, figures->self.time);
    const struct pp_formatted bytes = pp_format_share_of(profile, PP_BYTES, figures->self.bytes);
    g_autofree char *name = indented(row->depth, folded ? "(folded) " : "", centre->title);
    g_autofree char *place = pp_show_place(centre);

    if (folded)
        PP_GRID_ADD(grid, PP_DIM, entries.text, time.text, bytes.text, [6] = name);
    else
        PP_GRID_ADD(grid, PP_PLAIN, entries.text, time.text, bytes.text,
                    pp_format_share_of(profile, PP_TIME, figures->inherited.time).text,
                    pp_format_share_of(profile, PP_BYTES, figures->inherited.bytes).text,
                    pp_format_count(figures->inherited.ticks).text, name, place);
}

static void add_turned_row(struct pp_grid *grid, const struct pp_profile *profile,
                           const struct pp_tree_row *row)
{
    const struct pp_centre *centre = &profile->centres[row->centre];
    const struct pp_cost *cost = &row->figures.inherited;
    g_autofree char *name = indented(row->depth - 1, "", centre->title);
    g_autofree char *place = pp_show_place(centre);

    PP_GRID_ADD(grid, row->depth == 1 ? PP_BOLD : PP_PLAIN,
                pp_format_count(row->figures.inherited_entries).text,
                pp_format_share_of(profile, PP_TIME, cost->time).text, pp_format_count(cost->ticks).text,
                pp_format_metric(profile, PP_BYTES, cost->bytes).text, name, place);
}

static void print_rows(const struct pp_report *report, struct pp_grid *grid, size_t pruned, FILE *out)
{
    pp_print_totals(report->profile, out);
    fputc('\n', out);
    pp_grid_finish(grid, out);
    if (pruned)
        pp_print_sentence(out,
                          "%zu cold node%s pruned, in subtrees below %g%% of time, bytes and entries; "
                          "--prune=0 shows all",
                          pruned, pp_plural(pruned), pp_cli_number(report->options, "prune"));
}

bool pp_print_tree(const struct pp_report *report, FILE *out, GError **error G_GNUC_UNUSED)
{
    const struct pp_profile *profile = report->profile;
    const struct pp_column columns[] = {
        {"entries", PP_FIGURE, 0}, {"individual\ntime", PP_FIGURE, 0},
        {"alloc", PP_FIGURE, 1},   {"inherited\ntime", PP_FIGURE, 0},
        {"alloc", PP_FIGURE, 0},   {profile->has_time ? "samples" : NULL, PP_FIGURE, 2},
        {"centre", PP_NAME, 0},    {"source", PP_NOTE, 3},
    };
    size_t pruned;

    if (pp_cli_given(report->options, "bottom-up"))
        return true; /* which prints it */
    struct pp_grid *grid = pp_grid_new(columns, G_N_ELEMENTS(columns));
    g_autoptr(GArray) rows = pp_pruned_tree(profile, pp_cli_number(report->options, "prune"), &pruned);
    for (guint i = 0; i < rows->len; i++)
        add_row(grid, profile, &g_array_index(rows, struct pp_tree_row, i));
    print_rows(report, grid, pruned, out);
    return true;
}

bool pp_print_bottom_up(const struct pp_report *report, FILE *out, GError **error G_GNUC_UNUSED)
{
    const struct pp_profile *profile = report->profile;
    const struct pp_column columns[] = {
        {"entries", PP_FIGURE, 0},
        {"self\ntime", PP_FIGURE, 0},
        {profile->has_time ? "samples" : NULL, PP_FIGURE, 2},
        {"allocated", PP_FIGURE, 1},
        {"centre, then its callers", PP_NAME, 0},
        {"source", PP_NOTE, 3},
    };
    struct pp_grid *grid = pp_grid_new(columns, G_N_ELEMENTS(columns));
    size_t pruned;
    g_autoptr(GArray) rows = pp_bottom_up_tree(profile, pp_cli_number(report->options, "prune"), &pruned);

    for (guint i = 1; i < rows->len; i++)
        add_turned_row(grid, profile, &g_array_index(rows, struct pp_tree_row, i));
    print_rows(report, grid, pruned, out);
    return true;
}
