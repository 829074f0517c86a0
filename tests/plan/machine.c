#include "tests/plan/machine.h"

#include "core/format/abi.h"

/* An address holds a region in its high half, and an offset in its low half. */
enum { OUTSIDE, COUNTERS, FIRST_RECORD };

static uint64_t start_of(uint64_t region)
{
    return region << 32;
}

const char *ppt_stack_push(const char *stack, uint64_t centre)
{
    char last[] = {'/', (char)('0' + centre), 0};
    g_autofree char *longer = g_strconcat(stack, last, NULL);
    return g_str_has_suffix(stack, last) ? stack : g_intern_string(longer);
}

void ppt_count_stack(GHashTable *counts, const char *stack, uint64_t amount)
{
    if (amount)
        g_hash_table_insert(counts, (char *)stack,
                            GSIZE_TO_POINTER(GPOINTER_TO_SIZE(g_hash_table_lookup(counts, stack)) + amount));
}

static const struct pp_shape_path *paths_of(const struct ppt_machine *machine)
{
    return (const void *)(machine->plan->shape + 1);
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the generator's scopes */
static const char *stack_of_path(const struct ppt_machine *machine, uint64_t address, uint32_t path)
{
    if (!path)
        return machine->records->pdata[(address >> 32) - FIRST_RECORD];
    return ppt_stack_push(stack_of_path(machine, address, paths_of(machine)[path].parent),
                          paths_of(machine)[path].centre);
}

/* Which word after a record's header lies at the address, or PP_NONE. */
static uint32_t word_in_record(const struct ppt_machine *machine, uint64_t address)
{
    uint32_t offset = (uint32_t)address;
    if ((address >> 32) - FIRST_RECORD >= machine->records->len || offset < PP_RECORD_HEADER || offset % 8)
        return PP_NONE;
    return (offset - PP_RECORD_HEADER) / 8;
}

const char *ppt_machine_stack(const struct ppt_machine *machine, uint64_t slot)
{
    if (slot >= PPT_CALLER && slot <= PPT_LAST_CAPTURED)
        return g_intern_string((char[]){(char)('A' + slot - PPT_CALLER), 0});

    const struct pp_shape *shape = machine->plan->shape;
    uint32_t word = word_in_record(machine, slot);
    if (word == PP_NONE || word - shape->paths >= shape->slots)
        return g_intern_static_string("no slot");
    const struct pp_shape_slot *slots = (const void *)(paths_of(machine) + shape->paths);
    return stack_of_path(machine, slot, slots[word - shape->paths].path);
}

static uint64_t find_record(struct ppt_machine *machine)
{
    const char *stack = ppt_machine_stack(machine, machine->context);
    guint index = 0;
    while (!g_ptr_array_find(machine->records, stack, &index))
        g_ptr_array_add(machine->records, (char *)stack);
    return start_of(FIRST_RECORD + index);
}

static void add(struct ppt_machine *machine, uint64_t address, uint64_t amount, unsigned counter_size)
{
    uint64_t offset = address - start_of(COUNTERS);
    uint32_t word = word_in_record(machine, address);

    if (offset % counter_size == 0 && offset / counter_size < machine->counter_count)
        machine->counters[offset / counter_size] += amount;
    else if (word != PP_NONE && word < machine->plan->shape->paths && counter_size == 8)
        ppt_count_stack(machine->entries, stack_of_path(machine, address, word), amount);
    else if (!machine->fault)
        machine->fault = g_strdup("a probe writes to something that is no counter");
}

void ppt_machine_act(struct ppt_machine *machine, const struct pp_action *action)
{
    uint64_t *a = &machine->variables[action->a], *b = &machine->variables[action->b];
    uint64_t address = *a + action->offset;

    switch (action->operation) {
    case PP_LOOK_UP:
    case PP_DESCEND:
        *a = machine->context;
        *b = find_record(machine) + action->offset;
        if (action->operation == PP_DESCEND)
            machine->context = *b;
        break;
    case PP_SAVE_CONTEXT:
        *a = machine->context;
        break;
    case PP_SET_CONTEXT:
        machine->context = address;
        break;
    case PP_FIND_COUNTERS:
        *a = start_of(COUNTERS);
        break;
    case PP_BUMP:
    case PP_ADD:
        add(machine, address, action->operation == PP_ADD ? *b : 1, sizeof(uint64_t));
        break;
    case PP_FLAG:
    case PP_FLAG_IF:
        add(machine, address, action->operation == PP_FLAG || *b, 1);
        break;
    case PP_TRACE_CONTEXT:
        if (ppt_machine_stack(machine, address) != ppt_machine_stack(machine, machine->context) &&
            ppt_machine_stack(machine, address - 1) != ppt_machine_stack(machine, machine->context) &&
            !machine->fault)
            machine->fault = g_strdup("a probe logs a stack that is not current");
        break;
    case PP_CLEAR:
        *a = 0;
        break;
    case PP_INCREMENT:
        *a += 1;
        break;
    case PP_ACCUMULATE:
        *a += *b;
        break;
    }
}
