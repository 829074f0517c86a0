/* What the profile's text outputs share. A figure that was not measured is "?". */
#ifndef PP_PROFILE_TEXT_H
#define PP_PROFILE_TEXT_H

#include "report/model/profile/profile.h"
#include "report/text/grid.h"
#include "report/text/text.h"
#include "report/util/format.h"

struct pp_formatted pp_show(const char *format, ...) G_GNUC_PRINTF(1, 2);
struct pp_formatted pp_show_count(uint64_t count);

/* In the unit of the profile's clock. */
struct pp_formatted pp_show_time(const struct pp_profile *profile, double time);
struct pp_formatted pp_show_bytes(const struct pp_profile *profile, uint64_t bytes);

/* As parts of the profile's total. */
struct pp_formatted pp_show_time_share(const struct pp_profile *profile, const struct pp_cost *cost);
struct pp_formatted pp_show_bytes_share(const struct pp_profile *profile, const struct pp_cost *cost);

/* Such as "+12.5%", "-3.0%", "0" or "new". */
struct pp_formatted pp_show_growth(uint64_t before, uint64_t after);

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

/* If they are not, the error says why `option` cannot work. */
bool pp_leaks_are_known(const struct pp_profile *profile, const char *option, GError **error);

/* Tables that stand in the summary too. */
void pp_print_flat_table(const struct pp_report *report, size_t most, FILE *out);
void pp_print_hot_lines(const struct pp_profile *profile, FILE *out);
void pp_print_heap_totals(const struct pp_profile *profile, FILE *out);
void pp_print_change_table(const struct pp_report *report, size_t most, FILE *out);

#endif
