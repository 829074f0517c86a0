/* Merges counts, by Note [Counts and tests]. SPDX-License-Identifier: MIT */
#ifndef PP_MERGE_COUNTS_H
#define PP_MERGE_COUNTS_H

#include "runtime/base/memory.h"
#include "runtime/storage/rows.h"

struct pp_count_merger;

static inline bool pp_is_count_row(const struct pp_row *row)
{
    return row->kind >= PP_ROW_COUNTERS && row->kind <= PP_ROW_HITS;
}

/* NULL, or false, for the failures of pp_merge_rows(). The output needs room for the bound. */
struct pp_count_merger *pp_gather_counts(int folder, struct pp_arena *arena, struct pp_rows input);
size_t pp_merged_counts_bound(const struct pp_count_merger *merger);
bool pp_write_merged_counts(struct pp_count_merger *merger, struct pp_rows *output);

#endif
