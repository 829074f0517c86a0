/* The functions of coverage, and the walks of their bodies. */
#include "core/unit/body_private.h"

static uint32_t find_function(struct pp_unit *unit, const struct pp_function_facts *function)
{
    struct pp_function_entry entry = {.place = pp_unit_place(unit, &function->position), .tally = PP_NONE};
    uint64_t key = pp_key_text(pp_key_place(PP_SECTION_FUNCTIONS, entry.place), function->name);
    bool pattern = function->traits & PP_IS_PATTERN;
    uint32_t index = pp_unit_recall(unit, pp_key_number(key, pattern));
    if (index != PP_NONE)
        return index;

    uint32_t first_line = function->position.named_line;
    entry.end_line = entry.place.line + (MAX(function->end_line, first_line) - first_line);
    entry.name = pp_unit_string(unit, function->name);
    entry.flags = pattern ? PP_FUNCTION_PATTERN : 0;
    if (function->traits & PP_IS_INITIALISER)
        entry.flags |= PP_FUNCTION_INITIALISER;
    else
        entry.tally = pp_unit_new_tallies(unit, 1);
    if (function->brace.origin != PP_FROM_MACRO && function->brace.column) {
        entry.body_line = function->brace.named_line;
        entry.body_column = function->brace.column;
    }

    index = unit->functions->len;
    g_array_append_val(unit->functions, entry);
    pp_unit_remember(unit, pp_key_number(key, pattern), index);

    uint32_t other = pp_unit_recall(unit, pp_key_number(key, !pattern));
    if (other != PP_NONE)
        g_hash_table_add(unit->superseded, GUINT_TO_POINTER(pattern ? index : other));
    return index;
}

struct pp_body *pp_body_begin(struct pp_unit *unit, const struct pp_function_facts *function)
{
    if (!(unit->options->flags & PP_LINES) || !pp_unit_includes(unit, &function->position) ||
        pp_unit_skips(unit, function->name))
        return NULL;

    struct pp_body *body = g_new(struct pp_body, 1);
    *body = (struct pp_body){.unit = unit,
                             .function = find_function(unit, function),
                             .seen = g_hash_table_new(NULL, NULL),
                             .reach = PP_REACHED};
    return body;
}

void pp_body_end(struct pp_body *body)
{
    g_hash_table_unref(body->seen);
    g_clear_pointer(&body->constructs, g_array_unref);
    g_clear_pointer(&body->labels, g_hash_table_unref);
    g_free(body);
}

static const struct pp_function_entry *function_of(const struct pp_body *body)
{
    return &g_array_index(body->unit->functions, struct pp_function_entry, body->function);
}

uint32_t pp_body_entry(const struct pp_body *body)
{
    return function_of(body)->tally;
}

struct pp_place pp_body_place(const struct pp_body *body, const struct pp_position *position)
{
    return position->file && position->named_line ? pp_unit_place(body->unit, position)
                                                  : function_of(body)->place;
}

static void add_nesting(struct pp_unit *unit, const struct pp_position *inner, uint32_t outer, bool ruled_out)
{
    if (!pp_unit_includes(unit, inner))
        return;

    struct pp_nesting nesting = {pp_unit_place(unit, inner), outer, ruled_out};
    g_array_append_val(unit->nestings, nesting);
}

void pp_body_nested(struct pp_body *body, const struct pp_position *inner)
{
    add_nesting(body->unit, inner, body->function, pp_flow_is_ruled_out(body));
}

void pp_unit_unevaluated(struct pp_unit *unit, const struct pp_position *lambda)
{
    add_nesting(unit, lambda, PP_NONE, true);
}
