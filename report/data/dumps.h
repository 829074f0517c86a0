/* From the dumps in a log to runs. See Note [Freestanding code]. */
#ifndef PP_DUMPS_H
#define PP_DUMPS_H

#include "report/data/collection.h"

/* Whether an input that is a file can be read, and does not start as a merged, live or totals file does. */
bool pp_is_log(const char *path);

/* Adds each run in the log whose dump is whole. Their units must have been read from the objects. Adds a
 * GError to `faults` for each other dump, and if there is none at all. */
void pp_dumps_read(const char *path, const struct pp_collection *collection, bool has_objects,
                   GPtrArray *faults);

#endif
