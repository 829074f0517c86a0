/* Finds the way from a record to its caller, shape and slots. SPDX-License-Identifier: MIT */
#ifndef PP_RECORD_LAYOUT_H
#define PP_RECORD_LAYOUT_H

#include "runtime/storage/store.h"

struct pp_node;

/* The runtime's own words in a record: the `runtime` of a slot that knows the caller, and an offset. */
enum { PP_RECORD_CALLER, PP_RECORD_SHAPE };

static inline struct pp_node *pp_caller_of(const struct pp_record_row *record)
{
    return pp_store_at(record->runtime[PP_RECORD_CALLER] - 1);
}

/* The shape's slots follow its paths. */
static inline const struct pp_shape_row *pp_shape_of(const struct pp_record_row *record)
{
    return pp_store_at(record->runtime[PP_RECORD_SHAPE]);
}

static inline struct pp_slot *pp_slots_of(const struct pp_record_row *record)
{
    return (struct pp_slot *)(record->entries + record->paths);
}

#endif
