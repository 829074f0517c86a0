/* Which pages a report has, and where each file and centre is shown.
 *
 * The list is complete before any page is written, so pages can link to each other and be written at once.
 */
#ifndef PP_HTML_PAGES_H
#define PP_HTML_PAGES_H

#include "report/model/coverage/queries.h"
#include "report/model/files.h"
#include "report/model/profile/comparison.h"
#include "report/model/profile/statistics.h"

/* Long listings and call graphs are split into sheets, so that any page opens quickly. */
enum { PP_LINES_PER_PAGE = 10000, PP_CENTRES_PER_PAGE = 500 };

/* The overview has so many of a gate's faults. If there are more, gates have a page. */
enum { PP_FAULTS_AT_A_GLANCE = 20 };

/* In the order of the navigation bar, which has those before PP_VIEW_LICENCES. */
enum pp_view {
    PP_VIEW_OVERVIEW,
    PP_VIEW_GATES,
    PP_VIEW_FILES,
    PP_VIEW_PATCH,
    PP_VIEW_EXCLUSIONS,
    PP_VIEW_TESTS,
    PP_VIEW_HISTORY,
    PP_VIEW_CENTRES,
    PP_VIEW_CALL_GRAPH,
    PP_VIEW_TREE,
    PP_VIEW_FLAME,
    PP_VIEW_HEAP,
    PP_VIEW_BASELINE,
    PP_VIEW_GROWTH,
    PP_VIEW_RUNS,
    PP_VIEW_LICENCES,
    PP_VIEWS
};

struct pp_page {
    const struct pp_html *html;
    uint32_t index;
    enum pp_view view;
    char *name;      /* from the top of the report; only letters, digits and "._-/" */
    const char *tag; /* the same for all its sheets: a view's name, or a file's tag. See Note [Tags] */
    char *title;
    void (*write)(const struct pp_page *page);
    const struct pp_measured_file *listing; /* of a source page */
    uint32_t sheet;                         /* of a listing or of the call graph, from 0 */
    GString *out;                           /* while it is written */
};

struct pp_html {
    const struct pp_report *report;
    const struct pp_coverage *coverage; /* either may be NULL */
    const struct pp_profile *profile;
    bool one_file;
    bool timed, has_bytes; /* there are times, and allocations, to show */
    bool well_sampled;     /* there are enough samples for time to decide what is shown first */

    GPtrArray *pages;
    const struct pp_page *views[PP_VIEWS]; /* the first page of each; NULL if it has no data */

    struct pp_measured_files files;
    uint32_t *first_pages; /* of each file */

    pp_ranking ranked;       /* the centres that ran, from the root */
    uint32_t *rank;          /* of each centre; PP_NONE if it never ran */
    GPtrArray *brief_titles; /* of each centre */
    const char **centre_tags;
    GHashTable *tags; /* all that are taken */

    struct pp_comparison *comparison; /* NULL unless there is a profile and a baseline for it */
};

/* Something to link to: a page, or a line, a centre or the like on it. */
struct pp_target {
    const struct pp_page *page; /* NULL if the report does not show it */
    struct pp_formatted anchor; /* unique among the page's sheets; empty for the page itself */
    const char *view; /* how the scripts are to show it, as a query; or NULL. See assets/address.js */
};

static inline struct pp_formatted pp_line_anchor(uint32_t line)
{
    return pp_format("L%u", line);
}

struct pp_html *pp_html_new(const struct pp_report *report, bool one_file);
void pp_html_free(struct pp_html *html);

const char *pp_view_title(enum pp_view view);

struct pp_target pp_view_target(const struct pp_html *html, enum pp_view view);
struct pp_target pp_sheet_target(const struct pp_page *page, uint32_t sheet);
struct pp_target pp_centre_target(const struct pp_html *html, uint32_t centre);

/* Line 0 is the file itself, and so is a line that has no row. */
struct pp_target pp_line_target(const struct pp_html *html, const char *path, uint32_t line);

/* How many pages a file's text fills, and one of them. */
uint32_t pp_sheets_of(const struct pp_measured_file *file);
const struct pp_page *pp_sheet(const struct pp_html *html, const struct pp_measured_file *file,
                               uint32_t sheet);

/* Asks the model, with ties in the order of the call graph. */
pp_ranking pp_html_rank(const struct pp_html *html, struct pp_query query, size_t most);

#endif
