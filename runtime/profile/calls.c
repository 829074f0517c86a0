/* SPDX-License-Identifier: MIT */
#include "runtime/profile/calls.h"

#include "core/format/description_format.h"
#include "runtime/profile/record_layout.h"
#include "runtime/storage/lock.h"

static struct pp_table rows;

/* A slot that has learnt its node has forgotten the way to its record, but a record's last slot never learns.
 */
uint64_t pp_call_of(const struct pp_slot *slot)
{
    const struct pp_node *node = pp_known_node(slot);

    if (!pp_store_holds(slot) || (node && slot == &node->slot))
        return 0;
    for (const struct pp_slot *later = slot;; later++) {
        uint32_t distance = PP_OBSERVE(later->runtime);

        if (!(distance & 1)) {
            const struct pp_record_row *record = (const void *)((const char *)later - distance);
            return pp_call_id(record->key, (uint32_t)(slot - pp_slots_of(record)));
        }
    }
}

static uint64_t key_of(const struct pp_node *node, const struct pp_call_row *row)
{
    uint64_t of_time = pp_mix(row->callee, row->clock << 1 | row->in_library);

    return pp_mix(pp_mix(row->call, pp_store_offset(node)), pp_mix(of_time, row->pool));
}

struct pp_call_row *pp_call_row_locked(const struct pp_node *node, struct pp_call_row wanted)
{
    uint64_t key = key_of(node, &wanted);
    struct pp_call_row *row = pp_table_find(&rows, key);

    if (row || !pp_has_room_for_contexts() ||
        !(row = pp_store_add(PP_ROW_CALL, sizeof *row, wanted.clock ? NULL : __profplug_thread.self)))
        return row;
    wanted.row = row->row;
    wanted.node = node->stored.id;
    *row = wanted;
    pp_store_publish();
    pp_spend_on_contexts(2 * sizeof *row);
    pp_table_add(&rows, &pp_lasting, key, row);
    return row;
}

struct pp_call_row *pp_call_row(const struct pp_node *node, struct pp_call_row wanted)
{
    struct pp_call_row *row = pp_table_find(&rows, key_of(node, &wanted));

    if (!row && pp_has_room_for_contexts() && !pp_store_is_borrowed()) {
        uint64_t mask = pp_lock();

        row = pp_call_row_locked(node, wanted);
        pp_unlock(mask);
    }
    return row;
}

void pp_charge_call(const struct pp_node *node, uint64_t pool, size_t size)
{
    struct pp_slot *slot = __profplug_thread.head.current;
    struct pp_call_row *row = pool ? NULL : pp_remembered_call(slot);

    if (!row && !(row = pp_call_row(node, (struct pp_call_row){.call = pp_call_of(slot), .pool = pool})))
        return;
    if (!pool && pp_known_node(slot) == node)
        slot->callee = (int32_t)((char *)row - (char *)slot);
    row->bytes += size;
    row->allocations++;
}
