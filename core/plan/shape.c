#include "core/plan/shape.h"

#include "core/format/abi.h"
#include "core/format/hash.h"
#include "core/unit/unit_private.h"

void pp_shape_begin(struct pp_shape_builder *builder)
{
    struct pp_shape_path caller = {0};

    builder->paths = PP_NEW_ARRAY(struct pp_shape_path);
    builder->slots = PP_NEW_ARRAY(struct pp_shape_slot);
    builder->calls = PP_NEW_ARRAY(uint32_t);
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

uint32_t pp_shape_slot_offset(struct pp_shape_builder *builder, uint32_t path, const struct pp_event *call)
{
    static const struct pp_event none;
    const struct pp_event *event = call ? call : &none;
    struct pp_shape_slot slot = {path, event->type};
    uint64_t key = pp_key_number(pp_key_number(pp_hash(&slot, sizeof slot), event->value), event->call);
    uint32_t index = find_or_add(builder, key, builder->slots, &slot);

    if (index == builder->calls->len)
        g_array_append_val(builder->calls, event->call);
    return pp_shape_entries_offset(builder->paths->len) + index * sizeof(struct pp_slot);
}

void pp_shape_end(struct pp_shape_builder *builder, struct pp_unit *unit, GByteArray *bytes)
{
    struct pp_shape shape = {0, builder->paths->len, builder->slots->len};
    const uint32_t *calls = (const void *)builder->calls->data;
    size_t path_bytes = shape.paths * sizeof(struct pp_shape_path);
    size_t slot_bytes = shape.slots * sizeof(struct pp_shape_slot);

    shape.key =
        pp_key_number(pp_hash(builder->paths->data, path_bytes), pp_hash(builder->slots->data, slot_bytes));
    for (uint32_t slot = 0; slot < shape.slots; slot++)
        shape.key = pp_key_number(shape.key, calls[slot] ? pp_unit_call_key(unit, calls[slot]) : 0);
    shape.key |= 1;
    for (uint32_t slot = 0; slot < shape.slots; slot++)
        if (calls[slot])
            pp_unit_place_call(unit, calls[slot], pp_call_id(shape.key, slot));
    g_byte_array_append(bytes, (const guint8 *)&shape, sizeof shape);
    g_byte_array_append(bytes, (const guint8 *)builder->paths->data, path_bytes);
    if (slot_bytes)
        g_byte_array_append(bytes, (const guint8 *)builder->slots->data, slot_bytes);
    g_array_unref(builder->paths);
    g_array_unref(builder->slots);
    g_array_unref(builder->calls);
    g_hash_table_unref(builder->known);
}
