/* The part of merging that follows Note [Counts and tests]. SPDX-License-Identifier: MIT */
#ifndef PP_MERGE_COUNTS_H
#define PP_MERGE_COUNTS_H

#include "core/format/data_format.h"
#include "runtime/storage/merge.h"

struct pp_count_merger;

/* The row after `last`, or the first if that is NULL, among rows whose sizes are sound. NULL at the end. */
static inline const struct pp_row *pp_next_row(struct pp_rows rows, const struct pp_row *last)
{
    const char *next = last ? (const char *)last + last->size : rows.bytes;
    return next < rows.bytes + rows.size ? (const void *)next : NULL;
}

static inline bool pp_is_count_row(const struct pp_row *row)
{
    return row->kind >= PP_ROW_COUNTERS && row->kind <= PP_ROW_HITS;
}

/* NULL, or false, for the failures of pp_merge_rows(). The output needs room for the bound. */
struct pp_count_merger *pp_gather_counts(int folder, struct pp_arena *arena, struct pp_rows input);
size_t pp_merged_counts_bound(const struct pp_count_merger *merger);
bool pp_write_merged_counts(struct pp_count_merger *merger, struct pp_rows *output);

#endif
