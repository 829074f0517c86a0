/* What the parts of core share about a unit. */
#ifndef PP_UNIT_PRIVATE_H
#define PP_UNIT_PRIVATE_H

#include "core/unit/sites.h"
#include "core/unit/source_text.h"
#include "core/unit/sources.h"

#define PP_NEW_ARRAY(type) g_array_new(FALSE, FALSE, sizeof(type))

/* Tallies from here up are results of pp_unit_join_tallies. */
#define PP_FIRST_JOINED 0x80000000u

/* A walk of the function `outer` has passed a lambda or local method. */
struct pp_nesting {
    struct pp_place inner;
    uint32_t outer; /* PP_NONE if it stands where nothing is evaluated at run time */
    bool ruled_out;
};

struct pp_unit {
    const struct pp_options *options;
    char *compiler;
    struct pp_sources sources;
    GPtrArray *prefix_maps; /* from, to, from, to... */
    GPtrArray *system_folders;
    bool doubts_system; /* see Note [Headers that a build precompiles] */

    /* The sections of the description, as they grow. */
    GString *strings;
    GArray *centres, *types, *functions, *statements, *conditions, *cases, *terms, *unknowns, *calls;
    uint32_t tallies, counters;

    GHashTable *known;          /* the hash of what identifies a string, centre or site, to a number */
    GHashTable *superseded;     /* indexes of patterns that were instantiated */
    GArray *written_calls;      /* struct pp_call_entry, by number; each `id` is a hash of the rest */
    GArray *nestings;           /* struct pp_nesting */
    GHashTable *possible_cases; /* the tallies of those that lead to more than __builtin_unreachable() */
    GHashTable *condition_of;   /* a condition's first tally, to its index */
    GHashTable *mcdc_steps;     /* by tally */
    GPtrArray *joined;          /* a GArray of plain tallies for each joined one */
    GByteArray *description;
};

/* Folds a value into a key for pp_unit_recall. */
uint64_t pp_key_number(uint64_t key, uint64_t number);
uint64_t pp_key_text(uint64_t key, const char *text);

uint64_t pp_key_place(uint64_t key, struct pp_place place);

/* PP_NONE if nothing was remembered under the key. */
uint32_t pp_unit_recall(const struct pp_unit *unit, uint64_t key);
void pp_unit_remember(struct pp_unit *unit, uint64_t key, uint32_t number);

/* The offset of a string in the description. */
uint32_t pp_unit_string(struct pp_unit *unit, const char *text);

/* Lists the position's file too. */
struct pp_place pp_unit_place(struct pp_unit *unit, const struct pp_position *position);

/* The path to store for a source. The caller frees it. */
char *pp_unit_stored_path(const struct pp_unit *unit, const struct pp_source *source);

/* Whether skip= names a function, by its qualified name or its own. */
bool pp_unit_skips(const struct pp_unit *unit, const char *name);

/* The first of `count` new tallies. */
uint32_t pp_unit_new_tallies(struct pp_unit *unit, uint32_t count);

/* A new tally that stands for all of these, even for one or none. PP_NONE among them is passed over. */
uint32_t pp_unit_alias_tallies(struct pp_unit *unit, const uint32_t *tallies, size_t count);

/* A hash of all that is known of a call, by its number. */
uint64_t pp_unit_call_key(const struct pp_unit *unit, uint32_t call);

/* Lists a call as the one that a slot stands for. */
void pp_unit_place_call(struct pp_unit *unit, uint32_t call, uint64_t id);

/* Drops the functions and sites that turned out not to count. */
void pp_unit_prune(struct pp_unit *unit);

/* Records that a counter is part of a tally, or of each tally that a joined one stands for. */
void pp_unit_add_term(struct pp_unit *unit, uint32_t tally, uint32_t counter);

#endif
