/* What was added to some data since an earlier state of it. */
#ifndef PP_DIFFERENCE_H
#define PP_DIFFERENCE_H

#include "report/data/collection.h"

/* Takes `earlier` out of a collection that is complete but not finished: its counts, its events, and the runs
 * that had ended. The heap is a state and no sum, so that of a run that went on stays whole. Fails if the
 * collection does not hold all of `earlier`, and is then fit only to be freed. */
bool pp_collection_subtract(struct pp_collection *collection, const struct pp_dataset *earlier,
                            GError **error);

#endif
