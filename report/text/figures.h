/* What the profile's text outputs share. */
#ifndef PP_TEXT_FIGURES_H
#define PP_TEXT_FIGURES_H

#include "report/model/choices.h"
#include "report/model/profile/statistics.h"
#include "report/text/grid.h"
#include "report/text/profile.h"
#include "report/util/format.h"

/* "file:line", or "" for a centre that has none; newly allocated. */
char *pp_show_place(const struct pp_centre *centre);

/* Prints a sentence, broken between words to fit the terminal. */
void pp_print_sentence(FILE *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* How the options changed the figures; nothing if they did not. */
void pp_print_notes(const struct pp_profile *profile, FILE *out);

/* Those, and the lines about total time and allocation that head a table. */
void pp_print_totals(const struct pp_profile *profile, FILE *out);

/* Says how many rows were left out, if any were. */
void pp_print_remainder(FILE *out, size_t shown, size_t all, const char *option);

/* Tables that stand in the summary too. */
void pp_print_flat_table(const struct pp_report *report, size_t most, FILE *out);
void pp_print_hot_lines(const struct pp_profile *profile, FILE *out);
void pp_print_heap_totals(const struct pp_profile *profile, FILE *out);
void pp_print_change_table(const struct pp_report *report, size_t most, FILE *out);

#endif
