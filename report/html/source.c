/* The pages that show source: a file, and the patch. */
#include "report/html/assets.h"
#include "report/html/cells.h"
#include "report/html/lines.h"
#include "report/html/test_sets.h"
#include "report/html/views.h"

#include <string.h>

enum { CONTEXT_LINES = 3 };

static struct pp_line_range sheet_range(const struct pp_measured_file *listing, uint32_t sheet)
{
    uint32_t last = sheet + 1 == pp_sheets_of(listing) ? UINT32_MAX : (sheet + 1) * PP_LINES_PER_PAGE;
    return (struct pp_line_range){sheet * PP_LINES_PER_PAGE + 1, last};
}

static void put_heading(const struct pp_page *page)
{
    const struct pp_html *html = page->html;
    const struct pp_measured_file *listing = page->listing;
    const char *slash = strrchr(listing->path, '/');
    const char *name = slash ? slash + 1 : listing->path;
    g_autofree char *folder = g_strndup(listing->path, name - listing->path);
    pp_put(page, "<h1>");
    pp_put_element(page, "span", folder);
    pp_put_text(page, name);
    pp_put(page, "</h1>\n<dl class=\"figures brief\">\n");
    for (unsigned metric = 0; listing->covered && metric < pp_measured_metrics(html->coverage); metric++)
        pp_ratio_figure(page, pp_coverage_metric_title(metric), listing->covered->totals[metric]);
    if (html->timed && listing->centres->len)
        pp_figure(page, pp_time_title(html->profile),
                  pp_format_share_of(html->profile, PP_TIME, listing->time).text, "in its centres");
    pp_put(page, "</dl>\n");
    if (!listing->text)
        pp_put(page, "<p class=notice>The file was not found, so only its counts are shown. If it has moved, "
                     "use <code>--map=OLD=NEW</code>.</p>\n");
}

static void put_functions(const struct pp_page *page, struct pp_line_range range)
{
    const struct pp_covered_file *file = page->listing->covered;
    const struct pp_function_span span = pp_functions_in(file, range);
    if (span.count == 0)
        return;

    pp_putf(page, "<details class=outline><summary>%u function%s%s", span.count, pp_plural(span.count),
            pp_sheets_of(page->listing) > 1 ? " in this part" : "");
    if (span.uncalled)
        pp_putf(page, ", %u never called", span.uncalled);
    pp_put(page, "</summary>");
    pp_begin_table(page, "sortable functions", "Function");
    pp_put(page, "<th class=worst-first>Line<th class=worst-first>Calls");
    pp_put_rows(page);
    for (uint32_t i = span.first; i < span.first + span.count; i++) {
        const struct pp_covered_function *function = &file->functions[i];
        pp_put(page, "\n<tr><th>");
        pp_put_link(page, pp_line_target(page->html, file->path, function->line), function->name);
        pp_putf(page, "<td>%u<td%s>%" PRIu64, function->line, function->count ? "" : " class=fail",
                function->count);
    }
    pp_end_table(page);
    pp_put(page, "</details>\n");
}

static void put_tools(const struct pp_page *page, uint32_t misses)
{
    pp_putf(page, "<data hidden class=misses value=%u></data>", misses);
    pp_put(page, pp_asset_source_tools);
}

/* The script follows these links when the keys run out of misses on this sheet. */
static void put_nearest_misses(const struct pp_page *page, const GArray *misses, struct pp_line_range range)
{
    const struct pp_line_range nearest = pp_misses_around(misses, range);
    for (int side = 0; side < 2; side++) {
        uint32_t line = side ? nearest.last : nearest.first;
        pp_putf(page, "<a hidden rel=%s", side ? "next" : "prev");
        pp_put_href(page, pp_line_target(page->html, page->listing->path, line));
        pp_putf(page, ">%u</a>", line);
    }
}

static void put_sheets(const struct pp_page *page)
{
    const struct pp_measured_file *listing = page->listing;
    if (pp_sheets_of(listing) == 1)
        return;
    pp_put(page, "<div class=parts>From line");
    for (uint32_t sheet = 0; sheet < pp_sheets_of(listing); sheet++) {
        pp_put(page, sheet == page->sheet ? " <a aria-current=page" : " <a");
        pp_put_href(page, pp_sheet_target(page, sheet));
        pp_putf(page, ">%u</a>", sheet_range(listing, sheet).first);
    }
    pp_put(page, "</div>\n");
}

void pp_html_source(const struct pp_page *page)
{
    struct pp_line_range range = sheet_range(page->listing, page->sheet);
    const struct pp_covered_file *file = page->listing->covered;
    g_autoptr(GArray) misses = file ? pp_miss_starts(file, false) : NULL;
    put_heading(page);
    put_sheets(page);
    if (file) {
        put_functions(page, range);
        if (misses->len && pp_sheets_of(page->listing) > 1)
            put_nearest_misses(page, misses, range);
        put_tools(page, misses->len);
    }
    struct pp_lines lines = {page, page->listing, .misses = misses};
    pp_lines_begin(&lines);
    pp_lines_put(&lines, range.first, range.last);
    pp_lines_end(&lines);
    put_sheets(page);
}

static uint32_t count_changed_misses(const struct pp_coverage *coverage)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < coverage->file_count; i++) {
        g_autoptr(GArray) misses = pp_miss_starts(&coverage->files[i], true);
        count += misses->len;
    }
    return count;
}

/* Returns how many misses they have. */
static uint32_t put_changes(const struct pp_page *page, const struct pp_measured_file *listing,
                            uint32_t misses_before)
{
    const struct pp_covered_file *file = listing->covered;
    g_autoptr(GArray) misses = pp_miss_starts(file, true);
    pp_put(page, "<h2>");
    pp_put_link(page, pp_line_target(page->html, file->path, 0), file->path);
    if (file->patch.total)
        pp_putf(page, " <span>%" PRIu64 " of %" PRIu64 " changed line%s ran</span></h2>\n", file->patch.hit,
                file->patch.total, pp_plural(file->patch.total));
    else
        pp_put(page, " <span>no code changed</span></h2>\n");

    struct pp_lines lines = {page, listing, .excerpts = true, .misses = misses,
                             .misses_before = misses_before};
    pp_lines_begin(&lines);
    for (uint32_t i = 0; i < file->change_count; i++) {
        struct pp_line_range change = file->changes[i];
        pp_lines_put(&lines, MAX(change.first, CONTEXT_LINES) - CONTEXT_LINES,
                     MIN(change.last, UINT32_MAX - CONTEXT_LINES) + CONTEXT_LINES);
    }
    pp_lines_end(&lines);
    return misses->len;
}

void pp_html_patch(const struct pp_page *page)
{
    const struct pp_html *html = page->html;
    const struct pp_patch_coverage *patch = html->coverage->patch;
    pp_put(page, "<h1>Patch</h1>\n<dl class=\"figures brief\">\n");
    pp_ratio_figure(page, "Changed lines", patch->lines);
    pp_put(page, "</dl>\n");
    for (uint32_t i = 0; i < patch->uncompiled_count; i++) {
        pp_put(page, "<p class=notice>");
        pp_put_element(page, "code", patch->uncompiled[i]);
        pp_put(page, " changed, but no measured build compiled it.</p>\n");
    }
    if (patch->test_count) {
        pp_putf(page, "<details class=outline><summary>Touches %u test%s</summary>", patch->test_count,
                pp_plural(patch->test_count));
        pp_put_tests(page, patch->tests, patch->test_count);
        pp_put(page, "</details>\n");
    }
    put_tools(page, count_changed_misses(html->coverage));
    uint32_t misses = 0;
    for (guint i = 0; i < html->files.sorted->len; i++) {
        const struct pp_measured_file *listing = html->files.sorted->pdata[i];
        if (listing->covered && listing->covered->change_count)
            misses += put_changes(page, listing, misses);
    }
}
