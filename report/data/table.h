/* Rows of 64-bit words that add up: the first words of a row are its key, the others are sums. */
#ifndef PP_TABLE_H
#define PP_TABLE_H

#include <stddef.h>
#include <stdint.h>

struct pp_table {
    uint64_t *words;
    uint32_t n_rows, keys, columns;
    uint32_t capacity;
    uint32_t *index; /* 2 * capacity buckets: a row's number plus one, or 0 */
};

/* An empty table for a row type whose sums start at member `first_sum`. */
#define PP_TABLE_OF(type, first_sum)                                                                         \
    ((struct pp_table){.keys = offsetof(type, first_sum) / 8, .columns = sizeof(type) / 8})

/* Adds the row's sums to those of its key, and returns the number of that key's row. Rows are numbered in
 * the order in which their keys first came; adding one may move them all. */
uint32_t pp_table_add(struct pp_table *table, const void *row);

/* The number of the row with this key, or UINT32_MAX. */
uint32_t pp_table_find(const struct pp_table *table, const void *key);

static inline void *pp_table_row(const struct pp_table *table, size_t number)
{
    return table->words + number * table->columns;
}

/* The rows' numbers in the order of their keys; the caller frees them. */
uint32_t *pp_table_order(const struct pp_table *table);

/* Moves row n to places[n]. The table can only be read by number afterwards. */
void pp_table_rearrange(struct pp_table *table, const uint32_t *places);

void pp_table_clear(struct pp_table *table);

/* Addition that stops at the top, and so stays associative and never turns a large count into a small one. */
static inline uint64_t pp_sum(uint64_t a, uint64_t b)
{
    return a + b < a ? UINT64_MAX : a + b;
}

/* -1, 0 or 1, for sorting. */
static inline int pp_compare(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

/* 0, 1, 2... sorted by `compare`, which is given pointers to two of them; the caller frees them. */
uint32_t *pp_sorted_numbers(uint32_t count, int (*compare)(const void *, const void *, void *), void *data);

/* Numbers a tree in preorder. Node 0 is the root, a parent's number is below its children's, and `order`
 * lists all nodes so that siblings come as they should. Returns each node's place; the caller frees them. */
uint32_t *pp_preorder(const uint32_t *parents, const uint32_t *order, uint32_t count);

#endif
