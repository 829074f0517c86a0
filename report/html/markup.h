/* Writing to a page.
 *
 * Users' text reaches a page only through parameters named `text`, which are escaped. All other strings are
 * markup. End tags that HTML makes optional are left out of rows and cells: they would be a fifth of a
 * report's size.
 */
#ifndef PP_HTML_MARKUP_H
#define PP_HTML_MARKUP_H

#include "report/html/pages.h"
#include "report/util/format.h"
#include "report/util/text.h"

#include <inttypes.h>

void pp_put(const struct pp_page *page, const char *markup);
void pp_putf(const struct pp_page *page, const char *format, ...) G_GNUC_PRINTF(2, 3);
void pp_put_text(const struct pp_page *page, const char *text);

/* Text inside an element that has no attributes. */
void pp_put_element(const struct pp_page *page, const char *tag, const char *text);

/* The attribute, with a space before it, that gives an element that anchor; or with "", makes it the page. */
void pp_put_id(const struct pp_page *page, const char *anchor);

/* The attribute, likewise, of a link to a target that is shown. */
void pp_put_href(const struct pp_page *page, struct pp_target target);

/* Plain text if the target is not shown. */
void pp_put_link(const struct pp_page *page, struct pp_target target, const char *text);

/* A centre's brief title, linked to its callers, callees and lines. */
void pp_put_centre(const struct pp_page *page, uint32_t centre);

/* The name of a function that is no centre, inside such an element. A long one is whole in its tooltip. */
void pp_put_symbol(const struct pp_page *page, const char *tag, const char *text);

/* PATH:LINE, linked to the source; with `brief`, the path has no folders. Nothing for an empty path. */
void pp_put_place(const struct pp_page *page, const char *path, uint32_t line, bool brief);

/* A link to a view that needs the scripts, and is hidden without them. `query` is how they are to show it. */
void pp_put_view_link(const struct pp_page *page, enum pp_view view, const char *query, const char *text);

/* For the heading of a table that is cut: how many of its rows it has. Nothing if it has them all. */
void pp_put_cut(const struct pp_page *page, size_t shown, size_t count, const char *noun);

/* A table of figures, up to its first heading, which is over the rows' names. The caller adds the other
 * headings, calls pp_put_rows(), adds rows, and calls pp_end_table(). */
void pp_begin_table(const struct pp_page *page, const char *classes, const char *first_heading);
void pp_put_rows(const struct pp_page *page);
void pp_end_table(const struct pp_page *page);

/* The way from a page to the top of the report: "" or "../". */
const char *pp_page_root(const struct pp_page *page);

/* A target's address as seen from a page, or with NULL from the top of the report. It needs no quoting. */
void pp_append_address(GString *out, const struct pp_page *from, struct pp_target target);

/* The latter as a JSON string, which is empty if the target is not shown. */
void pp_append_json_address(GString *out, struct pp_target target);

/* A JSON string that cannot end a <script>. */
void pp_append_json(GString *out, const char *text);

#endif
