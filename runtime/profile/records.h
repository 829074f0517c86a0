/* See Note [Records and slots]. SPDX-License-Identifier: MIT */
#ifndef PP_RECORDS_H
#define PP_RECORDS_H

#include "runtime/profile/nodes.h"

/* The runtime's own words in a record: the `runtime` of a slot that knows the caller, and an offset. */
enum { PP_RECORD_CALLER, PP_RECORD_SHAPE };

/* A thread's records, probed in a line from (caller + key) & mask. It is searched in assembly, before any
 * register is saved; see Note [Safe to read at any moment]. Zeros are an empty table. */
struct pp_record_table {
    uint32_t mask; /* of a byte offset into `keys` */
    uint32_t count;
    uint64_t *keys[]; /* each points to a record's */
};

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

/* The body of __profplug_miss, once the table has failed it. */
void *pp_find_record(const struct pp_shape *shape);

void pp_inherit_record(struct pp_record_row *to, const struct pp_record_row *from, size_t end);

#endif
