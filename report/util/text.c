#include "report/util/text.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum { CONTROL_PICTURES = 0x2400, REPLACEMENT = 0xFFFD };

char *pp_text_utf8(const char *text)
{
    return g_utf8_make_valid(text, -1);
}

static bool is_plain_ascii(const char *text)
{
    while (g_ascii_isprint(*text) || *text == '\t')
        text++;
    return !*text;
}

/* These make a line read differently from how a compiler reads it. */
static bool overrides_direction(gunichar c)
{
    return (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

static gunichar printable(gunichar c)
{
    if (c < ' ' && c != '\t')
        return CONTROL_PICTURES + c;
    bool ends_line = c == 0x2028 || c == 0x2029;
    bool outside_xml = c == 0xFFFE || c == 0xFFFF;
    return (c >= 0x7F && c < 0xA0) || ends_line || outside_xml || overrides_direction(c) ? REPLACEMENT : c;
}

char *pp_text_printable(const char *text)
{
    if (is_plain_ascii(text))
        return g_strdup(text);

    g_autofree char *valid = pp_text_utf8(text);
    GString *result = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at))
        g_string_append_unichar(result, printable(g_utf8_get_char(at)));
    return g_string_free(result, FALSE);
}

char *pp_text_markdown(const char *text)
{
    g_autofree char *safe = pp_text_printable(text);
    GString *result = g_string_new(NULL);
    for (const char *at = safe; *at; at++) {
        if (strchr("\\`*_[]<>|&~#!$@", *at))
            g_string_append_c(result, '\\');
        g_string_append_c(result, *at);
    }
    return g_string_free(result, FALSE);
}

static size_t character_width(const char *at)
{
    gunichar c = g_utf8_get_char(at);
    if (g_unichar_iszerowidth(c))
        return 0;
    return g_unichar_iswide(c) ? 2 : 1;
}

size_t pp_text_width(const char *text)
{
    size_t width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        width += character_width(at);
    return width;
}

char *pp_text_fit(const char *text, size_t width, enum pp_cut cut)
{
    g_autofree char *safe = g_strdelimit(pp_text_printable(text), "\t", ' ');
    const char *start = safe;
    const char *end = safe + strlen(safe);
    size_t used = pp_text_width(safe);
    bool ellipsis = used > width && width > 0;

    for (used += ellipsis; used > width;) {
        if (cut == PP_CUT_START) {
            used -= character_width(start);
            start = g_utf8_next_char(start);
        } else {
            end = g_utf8_prev_char(end);
            used -= character_width(end);
        }
    }
    return g_strdup_printf("%s%.*s%s%*s", ellipsis && cut == PP_CUT_START ? "…" : "", (int)(end - start),
                           start, ellipsis && cut == PP_CUT_END ? "…" : "", (int)(width - used), "");
}

const char *pp_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
