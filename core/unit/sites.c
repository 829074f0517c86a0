#include "core/unit/mcdc.h"
#include "core/unit/unit_private.h"

#include <string.h>

enum { LONGEST_TEXT = 400 };

struct pp_body {
    struct pp_unit *unit;
    uint32_t function;
    GHashTable *seen; /* how often this walk has met a site's key: one macro may hold many alike */
};

static uint32_t new_tallies(struct pp_unit *unit, uint32_t count)
{
    unit->tallies += count;
    return unit->tallies - count;
}

static uint64_t key_place(uint64_t key, struct pp_place place)
{
    return pp_key_number(pp_key_number(key, place.file), (uint64_t)place.line << 32 | place.column);
}

static uint32_t find_function(struct pp_unit *unit, const struct pp_function_facts *function)
{
    struct pp_function_entry entry = {.place = pp_unit_place(unit, &function->position), .tally = PP_NONE};
    uint64_t key = pp_key_text(key_place(PP_SECTION_FUNCTIONS, entry.place), function->name);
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
        entry.tally = new_tallies(unit, 1);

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
    *body = (struct pp_body){unit, find_function(unit, function), g_hash_table_new(NULL, NULL)};
    return body;
}

void pp_body_end(struct pp_body *body)
{
    g_hash_table_unref(body->seen);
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

/* A site that the compiler cannot place stands at its function's name. */
static struct pp_place place_of(const struct pp_body *body, const struct pp_position *position)
{
    return position->file && position->named_line ? pp_unit_place(body->unit, position)
                                                  : function_of(body)->place;
}

/* The site's first tally. It is new, and the site yet to be listed, if no earlier walk met it. */
static uint32_t find_site(struct pp_body *body, uint64_t key, struct pp_place place, uint32_t count,
                          bool *is_new)
{
    key = pp_key_number(key_place(key, place), body->function);

    guint earlier = GPOINTER_TO_UINT(g_hash_table_lookup(body->seen, GSIZE_TO_POINTER(key)));
    g_hash_table_insert(body->seen, GSIZE_TO_POINTER(key), GUINT_TO_POINTER(earlier + 1));
    key = pp_key_number(key, earlier);

    uint32_t tally = pp_unit_recall(body->unit, key);
    *is_new = tally == PP_NONE;
    if (*is_new) {
        tally = new_tallies(body->unit, count);
        pp_unit_remember(body->unit, key, tally);
    }
    return tally;
}

static uint32_t add_text(struct pp_unit *unit, const char *text)
{
    g_autofree char *tidy = pp_tidy_text(text ? text : "", text ? strlen(text) : 0);

    if (strlen(tidy) > LONGEST_TEXT) {
        char *cut = g_utf8_find_prev_char(tidy, tidy + LONGEST_TEXT - 2);
        g_strlcpy(cut ? cut : tidy, "...", 4);
    }
    return pp_unit_string(unit, tidy);
}

uint32_t pp_body_statement(struct pp_body *body, const struct pp_position *position)
{
    struct pp_statement_entry entry = {.place = place_of(body, position), .function = body->function};
    bool is_new;

    entry.tally = find_site(body, PP_SECTION_STATEMENTS, entry.place, 1, &is_new);
    if (is_new)
        g_array_append_val(body->unit->statements, entry);
    return entry.tally;
}

uint32_t pp_body_condition(struct pp_body *body, const struct pp_position *position, const char *text)
{
    struct pp_unit *unit = body->unit;
    struct pp_condition_entry entry = {.place = place_of(body, position),
                                       .function = body->function,
                                       .text = add_text(unit, text),
                                       .decided = {PP_NONE, PP_NONE},
                                       .decision = PP_NONE};
    bool is_new;
    uint32_t tally =
        find_site(body, pp_key_number(PP_SECTION_CONDITIONS, entry.text), entry.place, 2, &is_new);

    if (is_new) {
        entry.taken[0] = tally;
        entry.taken[1] = tally + 1;
        g_hash_table_insert(unit->condition_of, GUINT_TO_POINTER(tally),
                            GUINT_TO_POINTER(unit->conditions->len));
        g_array_append_val(unit->conditions, entry);
    }
    return tally;
}

uint32_t pp_body_switch(struct pp_body *body, const struct pp_position *position, const char *text,
                        const char *const *labels, uint32_t count)
{
    struct pp_unit *unit = body->unit;
    struct pp_case_entry entry = {
        .place = place_of(body, position), .function = body->function, .text = add_text(unit, text)};
    bool is_new;
    uint32_t tally = find_site(body, pp_key_number(PP_SECTION_CASES, count), entry.place, count, &is_new);

    for (uint32_t i = 0; is_new && i < count; i++) {
        entry.label = add_text(unit, labels[i] ? labels[i] : "no match");
        entry.ordinal = i;
        entry.tally = tally + i;
        g_array_append_val(unit->cases, entry);
    }
    return tally;
}

static struct pp_condition_entry *condition_of(const struct pp_unit *unit, uint32_t tally)
{
    guint index = GPOINTER_TO_UINT(g_hash_table_lookup(unit->condition_of, GUINT_TO_POINTER(tally)));

    return &g_array_index(unit->conditions, struct pp_condition_entry, index);
}

/* Instantiations share their markers' tallies, so the first shape that a decision is seen in stands. */
const char *pp_body_decision(struct pp_body *body, const uint32_t *postfix, size_t length)
{
    struct pp_unit *unit = body->unit;
    uint32_t leaves[PP_MCDC_MAX_CONDITIONS], count = 0;

    if (!(unit->options->flags & PP_MCDC))
        return NULL;
    for (size_t i = 0; i < length; i++) {
        if (!pp_mcdc_is_condition(postfix[i]))
            continue;
        if (count == PP_MCDC_MAX_CONDITIONS)
            return "this decision has more than " G_STRINGIFY(
                PP_MCDC_MAX_CONDITIONS) " conditions, so it "
                                        "is left out of MC/DC; its branches still count";
        if (condition_of(unit, postfix[i])->decision != PP_NONE)
            return NULL;
        leaves[count++] = postfix[i];
    }
    if (count < 2)
        return NULL;

    struct pp_mcdc_step steps[2 * PP_MCDC_MAX_CONDITIONS];
    uint32_t first = new_tallies(unit, 2 * count);
    pp_mcdc_plan(postfix, length, steps);
    for (uint32_t bit = 0; bit < 2 * count; bit++) {
        struct pp_condition_entry *condition = condition_of(unit, leaves[bit / 2]);
        condition->decision = steps[bit].decision = steps[bit].first_tally = first;
        condition->decided[bit % 2] = first + bit;
        g_hash_table_insert(unit->mcdc_steps, GUINT_TO_POINTER(condition->taken[bit % 2]),
                            g_memdup2(&steps[bit], sizeof steps[bit]));
    }
    return NULL;
}

const struct pp_mcdc_step *pp_unit_mcdc_step(const struct pp_unit *unit, uint32_t tally)
{
    return g_hash_table_lookup(unit->mcdc_steps, GUINT_TO_POINTER(tally));
}

uint32_t pp_unit_join_tallies(struct pp_unit *unit, const uint32_t *tallies, size_t count)
{
    if (count == 1)
        return tallies[0];

    GArray *plain = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), count);
    for (size_t i = 0; i < count; i++) {
        const GArray *parts =
            tallies[i] < PP_FIRST_JOINED ? NULL : unit->joined->pdata[tallies[i] - PP_FIRST_JOINED];
        g_array_append_vals(plain, parts ? (const void *)parts->data : &tallies[i], parts ? parts->len : 1);
    }
    g_ptr_array_add(unit->joined, plain);
    return PP_FIRST_JOINED + unit->joined->len - 1;
}

void pp_unit_add_term(struct pp_unit *unit, uint32_t tally, uint32_t counter)
{
    const GArray *parts = tally < PP_FIRST_JOINED ? NULL : unit->joined->pdata[tally - PP_FIRST_JOINED];

    for (guint i = 0; i < (parts ? parts->len : 1); i++) {
        struct pp_term_entry term = {parts ? g_array_index(parts, uint32_t, i) : tally, counter};
        g_array_append_val(unit->terms, term);
    }
}
