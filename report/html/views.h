/* The content of each kind of page, and the tables that the overview borrows from the others. */
#ifndef PP_HTML_VIEWS_H
#define PP_HTML_VIEWS_H

#include "report/html/pages.h"

void pp_html_overview(const struct pp_page *page);
void pp_html_gates(const struct pp_page *page);
void pp_html_files(const struct pp_page *page);
void pp_html_source(const struct pp_page *page);
void pp_html_patch(const struct pp_page *page);
void pp_html_exclusions(const struct pp_page *page);
void pp_html_tests(const struct pp_page *page);
void pp_html_history(const struct pp_page *page);
void pp_html_centres(const struct pp_page *page);
void pp_html_call_graph(const struct pp_page *page);
void pp_html_tree(const struct pp_page *page);
void pp_html_flame(const struct pp_page *page);
void pp_html_heap(const struct pp_page *page);
void pp_html_baseline(const struct pp_page *page);
void pp_html_growth(const struct pp_page *page);
void pp_html_runs(const struct pp_page *page);
void pp_html_licences(const struct pp_page *page);

/* Tables of at most `most` rows: the hottest lines, those that allocate most, and the latest runs. */
void pp_html_line_times(const struct pp_page *page, size_t most);
void pp_html_line_bytes(const struct pp_page *page, size_t most);
void pp_html_run_table(const struct pp_page *page, size_t most);

/* Each gate's verdict, with its worst faults. */
void pp_html_verdicts(const struct pp_page *page);

/* Of excluded lines that ran, and of sources that no build compiled. */
void pp_html_exclusion_notices(const struct pp_page *page);

/* Data for the scripts, as literals that are safe inside a <script>. assets/data.d.ts gives its form. */
void pp_html_search_data(const struct pp_html *html, GString *out);
void pp_html_tree_data(const struct pp_html *html, GString *out);
void pp_html_baseline_data(const struct pp_html *html, GString *out);

#endif
