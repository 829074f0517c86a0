/* LCOV tracefiles. The totals that a record states are not read: writers disagree on what they count. */
#include "report/data/imported.h"
#include "report/data/table.h"
#include "report/util/error.h"

#include <string.h>

struct function {
    char *name; /* in the text; NULL until an FNA names it */
    uint32_t line, end_line;
    uint64_t count;
};

struct reader {
    struct pp_import *import;
    bool in_record;
    GPtrArray *functions;
    GHashTable *by_name;  /* those of FN */
    GHashTable *by_index; /* those of FNL */
};

/* Cuts the first field off. `rest` is left empty after the last. */
static char *next_field(char **rest)
{
    char *field = *rest;
    *rest += strcspn(field, ",");
    if (**rest)
        *(*rest)++ = '\0';
    return field;
}

static struct function *function_in(struct reader *reader, GHashTable *table, char *key)
{
    struct function *function = g_hash_table_lookup(table, key);
    if (!function) {
        function = g_new0(struct function, 1);
        g_ptr_array_add(reader->functions, function);
        g_hash_table_insert(table, key, function);
    }
    return function;
}

/* DA:LINE,COUNT[,CHECKSUM] */
static bool read_line(struct reader *reader, char *rest, GError **error)
{
    uint32_t line;
    uint64_t count;
    if (!pp_read_line_number(next_field(&rest), &line, error) ||
        !pp_read_count(next_field(&rest), &count, error))
        return false;
    if (line)
        pp_import_line(reader->import, line, count);
    return true;
}

/* BRDA:LINE,BLOCK,BRANCH,COUNT, where the branch is a number or a text, which may hold commas. */
static bool read_branch(struct reader *reader, char *rest, GError **error)
{
    uint32_t line;
    uint64_t count = 0;
    if (!pp_read_line_number(next_field(&rest), &line, error))
        return false;
    const char *block = next_field(&rest);
    char *last = strrchr(rest, ',');
    if (!last)
        return pp_fail(error, "BRDA needs a line, a block, a branch and a count");
    *last++ = '\0';
    if (strcmp(last, "-") != 0 && !pp_read_count(last, &count, error))
        return false;

    g_autofree char *label = rest[strspn(rest, "0123456789")] ? g_strdup_printf("branch `%s`", rest)
                                                              : g_strdup_printf("branch %s.%s", block, rest);
    /* lcov keeps what its user marked as unreachable, and does not count it. */
    if (!strchr(block, 'U'))
        pp_import_branch(reader->import, line, label, count);
    return true;
}

/* FN:LINE[,END],NAME */
static bool read_function(struct reader *reader, char *rest, GError **error)
{
    uint32_t line;
    uint32_t end_line = 0;
    if (!pp_read_line_number(next_field(&rest), &line, error) ||
        (rest[strspn(rest, "0123456789")] == ',' &&
         !pp_read_line_number(next_field(&rest), &end_line, error)))
        return false;
    if (!*rest)
        return pp_fail(error, "FN lacks the function's name");
    struct function *function = function_in(reader, reader->by_name, rest);
    *function = (struct function){rest, line, end_line, function->count};
    return true;
}

/* FNL:INDEX,LINE[,END] */
static bool read_function_place(struct reader *reader, char *rest, GError **error)
{
    struct function *function = function_in(reader, reader->by_index, next_field(&rest));
    return pp_read_line_number(next_field(&rest), &function->line, error) &&
           (!*rest || pp_read_line_number(rest, &function->end_line, error));
}

static bool count_function(struct function *function, const char *text, char *name, GError **error)
{
    uint64_t count;
    if (!pp_read_count(text, &count, error))
        return false;
    if (!function)
        return pp_fail(error, "nothing has said where the function '%.80s' is", name);
    function->name = function->name ? function->name : name;
    function->count = pp_sum(function->count, count);
    return true;
}

/* FNDA:COUNT,NAME */
static bool read_function_count(struct reader *reader, char *rest, GError **error)
{
    const char *count = next_field(&rest);
    return count_function(g_hash_table_lookup(reader->by_name, rest), count, rest, error);
}

/* FNA:INDEX,COUNT,NAME */
static bool read_function_alias(struct reader *reader, char *rest, GError **error)
{
    struct function *function = g_hash_table_lookup(reader->by_index, next_field(&rest));
    const char *count = next_field(&rest);
    return count_function(function, count, rest, error);
}

static void end_record(struct reader *reader)
{
    for (guint i = 0; i < reader->functions->len; i++) {
        const struct function *function = reader->functions->pdata[i];
        if (function->name)
            pp_import_function(reader->import, function->name, function->line, function->end_line,
                               function->count);
    }
    g_hash_table_remove_all(reader->by_name);
    g_hash_table_remove_all(reader->by_index);
    g_ptr_array_set_size(reader->functions, 0);
    reader->in_record = false;
}

static bool begin_record(struct reader *reader, const char *path, GError **error)
{
    if (reader->in_record)
        return pp_fail(error, "the record before this one has no end_of_record");
    if (!*path)
        return pp_fail(error, "SF lacks the source's path");
    pp_import_record(reader->import, path);
    return reader->in_record = true;
}

static bool read_entry(struct reader *reader, char *text, GError **error)
{
    static const char *const unused[] = {"VER", "LF",   "LH",  "BRF", "BRH", "FNF", "FNH",
                                         "MCF", "MCDC", "MCH", "MRF", "MRH", NULL};
    static const struct {
        const char *tag;
        bool (*read)(struct reader *, char *, GError **);
    } entries[] = {{"DA", read_line},
                   {"BRDA", read_branch},
                   {"FN", read_function},
                   {"FNDA", read_function_count},
                   {"FNL", read_function_place},
                   {"FNA", read_function_alias}};

    if (!*text || *text == '#' || g_str_has_prefix(text, "TN:"))
        return true;
    if (g_str_has_prefix(text, "SF:"))
        return begin_record(reader, text + strlen("SF:"), error);
    if (!reader->in_record)
        return pp_fail(error, "'%.40s' stands outside any record, which starts with SF:", text);
    if (strcmp(text, "end_of_record") == 0) {
        end_record(reader);
        return true;
    }
    char *colon = strchr(text, ':');
    if (colon)
        *colon = '\0';
    for (size_t i = 0; colon && i < G_N_ELEMENTS(entries); i++)
        if (strcmp(text, entries[i].tag) == 0)
            return entries[i].read(reader, colon + 1, error);
    return (colon && g_strv_contains(unused, text)) || pp_fail(error, "'%.40s' is no entry of LCOV", text);
}

bool pp_read_lcov(struct pp_import *import, char *text, size_t size, size_t *line, GError **error)
{
    g_autoptr(GPtrArray) functions = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) by_index = g_hash_table_new(g_str_hash, g_str_equal);
    struct reader reader = {import, false, functions, by_name, by_index};

    for (char *next = text; next < text + size;) {
        char *start = next + (g_str_has_prefix(next, "\uFEFF") ? strlen("\uFEFF") : 0);
        char *end = start + strcspn(start, "\r\n");
        ++*line;
        if (!*end && end < text + size)
            return pp_fail(error, "it holds a NUL byte");
        next = end + 1 + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        if (!read_entry(&reader, g_strstrip(start), error))
            return false;
    }
    return !reader.in_record || pp_fail(error, "it is cut short: the last record has no end_of_record");
}
