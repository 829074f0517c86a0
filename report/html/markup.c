#include "report/html/markup.h"

#include "report/model/profile/brief_titles.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

void pp_put(const struct pp_page *page, const char *markup)
{
    g_string_append(page->out, markup);
}

void pp_putf(const struct pp_page *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(page->out, format, arguments);
    va_end(arguments);
}

void pp_put_text(const struct pp_page *page, const char *text)
{
    g_autofree char *printable = pp_text_printable(text);
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    pp_put(page, escaped);
}

void pp_put_element(const struct pp_page *page, const char *tag, const char *text)
{
    pp_putf(page, "<%s>", tag);
    pp_put_text(page, text);
    pp_putf(page, "</%s>", tag);
}

/* In a report of one file, a page is such as #calls or #calls-2, and what is on either is #calls-ANCHOR. */
static void append_id(GString *out, const struct pp_page *page, const char *anchor)
{
    if (page->html->one_file)
        g_string_append(g_string_append(out, page->tag), *anchor ? "-" : "");
    if (page->html->one_file && page->sheet && !*anchor)
        g_string_append_printf(out, "-%u", page->sheet + 1);
    g_string_append(out, anchor);
}

void pp_put_id(const struct pp_page *page, const char *anchor)
{
    pp_put(page, " id=");
    append_id(page->out, page, anchor);
}

const char *pp_page_root(const struct pp_page *page)
{
    return strchr(page->name, '/') ? "../" : "";
}

void pp_append_address(GString *out, const struct pp_page *from, struct pp_target target)
{
    const bool one_file = target.page->html->one_file, has_anchor = *target.anchor.text;
    if (!one_file && (from != target.page || !has_anchor))
        g_string_append(g_string_append(out, from ? pp_page_root(from) : ""), target.page->name);
    if (one_file || has_anchor || target.view)
        append_id(g_string_append_c(out, '#'), target.page, target.anchor.text);
    if (target.view)
        g_string_append_printf(out, "?%s", target.view);
}

void pp_append_json_address(GString *out, struct pp_target target)
{
    g_string_append_c(out, '"');
    if (target.page)
        pp_append_address(out, NULL, target);
    g_string_append_c(out, '"');
}

void pp_put_href(const struct pp_page *page, struct pp_target target)
{
    pp_put(page, " href=\"");
    pp_append_address(page->out, page, target);
    pp_put(page, "\"");
}

void pp_put_link(const struct pp_page *page, struct pp_target target, const char *text)
{
    if (!target.page) {
        pp_put_text(page, text);
        return;
    }
    pp_put(page, "<a");
    pp_put_href(page, target);
    pp_put(page, ">");
    pp_put_text(page, text);
    pp_put(page, "</a>");
}

void pp_put_centre(const struct pp_page *page, uint32_t centre)
{
    const char *title = page->html->profile->centres[centre].title,
               *brief = page->html->brief_titles->pdata[centre];
    const struct pp_target target = pp_centre_target(page->html, centre);
    if (!target.page || strcmp(brief, title) == 0) {
        pp_put_link(page, target, title);
        return;
    }
    pp_put(page, "<a");
    pp_put_href(page, target);
    pp_put(page, " title=\"");
    pp_put_text(page, title);
    pp_put(page, "\">");
    pp_put_text(page, brief);
    pp_put(page, "</a>");
}

void pp_put_symbol(const struct pp_page *page, const char *tag, const char *text)
{
    g_autofree char *brief = pp_brief_symbol(text);
    if (strcmp(brief, text) == 0) {
        pp_put_element(page, tag, text);
        return;
    }
    pp_putf(page, "<%s title=\"", tag);
    pp_put_text(page, text);
    pp_put(page, "\">");
    pp_put_text(page, brief);
    pp_putf(page, "</%s>", tag);
}

void pp_put_place(const struct pp_page *page, const char *path, uint32_t line, bool brief)
{
    if (!*path)
        return;
    const char *slash = brief ? strrchr(path, '/') : NULL;
    g_autofree char *text = g_strdup_printf("%s:%u", slash ? slash + 1 : path, line);
    pp_put_link(page, pp_line_target(page->html, path, line), text);
}

void pp_put_view_link(const struct pp_page *page, enum pp_view view, const char *query, const char *text)
{
    pp_put(page, " <a class=\"more scripted\"");
    pp_put_href(page, (struct pp_target){page->html->views[view], .view = query});
    pp_put(page, ">");
    pp_put_text(page, text);
    pp_put(page, "</a>");
}

void pp_put_cut(const struct pp_page *page, size_t shown, size_t count, const char *noun)
{
    if (shown < count)
        pp_putf(page, " <span>the first %zu of %zu %s</span>", shown, count, noun);
}

void pp_begin_table(const struct pp_page *page, const char *classes, const char *first_heading)
{
    pp_putf(page, "<div class=scroll tabindex=0><table class=\"data %s\"><thead><tr><th class=text>%s",
            classes, first_heading);
}

void pp_put_rows(const struct pp_page *page)
{
    pp_put(page, "<tbody>");
}

void pp_end_table(const struct pp_page *page)
{
    pp_put(page, "</table></div>\n");
}

void pp_append_json(GString *out, const char *text)
{
    g_autofree char *printable = pp_text_printable(text);
    json_auto_t *string = json_string(printable);
    char *json = json_dumps(string, JSON_ENCODE_ANY);
    g_autoptr(GString) safe = g_string_new(json);
    free(json);
    g_string_replace(safe, "<", "\\u003c", 0);
    g_string_append(out, safe->str);
}
