/* What the files that serve one walk of one body share. */
#ifndef PP_BODY_PRIVATE_H
#define PP_BODY_PRIVATE_H

#include "core/unit/flow.h"
#include "core/unit/unit_private.h"

/* In the order in which they win where paths join. See Note [Code that is ruled out]. */
enum pp_reach { PP_BEHIND_JUMP, PP_RULED_OUT, PP_REACHED };

struct pp_body {
    struct pp_unit *unit;
    uint32_t function;
    GHashTable *seen; /* how often this walk has met a site's key: one macro may hold many alike */

    enum pp_reach reach;
    GArray *constructs; /* the open ifs, loops and switches; flow.c has the type */
    GHashTable *labels;
};

/* A site that the compiler cannot place stands at its function's name. */
struct pp_place pp_body_place(const struct pp_body *body, const struct pp_position *position);

/* Tells apart the sites that one walk meets under the same key, as those of one macro. */
uint64_t pp_body_next_key(struct pp_body *body, uint64_t key);

/* The site's first tally. It is new, and the site yet to be listed, if no walk has asked for its key. */
uint32_t pp_body_find_site(struct pp_body *body, uint64_t key, uint32_t count, bool *is_new);

/* The tally of the statement with this key. */
uint32_t pp_body_find_statement(struct pp_body *body, uint64_t key, struct pp_place place);

/* Source text as a string of the description: on one line, and cut if it is very long. */
uint32_t pp_body_text(struct pp_body *body, const char *text);

#endif
