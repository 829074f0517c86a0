/* Drops what only the end of a unit shows not to count: patterns that were instantiated, functions that
 * nothing can run, and cases that lead only to __builtin_unreachable(). */
#include "core/unit/unit_private.h"

#include <string.h>

enum fate { KEPT, SUPERSEDED, RULED_OUT };

/* What the walks have said of the functions at one place. */
enum sighting { AT_ALL = 1, WHERE_IT_CAN_RUN = 2, WHERE_IT_CANNOT = 4 };

static void *key_of(struct pp_place place)
{
    return GSIZE_TO_POINTER(pp_key_place(0, place));
}

static GHashTable *gather_sightings(const struct pp_unit *unit, const enum fate *fates)
{
    GHashTable *sightings = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < unit->nestings->len; i++) {
        const struct pp_nesting *nesting = &g_array_index(unit->nestings, struct pp_nesting, i);
        unsigned seen = GPOINTER_TO_UINT(g_hash_table_lookup(sightings, key_of(nesting->inner))) | AT_ALL;
        if (nesting->outer != PP_NONE && fates[nesting->outer] != SUPERSEDED)
            seen |=
                nesting->ruled_out || fates[nesting->outer] == RULED_OUT ? WHERE_IT_CANNOT : WHERE_IT_CAN_RUN;
        g_hash_table_insert(sightings, key_of(nesting->inner), GUINT_TO_POINTER(seen));
    }
    return sightings;
}

/* A function that was only seen unevaluated, or only in a template that has since been instantiated without
 * it, is kept if the compiler made code for it: the type of a lambda in a decltype can be called. Returns
 * whether any more was ruled out, which may take the functions inside it along. */
static bool rule_out_nested(const struct pp_unit *unit, const bool *has_code, enum fate *fates)
{
    g_autoptr(GHashTable) sightings = gather_sightings(unit, fates);
    bool changed = false;

    for (guint i = 0; i < unit->functions->len; i++) {
        const struct pp_function_entry *function =
            &g_array_index(unit->functions, struct pp_function_entry, i);
        unsigned seen = GPOINTER_TO_UINT(g_hash_table_lookup(sightings, key_of(function->place)));
        if (fates[i] != KEPT || function->tally == PP_NONE || !seen || (seen & WHERE_IT_CAN_RUN) ||
            (!(seen & WHERE_IT_CANNOT) && has_code[function->tally]))
            continue;
        fates[i] = RULED_OUT;
        changed = true;
    }
    return changed;
}

static enum fate *decide_fates(const struct pp_unit *unit)
{
    enum fate *fates = g_new(enum fate, unit->functions->len);
    g_autofree bool *has_code = g_new0(bool, unit->tallies);

    for (guint i = 0; i < unit->terms->len; i++)
        has_code[g_array_index(unit->terms, struct pp_term_entry, i).tally] = true;
    for (guint i = 0; i < unit->functions->len; i++)
        fates[i] = g_hash_table_contains(unit->superseded, GUINT_TO_POINTER(i)) ? SUPERSEDED : KEPT;
    while (rule_out_nested(unit, has_code, fates))
        continue;
    return fates;
}

/* Renumbers the functions that sites refer to, and drops the sites of those that have no number. */
static void renumber_sites(GArray *sites, size_t function_offset, const uint32_t *numbers)
{
    size_t size = g_array_get_element_size(sites), kept = 0;

    for (size_t i = 0; i < sites->len; i++) {
        uint32_t *function = G_STRUCT_MEMBER_P(sites->data + i * size, function_offset);
        *function = numbers[*function];
        if (*function != PP_NONE)
            memmove(sites->data + kept++ * size, sites->data + i * size, size);
    }
    g_array_set_size(sites, kept);
}

static void drop_functions(struct pp_unit *unit)
{
    g_autofree enum fate *fates = decide_fates(unit);
    g_autofree uint32_t *numbers = g_new(uint32_t, unit->functions->len);
    struct pp_function_entry *functions = (void *)unit->functions->data;
    uint32_t kept = 0;

    for (guint i = 0; i < unit->functions->len; i++) {
        numbers[i] = fates[i] == KEPT ? kept : PP_NONE;
        if (fates[i] == RULED_OUT)
            functions[i].flags = PP_FUNCTION_RULED_OUT;
        if (fates[i] != SUPERSEDED)
            functions[kept++] = functions[i];
    }
    g_array_set_size(unit->functions, kept);
    renumber_sites(unit->statements, offsetof(struct pp_statement_entry, function), numbers);
    renumber_sites(unit->conditions, offsetof(struct pp_condition_entry, function), numbers);
    renumber_sites(unit->cases, offsetof(struct pp_case_entry, function), numbers);
    renumber_sites(unit->unknowns, offsetof(struct pp_unknown_entry, function), numbers);
}

static void drop_impossible_cases(struct pp_unit *unit)
{
    struct pp_case_entry *cases = (void *)unit->cases->data;
    uint32_t kept = 0, ordinal = 0;

    for (guint i = 0; i < unit->cases->len; i++) {
        if (cases[i].ordinal == 0)
            ordinal = 0;
        if (g_hash_table_contains(unit->possible_cases, GUINT_TO_POINTER(cases[i].tally))) {
            cases[kept] = cases[i];
            cases[kept++].ordinal = ordinal++;
        }
    }
    g_array_set_size(unit->cases, kept);
}

void pp_unit_prune(struct pp_unit *unit)
{
    drop_functions(unit);
    drop_impossible_cases(unit);
}
