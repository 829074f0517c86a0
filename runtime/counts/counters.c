/* See Note [Finding the counters] and Note [Counts and tests]. SPDX-License-Identifier: MIT */
#include "runtime/counts/counters.h"

#include "runtime/base/descriptions.h"
#include "runtime/storage/lock.h"
#include "runtime/storage/store.h"
#include "runtime/storage/thread.h"

/* A flag that was set during an earlier test. Probes store 1. */
enum { EARLIER = 2 };

/* Known by its id, so a library that is loaded again counts on where it left off. */
struct unit {
    struct unit *next;
    uint64_t id;
    uint32_t index; /* 0 past the last one: such a unit takes the slow path each time */
    uint32_t count;
    bool flags;
    struct copy {
        struct copy *next;
        struct pp_counters_row *row;
    } * copies;
    uint64_t *credited; /* to tests that are over; NULL for none */
};

static struct {
    struct unit *all;
    struct pp_table by_id;
    uint32_t last_index;
    struct pp_count *scratch;
    size_t scratch_count;
} units;

/* Shared by all units whose counts are being lost. */
static struct spare {
    void *values;
    size_t count;
} spare = {pp_void.scratch, sizeof pp_void.scratch / sizeof(uint64_t)};

static uint64_t resets_seen;
static uint64_t first_test = PP_NO_TEST, current_test = PP_NO_TEST;

static struct unit *find_unit(const struct pp_description_header *description)
{
    uint64_t key = pp_mix(PP_FIELD(description->id), 0);
    struct unit *unit = pp_table_find(&units.by_id, key);

    if (unit || !(unit = pp_allocate(&pp_lasting, sizeof *unit)))
        return unit;
    *unit = (struct unit){.next = units.all,
                          .id = PP_FIELD(description->id),
                          .index = units.last_index + 1 < PP_MOST_UNITS ? ++units.last_index : 0,
                          .count = PP_FIELD(description->counters),
                          .flags = PP_FIELD(description->flags) & PP_UNIT_HIT};
    PP_PUBLISH(units.all, unit);
    return pp_table_add(&units.by_id, &pp_lasting, key, unit) ? unit : NULL;
}

static size_t counters_size(uint32_t count, bool flags)
{
    return pp_round_up(count * (flags ? 1 : sizeof(uint64_t)), sizeof(uint64_t));
}

static void *add_copy(struct pp_thread *thread, struct unit *unit)
{
    struct copy *copy = pp_allocate(&pp_lasting, sizeof *copy);
    struct pp_counters_row *row =
        copy ? pp_store_add(unit->flags ? PP_ROW_FLAGS : PP_ROW_COUNTERS,
                            sizeof *row + counters_size(unit->count, unit->flags), thread)
             : NULL;

    if (!row)
        return NULL;
    row->unit = unit->id;
    row->count = unit->count;
    pp_store_publish();
    *copy = (struct copy){unit->copies, row};
    PP_PUBLISH(unit->copies, copy);
    pp_table_add(&thread->counters_by_unit, &pp_lasting, pp_mix(unit->id, 0), row->values);
    return row->values;
}

static void remember(struct pp_thread *thread, uint32_t index, void *counters)
{
    if (thread->counters == pp_void.zeros) {
        void **table = pp_map_sparse(sizeof pp_void.zeros);

        if (!table)
            return;
        __profplug_thread.head.counters = thread->counters = table;
    }
    thread->counters[index] = counters;
}

bool pp_reserve_spare_counters(uint32_t count)
{
    void *larger = count > spare.count ? pp_map_sparse(counters_size(count, false)) : NULL;

    if (larger)
        spare = (struct spare){larger, count};
    return count <= spare.count;
}

/* A probe must be given somewhere to write. A unit that is too large for the spare counters, because there
 * was no memory even when it was loaded, can only wait for some. */
static void *place_of_no_account(const struct pp_description_header *description, uint64_t *mask)
{
    pp_store_fail(-ENOMEM);
    while (!pp_reserve_spare_counters(PP_FIELD(description->counters))) {
        pp_unlock(*mask);
        pp_sleep_ns(PP_NS_PER_MS);
        *mask = pp_lock();
    }
    return spare.values;
}

void *pp_find_counters(struct pp_unit_state *state)
{
    uint64_t mask = pp_lock();
    struct pp_thread *thread = pp_this_thread();
    struct unit *unit = thread ? find_unit(state->description) : NULL;
    void *counters = unit ? pp_table_find(&thread->counters_by_unit, pp_mix(unit->id, 0)) : NULL;

    if (unit && !counters)
        counters = add_copy(thread, unit);
    if (!counters)
        counters = place_of_no_account(state->description, &mask);
    if (unit && unit->index) {
        remember(thread, unit->index, counters);
        PP_PUBLISH(state->index, unit->index);
    }
    pp_unlock(mask);
    return counters;
}

/* What all threads have added to a counter since the last test ended. They may be counting meanwhile. */
static uint64_t take_news(struct unit *unit, uint32_t index)
{
    uint64_t sum = 0;

    for (const struct copy *copy = unit->copies; copy; copy = copy->next) {
        uint8_t *flag = (uint8_t *)copy->row->values + index;

        if (!unit->flags) {
            sum += __atomic_load_n(&copy->row->values[index], __ATOMIC_RELAXED);
        } else if (__atomic_load_n(flag, __ATOMIC_RELAXED) == 1) {
            __atomic_store_n(flag, EARLIER, __ATOMIC_RELAXED);
            sum = 1;
        }
    }
    if (unit->flags || sum <= unit->credited[index])
        return unit->flags ? sum : 0;
    sum -= unit->credited[index];
    unit->credited[index] += sum;
    return sum;
}

static bool prepare_credit(struct unit *unit)
{
    if (unit->count > units.scratch_count) {
        units.scratch_count = 0;
        if (!(units.scratch = pp_allocate(&pp_lasting, 2 * sizeof *units.scratch * unit->count)))
            return false;
        units.scratch_count = 2 * (size_t)unit->count;
    }
    if (!unit->flags && !unit->credited)
        unit->credited = pp_allocate(&pp_lasting, unit->count * sizeof *unit->credited);
    return unit->flags || unit->credited;
}

static void credit_current_test(struct unit *unit)
{
    size_t count = 0;

    if (!prepare_credit(unit)) {
        pp_store_fail(-ENOMEM);
        return;
    }
    for (uint32_t index = 0; index < unit->count; index++) {
        uint64_t news = take_news(unit, index);
        if (news)
            units.scratch[count++] = (struct pp_count){index, news};
    }

    struct pp_counts_row *row =
        count ? pp_store_add(PP_ROW_COUNTS, sizeof *row + count * sizeof *row->counts, NULL) : NULL;
    if (row) {
        row->unit = unit->id;
        row->label = current_test;
        for (size_t i = 0; i < count; i++)
            row->counts[i] = units.scratch[i];
    }
}

static void begin_test(uint64_t label)
{
    struct pp_test_row *row = pp_store_add(PP_ROW_TEST, sizeof *row, NULL);

    if (row)
        row->label = label;
    pp_store_publish();
    current_test = label;
}

void pp_name_first_test(const char *label)
{
    uint64_t id = label ? pp_store_text(label) : 0;

    if (id)
        begin_test(first_test = id);
}

void pp_label_run(void)
{
    struct pp_run_label_row *row =
        first_test > PP_NO_TEST ? pp_store_add(PP_ROW_RUN_LABEL, sizeof *row, NULL) : NULL;

    if (!row)
        return;
    row->run = pp_run->id;
    row->label = first_test;
    pp_store_publish();
}

static void forget_credits(void)
{
    for (struct unit *unit = units.all; unit; unit = unit->next)
        unit->credited = NULL;
    resets_seen = pp_store_resets();
}

void pp_counters_after_fork(void)
{
    forget_credits();
    units.scratch_count = 0;

    /* The parent may have named another test since the fork, in the rows that were copied. */
    begin_test(current_test);
}

PP_EXPORT void profplug_test(const char *label)
{
    uint64_t mask = pp_lock();
    uint64_t id = label && *label ? pp_store_text(label) : first_test;

    if (id && id != current_test) {
        if (resets_seen != pp_store_resets())
            forget_credits();
        for (struct unit *unit = units.all; unit; unit = unit->next)
            credit_current_test(unit);
        begin_test(id);
    }
    pp_unlock(mask);
}
