#include "core/unit/source_text.h"

#include <glib.h>
#include <stdbool.h>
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

static bool is_in_word(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

/* The length of the name, number or literal at the start of the text, else 1. */
static size_t token_length(const char *at, const char *end)
{
    const char *word = at;

    while (word < end && (is_in_word(*word) || (*word == '\'' && word > at && g_ascii_isdigit(*at))))
        word++;
    if (word > at)
        return word - at;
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

enum { LONGEST_LIST = 1 << 16 };

/* Reads the parentheses that open the text, and adds the pieces between its commas to `items`, if there is
 * such. Returns their end, or NULL if they are not there or not closed. */
static const char *read_list(const char *at, GPtrArray *items)
{
    const char *end = at + strnlen(at, LONGEST_LIST), *item = NULL;

    while (at < end && gap_length(at, end))
        at += gap_length(at, end);
    for (int depth = 0; at < end && (depth || *at == '(');) {
        size_t gap = gap_length(at, end);
        depth += (*at == '(') - (*at == ')');
        if (items && item && (depth == 0 || (depth == 1 && *at == ',')))
            g_ptr_array_add(items, pp_tidy_text(item, at - item, LONGEST_LIST));
        if (depth == 0)
            return at + 1;
        if (!item || (depth == 1 && *at == ','))
            item = at + 1;
        at += gap ? gap : token_length(at, end);
    }
    return NULL;
}

const char *pp_after_arguments(const char *name_end)
{
    const char *end = read_list(name_end, NULL);

    return end ? end : name_end;
}

/* The start of the line that holds a byte, with the lines that are spliced to it. */
static const char *logical_line(const char *file, const char *at)
{
    for (; at > file; at--) {
        const char *line_end = at - 1 > file && at[-2] == '\r' ? at - 2 : at - 1;
        if (at[-1] == '\n' && (line_end == file || line_end[-1] != '\\'))
            break;
    }
    return at;
}

/* Reads the parameters from `#define NAME(...)`. */
static void read_parameters(const char *line, GPtrArray *parameters)
{
    line += strspn(line, " \t#");
    if (!g_str_has_prefix(line, "define"))
        return;
    line += strlen("define");
    line += strspn(line, " \t");
    while (is_in_word(*line))
        line++;
    if (*line == '(')
        read_list(line, parameters);
}

/* By parameter. It is empty if the use does not fit them, as when an outer macro's argument stands for
 * several. */
static GHashTable *pair_arguments(const char *definition, const char *use)
{
    GHashTable *pairs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) parameters = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);

    read_parameters(definition, parameters);
    for (use = strchr(use, '('); use; use = use ? strchr(use, '(') : NULL) {
        g_ptr_array_set_size(arguments, 0);
        use = read_list(use, arguments);
    }

    char *rest = parameters->len ? strstr(parameters->pdata[parameters->len - 1], "...") : NULL;
    guint named = parameters->len - (rest != NULL), given = arguments->len;
    if (rest ? given < named : given != named)
        return pairs;
    for (guint i = 0; i < named; i++)
        g_hash_table_insert(pairs, g_strdup(parameters->pdata[i]), g_strdup(arguments->pdata[i]));
    if (rest) {
        *rest = '\0';
        const char *name = g_strchomp(parameters->pdata[named]);
        g_ptr_array_add(arguments, NULL);
        g_hash_table_insert(pairs, g_strdup(*name ? name : "__VA_ARGS__"),
                            g_strjoinv(", ", (char **)arguments->pdata + named));
    }
    return pairs;
}

char *pp_substitute_arguments(const char *file, const char *piece, size_t length, const char *use)
{
    g_autoptr(GHashTable) arguments = pair_arguments(logical_line(file, piece), use);
    g_autofree char *body = pp_tidy_text(piece, length, LONGEST_LIST);
    if (!g_hash_table_size(arguments))
        return g_steal_pointer(&body);

    GString *text = g_string_new(NULL);
    bool quotes = false;
    for (const char *at = body, *end = at + strlen(body); at < end && text->len < LONGEST_LIST;) {
        size_t hashes = strspn(at, "#");
        if (hashes) {
            quotes = hashes == 1;
            g_string_truncate(text, text->len - (!quotes && at > body && at[-1] == ' ' && text->len));
            at += hashes + (at[hashes] == ' ');
            continue;
        }

        g_autofree char *token = g_strndup(at, token_length(at, end));
        const char *argument = g_hash_table_lookup(arguments, token);
        g_string_append_printf(text, quotes ? "\"%s\"" : "%s", argument ? argument : token);
        quotes = false;
        at += strlen(token);
    }
    return g_string_free(text, FALSE);
}
