#include "report/model/profile/brief_titles.h"

#include <string.h>

/* What follows the first scope, or NULL if there is none. Brackets end the scopes, as they may hold others.
 */
static const char *within_scope(const char *name)
{
    const char *end = name + strcspn(name, ":<( ");
    return end > name && g_str_has_prefix(end, "::") ? end + 2 : NULL;
}

/* `owners` maps each ending of a name to that name, or to NULL if several names have it. */
static void note_endings(GHashTable *owners, const char *name)
{
    for (const char *ending = name; ending; ending = within_scope(ending)) {
        void *owner;
        const bool shared =
            g_hash_table_lookup_extended(owners, ending, NULL, &owner) && g_strcmp0(owner, name) != 0;
        g_hash_table_insert(owners, (char *)ending, shared ? NULL : (char *)name);
    }
}

/* The innermost scope always stays. */
static const char *shortest_ending(GHashTable *owners, const char *name)
{
    for (const char *inner;
         (inner = within_scope(name)) && within_scope(inner) && g_hash_table_lookup(owners, inner);)
        name = inner;
    return name;
}

/* `starts` maps each name to what all its titles start with. */
static void note_start(GHashTable *starts, const struct pp_centre *centre)
{
    char *start = g_hash_table_lookup(starts, centre->name);
    size_t length = 0;

    if (!start) {
        g_hash_table_insert(starts, (char *)centre->name, g_strdup(centre->title));
        return;
    }
    while (start[length] && start[length] == centre->title[length])
        length++;
    start[length] = '\0';
}

/* Where the last comma between the parameters in `list` is, or 0. It starts with their bracket, if it has
 * any. */
static size_t last_comma(const char *list)
{
    size_t comma = 0;
    int depth = 1;

    for (size_t i = 1; *list == '(' && list[i] && depth; i++) {
        depth += (list[i] == '(' || list[i] == '<') - (list[i] == ')' || list[i] == '>');
        comma = list[i] == ',' && depth == 1 ? i : comma;
    }
    return comma;
}

static char *brief_title(const struct pp_centre *centre, GHashTable *owners, const char *start)
{
    if (centre->kind == PP_CENTRE_LABEL || !g_str_has_prefix(start, centre->name))
        return g_strdup(centre->title);
    const size_t length = strlen(centre->name), comma = last_comma(start + length);
    return g_strconcat(shortest_ending(owners, centre->name), comma ? "(…" : "",
                       centre->title + length + comma, NULL);
}

GPtrArray *pp_brief_titles(const struct pp_profile *profile)
{
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) starts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    GPtrArray *titles = g_ptr_array_new_full(profile->n_centres, g_free);
    const struct pp_centre *end = profile->centres + profile->n_centres;

    for (const struct pp_centre *centre = profile->centres; centre < end; centre++) {
        note_endings(owners, centre->name);
        note_start(starts, centre);
    }
    for (const struct pp_centre *centre = profile->centres; centre < end; centre++)
        g_ptr_array_add(titles, brief_title(centre, owners, g_hash_table_lookup(starts, centre->name)));
    return titles;
}

enum { LONGEST_SYMBOL = 80, MOST_NESTING = 3 };

/* Of an operator's name or an arrow at `text`, whose < and > are no brackets; else 0. */
static size_t operator_length(const char *text)
{
    static const char *const names[] = {"operator<=>", "operator<<", "operator>>",
                                        "operator<",   "operator>",  "->"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_has_prefix(text, names[i]))
            return strlen(names[i]);
    return 0;
}

static void append_to_depth(GString *out, const char *symbol, unsigned most)
{
    unsigned depth = 0;
    for (size_t length; *symbol; symbol += length) {
        length = MAX(operator_length(symbol), 1);
        depth -= *symbol == '>' && depth;
        if (depth <= most)
            g_string_append_len(out, symbol, (gssize)length);
        if (*symbol == '<' && depth++ == most)
            g_string_append(out, "…");
    }
}

char *pp_brief_symbol(const char *symbol)
{
    GString *brief = g_string_new(symbol);
    for (unsigned depth = MOST_NESTING; depth-- && brief->len > LONGEST_SYMBOL;)
        append_to_depth(g_string_truncate(brief, 0), symbol, depth);
    return g_string_free(brief, FALSE);
}
