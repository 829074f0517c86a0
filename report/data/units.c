#include "report/data/units.h"

#include "report/data/errors.h"
#include "report/data/table.h"

#include <stdlib.h>
#include <string.h>

struct pp_units {
    GMutex lock;
    GHashTable *by_id;
    GStringChunk *labels;
    GArray *published;
    GPtrArray *tests;
};

/* A test's share of a unit's tallies. It is sparse, since most tests run little of most files. */
struct share {
    uint32_t length;
    struct pp_tally_count counts[];
};

static struct pp_unit_sums *unit_new(struct pp_description *description)
{
    struct pp_unit_sums *unit = g_new0(struct pp_unit_sums, 1);
    const size_t counters = description->header.counters;
    uint32_t *first = g_new0(uint32_t, counters + 1);

    unit->description = description;
    unit->tallies = g_new0(uint64_t, description->header.tallies);
    unit->tests = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_mutex_init(&unit->lock);

    unit->first_term = first;
    unit->tallies_of = g_new(uint32_t, description->n_terms);
    for (uint32_t i = 0; i < description->n_terms; i++)
        first[description->terms[i].counter]++;
    for (size_t counter = 0; counter < counters; counter++)
        first[counter + 1] += first[counter];
    for (uint32_t i = description->n_terms; i-- > 0;)
        unit->tallies_of[--first[description->terms[i].counter]] = description->terms[i].tally;
    return unit;
}

static void unit_free(void *data)
{
    struct pp_unit_sums *unit = data;

    pp_description_free(unit->description);
    g_free(unit->first_term);
    g_free(unit->tallies_of);
    g_free(unit->tallies);
    g_free(unit->sorted_tests);
    g_hash_table_unref(unit->tests);
    g_mutex_clear(&unit->lock);
    g_free(unit);
}

struct pp_units *pp_units_new(void)
{
    struct pp_units *units = g_new0(struct pp_units, 1);

    g_mutex_init(&units->lock);
    units->by_id = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, unit_free);
    units->labels = g_string_chunk_new(4096);
    units->published = g_array_new(false, false, sizeof(struct pp_unit_data));
    units->tests = g_ptr_array_new();
    return units;
}

void pp_units_free(struct pp_units *units)
{
    g_hash_table_unref(units->by_id);
    g_string_chunk_free(units->labels);
    g_array_unref(units->published);
    g_ptr_array_unref(units->tests);
    g_mutex_clear(&units->lock);
    g_free(units);
}

static bool is_described_by(const struct pp_unit_sums *unit, const void *bytes, size_t size)
{
    size_t own_size;
    const void *own = g_bytes_get_data(unit->description->bytes, &own_size);

    return own_size <= size && memcmp(own, bytes, own_size) == 0;
}

struct pp_unit_sums *pp_units_find(struct pp_units *units, uint64_t id)
{
    g_mutex_lock(&units->lock);
    struct pp_unit_sums *known = g_hash_table_lookup(units->by_id, &id);
    g_mutex_unlock(&units->lock);
    return known;
}

struct pp_unit_sums *pp_units_describe(struct pp_units *units, const void *bytes, size_t size, GError **error)
{
    struct pp_description_header header = {0};

    memcpy(&header, bytes, MIN(size, sizeof header));
    struct pp_unit_sums *known = pp_units_find(units, header.id);
    if (known && is_described_by(known, bytes, size))
        return known;

    struct pp_description *description = pp_description_read(bytes, size, error);
    if (!description)
        return NULL;
    struct pp_unit_sums *unit = unit_new(description);
    g_mutex_lock(&units->lock);
    known = g_hash_table_lookup(units->by_id, &header.id);
    if (!known)
        g_hash_table_insert(units->by_id, &description->header.id, unit);
    g_mutex_unlock(&units->lock);
    if (!known)
        return unit;

    unit_free(unit);
    if (is_described_by(known, bytes, size))
        return known;
    pp_data_damaged(error, "two different descriptions have one id");
    return NULL;
}

GPtrArray *pp_units_describe_all(struct pp_units *units, const void *bytes, size_t size, GError **error)
{
    static const char padding[8];
    g_autoptr(GPtrArray) found = g_ptr_array_new();

    for (size_t at = 0; at < size;) {
        const char *next = (const char *)bytes + at;
        if (memcmp(next, padding, MIN(size - at, sizeof padding)) == 0) {
            at += sizeof padding;
            continue;
        }
        struct pp_unit_sums *unit = pp_units_describe(units, next, size - at, error);
        if (!unit)
            return NULL;
        g_ptr_array_add(found, unit);
        at += unit->description->header.size;
    }
    return g_steal_pointer(&found);
}

void pp_unit_list(struct pp_unit_sums *unit, bool loaded)
{
    g_mutex_lock(&unit->lock);
    unit->listed = true;
    unit->loaded |= loaded;
    g_mutex_unlock(&unit->lock);
}

const char *pp_units_label(struct pp_units *units, const char *text)
{
    g_mutex_lock(&units->lock);
    const char *label = g_string_chunk_insert_const(units->labels, text);
    g_mutex_unlock(&units->lock);
    return label;
}

/* No count of the result is above `most`. */
static struct share *add_share(const struct share *old, const struct pp_tally_count *counts, size_t count,
                               uint64_t most)
{
    const size_t n_old = old ? old->length : 0;
    struct share *sum = g_malloc(sizeof *sum + (n_old + count) * sizeof *counts);
    uint32_t length = 0;

    for (size_t i = 0, j = 0; i < n_old || j < count;) {
        const bool old_first = j == count || (i < n_old && old->counts[i].tally <= counts[j].tally);
        const struct pp_tally_count next = old_first ? old->counts[i++] : counts[j++];
        if (!length || sum->counts[length - 1].tally != next.tally)
            sum->counts[length++] = (struct pp_tally_count){next.tally, 0};
        sum->counts[length - 1].count = MIN(most, pp_sum(sum->counts[length - 1].count, next.count));
    }
    sum->length = length;
    return g_realloc(sum, sizeof *sum + length * sizeof *counts);
}

void pp_unit_add(struct pp_unit_sums *unit, const char *label, const struct pp_tally_count *counts,
                 size_t count)
{
    g_mutex_lock(&unit->lock);
    if (!label) {
        for (size_t i = 0; i < count; i++)
            unit->tallies[counts[i].tally] = pp_sum(unit->tallies[counts[i].tally], counts[i].count);
    } else if (count) {
        const uint64_t most = unit->description->header.flags & PP_UNIT_HIT ? 1 : UINT64_MAX;
        g_hash_table_insert(unit->tests, (char *)label,
                            add_share(g_hash_table_lookup(unit->tests, label), counts, count, most));
    }
    g_mutex_unlock(&unit->lock);
}

static void absorb_unit(struct pp_units *units, struct pp_unit_sums *sum, const struct pp_unit_sums *more)
{
    GHashTableIter each;
    void *label;
    void *value;

    pp_unit_list(sum, more->loaded);
    for (uint32_t i = 0; i < more->description->header.tallies; i++)
        sum->tallies[i] = pp_sum(sum->tallies[i], more->tallies[i]);
    for (g_hash_table_iter_init(&each, more->tests); g_hash_table_iter_next(&each, &label, &value);) {
        const struct share *share = value;
        pp_unit_add(sum, pp_units_label(units, label), share->counts, share->length);
    }
}

bool pp_units_absorb(struct pp_units *units, const struct pp_units *more, GError **error)
{
    GHashTableIter each;
    void *value;

    for (g_hash_table_iter_init(&each, more->by_id); g_hash_table_iter_next(&each, NULL, &value);) {
        const struct pp_unit_sums *unit = value;
        size_t size;
        const void *bytes = g_bytes_get_data(unit->description->bytes, &size);
        struct pp_unit_sums *sum = pp_units_describe(units, bytes, size, error);
        if (!sum)
            return false;
        if (unit->listed)
            absorb_unit(units, sum, unit);
    }
    return true;
}

static void subtract_share(GHashTable *tests, const char *label, const struct pp_test_tallies *earlier)
{
    struct share *share = g_hash_table_lookup(tests, label);
    uint32_t length = 0;

    for (uint32_t i = 0, j = 0; share && i < share->length; i++) {
        struct pp_tally_count left = share->counts[i];
        while (j < earlier->n_counts && earlier->counts[j].tally < left.tally)
            j++;
        if (j < earlier->n_counts && earlier->counts[j].tally == left.tally)
            left.count -= MIN(left.count, earlier->counts[j].count);
        if (left.count)
            share->counts[length++] = left;
    }
    if (length)
        share->length = length;
    else
        g_hash_table_remove(tests, label);
}

bool pp_units_subtract(struct pp_units *units, const struct pp_unit_data *earlier, const char *const *tests)
{
    const struct pp_description_header *header = &earlier->description->header;
    struct pp_unit_sums *unit = g_hash_table_lookup(units->by_id, &header->id);

    if (!unit || unit->description->header.tallies != header->tallies)
        return !earlier->loaded;
    for (uint32_t i = 0; i < header->tallies; i++) {
        if (unit->tallies[i] < earlier->tallies[i])
            return false;
        unit->tallies[i] -= earlier->tallies[i];
    }
    /* A test's share of hits is only whether it ran a tally, which it may have done again. */
    for (uint32_t i = 0; !(header->flags & PP_UNIT_HIT) && i < earlier->n_tests; i++)
        subtract_share(unit->tests, pp_units_label(units, tests[earlier->tests[i].test]), &earlier->tests[i]);
    return true;
}

static int by_id(const void *a, const void *b)
{
    return pp_compare(((const struct pp_unit_data *)a)->description->header.id,
                      ((const struct pp_unit_data *)b)->description->header.id);
}

static int by_label(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static int by_test(const void *a, const void *b)
{
    return pp_compare(((const struct pp_test_tallies *)a)->test, ((const struct pp_test_tallies *)b)->test);
}

/* Fills units->tests, and maps each label to its index there. */
static GHashTable *number_tests(struct pp_units *units)
{
    GHashTable *numbers = g_hash_table_new(NULL, NULL);
    GHashTableIter each_unit;
    GHashTableIter each_test;
    void *unit;
    void *label;

    for (g_hash_table_iter_init(&each_unit, units->by_id); g_hash_table_iter_next(&each_unit, NULL, &unit);) {
        g_hash_table_iter_init(&each_test, ((struct pp_unit_sums *)unit)->tests);
        while (g_hash_table_iter_next(&each_test, &label, NULL))
            if (g_hash_table_add(numbers, label))
                g_ptr_array_add(units->tests, label);
    }
    g_ptr_array_sort(units->tests, by_label);
    for (uint32_t i = 0; i < units->tests->len; i++)
        g_hash_table_insert(numbers, units->tests->pdata[i], GUINT_TO_POINTER(i));
    return numbers;
}

static struct pp_unit_data publish(struct pp_unit_sums *unit, GHashTable *numbers)
{
    GHashTableIter each;
    void *label;
    void *value;
    uint32_t count = 0;

    unit->sorted_tests = g_new(struct pp_test_tallies, g_hash_table_size(unit->tests) + 1);
    for (g_hash_table_iter_init(&each, unit->tests); g_hash_table_iter_next(&each, &label, &value);) {
        const struct share *share = value;
        unit->sorted_tests[count++] = (struct pp_test_tallies){
            GPOINTER_TO_UINT(g_hash_table_lookup(numbers, label)), share->length, share->counts};
    }
    qsort(unit->sorted_tests, count, sizeof *unit->sorted_tests, by_test);
    return (struct pp_unit_data){unit->description, unit->tallies, unit->sorted_tests, count, unit->loaded};
}

void pp_units_publish(struct pp_units *units, struct pp_dataset *dataset)
{
    g_autoptr(GHashTable) numbers = number_tests(units);
    GHashTableIter each;
    void *value;

    for (g_hash_table_iter_init(&each, units->by_id); g_hash_table_iter_next(&each, NULL, &value);) {
        struct pp_unit_sums *unit = value;
        if (unit->listed) {
            const struct pp_unit_data data = publish(unit, numbers);
            g_array_append_val(units->published, data);
        }
    }
    g_array_sort(units->published, by_id);
    dataset->units = (const struct pp_unit_data *)units->published->data;
    dataset->n_units = units->published->len;
    dataset->tests = (const char *const *)units->tests->pdata;
    dataset->n_tests = units->tests->len;
}
