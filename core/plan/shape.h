/* Builds a function's shape: see Note [Records and slots] in core/format/abi.h. Private to core. */
#ifndef PP_SHAPE_H
#define PP_SHAPE_H

#include <glib.h>
#include <stdint.h>

struct pp_shape_builder {
    GArray *paths, *slots;
    GHashTable *known;
};

void pp_shape_begin(struct pp_shape_builder *builder);

/* Finds or adds a path. All paths come before the first slot, whose offset depends on their number. */
uint32_t pp_shape_path(struct pp_shape_builder *builder, uint32_t parent, uint64_t centre);

/* Offsets in a record. `callee` tells apart the slots of one path, so that each caches one record. */
uint32_t pp_shape_entries_offset(uint32_t path);
uint32_t pp_shape_slot_offset(struct pp_shape_builder *builder, uint32_t path, uint64_t callee,
                              uint32_t type);

/* Appends the pp_shape and its arrays, and frees the builder's memory. */
void pp_shape_end(struct pp_shape_builder *builder, GByteArray *bytes);

#endif
