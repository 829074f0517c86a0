/* Users' text stays text. These take any bytes, and return valid UTF-8 that the caller frees. */
#ifndef PP_TEXT_H
#define PP_TEXT_H

#include <stddef.h>
#include <stdint.h>

/* Changes only the bytes that are not UTF-8, to U+FFFD. For JSON. */
char *pp_text_utf8(const char *text);

/* One line that is safe for a terminal, for XML and for line-based formats. Tabs stay; other control
 * characters become their pictures, such as U+241B for escape. It escapes no markup. */
char *pp_text_printable(const char *text);

/* Printable, with Markdown's and HTML's punctuation escaped. */
char *pp_text_markdown(const char *text);

/* The columns that a printable text fills. */
size_t pp_text_width(const char *text);

enum pp_cut { PP_CUT_END, PP_CUT_START };

/* Printable, and exactly `width` columns wide: padded on the right, or cut at one end with an ellipsis. */
char *pp_text_fit(const char *text, size_t width, enum pp_cut cut);

/* The ending of a regular plural: "" for 1, else "s". Not to be freed. */
const char *pp_plural(uint64_t count);

#endif
