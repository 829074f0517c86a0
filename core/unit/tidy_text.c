#include "core/unit/unit_private.h"

#include <string.h>

/* The length of the comment, line splice or space at the start of the text; 0 if there is none. */
static size_t gap_length(const char *at, const char *end)
{
    size_t left = end - at;

    if (left >= 2 && memcmp(at, "/*", 2) == 0) {
        const char *close = memmem(at + 2, left - 2, "*/", 2);
        return close ? (size_t)(close + 2 - at) : left;
    }
    if (left >= 2 && memcmp(at, "//", 2) == 0) {
        const char *newline = memchr(at, '\n', left);
        return newline ? (size_t)(newline - at) : left;
    }
    if (left >= 2 && at[0] == '\\' && (at[1] == '\n' || at[1] == '\r'))
        return 2;
    return g_ascii_isspace(*at) ? 1 : 0;
}

/* The length of the string or character literal at the start of the text, else 1. */
static size_t token_length(const char *at, const char *end)
{
    if (*at != '"' && *at != '\'')
        return 1;
    for (const char *next = at + 1; next < end && *next != '\n'; next += *next == '\\' ? 2 : 1)
        if (*next == *at)
            return next + 1 - at;
    return 1;
}

char *pp_tidy_text(const char *text, size_t length, size_t enough)
{
    GString *tidy = g_string_sized_new(MIN(length, enough));
    bool gap = false;

    for (const char *at = text, *end = text + length; at < end && tidy->len <= enough;) {
        size_t step = gap_length(at, end);
        if (step) {
            gap = tidy->len > 0;
        } else {
            step = token_length(at, end);
            if (gap)
                g_string_append_c(tidy, ' ');
            g_string_append_len(tidy, at, (gssize)step);
            gap = false;
        }
        at += step;
    }
    return g_string_free(tidy, FALSE);
}
