/* The plugin's arguments. */
#ifndef PP_OPTIONS_H
#define PP_OPTIONS_H

#include <stdbool.h>

enum pp_option_flag {
    PP_AUTO_EXPORTED = 1 << 0,
    PP_AUTO_TOP = 1 << 1,
    PP_AUTO_NESTED = 1 << 2,
    PP_AUTO_INLINE = 1 << 3,
    PP_AUTO_CALLS = 1 << 4,
    PP_MANUAL = 1 << 5,
    PP_CAFS = 1 << 6,
    PP_LINES = 1 << 7,
    PP_HIT = 1 << 8,
    PP_MCDC = 1 << 9,
    PP_TRACE = 1 << 10,
    PP_FREESTANDING = 1 << 11,
    PP_HEAP_USE = 1 << 12,

    PP_AUTO_FUNCTIONS = PP_AUTO_EXPORTED | PP_AUTO_TOP | PP_AUTO_NESTED | PP_AUTO_INLINE,
    PP_ANY_POLICY = PP_AUTO_FUNCTIONS | PP_AUTO_CALLS | PP_MANUAL | PP_CAFS,
};

/* Start from all zeros. The lists end with NULL, or are NULL. */
struct pp_options {
    unsigned flags;
    char **include;
    char **exclude;
    char **skip;
    char *dir;
};

struct pp_option_key {
    const char *name;
    const char *value; /* how help shows the value, such as "=GLOB"; "" if there is none */
    unsigned flags;
    const char *help;
};

/* Ends with a NULL name. */
extern const struct pp_option_key pp_option_keys[];

/* Takes KEY or KEY=VALUE. Returns NULL, or a message that the caller frees with free(). */
char *pp_options_add(struct pp_options *options, const char *argument);

/* Applies the default, once all arguments are in. Returns NULL, or why the keys cannot go together. */
const char *pp_options_finish(struct pp_options *options);

void pp_options_clear(struct pp_options *options);

#endif
