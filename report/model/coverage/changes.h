/* What --patch or --since changed, in today's files. */
#ifndef PP_COVERAGE_CHANGES_H
#define PP_COVERAGE_CHANGES_H

#include "report/model/coverage/gather.h"
#include "report/model/coverage/token_changes.h"

struct pp_changes;

/* A patch that does not lead to the present texts is an error. Adds strings to `warnings`. */
struct pp_changes *pp_changes_load(const struct pp_cli *options, struct pp_sources *sources,
                                   const struct pp_gathering *gathering, GPtrArray *warnings, GError **error);
void pp_changes_free(struct pp_changes *changes);

/* The changed ones among the sources that coverage reports on. The caller frees the list. */
GList *pp_changed_sources(const struct pp_changes *changes);

/* False if the patch does not name the source. If that cannot be read, `tokens` has only lines, and no
 * outline. The caller clears it. Thread-safe. */
bool pp_changes_in(const struct pp_changes *changes, const struct pp_source *source,
                   struct pp_token_changes *tokens);

#endif
