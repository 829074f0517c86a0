/* See Note [Portable probes]. */
#include "core/probes/portable.h"

#include "core/format/abi.h"

#include <glib.h>

/* The variables after the plan's. */
enum { ADDRESS, OTHER_ADDRESS, WORD, TEMPORARIES };

struct probe {
    const struct pp_target *target;
    const struct pp_plan *plan;
    struct pp_steps steps;
};

static const struct pp_value thread = {PP_VALUE_THREAD, 0}, state = {PP_VALUE_STATE, 0};

static struct pp_value number(uint64_t value)
{
    return (struct pp_value){PP_VALUE_NUMBER, value};
}

static struct pp_value variable(uint32_t index)
{
    return (struct pp_value){PP_VALUE_VARIABLE, index};
}

static uint32_t temporary(const struct probe *probe, uint32_t which)
{
    return probe->plan->variables + which;
}

static struct pp_value add_step(struct probe *probe, struct pp_step step)
{
    g_assert(probe->steps.count < PP_MOST_STEPS);
    probe->steps.at[probe->steps.count++] = step;
    return variable(step.result);
}

static struct pp_value sum(struct probe *probe, uint32_t result, struct pp_value a, struct pp_value b)
{
    return add_step(probe, (struct pp_step){PP_STEP_SUM, result, a, .b = b});
}

static struct pp_value load(struct probe *probe, uint32_t result, struct pp_value base, int32_t offset,
                            unsigned size)
{
    return add_step(probe, (struct pp_step){PP_STEP_LOAD, result, base, .offset = offset, .size = size});
}

static void store(struct probe *probe, struct pp_value base, int32_t offset, unsigned size,
                  struct pp_value value)
{
    add_step(probe, (struct pp_step){PP_STEP_STORE, 0, base, value, offset, size, NULL});
}

static void call(struct probe *probe, uint32_t result, const char *function, struct pp_value argument)
{
    add_step(probe, (struct pp_step){PP_STEP_CALL, result, argument, .function = function});
}

static void only_if(struct probe *probe, enum pp_step_kind test, struct pp_value a, struct pp_value b,
                    unsigned size)
{
    add_step(probe, (struct pp_step){test, 0, a, b, .size = size});
}

/* See Note [Records and slots]. */
static void look_up(struct probe *probe, const struct pp_action *action)
{
    struct pp_value slot = load(probe, action->a, thread, 0, probe->target->pointer_size);
    struct pp_value callee = add_step(probe, (struct pp_step){PP_STEP_LOAD_SIGNED, temporary(probe, ADDRESS),
                                                              slot, .size = sizeof(int32_t)});
    struct pp_value record = sum(probe, action->b, slot, callee);
    struct pp_value key = load(probe, temporary(probe, WORD), record, 0, sizeof(uint64_t));

    only_if(probe, PP_STEP_IF_UNEQUAL, key, number(probe->plan->shape->key), sizeof(uint64_t));
    call(probe, action->b, "__profplug_find_record", (struct pp_value){PP_VALUE_SHAPE, 0});
    sum(probe, action->b, record, number(action->offset));
}

/* See Note [Finding the counters]. */
static void find_counters(struct probe *probe, uint32_t result)
{
    unsigned pointer = probe->target->pointer_size;
    uint32_t entry = temporary(probe, ADDRESS);
    struct pp_value index = load(probe, entry, state, 0, sizeof(uint32_t));
    struct pp_value table = load(probe, temporary(probe, OTHER_ADDRESS), thread, (int32_t)pointer, pointer);
    struct pp_value offset =
        add_step(probe, (struct pp_step){PP_STEP_PRODUCT, entry, index, .b = number(pointer)});

    load(probe, result, sum(probe, entry, table, offset), 0, pointer);
    only_if(probe, PP_STEP_IF_EQUAL, variable(result), number(0), pointer);
    call(probe, result, "__profplug_find_counters", state);
}

static void add_to_counter(struct probe *probe, const struct pp_action *action, struct pp_value amount)
{
    uint32_t word = temporary(probe, WORD);
    struct pp_value old = load(probe, word, variable(action->a), action->offset, sizeof(uint64_t));

    store(probe, variable(action->a), action->offset, sizeof(uint64_t), sum(probe, word, old, amount));
}

static struct pp_value increment_at_once(struct probe *probe, uint32_t base, int32_t offset, unsigned size)
{
    return add_step(probe, (struct pp_step){PP_STEP_ATOMIC_ADD, temporary(probe, WORD), variable(base),
                                            number(1), offset, size, NULL});
}

/* Freestanding counters are shared by interrupts, tasks and cores. Of those that bump a low half, exactly one
 * sees it wrap, and that one carries. */
static void bump(struct probe *probe, const struct pp_action *action)
{
    const struct pp_target *target = probe->target;
    int32_t half = sizeof(uint32_t), low = target->is_big_endian ? half : 0;

    if (target->machine != PP_STATIC || target->atomic_size < sizeof(uint32_t)) {
        add_to_counter(probe, action, number(1));
    } else if (MIN(target->atomic_size, target->pointer_size) >= sizeof(uint64_t)) {
        increment_at_once(probe, action->a, action->offset, sizeof(uint64_t));
    } else {
        struct pp_value old = increment_at_once(probe, action->a, action->offset + low, half);

        only_if(probe, PP_STEP_IF_EQUAL, old, number(UINT32_MAX), half);
        increment_at_once(probe, action->a, action->offset + half - low, half);
    }
}

struct pp_steps pp_portable_steps(const struct pp_target *target, const struct pp_plan *plan,
                                  const struct pp_action *action)
{
    struct probe probe = {target, plan, {.count = 0}};
    struct pp_value a = variable(action->a), b = variable(action->b);
    uint32_t address = temporary(&probe, ADDRESS);

    switch (action->operation) {
    case PP_LOOK_UP:
        look_up(&probe, action);
        break;
    case PP_DESCEND:
        look_up(&probe, action);
        store(&probe, thread, 0, target->pointer_size, b);
        break;
    case PP_SAVE_CONTEXT:
        load(&probe, action->a, thread, 0, target->pointer_size);
        break;
    case PP_SET_CONTEXT:
        store(&probe, thread, 0, target->pointer_size, sum(&probe, address, a, number(action->offset)));
        break;
    case PP_FIND_COUNTERS:
        /* Otherwise each counter's address is a constant of its own, which takes more flash than the bump. */
        if (target->machine == PP_STATIC)
            add_step(&probe, (struct pp_step){PP_STEP_HIDE, action->a, .a = state});
        else
            find_counters(&probe, action->a);
        break;
    case PP_BUMP:
        bump(&probe, action);
        break;
    case PP_ADD:
        add_to_counter(&probe, action, b);
        break;
    case PP_FLAG_IF:
        only_if(&probe, PP_STEP_IF_UNEQUAL, b, number(0), sizeof(uint64_t));
        store(&probe, a, action->offset, 1, number(1));
        break;
    case PP_FLAG:
        store(&probe, a, action->offset, 1, number(1));
        break;
    case PP_TRACE_CONTEXT:
        call(&probe, address, "__profplug_log_context", sum(&probe, address, a, number(action->offset)));
        break;
    case PP_CLEAR:
        sum(&probe, action->a, number(0), number(0));
        break;
    case PP_INCREMENT:
        sum(&probe, action->a, a, number(1));
        break;
    case PP_ACCUMULATE:
        sum(&probe, action->a, a, b);
        break;
    }
    return probe.steps;
}

uint8_t *pp_portable_variables(const struct pp_target *target, const struct pp_plan *plan, uint32_t *count)
{
    uint8_t *sizes = g_malloc(*count = plan->variables + TEMPORARIES);

    memset(sizes, (int)target->pointer_size, *count);
    sizes[plan->variables + WORD] = sizeof(uint64_t);
    for (size_t i = 0; i < plan->count; i++)
        if (plan->actions[i].operation == PP_INCREMENT)
            sizes[plan->actions[i].a] = sizeof(uint64_t);
    return sizes;
}

char *pp_portable_shape(const struct pp_target *target, const struct pp_plan *plan, size_t *size)
{
    const struct pp_shape *own = plan->shape;

    *size =
        sizeof *own + own->paths * sizeof(struct pp_shape_path) + own->slots * sizeof(struct pp_shape_slot);

    struct pp_shape *shape = g_memdup2(own, *size);
    if (!target->is_big_endian)
        return (char *)shape;

    struct pp_shape_path *paths = (void *)(shape + 1);
    struct pp_shape_slot *slots = (void *)(paths + own->paths);
    *shape = (struct pp_shape){GUINT64_TO_BE(own->key), GUINT32_TO_BE(own->paths), GUINT32_TO_BE(own->slots)};
    for (struct pp_shape_path *path = paths; path < paths + own->paths; path++)
        *path = (struct pp_shape_path){GUINT64_TO_BE(path->centre), GUINT32_TO_BE(path->parent), 0};
    for (struct pp_shape_slot *slot = slots; slot < slots + own->slots; slot++)
        *slot = (struct pp_shape_slot){GUINT32_TO_BE(slot->path), GUINT32_TO_BE(slot->type)};
    return (char *)shape;
}

struct pp_static_unit pp_static_unit_of(const void *description, size_t *before)
{
    const struct pp_description_header *header = description;
    const struct pp_section *sections = (const void *)(header + 1);
    uint32_t centres = sections[PP_SECTION_CENTRES - 1].count;
    uint32_t flags = header->flags & PP_UNIT_HIT ? header->counters : 0;

    *before = centres * sizeof(uint64_t);
    return (struct pp_static_unit){NULL, header->id >> 32, (uint32_t)header->id,
                                   centres + header->counters - flags, flags};
}
