/* The lines that --patch or --since changed, in today's files. */
#ifndef PP_COVERAGE_CHANGES_H
#define PP_COVERAGE_CHANGES_H

#include "report/model/coverage/gather.h"

/* Line numbers, ascending; they may repeat. */
struct pp_file_changes {
    GArray *added;
    GArray *removed_before;
};

/* From struct pp_source to struct pp_file_changes, for the sources that coverage reports on. A patch that
 * does not lead to their present texts is an error. */
GHashTable *pp_changes_load(const struct pp_cli *options, struct pp_sources *sources,
                            const struct pp_gathering *gathering, GError **error);

#endif
