/* The rows of a file that was read into memory. SPDX-License-Identifier: MIT */
#ifndef PP_ROWS_H
#define PP_ROWS_H

#include "core/format/data_format.h"

struct pp_rows {
    char *bytes;
    size_t size;
};

/* The row after `last`, or the first if that is NULL, among rows whose sizes are sound. NULL at the end. */
static inline const struct pp_row *pp_next_row(struct pp_rows rows, const struct pp_row *last)
{
    const char *next = last ? (const char *)last + last->size : rows.bytes;
    return next < rows.bytes + rows.size ? (const void *)next : NULL;
}

#endif
