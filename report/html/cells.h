/* Figures in table cells and in headlines. A cell whose text is rounded has the exact value in data-v. */
#ifndef PP_HTML_CELLS_H
#define PP_HTML_CELLS_H

#include "report/html/markup.h"

/* "Time", or what the profile's clock counts instead. */
const char *pp_time_title(const struct pp_profile *profile);

void pp_metric_heading(const struct pp_page *page, enum pp_metric metric);
void pp_metric_cell(const struct pp_page *page, enum pp_metric metric, uint64_t value);
void pp_count_cell(const struct pp_page *page, uint64_t count);
void pp_bytes_cell(const struct pp_page *page, uint64_t bytes);
void pp_duration_cell(const struct pp_page *page, uint64_t nanoseconds);
void pp_mean_time_cell(const struct pp_page *page, double time);
void pp_unknown_cell(const struct pp_page *page);

/* A share of the time, with a bar and its confidence interval. */
void pp_time_share_cell(const struct pp_page *page, uint64_t time, uint64_t ticks);

/* Two cells: the self figure, then its share with a bar. */
void pp_own_cells(const struct pp_page *page, enum pp_metric metric, const struct pp_figures *figures);

/* Two cells: a percentage with a bar, then HIT / TOTAL. */
void pp_ratio_cells(const struct pp_page *page, struct pp_ratio ratio);

/* The headings of those cells, for the first so many metrics. */
void pp_ratio_headings(const struct pp_page *page, unsigned metrics);

/* A row's name: a centre, and where it is. */
void pp_centre_cell(const struct pp_page *page, uint32_t centre);

/* What a library call cost, as far as that was measured: time and its share, bytes and blocks. */
void pp_library_call_headings(const struct pp_page *page);
void pp_library_call_cells(const struct pp_page *page, const struct pp_cost *cost);

/* Entries of a <dl class=figures>. `detail` is a format of markup. */
void pp_figure(const struct pp_page *page, const char *title, const char *value, const char *detail, ...)
    G_GNUC_PRINTF(4, 5);
void pp_ratio_figure(const struct pp_page *page, const char *title, struct pp_ratio ratio);

#endif
