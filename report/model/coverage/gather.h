/* Sorts the sites of all builds by source file, and leaves out those that describe an older text. */
#ifndef PP_COVERAGE_GATHER_H
#define PP_COVERAGE_GATHER_H

#include "report/data/dataset.h"
#include "report/data/sources.h"
#include "report/model/coverage/lexer.h"

/* One body in the source, whichever units compiled it, and under whatever names. */
struct pp_joined_function {
    const char *name; /* the shortest that it has */
    uint32_t id;
    bool instantiated; /* some unit has it as more than a template's pattern */
    bool has_unknown;
};

struct pp_gathered_unit {
    const struct pp_description *description;
    const char *compiler;
    uint64_t *tallies;                     /* of the tests that --test selects */
    struct pp_joined_function **functions; /* for each of its own; NULL for those that do not count */
    /* The tests that added to tally t are tests[test_starts[t]] up to tests[test_starts[t + 1]]. */
    size_t *test_starts; /* NULL without labels */
    uint32_t *tests;
};

enum pp_site_kind {
    PP_SITE_FUNCTION,
    PP_SITE_STATEMENT,
    PP_SITE_CONDITION,
    PP_SITE_SWITCH,
    PP_SITE_CASE,
    PP_SITE_UNKNOWN
};

struct pp_site_reference {
    uint32_t unit;
    uint32_t index; /* in the description's table of that kind; for a switch, of its first case */
    enum pp_site_kind kind;
};

struct pp_gathered_file {
    const struct pp_source *source;
    GArray *sites;        /* of struct pp_site_reference, by unit and then in the unit's order */
    GPtrArray *imports;   /* of struct pp_gathered_unit: what other tools measured of it, if that counts */
    GArray *code_hashes;  /* the distinct texts in which builds found code */
    uint64_t hash;        /* the text that counts, if has_hash */
    GHashTable *stale_in; /* the main files of the units whose counts were left out; may be NULL */
    const struct pp_source *includer; /* the main file of a unit that has it */
    bool has_hash;
    bool has_code;
    bool has_mcdc;
    bool outdated;     /* the text that counts is not today's */
    bool stale;        /* counts from another text were left out */
    bool remeasured;   /* the text that counts has data in their place */
    bool compiled;     /* the text that counts was compiled */
    bool switched_off; /* the plugin's include= or exclude= left it out of some build */
    bool overruled;    /* imports of it were left out, since profplug measured it */
};

struct pp_gathering {
    struct pp_gathered_unit *units;
    uint32_t unit_count;
    GPtrArray *files;      /* of struct pp_gathered_file, sorted by path */
    GHashTable *by_source; /* the same */
    GPtrArray *functions;  /* of struct pp_joined_function */
    const struct pp_dataset *dataset;
    bool selects_nothing; /* globs of tests were given, and match no label */
};

/* `tests` are globs of labels; with none, all runs count. NULL if no unit has line counters. */
struct pp_gathering *pp_gather(const struct pp_dataset *dataset, struct pp_sources *sources,
                               const char *const *tests, bool accept_outdated);
void pp_gathering_free(struct pp_gathering *gathering);

/* By the file's suffix, but a Fortran file may include one of any name. Only an imported file can have
 * PP_SYNTAX_NONE. */
enum pp_syntax pp_gathered_syntax(const struct pp_gathered_file *file);

static inline bool pp_source_is_reported(const struct pp_source *source)
{
    return !source->outside && !source->filtered;
}

static inline uint64_t pp_saturating_sum(uint64_t a, uint64_t b)
{
    return a + b < a ? UINT64_MAX : a + b;
}

#endif
