/* What the profile's text outputs share. A figure that was not measured is "?". */
#ifndef PP_TEXT_FIGURES_H
#define PP_TEXT_FIGURES_H

#include "report/model/profile/profile.h"
#include "report/text/grid.h"
#include "report/text/profile.h"
#include "report/util/format.h"

struct pp_formatted pp_show_count(uint64_t count);

/* In the unit of the profile's clock. */
struct pp_formatted pp_show_time(const struct pp_profile *profile, double time);
struct pp_formatted pp_show_bytes(const struct pp_profile *profile, uint64_t bytes);

/* As parts of the profile's total. */
struct pp_formatted pp_show_time_share(const struct pp_profile *profile, const struct pp_cost *cost);
struct pp_formatted pp_show_bytes_share(const struct pp_profile *profile, const struct pp_cost *cost);

/* "file:line", or "" for a centre that has none; newly allocated. */
char *pp_show_place(const struct pp_centre *centre);

/* Prints a sentence, broken between words to fit the terminal. */
void pp_print_sentence(FILE *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The lines about total time and allocation that head a table. */
void pp_print_totals(const struct pp_profile *profile, FILE *out);

/* The centres that ran, in the order of --sort, or else of `fallback`, one of its values. Of uint32_t. */
GArray *pp_ranked_centres(const struct pp_report *report, const char *fallback);

/* --top, or else `fallback`. */
size_t pp_most_rows(const struct pp_report *report, size_t fallback);

/* Says how many rows were left out, if any were. */
void pp_print_remainder(FILE *out, size_t shown, size_t all, const char *option);

/* Tables that stand in the summary too. */
void pp_print_flat_table(const struct pp_report *report, size_t most, FILE *out);
void pp_print_hot_lines(const struct pp_profile *profile, FILE *out);
void pp_print_heap_totals(const struct pp_profile *profile, FILE *out);
void pp_print_change_table(const struct pp_report *report, size_t most, FILE *out);

#endif
