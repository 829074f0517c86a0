/* From a dataset to the coverage model, which borrows from the dataset and the sources. */
#ifndef PP_COVERAGE_BUILD_H
#define PP_COVERAGE_BUILD_H

#include "report/data/dataset.h"
#include "report/model/coverage/coverage.h"

/* Sets `coverage` to NULL if nothing was built with line counters. */
bool pp_coverage_new(const struct pp_dataset *dataset, struct pp_sources *sources,
                     const struct pp_cli *options, struct pp_coverage **coverage, GError **error);

/* A baseline may describe older texts, and has no patch. NULL if nothing was built with line counters. */
struct pp_coverage *pp_baseline_coverage_new(const struct pp_dataset *dataset, struct pp_sources *sources,
                                             const struct pp_cli *options);

void pp_coverage_free(struct pp_coverage *coverage);

#endif
