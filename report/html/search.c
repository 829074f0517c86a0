/* What the search box looks through, grouped by the page that shows it. */
#include "report/html/markup.h"
#include "report/html/views.h"

struct index {
    GString *out;
    const struct pp_page *page; /* of the open group */
    const char *note;
};

static void close_group(struct index *index)
{
    if (index->page)
        g_string_append(index->out, "]},\n");
}

static void add(struct index *index, const char *note, struct pp_target target, const char *text)
{
    g_autoptr(GString) page = g_string_new(NULL);
    g_autoptr(GString) whole = g_string_new(NULL);
    pp_append_address(page, NULL, (struct pp_target){.page = target.page});
    pp_append_address(whole, NULL, target);
    if (target.page != index->page || note != index->note) {
        close_group(index);
        index->page = target.page;
        index->note = note;
        g_string_append(index->out, "{note:");
        pp_append_json(index->out, note);
        g_string_append_printf(index->out, ",address:\"%s\",names:[", page->str);
    }
    g_string_append_c(index->out, '[');
    pp_append_json(index->out, text);
    g_string_append_printf(index->out, ",\"%s\"],", whole->str + page->len);
}

void pp_html_search_data(const struct pp_html *html, GString *out)
{
    struct index index = {.out = out};
    g_string_append(out, "[\n");
    for (guint i = 0; i < html->files.sorted->len; i++) {
        const struct pp_measured_file *listing = html->files.sorted->pdata[i];
        add(&index, "file", pp_line_target(html, listing->path, 0), listing->path);
        for (uint32_t f = 0; listing->covered && f < listing->covered->function_count; f++) {
            const struct pp_covered_function *function = &listing->covered->functions[f];
            add(&index, listing->path, pp_line_target(html, listing->path, function->line), function->name);
        }
    }
    for (guint i = 0; i < html->ranked.count; i++) {
        const struct pp_centre *centre = &html->profile->centres[html->ranked.rows[i]];
        add(&index, "callers and callees", pp_centre_target(html, html->ranked.rows[i]), centre->title);
    }
    close_group(&index);
    g_string_append_c(out, ']');
}
