/* Pieces of C and C++ source as they are shown to the user. The caller frees each result with free(). */
#ifndef PP_SOURCE_TEXT_H
#define PP_SOURCE_TEXT_H

#include <stddef.h>

/* On one line, without comments and with single spaces. It ends soon after `enough` bytes. */
char *pp_tidy_text(const char *text, size_t length, size_t enough);

/* Just past the list of arguments that follows a macro's name; `name_end` itself if none does. */
const char *pp_after_arguments(const char *name_end);

/* A piece of a macro's body, with the arguments of one use in place of the parameters: of `case op`, "case
 * ADD". `piece` points into `file`, the text that holds the definition. `use` is the macro's name and
 * arguments. */
char *pp_substitute_arguments(const char *file, const char *piece, size_t length, const char *use);

#endif
