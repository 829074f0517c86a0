/* SPDX-License-Identifier: MIT */
#include "runtime/profile/pools.h"

#include "core/format/description_format.h"
#include "runtime/base/settings.h"
#include "runtime/base/text.h"
#include "runtime/profile/calls.h"
#include "runtime/profile/pool_blocks.h"
#include "runtime/storage/lock.h"

enum { SPINS = 100, BACK_OFF_NS = 20000 };

struct pool {
    uint64_t name;           /* a text */
    struct pp_pool_row *row; /* NULL without PROFPLUG_HEAP */
    struct pp_pool_blocks blocks;
    struct pp_pool_holder *holding; /* those that have held a block since the last clear */
    uint64_t bytes;
};

struct pp_pool_holder {
    struct pool *pool;
    struct pp_pool_cost_row *cost;
    struct pp_pool_holder_row *row; /* NULL without PROFPLUG_HEAP */
    struct pp_pool_holder *next_holding;
    bool is_holding;
};

static struct pools {
    uint32_t locked;
    struct pp_table by_name, holders;
} pools;

static uint32_t generation;

uint32_t pp_pools_generation(void)
{
    return generation;
}

void pp_pools_after_fork(void)
{
    pools = (struct pools){0};
    generation++;
}

bool pp_pools_are_on(void)
{
    if (!(PP_OBSERVE(pp_process.unit_flags) & PP_UNIT_CENTRES))
        return false;
    pp_wake();
    return !pp_store_is_borrowed();
}

bool pp_pools_enter(void)
{
    if (__profplug_thread.in_heap)
        return false;
    __profplug_thread.in_heap = true;
    for (unsigned tries = 1; __atomic_exchange_n(&pools.locked, true, __ATOMIC_ACQ_REL); tries++)
        if (tries % SPINS == 0)
            pp_sleep_ns(BACK_OFF_NS);
    return true;
}

void pp_pools_leave(void)
{
    PP_PUBLISH(pools.locked, false);
    PP_PUBLISH(__profplug_thread.in_heap, false);
}

static struct pool *add_pool(const char *name, uint64_t key)
{
    struct pool *pool = pp_allocate(&pp_lasting, sizeof *pool);

    if (!pool || !(pool->name = pp_store_text(name)))
        return NULL;
    if (pp_settings.heap) {
        if (!(pool->row = pp_store_add(PP_ROW_POOL, sizeof *pool->row, NULL)))
            return NULL;
        pool->row->run = pp_run->id;
        pool->row->name = pool->name;
        pp_store_publish();
    }
    return pp_table_add(&pools.by_name, &pp_lasting, key, pool) ? pool : NULL;
}

static struct pool *find_pool(const char *name)
{
    uint64_t key = pp_hash_text(name);
    struct pool *pool = pp_table_find(&pools.by_name, key);

    if (!pool) {
        uint64_t mask = pp_lock();

        if (!(pool = pp_table_find(&pools.by_name, key)) && !(pool = add_pool(name, key)))
            pp_store_fail(-ENOMEM);
        pp_unlock(mask);
    }
    return pool;
}

static struct pp_pool_holder *add_holder(struct pool *pool, const struct pp_node *node, uint64_t key)
{
    struct pp_pool_holder *holder = pp_allocate(&pp_lasting, sizeof *holder);

    if (!holder ||
        !(holder->cost = pp_store_add(PP_ROW_POOL_COST, sizeof *holder->cost, __profplug_thread.self)))
        return NULL;
    holder->pool = pool;
    holder->cost->pool = pool->name;
    holder->cost->node = node->stored.id;
    holder->cost->part = node->stored.part;
    pp_store_publish();
    if (pool->row) {
        if (!(holder->row = pp_store_add(PP_ROW_POOL_HOLDER, sizeof *holder->row, NULL)))
            return NULL;
        holder->row->run = pp_run->id;
        holder->row->pool = pool->name;
        holder->row->node = node->stored.id;
        pp_store_publish();
    }
    pp_spend_on_contexts(sizeof *holder + sizeof *holder->cost);
    return pp_table_add(&pools.holders, &pp_lasting, key, holder) ? holder : NULL;
}

struct pp_pool_holder *pp_pool_charge(const char *pool_name, size_t size)
{
    struct pool *pool = find_pool(pool_name);
    const struct pp_node *node = pool ? pp_current_node() : NULL;

    if (!node)
        return NULL;

    uint64_t key = pp_mix(pool->name, pp_store_offset(node));
    struct pp_pool_holder *holder = pp_table_find(&pools.holders, key);
    if (!holder) {
        uint64_t mask = pp_lock();

        if (!(holder = pp_table_find(&pools.holders, key)) && !(holder = add_holder(pool, node, key)))
            pp_store_fail(-ENOMEM);
        pp_unlock(mask);
    }
    if (holder) {
        holder->cost->bytes += size;
        holder->cost->allocations++;
        pp_charge_call(node, pool->name, size);
    }
    return holder;
}

/* As on the heap, each holder notes its share of a peak before its next change. */
void pp_pool_change(struct pp_pool_holder *holder, uint64_t bytes, uint64_t blocks)
{
    struct pp_pool_holder_row *row = holder->row;
    struct pool *pool = holder->pool;

    if (!row)
        return;
    if (row->epoch != pool->row->epoch) {
        row->bytes_at_peak = row->bytes;
        row->epoch = pool->row->epoch;
    }
    row->bytes += bytes;
    row->blocks += blocks;
    pool->bytes += bytes;
    if (pool->bytes > pool->row->peak) {
        pool->row->peak = pool->bytes;
        pool->row->epoch++;
    }
}

static bool release(struct pool *pool, const void *pointer)
{
    struct pp_pool_block block = pp_pool_blocks_take(&pool->blocks, (uintptr_t)pointer);

    if (block.holder)
        pp_pool_change(block.holder, -block.size, -1);
    return block.holder;
}

PP_EXPORT void profplug_pool_alloc(const char *name, const void *pointer, size_t size)
{
    struct pp_pool_holder *holder = name && pointer && pp_pools_are_on() ? pp_pool_charge(name, size) : NULL;

    if (!holder || !holder->row || !pp_pools_enter())
        return;

    /* A block that was here was freed unseen, or has been resized. */
    struct pool *pool = holder->pool;
    release(pool, pointer);
    if (pp_pool_blocks_put(&pool->blocks, (struct pp_pool_block){(uintptr_t)pointer, size, holder, 0}))
        pp_pool_change(holder, size, 1);
    else
        pp_mark_run(PP_RUN_INCOMPLETE);
    if (!holder->is_holding) {
        holder->is_holding = true;
        holder->next_holding = pool->holding;
        pool->holding = holder;
    }
    pp_pools_leave();
}

/* NULL unless it has live blocks to work on, and then the caller must leave. */
static struct pool *enter_pool(const char *name)
{
    struct pool *pool = name && pp_settings.heap && pp_pools_are_on() ? find_pool(name) : NULL;

    return pool && pp_pools_enter() ? pool : NULL;
}

PP_EXPORT void profplug_pool_free(const char *name, const void *pointer)
{
    struct pool *pool = pointer ? enter_pool(name) : NULL;

    if (!pool)
        return;
    /* A forked child does not know its parent's blocks. */
    if (!release(pool, pointer) && !pp_run_is(PP_RUN_FORKED))
        pool->row->unknown_frees++;
    pp_pools_leave();
}

PP_EXPORT void profplug_pool_clear(const char *name)
{
    struct pool *pool = enter_pool(name);

    if (!pool)
        return;
    for (; pool->holding; pool->holding = pool->holding->next_holding) {
        pp_pool_change(pool->holding, -pool->holding->row->bytes, -pool->holding->row->blocks);
        pool->holding->is_holding = false;
    }
    pp_pool_blocks_clear(&pool->blocks);
    pp_pools_leave();
}
