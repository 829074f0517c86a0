/* See Note [Records and slots]. SPDX-License-Identifier: MIT */
#ifndef PP_RECORDS_H
#define PP_RECORDS_H

#include "runtime/profile/nodes.h"

/* A thread's records, probed in a line from (caller + key) & mask. It is searched in assembly, before any
 * register is saved; see Note [Safe to read at any moment]. Zeros are an empty table. */
struct pp_record_table {
    uint32_t mask; /* of a byte offset into `keys` */
    uint32_t count;
    uint64_t *keys[]; /* each points to a record's */
};

/* What the assembly of __profplug_miss does by itself. NULL if the table lacks the record. */
void *pp_known_record(const struct pp_shape *shape);

/* The body of __profplug_miss, once the table has failed it. */
void *pp_find_record(const struct pp_shape *shape);

void pp_inherit_record(struct pp_record_row *to, const struct pp_record_row *from, size_t end);

#endif
