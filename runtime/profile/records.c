/* SPDX-License-Identifier: MIT */
#include "runtime/profile/records.h"

#include "runtime/base/text.h"
#include "runtime/profile/record_layout.h"
#include "runtime/storage/lock.h"

enum { FIRST_CAPACITY = 64, WORD = sizeof(uint64_t) };

_Static_assert(offsetof(struct pp_record_row, entries) - offsetof(struct pp_record_row, key) ==
                   PP_RECORD_HEADER,
               "probes find the entries at a fixed distance from the key");
_Static_assert(!PP_HAS_ASSEMBLY ||
                   (offsetof(struct pp_local, records) == 16 && offsetof(struct pp_record_table, keys) == 8 &&
                    offsetof(struct pp_record_row, runtime) - offsetof(struct pp_record_row, key) == 8),
               "the slow paths in assembly use these offsets");

static struct pp_table shapes;

static struct pp_record_row *record_at(uint64_t *key)
{
    return (void *)((char *)key - offsetof(struct pp_record_row, key));
}

static uint64_t **place_for(struct pp_record_table *table, uint32_t caller, uint64_t key)
{
    for (uint32_t at = caller + (uint32_t)key;; at += WORD) {
        uint64_t **place = &table->keys[(at & table->mask) / WORD];

        if (!*place || (**place == key && record_at(*place)->runtime[PP_RECORD_CALLER] == caller))
            return place;
    }
}

static uint64_t *find(const struct pp_thread *thread, const struct pp_node *caller, uint64_t key)
{
    uint64_t *found = caller ? *place_for(thread->records, caller->slot.runtime, key) : NULL;

    /* A signal handler may have filled the empty place just now. */
    return found && *found == key && pp_caller_of(record_at(found)) == caller ? found : NULL;
}

static void put(struct pp_record_table *table, uint64_t *key)
{
    table->count++;
    PP_PUBLISH(*place_for(table, record_at(key)->runtime[PP_RECORD_CALLER], *key), key);
}

static bool make_room(struct pp_thread *thread)
{
    const struct pp_record_table *old = thread->records;
    size_t capacity = old->mask ? old->mask / WORD + 1 : 0;

    if (3 * (size_t)old->count < capacity)
        return true;

    size_t doubled = capacity ? 2 * capacity : FIRST_CAPACITY;
    struct pp_record_table *table = pp_allocate(&pp_lasting, sizeof *table + doubled * WORD);
    if (!table)
        return false;
    table->mask = (doubled - 1) * WORD;
    for (size_t i = 0; i < capacity; i++)
        if (old->keys[i])
            put(table, old->keys[i]);
    PP_PUBLISH(thread->records, table);
    __profplug_thread.records = table;
    pp_spend_on_contexts(doubled * WORD);
    return true;
}

/* A copy, since the original goes with its library. */
static struct pp_shape_row *stored_shape(const struct pp_shape *shape)
{
    struct pp_shape_row *row = pp_table_find(&shapes, shape->key);
    size_t size = sizeof *shape + shape->paths * sizeof(struct pp_shape_path) +
                  shape->slots * sizeof(struct pp_shape_slot);

    if (row || !(row = pp_store_add(PP_ROW_SHAPE, sizeof row->row + size, NULL)))
        return row;
    memcpy(&row->shape, shape, size);
    pp_store_publish();
    return pp_table_add(&shapes, &pp_lasting, shape->key, row) ? row : NULL;
}

static uint32_t distance_back(const struct pp_record_row *record, const struct pp_slot *slot)
{
    return (uint32_t)((const char *)slot - (const char *)record);
}

static uint64_t *add(struct pp_thread *thread, const struct pp_node *caller, const struct pp_shape *shape)
{
    struct pp_shape_row *stored = make_room(thread) ? stored_shape(shape) : NULL;
    /* The slot at the end is for pp_call_of(). */
    size_t size = sizeof(struct pp_record_row) + ((size_t)shape->paths + shape->slots + 1) * WORD;
    struct pp_record_row *record = stored ? pp_store_add(PP_ROW_RECORD, size, thread) : NULL;

    if (!record)
        return NULL;
    record->part = caller->stored.part;
    record->caller = caller->stored.id;
    record->key = shape->key;
    record->runtime[PP_RECORD_CALLER] = caller->slot.runtime;
    record->runtime[PP_RECORD_SHAPE] = pp_store_offset(stored);
    record->paths = shape->paths;
    for (struct pp_slot *slot = pp_slots_of(record); distance_back(record, slot) < size; slot++)
        slot->runtime = distance_back(record, slot);
    pp_store_publish();
    pp_spend_on_contexts(size);
    put(thread->records, &record->key);
    return &record->key;
}

void pp_inherit_record(struct pp_record_row *to, const struct pp_record_row *from, size_t end)
{
    const struct pp_slot *inherited = pp_slots_of(from);

    *to = *from;
    for (struct pp_slot *slot = pp_slots_of(to); distance_back(to, slot) < to->row.size; slot++) {
        uint32_t word = PP_OBSERVE(inherited++->runtime);
        slot->runtime = word & 1 && word < end ? word : distance_back(to, slot);
    }
}

/* The table has no entry for a slot that is another thread's, or in pp_void, or whose callees are past the
 * cap. These can be hot too, so they get a second chance without the lock. */
static uint64_t *find_for_stranger(const struct pp_thread *thread, const struct pp_slot *slot, uint64_t key)
{
    const struct pp_node *node = pp_known_node(slot);
    uint64_t *found = node ? find(thread, pp_find_twin(thread, node), key) : NULL;

    if (!found && (node ? !pp_has_room_for_contexts() : !slot->runtime))
        found = find(thread, pp_find_cut_node(thread, node), key);
    return found;
}

static uint64_t *find_or_add(struct pp_slot *slot, const struct pp_shape *shape)
{
    uint64_t mask = pp_lock();
    struct pp_thread *thread = pp_this_thread();
    struct pp_node *caller = thread ? pp_node_of(thread, slot) : NULL;
    uint64_t *key = caller ? find(thread, caller, shape->key) : NULL;

    if (caller && !key && !pp_has_room_for_contexts()) {
        caller = pp_cut_node(thread, caller);
        key = find(thread, caller, shape->key);
    }
    if (caller && !key)
        key = add(thread, caller, shape);
    if (!key)
        pp_store_fail(-ENOMEM);
    pp_unlock(mask);
    return key;
}

void *pp_known_record(const struct pp_shape *shape)
{
    struct pp_slot *slot = __profplug_thread.head.current;
    struct pp_record_table *table = __profplug_thread.records;
    uint32_t caller = slot->runtime;
    uint64_t *key = *place_for(table, caller, shape->key);

    if (!key || *key != shape->key || record_at(key)->runtime[PP_RECORD_CALLER] != caller)
        return NULL;
    slot->callee = (int32_t)((char *)key - (char *)slot);
    return key;
}

void *pp_find_record(const struct pp_shape *shape)
{
    struct pp_local *local = &__profplug_thread;
    struct pp_slot *slot = local->head.current;
    uint64_t *key = local->self ? find_for_stranger(local->self, slot, shape->key) : NULL;

    if (!key && !(key = find_or_add(slot, shape)))
        return (char *)pp_void.zeros - PP_RECORD_HEADER - (size_t)shape->paths * WORD;

    const struct pp_node *node = pp_known_node(slot);
    if (node && local->self && node->owner == local->self->owner)
        slot->callee = (int32_t)((char *)key - (char *)slot);
    return key;
}
