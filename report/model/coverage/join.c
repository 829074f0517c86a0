/* Copies whose names stand on one line are one function if their opening braces are written in one place.
 * Where that does not settle it, their names do: a macro may hold the brace, #if may choose between two, and
 * the first version of descriptions does not place it. Columns only rank namesakes, because compilers may
 * disagree on them. */
#include "report/model/coverage/join.h"

#include <string.h>

static const char *name_of(const struct pp_function_copy *copy)
{
    return pp_description_string(copy->unit->description, copy->entry->name);
}

static struct pp_joined_function **joined_of(const struct pp_function_copy *copy)
{
    return &copy->unit->functions[copy->index];
}

static guint hash_line(const struct pp_function_copy *copy)
{
    return g_direct_hash(copy->source) * 31 + copy->entry->place.line * 65599;
}

static bool same_line(const struct pp_function_copy *a, const struct pp_function_copy *b)
{
    return a->source == b->source && a->entry->place.line == b->entry->place.line;
}

static guint hash_name(const void *copy)
{
    return hash_line(copy) + g_str_hash(name_of(copy)) + ((const struct pp_function_copy *)copy)->rank;
}

static gboolean same_name(const void *left, const void *right)
{
    const struct pp_function_copy *a = left, *b = right;
    return same_line(a, b) && a->rank == b->rank && strcmp(name_of(a), name_of(b)) == 0;
}

static guint hash_brace(const void *copy)
{
    const struct pp_function_entry *entry = ((const struct pp_function_copy *)copy)->entry;
    return hash_line(copy) + entry->body_line * 257 + entry->body_column;
}

static gboolean same_brace(const void *left, const void *right)
{
    const struct pp_function_copy *a = left, *b = right;
    return same_line(a, b) && a->entry->body_line == b->entry->body_line &&
           a->entry->body_column == b->entry->body_column;
}

static int order_of(uintptr_t a, uintptr_t b)
{
    return (a > b) - (a < b);
}

static int compare_namesakes(const struct pp_function_copy *a, const struct pp_function_copy *b)
{
    int order = order_of((uintptr_t)a->unit, (uintptr_t)b->unit);
    order = order ? order : order_of(a->entry->place.file, b->entry->place.file);
    order = order ? order : order_of(a->entry->place.line, b->entry->place.line);
    return order ? order : strcmp(name_of(a), name_of(b));
}

static int compare_copies(const void *left, const void *right, void *data)
{
    (void)data;
    const struct pp_function_copy *a = left, *b = right;
    int order = compare_namesakes(a, b);
    return order ? order : order_of(a->entry->place.column, b->entry->place.column);
}

static void rank_namesakes(struct pp_function_copy *copies, size_t count)
{
    g_qsort_with_data(copies, (int)count, sizeof *copies, compare_copies, NULL);
    for (struct pp_function_copy *copy = copies + (count > 0); copy < copies + count; copy++)
        if (compare_namesakes(copy - 1, copy) == 0)
            copy->rank = copy[-1].rank + !(copy->entry->body_line && same_brace(copy - 1, copy));
}

/* One compiler places one brace in the same column every time. */
static bool are_neighbours(const struct pp_function_copy *a, const struct pp_function_copy *b)
{
    return a->entry->body_line && a->entry->body_line == b->entry->body_line &&
           strcmp(a->unit->compiler, b->unit->compiler) == 0;
}

static bool is_plainer(const char *a, const char *b)
{
    return strlen(a) != strlen(b) ? strlen(a) < strlen(b) : strcmp(a, b) < 0;
}

static void join(struct pp_function_copy *copy, GHashTable *braces, GHashTable *names, GPtrArray *functions)
{
    const struct pp_function_copy *twin = g_hash_table_lookup(braces, copy);
    const struct pp_function_copy *namesake = g_hash_table_lookup(names, copy);
    if (!twin && copy->entry->body_line)
        g_hash_table_add(braces, copy);
    if (!namesake)
        g_hash_table_add(names, copy);
    if (!twin && namesake && !are_neighbours(copy, namesake))
        twin = namesake;

    struct pp_joined_function *joined = twin ? *joined_of(twin) : g_new0(struct pp_joined_function, 1);
    if (!twin) {
        joined->id = functions->len;
        g_ptr_array_add(functions, joined);
    }
    if (!twin || is_plainer(name_of(copy), joined->name))
        joined->name = name_of(copy);
    joined->instantiated |= !(copy->entry->flags & PP_FUNCTION_PATTERN);
    *joined_of(copy) = joined;
}

/* A pattern may hold arms that every instantiation rules out. */
static bool counts(const struct pp_function_copy *copy)
{
    return !(copy->entry->flags & PP_FUNCTION_RULED_OUT) &&
           !(copy->entry->flags & PP_FUNCTION_PATTERN && (*joined_of(copy))->instantiated);
}

GPtrArray *pp_join_functions(struct pp_function_copy *copies, size_t count)
{
    GPtrArray *functions = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) braces = g_hash_table_new(hash_brace, same_brace);
    g_autoptr(GHashTable) names = g_hash_table_new(hash_name, same_name);
    if (!count)
        return functions;

    rank_namesakes(copies, count);
    for (size_t i = 0; i < count; i++)
        if (copies[i].entry->body_line)
            join(&copies[i], braces, names, functions);
    for (size_t i = 0; i < count; i++)
        if (!copies[i].entry->body_line)
            join(&copies[i], braces, names, functions);
    for (size_t i = 0; i < count; i++)
        if (!counts(&copies[i]))
            *joined_of(&copies[i]) = NULL;
    return functions;
}
