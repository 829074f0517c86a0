/* Puts pages into their frame, and writes them out with their assets. */
#include "report/html/html.h"

#include "report/html/assets.h"
#include "report/html/folder.h"
#include "report/html/markup.h"
#include "report/html/views.h"
#include "report/util/error.h"
#include "report/util/parallel.h"

#include <string.h>

#define STYLE PP_HTML_ASSETS "/report.css"
#define SCRIPT PP_HTML_ASSETS "/report.js"

static const struct data {
    const char *name; /* of the script and of the variable that it sets */
    void (*write)(const struct pp_html *html, GString *out);
    enum pp_view needed_by;
} data_scripts[] = {
    {"profplugSearch", pp_html_search_data, PP_VIEW_OVERVIEW},
    {"profplugTree", pp_html_tree_data, PP_VIEW_TREE},
    {"profplugBefore", pp_html_baseline_data, PP_VIEW_BASELINE},
};

static void append_data(const struct pp_html *html, const struct data *data, GString *out)
{
    g_string_append_printf(out, "window.%s = ", data->name);
    data->write(html, out);
    g_string_append(out, ";\n");
}

void pp_html_licences(const struct pp_page *page)
{
    g_autofree char *escaped = g_markup_escape_text(pp_asset_licences, -1);
    pp_putf(page, "<h1>Licences</h1>\n<p>%s</p>\n<pre>%s</pre>\n",
            *escaped ? "This report colours sources with Prism." : "This report holds no code of others.",
            escaped);
}

/* ---- The frame ---- */

static void put_project(const struct pp_page *page)
{
    const struct pp_report *report = page->html->report;
    g_autofree char *folder = g_path_get_basename(pp_sources_root(report->sources));
    const char *title = pp_cli_text(report->options, "title");
    pp_put_text(page, title ? title : folder);
}

static void put_title(const struct pp_page *page)
{
    pp_put_text(page, page->title);
    pp_put(page, " · ");
    put_project(page);
}

static void put_assets(const struct pp_page *page)
{
    const char *root = pp_page_root(page);
    if (!page->html->one_file) {
        pp_putf(page,
                "<link rel=\"stylesheet\" href=\"%s" STYLE "\">\n<script src=\"%s" SCRIPT "\"></script>",
                root, root);
        return;
    }
    pp_putf(page, "<style>\n%s</style>\n<script>\n%s", pp_asset_style, pp_asset_script);
    for (const struct data *data = data_scripts; data < data_scripts + G_N_ELEMENTS(data_scripts); data++)
        if (page->html->views[data->needed_by])
            append_data(page->html, data, page->out);
    pp_put(page, "</script>");
}

static void put_views(const struct pp_page *page)
{
    for (enum pp_view view = 0; view < PP_VIEW_LICENCES; view++) {
        if (!page->html->views[view])
            continue;
        pp_put(page, view == page->view ? "\n<a aria-current=page" : "\n<a");
        pp_put_href(page, pp_view_target(page->html, view));
        pp_putf(page, ">%s</a>", pp_view_title(view));
    }
}

static void put_field(const struct pp_page *page, const char *field)
{
    if (strcmp(field, "version") == 0)
        pp_put(page, PP_VERSION);
    else if (strcmp(field, "date") == 0)
        pp_put(page, pp_format_date(page->html->report->timestamp).text);
    else if (strcmp(field, "project") == 0)
        put_project(page);
    else if (strcmp(field, "title") == 0)
        put_title(page);
    else if (strcmp(field, "root") == 0)
        pp_put(page, pp_page_root(page));
    else if (strcmp(field, "assets") == 0)
        put_assets(page);
    else if (strcmp(field, "views") == 0)
        put_views(page);
    else if (strcmp(field, "licences") == 0)
        pp_put_link(page, pp_view_target(page->html, PP_VIEW_LICENCES), "Licences");
    else
        g_assert_not_reached();
}

/* Fills in the template from `from` to its {{content}}, or to its end. Returns where it stopped. */
static const char *put_frame(const struct pp_page *page, const char *from)
{
    for (const char *open; (open = strstr(from, "{{"));) {
        const char *close = strstr(open, "}}");
        g_autofree char *field = g_strndup(open + 2, close - open - 2);
        g_string_append_len(page->out, from, open - from);
        from = close + 2;
        if (strcmp(field, "content") == 0)
            return from;
        put_field(page, field);
    }
    pp_put(page, from);
    return NULL;
}

static void put_content(const struct pp_page *page)
{
    if (page->html->one_file) {
        pp_put(page, "<div class=page");
        pp_put_id(page, "");
        pp_putf(page, " data-view=\"%s\" data-title=\"", pp_view_title(page->view));
        put_title(page);
        pp_put(page, "\">\n");
    } else {
        pp_put(page, "<div class=\"page current\">\n");
    }
    for (size_t i = 0; page->html->profile && i < page->html->profile->n_notes; i++) {
        pp_put(page, "<p class=notice>");
        pp_put_text(page, page->html->profile->notes[i]);
        pp_put(page, ".</p>\n");
    }
    page->write(page);
    pp_put(page, "</div>\n");
}

/* ---- A folder of pages ---- */

struct job {
    const struct pp_html *html;
    struct pp_html_folder *folder;
    GError *error; /* the first */
};

/* Takes the text. */
static void add_file(struct job *job, const char *name, GString *text)
{
    GError *error = NULL;
    if (!pp_html_folder_add(job->folder, name, text, &error) &&
        !g_atomic_pointer_compare_and_exchange(&job->error, NULL, error))
        g_error_free(error);
    g_string_free(text, TRUE);
}

static void add_page(size_t index, void *data)
{
    struct job *job = data;
    if (g_atomic_pointer_get(&job->error))
        return;
    struct pp_page *page = job->html->pages->pdata[index];
    page->out = g_string_new(NULL);
    const char *rest = put_frame(page, pp_asset_page);
    put_content(page);
    put_frame(page, rest);
    add_file(job, page->name, g_steal_pointer(&page->out));
}

static void add_assets(struct job *job)
{
    add_file(job, STYLE, g_string_new(pp_asset_style));
    add_file(job, SCRIPT, g_string_new(pp_asset_script));
    for (const struct data *data = data_scripts; data < data_scripts + G_N_ELEMENTS(data_scripts); data++) {
        if (!job->html->views[data->needed_by])
            continue;
        g_autofree char *name = g_strdup_printf(PP_HTML_ASSETS "/%s.js", data->name);
        GString *text = g_string_new(NULL);
        append_data(job->html, data, text);
        add_file(job, name, text);
    }
}

bool pp_write_html(const struct pp_report *report, const char *path, GError **error)
{
    if (strcmp(path, "-") == 0)
        return pp_fail(error, "--html writes a folder; for standard output, use --html-file=-");
    struct pp_html_folder *folder = pp_html_folder_open(path, error);
    if (!folder)
        return false;

    struct pp_html *html = pp_html_new(report, false);
    struct job job = {html, folder, NULL};
    pp_parallel_for("Writing HTML", html->pages->len, add_page, &job);
    add_assets(&job);
    bool written = !job.error && pp_html_folder_commit(folder, error);
    if (job.error)
        g_propagate_error(error, job.error);
    pp_html_free(html);
    pp_html_folder_free(folder);
    return written;
}

/* ---- One file ---- */

static void keep_content(size_t index, void *pages)
{
    struct pp_page *page = ((GPtrArray *)pages)->pdata[index];
    page->out = g_string_new(NULL);
    put_content(page);
}

bool pp_write_html_file(const struct pp_report *report, FILE *out, GError **error G_GNUC_UNUSED)
{
    struct pp_html *html = pp_html_new(report, true);
    pp_parallel_for("Writing HTML", html->pages->len, keep_content, html->pages);

    g_autoptr(GString) text = g_string_new(NULL);
    struct pp_page frame = *html->views[PP_VIEW_OVERVIEW];
    frame.out = text;
    const char *rest = put_frame(&frame, pp_asset_page);
    fputs(text->str, out);
    for (guint i = 0; i < html->pages->len; i++)
        fputs(((const struct pp_page *)html->pages->pdata[i])->out->str, out);
    g_string_truncate(text, 0);
    put_frame(&frame, rest);
    fputs(text->str, out);

    pp_html_free(html);
    return true;
}
