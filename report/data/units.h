/* The compiled files that the inputs describe, and the sums of their tallies. All of it is thread-safe. */
#ifndef PP_UNITS_H
#define PP_UNITS_H

#include "report/data/dataset.h"

struct pp_units;

struct pp_unit_sums {
    struct pp_description *description;
    /* Counter c adds to the tallies from tallies_of[first_term[c]] up to tallies_of[first_term[c + 1]]. */
    uint32_t *first_term, *tallies_of;

    /* Private. */
    GMutex lock;
    uint64_t *tallies;
    GHashTable *tests; /* from a label to its share */
    struct pp_test_tallies *sorted_tests;
    bool listed, loaded;
};

struct pp_units *pp_units_new(void);
void pp_units_free(struct pp_units *units);

/* The unit whose description starts at `bytes`. One that is known already is not validated again. A unit
 * stays out of the dataset until it is listed. */
struct pp_unit_sums *pp_units_describe(struct pp_units *units, const void *bytes, size_t size,
                                       GError **error);

/* NULL unless it has been described. */
struct pp_unit_sums *pp_units_find(struct pp_units *units, uint64_t id);

/* pp_units_describe() for each description in the bytes of a PP_DESCRIPTION_SECTION. */
GPtrArray *pp_units_describe_all(struct pp_units *units, const void *bytes, size_t size, GError **error);

void pp_unit_list(struct pp_unit_sums *unit, bool loaded);

/* A label's one copy, which lives as long as `units`. */
const char *pp_units_label(struct pp_units *units, const char *text);

/* Adds to the total if `label` is NULL. Else says how much of the total that test made: `label` must come
 * from pp_units_label(), and the counts must be in the order of their tallies. */
void pp_unit_add(struct pp_unit_sums *unit, const char *label, const struct pp_tally_count *counts,
                 size_t count);

/* Adds all the counts of other units, which nothing else may be using. */
bool pp_units_absorb(struct pp_units *units, const struct pp_units *more, GError **error);

/* Takes out the counts of another dataset's unit, whose labels are `tests`. False if they are not all there.
 */
bool pp_units_subtract(struct pp_units *units, const struct pp_unit_data *earlier, const char *const *tests);

/* Sets the dataset's `units` and `tests`, which live as long as `units`. Call it once, last. */
void pp_units_publish(struct pp_units *units, struct pp_dataset *dataset);

#endif
