/* Finds things in the descriptions of a module, with every offset checked. SPDX-License-Identifier: MIT */
#ifndef PP_DESCRIPTIONS_H
#define PP_DESCRIPTIONS_H

#include <stdint.h>

#include "core/format/description_format.h"

/* Reads a field of a description, which is little-endian on every processor. */
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define PP_FIELD(field) ((__typeof__(field))(__builtin_bswap64(field) >> (64 - 8 * sizeof(field))))
#else
#define PP_FIELD(field) (field)
#endif

/* The description after `last`, or the first if that is NULL. NULL at the end. */
const struct pp_description_header *pp_next_description(const char *start, const char *end,
                                                        const struct pp_description_header *last);

struct pp_entries {
    const char *first;
    uint32_t count;
    uint32_t stride;
};

/* A section's entries: none if it is missing, or they are shorter than `entry_size`. */
struct pp_entries pp_description_entries(const struct pp_description_header *description,
                                         enum pp_section_kind kind, uint32_t entry_size);

static inline const void *pp_entry(struct pp_entries entries, uint32_t index)
{
    return entries.first + (uint64_t)index * entries.stride;
}

const char *pp_description_string(const struct pp_description_header *description, uint32_t offset);

#endif
