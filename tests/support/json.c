/* Questions to the JSON report. */
#include "tests/support/support.h"

#include <stdlib.h>

json_t *ppt_parse_json(const char *text)
{
    json_error_t error;
    json_t *value = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    cr_assert_not_null(value, "%snot JSON, at line %d: %s", ppt_last_build(), error.line, error.text);
    return value;
}

json_t *ppt_report(const char *arguments)
{
    return ppt_parse_json(ppt_ok("profreport --json=- %s", arguments));
}

json_t *ppt_json(json_t *value, const char *path)
{
    g_auto(GStrv) steps = g_strsplit(path, ".", -1);
    for (char **step = steps; *step; step++)
        value = json_is_array(value) ? json_array_get(value, strtoul(*step, NULL, 10))
                                     : json_object_get(value, *step);
    return value;
}

double ppt_number(json_t *value, const char *path)
{
    json_t *number = ppt_json(value, path);
    cr_assert(json_is_number(number), "%sthe report has no number at %s", ppt_last_build(), path);
    return json_number_value(number);
}

static long long integer_at(json_t *value, const char *key)
{
    json_t *number = json_object_get(value, key);
    cr_assert(json_is_integer(number), "%sthe report has no integer at %s", ppt_last_build(), key);
    return json_integer_value(number);
}

static const char *text_at(json_t *value, const char *key)
{
    return json_string_value(json_object_get(value, key));
}

char *ppt_short_name(const char *name)
{
    static GRegex *template_arguments;
    if (!template_arguments)
        template_arguments = g_regex_new("<(?:[^<>]|(?R))*>", 0, 0, NULL);
    char *bare = g_regex_replace_literal(template_arguments, name, -1, 0, "", 0, NULL);
    char *scope_end = g_strrstr(bare, "::");
    return scope_end ? scope_end + 2 : bare;
}

static bool is_named(json_t *centre, const char *name)
{
    const char *own = text_at(centre, "name");
    return own && (strcmp(own, name) == 0 || g_strcmp0(text_at(centre, "signature"), name) == 0 ||
                   strcmp(ppt_short_name(own), name) == 0);
}

/* Whether the centre that holder[key] indexes has the name. */
static bool refers_to(json_t *report, json_t *holder, const char *key, const char *name)
{
    return is_named(json_array_get(json_object_get(report, "centres"), (size_t)integer_at(holder, key)),
                    name);
}

#define EACH(item, holder, key)                                                                              \
    for (size_t item##_index = 0; ((item) = json_array_get(ppt_json(holder, key), item##_index));            \
         item##_index++)

json_t *ppt_centre(json_t *report, const char *name)
{
    json_t *centre;
    EACH (centre, report, "centres")
        if (is_named(centre, name))
            return centre;
    return NULL;
}

static int by_text(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

char *ppt_entered(json_t *report)
{
    GPtrArray *names = g_ptr_array_new();
    json_t *centre;
    EACH (centre, report, "centres") {
        char *name = ppt_short_name(text_at(centre, "name"));
        if (integer_at(centre, "entries") > 0 && strcmp(name, "MAIN") != 0 &&
            !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, name);
    }
    g_ptr_array_sort(names, by_text);
    g_ptr_array_add(names, NULL);
    return g_strjoinv(" ", (char **)names->pdata);
}

double ppt_centre_figure(json_t *report, const char *name, const char *figure)
{
    double sum = 0;
    json_t *centre;
    EACH (centre, report, "centres")
        if (is_named(centre, name))
            sum += ppt_number(centre, figure);
    return sum;
}

long long ppt_entries(json_t *report, const char *name)
{
    return (long long)ppt_centre_figure(report, name, "entries");
}

long long ppt_calls(json_t *report, const char *caller, const char *callee)
{
    long long sum = 0;
    json_t *call;
    EACH (call, report, "calls")
        if (refers_to(report, call, "caller", caller) && refers_to(report, call, "callee", callee))
            sum += integer_at(call, "count");
    return sum;
}

static GSList *nodes_at(json_t *report, const char *path)
{
    GSList *nodes = g_slist_prepend(NULL, json_object_get(report, "tree"));
    g_auto(GStrv) steps = g_strsplit(path, "/", -1);
    for (char **step = steps; *step; step++) {
        GSList *children = NULL;
        json_t *child;
        for (GSList *node = nodes; node; node = node->next)
            EACH (child, node->data, "children")
                if (refers_to(report, child, "centre", *step))
                    children = g_slist_prepend(children, child);
        nodes = children;
    }
    return nodes;
}

double ppt_node_figure(json_t *report, const char *node, const char *figure)
{
    double sum = 0;
    for (GSList *found = nodes_at(report, node); found; found = found->next)
        sum += ppt_number(found->data, figure);
    return sum;
}

long long ppt_node_entries(json_t *report, const char *node)
{
    return (long long)ppt_node_figure(report, node, "entries");
}

long long ppt_folded(json_t *report, const char *node, const char *name)
{
    long long sum = 0;
    json_t *folded;
    for (GSList *found = nodes_at(report, node); found; found = found->next)
        EACH (folded, found->data, "folded")
            if (refers_to(report, folded, "centre", name))
                sum += integer_at(folded, "entries");
    return sum;
}

json_t *ppt_file(json_t *report, const char *path)
{
    json_t *file;
    EACH (file, report, "coverage.files")
        if (g_strcmp0(text_at(file, "path"), path) == 0)
            return file;
    return NULL;
}

static json_t *line_of(json_t *report, const char *path, int number)
{
    json_t *file = ppt_file(report, path);
    json_t *line;
    EACH (line, file, "lines")
        if (integer_at(line, "line") == number)
            return line;
    return NULL;
}

long long ppt_line_count(json_t *report, const char *path, int line)
{
    json_t *found = line_of(report, path, line);
    return found ? integer_at(found, "count") : PPT_NOT_COVERABLE;
}

bool ppt_line_is_unknown(json_t *report, const char *path, int line)
{
    return json_is_true(json_object_get(line_of(report, path, line), "unknown"));
}

char *ppt_branches(json_t *report, const char *path, int line)
{
    GString *counts = g_string_new(NULL);
    json_t *found = line_of(report, path, line);
    json_t *branch;
    EACH (branch, found, "branches")
        g_string_append_printf(counts, "%s%lld", counts->len ? " " : "", integer_at(branch, "count"));
    return g_string_free(counts, FALSE);
}

long long ppt_function_count(json_t *report, const char *path, const char *name)
{
    long long sum = PPT_NOT_COVERABLE;
    json_t *file = ppt_file(report, path);
    json_t *function;
    EACH (function, file, "functions")
        if (is_named(function, name))
            sum = MAX(sum, 0) + integer_at(function, "count");
    return sum;
}
