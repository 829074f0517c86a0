/* What the fuzz targets share. Each defines LLVMFuzzerTestOneInput(). */
#ifndef PPF_HARNESS_H
#define PPF_HARNESS_H

#include "core/cli/cli.h"
#include "report/data/collection.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Replaces a file in the working folder, which scripts/fuzz makes for the purpose. */
void ppf_write(const char *name, const uint8_t *data, size_t size);

/* profreport's options, from words that end with NULL. */
struct pp_cli *ppf_options(const char *const *words);

/* Finishes and frees the collection. On the way it makes every profile output, and aborts unless the costs
 * add up and the merged file reads back as itself. It opens none of the paths that the data names. */
void ppf_exercise(struct pp_collection *collection);

#endif
