/* Statements, switches and unknown code. */
#include "core/unit/body_private.h"

#include <string.h>

enum { LONGEST_TEXT = 400 };

uint64_t pp_body_next_key(struct pp_body *body, uint64_t key)
{
    guint earlier = GPOINTER_TO_UINT(g_hash_table_lookup(body->seen, GSIZE_TO_POINTER(key)));

    g_hash_table_insert(body->seen, GSIZE_TO_POINTER(key), GUINT_TO_POINTER(earlier + 1));
    return pp_key_number(key, earlier);
}

uint32_t pp_body_find_site(struct pp_body *body, uint64_t key, uint32_t count, bool *is_new)
{
    key = pp_key_number(key, body->function);

    uint32_t tally = pp_unit_recall(body->unit, key);
    *is_new = tally == PP_NONE;
    if (*is_new) {
        tally = pp_unit_new_tallies(body->unit, count);
        pp_unit_remember(body->unit, key, tally);
    }
    return tally;
}

uint32_t pp_body_find_statement(struct pp_body *body, uint64_t key, struct pp_place place)
{
    bool is_new;
    struct pp_statement_entry entry = {place, body->function, pp_body_find_site(body, key, 1, &is_new)};

    if (is_new)
        g_array_append_val(body->unit->statements, entry);
    return entry.tally;
}

uint32_t pp_body_text(struct pp_body *body, const char *text)
{
    g_autofree char *tidy = pp_tidy_text(text ? text : "", text ? strlen(text) : 0, LONGEST_TEXT);

    if (strlen(tidy) > LONGEST_TEXT) {
        char *cut = g_utf8_find_prev_char(tidy, tidy + LONGEST_TEXT - 2);
        g_strlcpy(cut ? cut : tidy, "...", 4);
    }
    return pp_unit_string(body->unit, tidy);
}

const char *pp_add_macro(const char *macros, const char *name, size_t length)
{
    g_autofree char *longer =
        g_strdup_printf("%s%s%.*s", macros ? macros : "", macros ? " " : "", (int)length, name);

    return g_intern_string(longer);
}

/* What is written in the file is one site, however often the file is included. A macro may hold many. */
static uint64_t key_of(struct pp_body *body, uint64_t kind, const struct pp_position *position,
                       struct pp_place place)
{
    uint64_t key = pp_key_place(kind, place);

    return position->origin == PP_FROM_FILE && position->column ? key : pp_body_next_key(body, key);
}

uint32_t pp_body_statement(struct pp_body *body, const struct pp_position *position)
{
    struct pp_place place = pp_body_place(body, position);
    uint64_t key = key_of(body, PP_SECTION_STATEMENTS, position, place);

    return pp_flow_is_ruled_out(body) ? PP_NONE : pp_body_find_statement(body, key, place);
}

uint32_t pp_body_switch(struct pp_body *body, const struct pp_token *keyword, const char *text,
                        const struct pp_case *cases, uint32_t count)
{
    struct pp_unit *unit = body->unit;
    const struct pp_position *position = &keyword->position;
    struct pp_case_entry entry = {.place = pp_body_place(body, position),
                                  .function = body->function,
                                  .text = pp_body_text(body, text),
                                  .macros = pp_unit_string(unit, keyword->macros)};
    uint64_t key = key_of(body, pp_key_number(PP_SECTION_CASES, count), position, entry.place);
    if (pp_flow_is_ruled_out(body))
        return PP_NONE;

    bool is_new;
    uint32_t tally = pp_body_find_site(body, key, count, &is_new);
    for (uint32_t i = 0; i < count; i++) {
        if (!cases[i].forbidden)
            g_hash_table_add(unit->possible_cases, GUINT_TO_POINTER(tally + i));
        if (!is_new)
            continue;
        entry.label = pp_body_text(body, cases[i].label ? cases[i].label : "no match");
        entry.ordinal = i;
        entry.tally = tally + i;
        g_array_append_val(unit->cases, entry);
    }
    return tally;
}

void pp_body_unknown(struct pp_body *body, const struct pp_position *position, const char *reason)
{
    if (pp_flow_is_ruled_out(body))
        return;

    struct pp_unknown_entry entry = {pp_body_place(body, position), body->function,
                                     pp_unit_string(body->unit, reason)};
    uint64_t key = pp_key_number(pp_key_place(PP_SECTION_UNKNOWNS, entry.place), entry.function);
    if (pp_unit_recall(body->unit, key) == PP_NONE) {
        pp_unit_remember(body->unit, key, 0);
        g_array_append_val(body->unit->unknowns, entry);
    }
}

bool pp_rule_is_disabled(const char *rule)
{
    static const char *disabled;

    if (!disabled)
        disabled = g_getenv("PROFPLUG_DISABLE_RULE") ? g_getenv("PROFPLUG_DISABLE_RULE") : "";
    return strcmp(disabled, rule) == 0;
}
