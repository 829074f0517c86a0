/* Note [Tags]
 *
 * An address names a file or a centre by a tag: a short hash of what it is, never its position in a list. So
 * a link into one report leads to the same thing in the next, or else to nothing. In a report of one file
 * every source line carries its file's tag, which is why tags are short.
 */
#ifndef PP_HTML_TAGS_H
#define PP_HTML_TAGS_H

#include <glib.h>

/* Four letters and digits, or more if `taken` has those. They are added to that set of strings, which must
 * free them. */
const char *pp_take_tag(GHashTable *taken, const char *identity);

#endif
