/* A dataset while it is being added up. */
#ifndef PP_COLLECTION_H
#define PP_COLLECTION_H

#include "report/data/raw_profile.h"
#include "report/data/units.h"

/* Threads may share `units` and `raw`. */
struct pp_collection {
    struct pp_dataset dataset; /* first, so that a dataset leads back here */
    struct pp_units *units;
    struct pp_raw_profile *raw;
    GPtrArray *sources, *warnings; /* of strings that they own */
    struct pp_run *runs;
    struct pp_sizes *sizes; /* NULL unless they are wanted: see Note [Sizes] */
};

/* Whether finished or not, it is freed by pp_dataset_free(&collection->dataset). */
struct pp_collection *pp_collection_new(void);

/* Sorts everything and fills in the dataset. Nothing can be added afterwards. */
struct pp_dataset *pp_collection_finish(struct pp_collection *collection);

/* The same two, for a collection that has no sizes. */
struct pp_dataset *pp_collection_finish_alone(struct pp_collection *collection, bool sorted);
void pp_collection_free_alone(struct pp_collection *collection);

#endif
