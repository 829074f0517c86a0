#include "report/data/counts.h"

#include "report/data/table.h"
#include "report/util/parallel.h"

#include <stdlib.h>

/* Sums by index, which can be emptied in time proportional to what was added. */
struct sums {
    uint64_t *values;
    uint32_t *touched;
    size_t n_touched;
};

/* Each thread keeps one, empty between uses: clearing one the size of a large unit for every file would cost
 * more than the counts in it. */
struct scratch {
    size_t capacity;
    struct sums counters, tallies;
    struct pp_tally_count *counts;
};

static void scratch_free(void *data)
{
    struct scratch *scratch = data;

    g_free(scratch->counters.values);
    g_free(scratch->counters.touched);
    g_free(scratch->tallies.values);
    g_free(scratch->tallies.touched);
    g_free(scratch->counts);
    g_free(scratch);
}

static struct scratch *scratch_for(const struct pp_unit_sums *unit)
{
    static GPrivate own = G_PRIVATE_INIT(scratch_free);
    const struct pp_description_header *header = &unit->description->header;
    const size_t needed = MAX(header->counters, header->tallies);
    struct scratch *scratch = g_private_get(&own);

    if (!scratch || scratch->capacity < needed) {
        scratch = g_new(struct scratch, 1);
        *scratch = (struct scratch){needed,
                                    {g_new0(uint64_t, needed), g_new(uint32_t, needed), 0},
                                    {g_new0(uint64_t, needed), g_new(uint32_t, needed), 0},
                                    g_new(struct pp_tally_count, needed)};
        g_private_replace(&own, scratch);
    }
    return scratch;
}

static void add(struct sums *sums, size_t index, uint64_t value)
{
    if (value && !sums->values[index])
        sums->touched[sums->n_touched++] = (uint32_t)index;
    sums->values[index] = pp_sum(sums->values[index], value);
}

static size_t pairs_in(const struct pp_counts_row *row)
{
    return (row->row.size - sizeof *row) / sizeof *row->counts;
}

bool pp_counted_holds(const struct pp_counted *counted)
{
    const struct pp_description_header *header = &counted->unit->description->header;
    const uint16_t kind = counted->row->kind;

    if (kind == PP_ROW_COUNTERS || kind == PP_ROW_FLAGS) {
        const struct pp_counters_row *row = (const void *)counted->row;
        const size_t width = kind == PP_ROW_FLAGS ? 1 : sizeof *row->values;
        return row->count == header->counters && row->count <= (row->row.size - sizeof *row) / width;
    }
    const struct pp_counts_row *row = (const void *)counted->row;
    for (size_t i = 0; i < pairs_in(row); i++)
        if (row->counts[i].index >= (kind == PP_ROW_HITS ? header->tallies : header->counters))
            return false;
    return true;
}

static void add_pairs(struct sums *sums, const struct pp_counts_row *row)
{
    for (size_t i = 0; i < pairs_in(row); i++)
        add(sums, row->counts[i].index, row->counts[i].count);
}

static void add_words(struct sums *sums, const struct pp_counters_row *row)
{
    for (size_t i = 0; i < row->count; i++)
        if (row->values[i])
            add(sums, i, row->values[i]);
}

static void add_flags(struct sums *sums, const struct pp_counters_row *row, bool current_only)
{
    const uint8_t *flags = (const uint8_t *)row->values;

    for (size_t i = 0; i < row->count; i++)
        if (current_only ? flags[i] == 1 : flags[i] != 0)
            add(sums, i, 1);
}

/* Empties the counters into the tallies. With `once`, a tally ends as at most 1. */
static void apply_terms(const struct pp_unit_sums *unit, struct scratch *scratch, bool once)
{
    struct sums *counters = &scratch->counters;

    for (size_t i = 0; i < counters->n_touched; i++) {
        const uint32_t counter = counters->touched[i];
        const uint64_t value = counters->values[counter];
        for (uint32_t term = unit->first_term[counter]; term < unit->first_term[counter + 1]; term++) {
            const uint32_t tally = unit->tallies_of[term];
            add(&scratch->tallies, tally, once ? value && !scratch->tallies.values[tally] : value);
        }
        counters->values[counter] = 0;
    }
    counters->n_touched = 0;
}

static int rising(const void *a, const void *b)
{
    return pp_compare(*(const uint32_t *)a, *(const uint32_t *)b);
}

static bool is_rising(const struct sums *sums)
{
    for (size_t i = 1; i < sums->n_touched; i++)
        if (sums->touched[i - 1] > sums->touched[i])
            return false;
    return true;
}

/* Empties the scratch into the unit. */
static void commit(struct pp_unit_sums *unit, const char *label, struct scratch *scratch)
{
    struct sums *tallies = &scratch->tallies;

    apply_terms(unit, scratch, false);
    if (label && !is_rising(tallies))
        qsort(tallies->touched, tallies->n_touched, sizeof *tallies->touched, rising);
    for (size_t i = 0; i < tallies->n_touched; i++) {
        const uint32_t tally = tallies->touched[i];
        scratch->counts[i] = (struct pp_tally_count){tally, tallies->values[tally]};
        tallies->values[tally] = 0;
    }
    pp_unit_add(unit, label, scratch->counts, tallies->n_touched);
    tallies->n_touched = 0;
}

static void add_total(const struct pp_counted *rows, size_t count, struct scratch *scratch)
{
    for (size_t i = 0; i < count; i++)
        if (rows[i].row->kind == PP_ROW_FLAGS)
            add_flags(&scratch->counters, (const void *)rows[i].row, false);
    apply_terms(rows->unit, scratch, true);

    for (size_t i = 0; i < count; i++) {
        const void *row = rows[i].row;
        if (rows[i].row->kind == PP_ROW_COUNTERS)
            add_words(&scratch->counters, row);
        else if (rows[i].row->kind == PP_ROW_HITS)
            add_pairs(&scratch->tallies, row);
        else if (rows[i].row->kind == PP_ROW_COUNTS && !((const struct pp_counts_row *)row)->label)
            add_pairs(&scratch->counters, row);
    }
    commit(rows->unit, NULL, scratch);
}

static void add_finished_tests(const struct pp_counted *rows, size_t count, struct scratch *scratch)
{
    for (size_t i = 0; i < count; i++) {
        if (!rows[i].label)
            continue;
        add_pairs(&scratch->counters, (const void *)rows[i].row);
        if (i + 1 == count || rows[i + 1].label != rows[i].label)
            commit(rows->unit, rows[i].label, scratch);
    }
}

static void add_current_test(const struct pp_counted *rows, size_t count, const char *label,
                             struct scratch *scratch)
{
    uint64_t *values = scratch->counters.values;

    for (size_t i = 0; i < count; i++)
        if (rows[i].row->kind == PP_ROW_COUNTERS)
            add_words(&scratch->counters, (const void *)rows[i].row);
    for (size_t i = 0; i < count; i++) {
        const struct pp_counts_row *row = (const void *)rows[i].row;
        for (size_t j = 0; row->row.kind == PP_ROW_COUNTS && j < pairs_in(row); j++)
            values[row->counts[j].index] -= MIN(values[row->counts[j].index], row->counts[j].count);
    }
    apply_terms(rows->unit, scratch, false);

    for (size_t i = 0; i < count; i++)
        if (rows[i].row->kind == PP_ROW_FLAGS)
            add_flags(&scratch->counters, (const void *)rows[i].row, true);
    commit(rows->unit, label, scratch);
}

static int by_unit_and_label(const void *a, const void *b)
{
    const struct pp_counted *x = a;
    const struct pp_counted *y = b;

    return x->unit != y->unit ? pp_compare((uintptr_t)x->unit, (uintptr_t)y->unit)
                              : pp_compare((uintptr_t)x->label, (uintptr_t)y->label);
}

struct sorted_rows {
    const struct pp_counted *rows;
    const size_t *starts; /* of each unit's rows, and then their end */
    const char *current;
};

static void add_unit(size_t index, void *data)
{
    const struct sorted_rows *sorted = data;
    const struct pp_counted *rows = sorted->rows + sorted->starts[index];
    const size_t count = sorted->starts[index + 1] - sorted->starts[index];
    struct scratch *scratch = scratch_for(rows->unit);

    add_total(rows, count, scratch);
    add_finished_tests(rows, count, scratch);
    if (sorted->current)
        add_current_test(rows, count, sorted->current, scratch);
}

/* Finished runs settle into one file, so most of a large folder can be in a single call. */
void pp_add_counted(struct pp_counted *rows, size_t count, const char *current)
{
    if (!count)
        return;
    qsort(rows, count, sizeof *rows, by_unit_and_label);

    g_autofree size_t *starts = g_new(size_t, count + 1);
    size_t units = 0;
    for (size_t i = 0; i < count; i++)
        if (i == 0 || rows[i].unit != rows[i - 1].unit)
            starts[units++] = i;
    starts[units] = count;
    pp_parallel_for("Adding counts", units, add_unit, &(struct sorted_rows){rows, starts, current});
}
