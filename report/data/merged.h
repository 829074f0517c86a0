/* Merged files: see docs/merged-format.md. They are written by pp_dataset_merged(). */
#ifndef PP_MERGED_H
#define PP_MERGED_H

#include "report/data/collection.h"

#define PP_MERGED_MAGIC 0x474d5050u /* "PPMG" */
#define PP_MERGED_VERSION 1
#define PP_MERGED_MAX_SIZE (UINT64_C(1) << 32)

struct pp_merged_header {
    uint32_t magic;
    uint32_t version;
    uint64_t size;     /* of the whole file */
    uint64_t checksum; /* pp_hash() of what follows the header */
};

enum pp_merged_section {
    PP_MERGED_STRINGS = 1,
    PP_MERGED_TESTS,
    PP_MERGED_UNIT,
    PP_MERGED_TABLE,
    PP_MERGED_SIZE,
};

/* Each adds all of a file, or on failure nothing; but a fault in one of its sizes is found after its totals
 * were added. */
bool pp_merged_read(const void *bytes, size_t size, const struct pp_collection *collection, GError **error);
bool pp_merged_read_file(const char *path, const struct pp_collection *collection, GError **error);

#endif
