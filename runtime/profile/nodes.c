/* SPDX-License-Identifier: MIT */
#include "runtime/profile/nodes.h"

#include "runtime/base/settings.h"
#include "runtime/profile/record_layout.h"
#include "runtime/storage/lock.h"

/* Roughly what a node costs in its thread's table, with the tables that were outgrown. */
#define TABLE_SHARE 64

/* All that tells one node from another. */
struct identity {
    uint64_t id;
    uint64_t parent;
    uint64_t centre;
    uint32_t top; /* 0 if the node is its own */
    uint32_t below;
    uint32_t type;
};

static const struct identity root = {.id = PP_NODE_ROOT};

static uint64_t part_of(uint32_t owner)
{
    uint32_t rank_plus_1 = pp_settings.rank + 1;

    return pp_settings.threads ? PP_PART(rank_plus_1, pp_process.pid, PP_PART_THREAD(owner))
                               : PP_PART(rank_plus_1, 0, 0);
}

void pp_assign_parts(void)
{
    for (struct pp_row *row = NULL; part_of(1) && (row = pp_store_next(row));) {
        struct pp_node *node = (void *)row;
        struct pp_record_row *record = (void *)row;
        struct pp_sample_row *sample = (void *)row;

        if (row->kind == PP_ROW_NODE)
            node->stored.part = part_of(node->owner);
        else if (row->kind == PP_ROW_RECORD)
            record->part = pp_caller_of(record)->stored.part;
        else if (row->kind == PP_ROW_SAMPLE)
            sample->part = part_of(PP_PART_THREAD(sample->part));
    }
}

void pp_inherit_node(struct pp_node *to, const struct pp_node *from)
{
    *to = *from;
    to->stored.ticks = to->stored.amount = to->stored.bytes = to->stored.allocations = 0;
    to->slot.callee = 0;
    to->holder = 0;
}

static struct identity identity_of(const struct pp_node *node)
{
    const struct pp_node_row *row = &node->stored;
    return (struct identity){row->id, row->parent, row->centre, node->top, node->below, node->type};
}

static struct identity cut(uint64_t centre)
{
    return centre
               ? (struct identity){.id = pp_mix(PP_NODE_CUT, centre), .parent = PP_NODE_CUT, .centre = centre}
               : root;
}

static struct pp_node *find(const struct pp_thread *thread, uint64_t id, uint32_t type)
{
    return pp_table_find(&thread->nodes, pp_mix(id, type));
}

static struct pp_node *add(struct pp_thread *thread, const struct identity *identity)
{
    struct pp_node *node = pp_store_add(PP_ROW_NODE, sizeof *node, thread);

    if (!node)
        return NULL;
    node->stored.id = identity->id;
    node->stored.part = part_of(thread->owner);
    node->stored.parent = identity->parent;
    node->stored.centre = identity->centre;
    node->slot.runtime = pp_store_offset(node) + 1;
    node->top = identity->top ? identity->top : pp_store_offset(node);
    node->below = identity->below;
    node->owner = thread->owner;
    node->type = identity->type;
    pp_store_publish();
    pp_spend_on_contexts(sizeof *node + TABLE_SHARE);
    if (identity->parent == PP_NODE_CUT)
        pp_mark_run(PP_RUN_CUT_SHORT);
    if (pp_table_add(&thread->nodes, &pp_lasting, pp_mix(identity->id, identity->type), node))
        return node;
    pp_store_fail(-ENOMEM);
    return NULL;
}

/* Past the cap there is still a node for each centre, so that entries and calls stay exact. */
static struct pp_node *obtain(struct pp_thread *thread, struct identity identity)
{
    struct pp_node *node = find(thread, identity.id, identity.type);

    if (!node && !pp_has_room_for_contexts()) {
        uint32_t type = identity.type;

        identity = cut(identity.centre);
        identity.type = type;
        node = find(thread, identity.id, type);
    }
    return node ? node : add(thread, &identity);
}

static struct identity entered(const struct pp_node *from, uint64_t centre)
{
    const struct pp_node *top = pp_store_at(from->top);
    uint64_t stack = top->stored.id;
    struct identity identity = {pp_mix(stack, centre), stack, centre, 0, from->top, 0};

    if (top->stored.parent == PP_NODE_CUT)
        return cut(centre);
    if (top->stored.centre == centre) {
        identity = identity_of(top);
        identity.type = 0;
        return identity;
    }
    for (const struct pp_node *step = top; step->below;) {
        step = pp_store_at(step->below);
        if (step->stored.centre == centre) {
            identity.top = from->top;
            identity.below = top->below;
            break;
        }
    }
    return identity;
}

/* Goes down from the caller, one centre at a time. Inlining is shallow, so finding each anew is cheap. */
static struct pp_node *node_of_path(struct pp_thread *thread, struct pp_node *caller,
                                    const struct pp_shape_path *paths, uint32_t path)
{
    struct pp_node *node = caller;

    for (uint32_t reached = 0; node && reached != path;) {
        uint32_t next = path;

        while (paths[next].parent != reached)
            next = paths[next].parent;
        node = obtain(thread, entered(node, paths[next].centre));
        reached = next;
    }
    return node;
}

static struct pp_node *learn(struct pp_thread *thread, struct pp_slot *slot, uint32_t distance)
{
    const struct pp_record_row *record = (const void *)((char *)slot - distance);
    const struct pp_shape_row *shape = pp_shape_of(record);
    const struct pp_shape_slot *places = (const void *)(shape->paths + shape->shape.paths);
    struct pp_shape_slot place = places[slot - pp_slots_of(record)];
    struct pp_node *caller = pp_caller_of(record);
    struct pp_node *node = node_of_path(thread, caller, shape->paths, place.path);
    uint32_t type = pp_settings.heap ? place.type : 0;

    /* An allocator's wrapper with no centre of its own allocates what its caller asked for. */
    if (node && (type || place.path) && node->type != type) {
        struct identity typed = identity_of(node);

        typed.type = type;
        node = obtain(thread, typed);
    }
    if (node && caller->owner == thread->owner)
        PP_PUBLISH(slot->runtime, node->slot.runtime);
    return node;
}

struct pp_node *pp_find_twin(const struct pp_thread *thread, const struct pp_node *node)
{
    return find(thread, node->stored.id, node->type);
}

struct pp_node *pp_twin(struct pp_thread *thread, const struct pp_node *node)
{
    return obtain(thread, node ? identity_of(node) : root);
}

struct pp_node *pp_node_of(struct pp_thread *thread, struct pp_slot *slot)
{
    uint32_t word = PP_OBSERVE(slot->runtime);
    struct pp_node *node = word && !(word & 1) ? learn(thread, slot, word) : pp_known_node(slot);

    return node && node->owner == thread->owner ? node : pp_twin(thread, node);
}

/* A slot that has learnt its node has forgotten the way to its record, but the shape says where to look. */
static const struct pp_record_row *record_holding(const struct pp_slot *slot, const struct pp_shape *shape)
{
    const char *start = (const char *)slot - shape->paths * sizeof(uint64_t) - sizeof(struct pp_record_row);

    for (uint32_t i = 0; i < shape->slots && pp_store_holds(slot) && pp_store_holds(start); i++) {
        const struct pp_record_row *record = (const void *)start;

        if (record->key == shape->key && record->row.kind == PP_ROW_RECORD && record->paths == shape->paths &&
            record->row.check == pp_row_check(record->row.size, PP_ROW_RECORD))
            return record;
        start -= sizeof *slot;
    }
    return NULL;
}

bool pp_slot_has_shape(const struct pp_slot *slot, const struct pp_shape *shape)
{
    return record_holding(slot, shape);
}

struct pp_node *pp_leaf_node(struct pp_thread *thread, struct pp_slot *slot, const struct pp_shape *shape,
                             uint32_t path)
{
    const struct pp_record_row *record = record_holding(slot, shape);
    struct pp_node *caller = record ? pp_twin(thread, pp_caller_of(record)) : pp_node_of(thread, slot);

    return node_of_path(thread, caller, (const void *)(shape + 1), path);
}

struct pp_node *pp_find_cut_node(const struct pp_thread *thread, const struct pp_node *node)
{
    return find(thread, cut(node ? node->stored.centre : 0).id, 0);
}

struct pp_node *pp_cut_node(struct pp_thread *thread, const struct pp_node *node)
{
    return obtain(thread, cut(node->stored.centre));
}

struct pp_node *pp_current_node(void)
{
    struct pp_local *local = &__profplug_thread;
    struct pp_node *node = pp_known_node(local->head.current);

    if (node)
        return node;

    uint64_t mask = pp_lock();
    struct pp_thread *thread = pp_this_thread();

    node = thread ? pp_node_of(thread, local->head.current) : NULL;
    if (node && local->head.current == (struct pp_slot *)pp_void.zeros)
        local->head.current = &node->slot;
    pp_unlock(mask);
    return node;
}

/* See Note [Types that wrappers allocate]. */
PP_EXPORT void __profplug_type(uintptr_t type)
{
    if (pp_settings.heap) {
        __profplug_thread.typed = pp_current_node();
        __profplug_thread.type = (uint32_t)type;
    }
}

struct pp_node *pp_allocating_node(struct pp_node *node)
{
    struct pp_local *local = &__profplug_thread;
    bool is_typed = local->typed && local->typed->stored.id == node->stored.id && local->self;

    local->typed = NULL;
    if (!is_typed)
        return node;

    struct pp_node *twin = find(local->self, node->stored.id, local->type);
    if (!twin) {
        struct identity typed = identity_of(node);
        uint64_t mask = pp_lock();

        typed.type = local->type;
        twin = obtain(local->self, typed);
        pp_unlock(mask);
    }
    return twin ? twin : node;
}
