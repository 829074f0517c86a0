/* --growth: how each centre's and line's costs grow with the size of the problem. */
#include "report/model/growth.h"
#include "report/text/figures.h"

#define ROWS 20

static void print_table(const struct pp_report *report, const GArray *subjects, const char *heading,
                        FILE *out)
{
    const struct pp_growth *growth = report->growth;
    const double largest = growth->sizes[growth->n_sizes - 1];
    const struct pp_formatted share = pp_format("share at\n%.15g", PP_SIZE_FACTOR * largest);
    const struct pp_formatted first = pp_format("at\n%.15g", growth->sizes[0]);
    const struct pp_formatted last = pp_format("at\n%.15g", largest);
    const struct pp_column columns[] = {
        {share.text, PP_FIGURE, 0},
        {"of", PP_FIGURE, 0},
        {"power", PP_FIGURE, 0},
        {"fit", PP_FIGURE, 2},
        {"like", PP_FIGURE, 1},
        {first.text, PP_FIGURE, 5},
        {last.text, PP_FIGURE, 4},
        {heading, PP_NAME, 0},
        {subjects == growth->lines ? "function" : "source", PP_NOTE, 3},
    };
    g_autoptr(GArray) rows = pp_growth_rows(subjects);
    const size_t most = pp_most_rows(report, ROWS);

    if (!rows->len)
        return;
    struct pp_grid *grid = pp_grid_new(columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < MIN(rows->len, most); i++) {
        const struct pp_growth_row *row = &g_array_index(rows, struct pp_growth_row, i);
        const struct pp_subject *subject = row->subject;
        const struct pp_trend_text text = pp_show_trend(report, row);
        g_autofree char *place =
            *subject->file ? g_strdup_printf("%s:%u", subject->file, subject->line) : NULL;
        PP_GRID_ADD(grid, PP_PLAIN, text.share.text, pp_growth_metric_name(row->metric), text.power.text,
                    text.fit.text, row->trend->shape, text.first.text, text.last.text,
                    subjects == growth->lines ? place : subject->name,
                    subjects == growth->lines ? subject->name : place);
    }
    fputc('\n', out);
    pp_grid_finish(grid, out);
    pp_print_remainder(out, most, rows->len, "--growth with a greater --top");
}

bool pp_print_growth(const struct pp_report *report, FILE *out, GError **error G_GNUC_UNUSED)
{
    g_autofree char *sizes = pp_describe_sizes(report->growth);

    if (report->profile)
        pp_print_notes(report->profile, out);
    pp_print_sentence(out, "%s", sizes);
    print_table(report, report->growth->subjects, "centre", out);
    print_table(report, report->growth->lines, "line", out);
    return true;
}
