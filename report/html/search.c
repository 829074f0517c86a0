/* What the search box looks through. assets/data.d.ts gives its form. */
#include "report/html/markup.h"
#include "report/html/views.h"

#include <string.h>

/* A function has no signature, so one whose name is not enough gets the text of its line. */
static void append_functions(GString *out, const struct pp_measured_file *listing)
{
    const struct pp_covered_file *file = listing->covered;
    g_autoptr(GHashTable) repeated = g_hash_table_new(g_str_hash, g_str_equal);

    for (uint32_t i = 0; i < file->function_count; i++) {
        const char *name = file->functions[i].name;
        g_hash_table_insert(repeated, (char *)name, GINT_TO_POINTER(g_hash_table_contains(repeated, name)));
    }
    for (uint32_t i = 0; i < file->function_count; i++) {
        const struct pp_covered_function *function = &file->functions[i];
        g_string_append_c(out, '[');
        pp_append_json(out, function->name);
        g_string_append_printf(out, ",%u", function->line);
        if (g_hash_table_lookup(repeated, function->name)) {
            g_autofree char *quote = pp_quote_line(listing, function->line);
            pp_append_json(g_string_append_c(out, ','), quote);
        }
        g_string_append(out, "],");
    }
}

static void append_file(GString *out, const struct pp_html *html, const struct pp_measured_file *listing)
{
    pp_append_json(g_string_append(out, "{path:"), listing->path);
    pp_append_json_address(g_string_append(out, ",address:"), pp_line_target(html, listing->path, 0));
    g_string_append_printf(out, ",lines:%u,sheets:[", listing->text ? listing->text->line_count : 0);
    for (uint32_t sheet = 0; sheet < pp_sheets_of(listing); sheet++) {
        pp_append_json_address(out, (struct pp_target){pp_sheet(html, listing, sheet), .anchor = {"L"}});
        g_string_append_c(out, ',');
    }
    g_string_append(out, "],functions:[");
    if (listing->covered)
        append_functions(out, listing);
    g_string_append(out, "]},\n");
}

static void append_centre(GString *out, const struct pp_html *html, uint32_t index)
{
    const char *brief = html->brief_titles->pdata[index],
               *signature = html->profile->centres[index].signature;
    pp_append_json(g_string_append_c(out, '['), brief);
    pp_append_json_address(g_string_append_c(out, ','), pp_centre_target(html, index));
    if (strcmp(brief, signature) != 0)
        pp_append_json(g_string_append_c(out, ','), signature);
    g_string_append(out, "],");
}

void pp_html_search_data(const struct pp_html *html, GString *out)
{
    g_string_append_printf(out, "{linesPerSheet:%d,files:[\n", PP_LINES_PER_PAGE);
    for (guint i = 0; i < html->files.sorted->len; i++)
        append_file(out, html, html->files.sorted->pdata[i]);
    g_string_append(out, "],centres:[");
    for (guint i = 0; i < html->ranked.count; i++)
        append_centre(out, html, html->ranked.rows[i]);
    g_string_append(out, "]}");
}
