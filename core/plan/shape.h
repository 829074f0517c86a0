/* Builds a function's shape: see Note [Records and slots] in core/format/abi.h. Private to core. */
#ifndef PP_SHAPE_H
#define PP_SHAPE_H

#include "core/plan/graph.h"

#include <glib.h>

struct pp_shape_builder {
    GArray *paths, *slots;
    GArray *calls; /* for each slot: its event's `call` */
    GHashTable *known;
};

void pp_shape_begin(struct pp_shape_builder *builder);

/* Finds or adds a path. All paths come before the first slot, whose offset depends on their number. */
uint32_t pp_shape_path(struct pp_shape_builder *builder, uint32_t parent, uint64_t centre);

/* Offsets in a record. Each callee has a slot of its own, so that each slot caches one record. `call` is NULL
 * for a slot that only stands for the path. */
uint32_t pp_shape_entries_offset(uint32_t path);
uint32_t pp_shape_slot_offset(struct pp_shape_builder *builder, uint32_t path, const struct pp_event *call);

/* Appends the pp_shape and its arrays, tells the unit of its calls, and frees the builder's memory. */
void pp_shape_end(struct pp_shape_builder *builder, struct pp_unit *unit, GByteArray *bytes);

#endif
