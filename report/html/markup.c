#include "report/html/markup.h"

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

/* In a report of one file, a page is #p7, and its targets are such as #p7-L12. */
void pp_put_id(const struct pp_page *page, char kind, uint32_t number)
{
    if (page->html->one_file)
        pp_putf(page, " id=p%u-%c%u", page->index, kind, number);
    else
        pp_putf(page, " id=%c%u", kind, number);
}

const char *pp_page_root(const struct pp_page *page)
{
    return strchr(page->name, '/') ? "../" : "";
}

void pp_append_address(GString *out, const struct pp_page *from, struct pp_target target)
{
    bool one_file = target.page->html->one_file;
    if (one_file)
        g_string_append_printf(out, "#p%u", target.page->index);
    else if (from != target.page || !target.kind)
        g_string_append_printf(out, "%s%s", from ? pp_page_root(from) : "", target.page->name);
    if (target.kind)
        g_string_append_printf(out, "%c%c%u", one_file ? '-' : '#', target.kind, target.number);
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
    pp_put_link(page, pp_centre_target(page->html, centre), page->html->profile->centres[centre].title);
}

void pp_put_place(const struct pp_page *page, const char *path, uint32_t line, bool brief)
{
    if (!*path)
        return;
    const char *slash = brief ? strrchr(path, '/') : NULL;
    g_autofree char *text = g_strdup_printf("%s:%u", slash ? slash + 1 : path, line);
    pp_put_link(page, pp_line_target(page->html, path, line), text);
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
