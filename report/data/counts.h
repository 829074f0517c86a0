/* From the counters of a live or totals file to tallies. See Note [Counts and tests]. */
#ifndef PP_COUNTS_H
#define PP_COUNTS_H

#include "core/format/data_format.h"
#include "report/data/units.h"

/* A COUNTERS, FLAGS, COUNTS or HITS row. */
struct pp_counted {
    struct pp_unit_sums *unit;
    const char *label; /* from pp_units_label(), or NULL if the row names no test */
    const struct pp_row *row;
};

/* Whether the row has the size and the indexes that its unit allows. */
bool pp_counted_holds(const struct pp_counted *counted);

/* Adds the rows of one file, which it reorders. `current` is the label of the test in progress, or NULL. */
void pp_add_counted(struct pp_counted *rows, size_t count, const char *current);

#endif
