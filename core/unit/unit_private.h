/* What the parts of core share about a unit. */
#ifndef PP_UNIT_PRIVATE_H
#define PP_UNIT_PRIVATE_H

#include "core/unit/sites.h"
#include "core/unit/sources.h"

#define PP_NEW_ARRAY(type) g_array_new(FALSE, FALSE, sizeof(type))

/* Tallies from here up are results of pp_unit_join_tallies. */
#define PP_FIRST_JOINED 0x80000000u

struct pp_unit {
    const struct pp_options *options;
    char *compiler;
    struct pp_sources sources;
    GPtrArray *prefix_maps; /* from, to, from, to... */

    /* The sections of the description, as they grow. */
    GString *strings;
    GArray *centres, *types, *functions, *statements, *conditions, *cases, *terms;
    uint32_t tallies, counters;

    GHashTable *known;        /* the hash of what identifies a string, centre or site, to a number */
    GHashTable *superseded;   /* indexes of patterns that were instantiated */
    GHashTable *condition_of; /* a condition's first tally, to its index */
    GHashTable *mcdc_steps;   /* by tally */
    GPtrArray *joined;        /* a GArray of plain tallies for each joined one */
    GByteArray *description;
};

/* Folds a value into a key for pp_unit_recall. */
uint64_t pp_key_number(uint64_t key, uint64_t number);
uint64_t pp_key_text(uint64_t key, const char *text);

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

/* Records that a counter is part of a tally, or of each tally that a joined one stands for. */
void pp_unit_add_term(struct pp_unit *unit, uint32_t tally, uint32_t counter);

/* Source text on one line, without comments and with single spaces. The caller frees it. */
char *pp_tidy_text(const char *text, size_t length);

#endif
