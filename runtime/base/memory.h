/* Private memory and hash tables, without malloc. Writers hold the lock. SPDX-License-Identifier: MIT
 *
 * Note [Safe to read at any moment]
 *
 * A signal handler, or the child of a fork made by another thread, can find a structure between any two
 * stores. So each change takes effect through one last store, and nothing that was reachable is freed: a
 * table that grows leaves its old self behind.
 */
#ifndef PP_MEMORY_H
#define PP_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct pp_arena {
    struct pp_chunk *chunk;
};

/* Lasts as long as the process. */
extern struct pp_arena pp_lasting;

/* Zeroed and aligned to 16 bytes. NULL if memory ran out. */
void *pp_allocate(struct pp_arena *arena, size_t size);

/* The same, for memory of which every page is about to be written. */
void *pp_allocate_dense(struct pp_arena *arena, size_t size);

void pp_release(struct pp_arena *arena);

/* From hashes, which are not 0, to pointers. It starts as zeros. */
struct pp_table {
    struct pp_buckets *buckets;
};

void *pp_table_find(const struct pp_table *table, uint64_t key);

/* The key must be new. False if memory ran out. */
bool pp_table_add(struct pp_table *table, struct pp_arena *arena, uint64_t key, void *value);

/* Joins two hashes, or numbers, into a key or an id: never below 256. */
uint64_t pp_mix(uint64_t a, uint64_t b);

#endif
