/* The tree of folders and files. */
#include "report/html/assets.h"
#include "report/html/cells.h"
#include "report/html/views.h"

#include <string.h>

/* With more files than this, folders start closed. */
enum { MOST_OPEN_FILES = 100 };

/* Listings from `next` up to `end`, whose paths share their first `prefix` bytes. */
struct folder {
    guint next, end;
    size_t prefix;
};

static const struct pp_measured_file *listing_at(const struct pp_html *html, guint index)
{
    return html->files.sorted->pdata[index];
}

static void put_sums(const struct pp_page *page, guint first, guint end)
{
    const struct pp_html *html = page->html;
    const struct pp_file_sums sums = pp_sum_files(&html->files, first, end);
    if (sums.totals[PP_COVER_LINES].total)
        pp_count_cell(page, sums.missed_lines);
    else if (html->coverage)
        pp_unknown_cell(page);
    for (unsigned metric = 0; metric < pp_measured_metrics(html->coverage); metric++)
        pp_ratio_cells(page, sums.totals[metric]);
    if (html->timed)
        pp_putf(page, "<td>%s", pp_format_share_of(html->profile, PP_TIME, sums.time).text);
}

/* The subfolder that the next listing of `parent` is in. A folder that holds only a folder is joined to it.
 */
static struct folder next_subfolder(const struct pp_html *html, const struct folder *parent)
{
    const char *first = listing_at(html, parent->next)->path;
    struct folder folder = {parent->next, parent->next, strchr(first + parent->prefix, '/') + 1 - first};
    while (folder.end < parent->end && strncmp(listing_at(html, folder.end)->path, first, folder.prefix) == 0)
        folder.end++;
    const char *last = listing_at(html, folder.end - 1)->path;
    for (size_t i = folder.prefix; first[i] && first[i] == last[i]; i++)
        if (first[i] == '/')
            folder.prefix = i + 1;
    return folder;
}

static void put_tree(const struct pp_page *page)
{
    const struct pp_html *html = page->html;
    guint count = html->files.sorted->len;
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(struct folder));
    g_array_append_vals(open, &(struct folder){0, count, 0}, 1);
    while (open->len) {
        guint depth = open->len - 1;
        struct folder *parent = &g_array_index(open, struct folder, depth);
        if (parent->next == parent->end) {
            g_array_set_size(open, depth);
            continue;
        }
        const char *path = listing_at(html, parent->next)->path;
        if (!strchr(path + parent->prefix, '/')) {
            pp_putf(page, "\n<tr style=--d:%u><th>", depth);
            pp_put_link(page, pp_line_target(html, path, 0), path + parent->prefix);
            put_sums(page, parent->next, parent->next + 1);
            parent->next++;
            continue;
        }
        struct folder folder = next_subfolder(html, parent);
        g_autofree char *name = g_strndup(path + parent->prefix, folder.prefix - parent->prefix);
        bool closed = count > MOST_OPEN_FILES && folder.end - folder.next < count / 2;
        pp_putf(page, "\n<tr class=\"folder%s\" style=--d:%u><th>", closed ? " closed" : "", depth);
        pp_put_text(page, name);
        put_sums(page, folder.next, folder.end);
        parent->next = folder.end;
        g_array_append_val(open, folder);
    }
}

void pp_html_files(const struct pp_page *page)
{
    const struct pp_html *html = page->html;
    pp_putf(page, "<h1>Files <span>%u</span></h1>\n", html->files.sorted->len);
    if (html->coverage)
        pp_html_exclusion_notices(page);
    pp_put(page, pp_asset_tree_tools);

    pp_begin_table(page, "sortable nested files", "Name");
    if (html->coverage)
        pp_put(page, "<th>Lines missed");
    pp_ratio_headings(page, pp_measured_metrics(html->coverage));
    if (html->timed)
        pp_putf(page, "<th>%s", pp_time_title(html->profile));
    pp_put_rows(page);
    put_tree(page);
    pp_put(page, "\n<tfoot><tr><th class=text>Total");
    put_sums(page, 0, html->files.sorted->len);
    pp_end_table(page);
}
