/* SPDX-License-Identifier: MIT */
#include "runtime/base/descriptions.h"

#include <stddef.h>

const struct pp_description_header *pp_next_description(const char *start, const char *end,
                                                        const struct pp_description_header *last)
{
    for (const char *at = last ? (const char *)last + PP_FIELD(last->size) : start;
         end - at >= (ptrdiff_t)sizeof *last; at += sizeof(uint64_t)) {
        const struct pp_description_header *next = (const void *)at;

        if (PP_FIELD(next->magic) == PP_DESCRIPTION_MAGIC && PP_FIELD(next->size) % sizeof(uint64_t) == 0 &&
            PP_FIELD(next->size) <= (size_t)(end - at) &&
            PP_FIELD(next->size) >= sizeof *next + PP_FIELD(next->sections) * sizeof(struct pp_section))
            return next;
    }
    return NULL;
}

struct pp_entries pp_description_entries(const struct pp_description_header *description,
                                         enum pp_section_kind kind, uint32_t entry_size)
{
    const struct pp_section *sections = (const void *)(description + 1);

    for (const struct pp_section *section = sections; section < sections + PP_FIELD(description->sections);
         section++)
        if (PP_FIELD(section->kind) == kind && PP_FIELD(section->entry_size) >= entry_size &&
            PP_FIELD(section->offset) + (uint64_t)PP_FIELD(section->count) * PP_FIELD(section->entry_size) <=
                PP_FIELD(description->size))
            return (struct pp_entries){(const char *)description + PP_FIELD(section->offset),
                                       PP_FIELD(section->count), PP_FIELD(section->entry_size)};
    return (struct pp_entries){0};
}

const char *pp_description_string(const struct pp_description_header *description, uint32_t offset)
{
    struct pp_entries strings = pp_description_entries(description, PP_SECTION_STRINGS, 1);

    return offset < strings.count ? strings.first + offset : "";
}
