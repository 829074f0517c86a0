/* --sources: the files that should have been measured. */
#ifndef PP_COVERAGE_EXPECTED_H
#define PP_COVERAGE_EXPECTED_H

#include "report/model/coverage/gather.h"

/* Those under the root that match a glob, and that the data does not know, as struct pp_source sorted by
 * path. NULL if a glob matches no source. */
GPtrArray *pp_find_unmeasured(const struct pp_gathering *gathering, struct pp_sources *sources,
                              const char *const *globs, GError **error);

#endif
