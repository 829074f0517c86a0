#include "report/data/table.h"

#include "core/format/hash.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* The bucket that holds this key, or the empty one where it belongs. */
static uint32_t *bucket_of(const struct pp_table *table, const void *key)
{
    const size_t size = table->keys * sizeof(uint64_t);
    const size_t mask = 2 * (size_t)table->capacity - 1;
    size_t at = pp_hash(key, size) & mask;

    while (table->index[at] && memcmp(pp_table_row(table, table->index[at] - 1), key, size) != 0)
        at = (at + 1) & mask;
    return &table->index[at];
}

static void grow(struct pp_table *table)
{
    table->capacity = table->capacity ? 2 * table->capacity : 8;
    table->words = g_realloc_n(table->words, table->capacity, table->columns * sizeof(uint64_t));
    g_free(table->index);
    table->index = g_new0(uint32_t, 2 * (size_t)table->capacity);
    for (uint32_t row = 0; row < table->n_rows; row++)
        *bucket_of(table, pp_table_row(table, row)) = row + 1;
}

uint32_t pp_table_add(struct pp_table *table, const void *row)
{
    if (table->n_rows == table->capacity)
        grow(table);

    uint32_t *bucket = bucket_of(table, row);
    if (!*bucket) {
        memcpy(pp_table_row(table, table->n_rows), row, table->columns * sizeof(uint64_t));
        *bucket = ++table->n_rows;
    } else {
        uint64_t *sums = pp_table_row(table, *bucket - 1);
        for (uint32_t column = table->keys; column < table->columns; column++)
            sums[column] = pp_sum(sums[column], ((const uint64_t *)row)[column]);
    }
    return *bucket - 1;
}

uint32_t pp_table_find(const struct pp_table *table, const void *key)
{
    return table->index ? *bucket_of(table, key) - 1 : UINT32_MAX;
}

static int by_key(const void *a, const void *b, void *data)
{
    const struct pp_table *table = data;
    const uint64_t *x = pp_table_row(table, *(const uint32_t *)a);
    const uint64_t *y = pp_table_row(table, *(const uint32_t *)b);

    for (uint32_t column = 0; column < table->keys; column++)
        if (x[column] != y[column])
            return pp_compare(x[column], y[column]);
    return 0;
}

uint32_t *pp_table_order(const struct pp_table *table)
{
    return pp_sorted_numbers(table->n_rows, by_key, (void *)table);
}

void pp_table_rearrange(struct pp_table *table, const uint32_t *places)
{
    const size_t size = table->columns * sizeof(uint64_t);

    g_clear_pointer(&table->index, g_free);
    char *moved = g_malloc_n(table->n_rows, size);
    for (uint32_t row = 0; row < table->n_rows; row++)
        memcpy(moved + places[row] * size, pp_table_row(table, row), size);
    g_free(table->words);
    table->words = (uint64_t *)moved;
}

void pp_table_clear(struct pp_table *table)
{
    g_free(table->words);
    g_free(table->index);
    *table = (struct pp_table){.keys = table->keys, .columns = table->columns};
}

uint32_t *pp_sorted_numbers(uint32_t count, int (*compare)(const void *, const void *, void *), void *data)
{
    uint32_t *numbers = g_new(uint32_t, (size_t)count + 1);

    for (uint32_t i = 0; i < count; i++)
        numbers[i] = i;
    qsort_r(numbers, count, sizeof *numbers, compare, data);
    return numbers;
}

uint32_t *pp_preorder(const uint32_t *parents, const uint32_t *order, uint32_t count)
{
    g_autofree uint32_t *descendants = g_new0(uint32_t, count);
    g_autofree uint32_t *taken = g_new0(uint32_t, count);
    uint32_t *places = g_new0(uint32_t, count);

    for (uint32_t node = count; node-- > 1;)
        descendants[parents[node]] += descendants[node] + 1;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t node = order[i];
        if (node) {
            places[node] = taken[parents[node]] + 1;
            taken[parents[node]] += descendants[node] + 1;
        }
    }
    for (uint32_t node = 1; node < count; node++)
        places[node] += places[parents[node]];
    return places;
}
