/* The source files of a unit: their real paths, their text, and where #line leads. */
#ifndef PP_SOURCES_H
#define PP_SOURCES_H

#include "core/unit/unit.h"

#include <glib.h>

struct pp_source {
    char *path;    /* absolute, with links resolved */
    char *written; /* absolute, with links kept */
    bool exists;
    bool in_include; /* an include= names it */
    bool in_exclude;
    bool examined, system; /* see Note [Headers that a build precompiles] */
    bool measured;         /* it holds a site or a centre */
    uint32_t index;        /* in the description; PP_NONE until it is listed */

    /* Read on demand. `text` ends with a NUL, and is NULL if the file cannot be read. */
    bool loaded;
    char *text;
    size_t size;
    pp_decoder *decode;
    char *decoded; /* what lines are taken from, if there is a decoder */
    GArray *line_starts;
    GArray *renamings;
};

struct pp_sources {
    const struct pp_options *options;
    GHashTable *by_name;
    GHashTable *by_path; /* owns the sources */
    GHashTable *sought;  /* what a relative name led to, by the folder of the source that has it */
    GPtrArray *listed;
    pp_decoder *decode;
};

void pp_sources_init(struct pp_sources *sources, const struct pp_options *options);
void pp_sources_clear(struct pp_sources *sources);

struct pp_source *pp_sources_get(struct pp_sources *sources, const char *name);

/* Gives the source its index in the description. */
uint32_t pp_sources_list(struct pp_sources *sources, struct pp_source *source);

/* The file and line that a position is reported at: those that #line names, if that file has that line. */
struct pp_source *pp_sources_locate(struct pp_sources *sources, const struct pp_position *position,
                                    uint32_t *line);

/* False if the file cannot be read. */
bool pp_source_load(struct pp_source *source);

/* The position's line in the file that was compiled, which is `source`. */
uint32_t pp_source_real_line(struct pp_source *source, const struct pp_position *position);

/* The text from the start of a line to the end of the file, or NULL. */
const char *pp_source_from_line(struct pp_source *source, uint32_t line);

/* Whether any of the globs, a list that may be NULL, matches. */
bool pp_globs_match(char *const *globs, const char *text);

#endif
