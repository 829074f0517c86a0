/* The runs of each PROFPLUG_SIZE, apart.
 *
 * Note [Sizes]
 *
 * Runs add up, and growth needs them not to. So the runtime gives each size a data folder of its own, inside
 * the usual one, and a merged file holds a merged file for each. Those runs are in the totals as well, so
 * a reader that does not care for sizes need know nothing of them.
 */
#ifndef PP_SIZES_H
#define PP_SIZES_H

#include "report/data/collection.h"

struct pp_sizes *pp_sizes_new(enum pp_size_use use);
void pp_sizes_free(struct pp_sizes *sizes);

/* The size that the runs in a data folder had; 0 if they had none. */
double pp_size_of_folder(const char *path);

/* The collection of one size, made if need be. Thread-safe. */
struct pp_collection *pp_sizes_at(struct pp_sizes *sizes, double size);

/* Adds the runs of every size to the totals. */
bool pp_sizes_add_up(const struct pp_sizes *sizes, struct pp_collection *totals, GError **error);

void pp_sizes_resolve_samples(struct pp_sizes *sizes);

/* As pp_collection_subtract(), for each size that `earlier` has. */
bool pp_sizes_subtract(struct pp_sizes *sizes, const struct pp_dataset *earlier, GError **error);

/* Finishes the collections, and sets the dataset's `sizes`. Call it once, last. */
void pp_sizes_publish(struct pp_sizes *sizes, struct pp_dataset *dataset);

#endif
