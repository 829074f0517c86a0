#include "core/plan/shape.h"

#include "core/format/abi.h"
#include "core/format/hash.h"
#include "core/unit/unit_private.h"

void pp_shape_begin(struct pp_shape_builder *builder)
{
    struct pp_shape_path caller = {0};

    builder->paths = PP_NEW_ARRAY(struct pp_shape_path);
    builder->slots = PP_NEW_ARRAY(struct pp_shape_slot);
    builder->known = g_hash_table_new(NULL, NULL);
    g_array_append_val(builder->paths, caller);
}

static uint32_t find_or_add(struct pp_shape_builder *builder, uint64_t key, GArray *array, const void *entry)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(builder->known, GSIZE_TO_POINTER(key)));

    if (!number) {
        number = g_array_append_vals(array, entry, 1)->len;
        g_hash_table_insert(builder->known, GSIZE_TO_POINTER(key), GUINT_TO_POINTER(number));
    }
    return number - 1;
}

uint32_t pp_shape_path(struct pp_shape_builder *builder, uint32_t parent, uint64_t centre)
{
    struct pp_shape_path path = {centre, parent, 0};

    return find_or_add(builder, pp_hash(&path, sizeof path), builder->paths, &path);
}

uint32_t pp_shape_entries_offset(uint32_t path)
{
    return PP_RECORD_HEADER + path * sizeof(uint64_t);
}

uint32_t pp_shape_slot_offset(struct pp_shape_builder *builder, uint32_t path, uint64_t callee, uint32_t type)
{
    struct pp_shape_slot slot = {path, type};
    uint64_t key = pp_key_number(pp_hash(&slot, sizeof slot), callee);

    return pp_shape_entries_offset(builder->paths->len) +
           find_or_add(builder, key, builder->slots, &slot) * sizeof(struct pp_slot);
}

void pp_shape_end(struct pp_shape_builder *builder, GByteArray *bytes)
{
    struct pp_shape shape = {0, builder->paths->len, builder->slots->len};
    size_t path_bytes = shape.paths * sizeof(struct pp_shape_path);
    size_t slot_bytes = shape.slots * sizeof(struct pp_shape_slot);

    shape.key =
        pp_key_number(pp_hash(builder->paths->data, path_bytes), pp_hash(builder->slots->data, slot_bytes)) |
        1;
    g_byte_array_append(bytes, (const guint8 *)&shape, sizeof shape);
    g_byte_array_append(bytes, (const guint8 *)builder->paths->data, path_bytes);
    if (slot_bytes)
        g_byte_array_append(bytes, (const guint8 *)builder->slots->data, slot_bytes);
    g_array_unref(builder->paths);
    g_array_unref(builder->slots);
    g_hash_table_unref(builder->known);
}
