/* The trees of the profile and of its baseline, for the scripts. assets/data.d.ts gives their form. */
#include "report/html/cells.h"
#include "report/html/views.h"
#include "report/model/profile/tree_rows.h"

#include <string.h>

enum { MOST_NODES = 100000 };

/* A node's figures, from the one that is least often 0. */
static const enum pp_metric columns[] = {PP_ENTRIES, PP_TIME, PP_BYTES, PP_PEAK, PP_LEAKED};

/* Most nodes cost nothing measurable, so the zeros at the end are left out. */
static void append_node(GString *out, const struct pp_tree_row *row, const uint32_t *numbers)
{
    size_t count = G_N_ELEMENTS(columns);
    while (count && !pp_read(&row->figures, columns[count - 1], PP_SELF))
        count--;
    g_string_append_printf(out, "[%s%u,%d", row->kind == PP_TREE_FOLDED ? "-" : "", row->depth,
                           row->kind == PP_TREE_REST ? -1 : (int)numbers[row->centre]);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(out, ",%" PRIu64, pp_read(&row->figures, columns[i], PP_SELF));
    g_string_append(out, "],");
}

/* `numbers` has each centre's place in the scripts' list. */
static void append_nodes(GString *out, const struct pp_profile *profile, const uint32_t *numbers)
{
    g_autoptr(GArray) rows = pp_top_of_tree(profile, MOST_NODES);
    g_string_append(out, "\nnodes:[");
    for (guint i = 0; i < rows->len; i++)
        append_node(out, &g_array_index(rows, struct pp_tree_row, i), numbers);
    g_string_append(out, "],");
}

static void append_text(GString *out, const char *text)
{
    pp_append_json(out, text);
    g_string_append_c(out, ',');
}

/* The file chooses the colour, and the name shades it so that neighbouring frames differ. */
static unsigned hue(const struct pp_centre *centre)
{
    return (g_str_hash(centre->file) * 47 % 360 + g_str_hash(centre->title) % 50) % 360;
}

/* `index` is today's, or PP_NONE if only the baseline has the centre. */
static void append_centre(GString *out, const struct pp_html *html, const struct pp_centre *centre,
                          uint32_t index)
{
    const bool gone = index == PP_NONE;
    const char *brief = gone ? centre->title : html->brief_titles->pdata[index];
    g_autofree char *file = g_path_get_basename(centre->file);
    g_autofree char *place =
        *centre->file && !gone ? g_strdup_printf("%s:%u", file, centre->line) : g_strdup("");

    g_string_append_c(out, '[');
    append_text(out, gone ? pp_format("_%x", g_str_hash(centre->title)).text : html->centre_tags[index]);
    append_text(out, brief);
    g_string_append_printf(out, "%u,", hue(centre));
    pp_append_json_address(out, pp_centre_target(html, index));
    g_string_append_c(out, ',');
    append_text(out, place);
    pp_append_json_address(out, pp_line_target(html, gone ? "" : centre->file, centre->line));
    g_string_append_c(out, ',');
    if (strcmp(brief, centre->name) != 0 || strcmp(brief, centre->signature) != 0) {
        append_text(out, centre->title);
        append_text(out, centre->name);
        append_text(out, centre->signature);
    }
    g_string_append(out, "],");
}

static void append_metric(GString *out, const struct pp_profile *profile, size_t column)
{
    static const char *const measures[] = {
        [PP_AS_COUNT] = "count", [PP_IN_BYTES] = "bytes", [PP_IN_NANOSECONDS] = "time"};
    const struct pp_metric_row *row = pp_metric(profile, columns[column]);
    g_string_append_printf(out, "{name:\"%s\",title:\"%s\",measure:\"%s\",column:%zu},", row->name,
                           columns[column] == PP_TIME ? pp_time_title(profile) : row->title,
                           measures[row->measure], column);
}

void pp_html_tree_data(const struct pp_html *html, GString *out)
{
    const struct pp_profile *profile = html->profile;
    g_string_append_printf(out, "{bottomUp:%s,firstMetric:\"%s\",columns:%zu,metrics:[",
                           pp_cli_given(html->report->options, "bottom-up") ? "true" : "false",
                           html->well_sampled ? "time" : "entries", G_N_ELEMENTS(columns));
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        if (columns[i] == PP_ENTRIES || pp_known(profile, columns[i]))
            append_metric(out, profile, i);
    g_string_append(out, "],\ncentres:[");
    for (guint i = 0; i < html->ranked.count; i++)
        append_centre(out, html, &profile->centres[html->ranked.rows[i]], html->ranked.rows[i]);
    g_string_append(out, "],");
    append_nodes(out, profile, html->rank);
    g_string_append_c(out, '}');
}

void pp_html_baseline_data(const struct pp_html *html, GString *out)
{
    const struct pp_comparison *comparison = html->comparison;
    if (!comparison) {
        g_string_append(out, "null");
        return;
    }
    g_autofree uint32_t *numbers = g_new0(uint32_t, comparison->before->n_centres);
    uint32_t count = html->ranked.count;

    g_string_append_printf(out, "{firstMetric:\"%s\",metrics:[",
                           pp_metric(NULL, pp_most_changed_metric(comparison))->name);
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        if (columns[i] == PP_ENTRIES || pp_compares(comparison, columns[i]))
            append_metric(out, html->profile, i);
    g_string_append(out, "],\ncentres:[");
    for (const struct pp_change *change = comparison->changes;
         change < comparison->changes + comparison->n_changes; change++) {
        if (change->is_new)
            continue;
        const bool listed = pp_centre_target(html, change->index).page;
        numbers[change->before_index] = listed ? html->rank[change->index] : count++;
        if (!listed)
            append_centre(out, html, change->centre, change->index);
    }
    g_string_append(out, "],");
    append_nodes(out, comparison->before, numbers);
    g_string_append_c(out, '}');
}
