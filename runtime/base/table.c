/* SPDX-License-Identifier: MIT */
#include "runtime/base/memory.h"

#include "core/format/data_format.h"
#include "runtime/base/system.h"

enum { FIRST_BUCKETS = 16 };

struct pp_buckets {
    size_t capacity;
    size_t count;
    struct bucket {
        uint64_t key;
        void *value;
    } at[];
};

uint64_t pp_mix(uint64_t a, uint64_t b)
{
    uint64_t hash = pp_checksum_word(pp_checksum_word(PP_CHECKSUM_SEED, a), b);
    return hash < 256 ? hash + 256 : hash;
}

static struct bucket *bucket_for(struct pp_buckets *buckets, uint64_t key)
{
    for (size_t i = key;; i++) {
        struct bucket *bucket = &buckets->at[i & (buckets->capacity - 1)];
        uint64_t found = PP_OBSERVE(bucket->key);
        if (!found || found == key)
            return bucket;
    }
}

void *pp_table_find(const struct pp_table *table, uint64_t key)
{
    struct pp_buckets *buckets = PP_OBSERVE(table->buckets);
    struct bucket *bucket = buckets ? bucket_for(buckets, key) : NULL;

    return bucket && PP_OBSERVE(bucket->key) == key ? bucket->value : NULL;
}

static void put(struct pp_buckets *buckets, uint64_t key, void *value)
{
    struct bucket *bucket = bucket_for(buckets, key);

    buckets->count++;
    bucket->value = value;
    PP_PUBLISH(bucket->key, key);
}

bool pp_table_add(struct pp_table *table, struct pp_arena *arena, uint64_t key, void *value)
{
    struct pp_buckets *old = table->buckets;

    if (!old || 4 * old->count >= 3 * old->capacity) {
        size_t capacity = old ? 2 * old->capacity : FIRST_BUCKETS;
        struct pp_buckets *grown = pp_allocate_dense(arena, sizeof *grown + capacity * sizeof *grown->at);

        if (!grown)
            return false;
        grown->capacity = capacity;
        for (size_t i = 0; old && i < old->capacity; i++)
            if (old->at[i].key)
                put(grown, old->at[i].key, old->at[i].value);
        PP_PUBLISH(table->buckets, grown);
    }
    put(table->buckets, key, value);
    return true;
}
