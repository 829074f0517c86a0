/* SPDX-License-Identifier: MIT */
#include "runtime/profile/heap.h"

#include "runtime/base/settings.h"
#include "runtime/base/text.h"
#include "runtime/profile/biography.h"
#include "runtime/profile/nodes.h"
#include "runtime/profile/quiet_map.h"
#include "runtime/storage/lock.h"

/* The interval doubles after each series of censuses, so a run of any length has a bounded history. */
enum { USUAL_INTERVAL_MS = 10, USUAL_SERIES = 128, CHOSEN_SERIES = 2048, MOST_CENSUSES = 33 * CHOSEN_SERIES };
enum { SPINS = 100, BACK_OFF_NS = 20000 };

/* The holder of a block from before the start. No row has this offset. */
enum { EARLY = 1 };

struct holder {
    struct pp_holder_row stored;
    struct holder *next_changed;
    uint64_t bytes_at_census;
    bool changed;
};

static struct heap {
    uint32_t locked;
    struct pp_blocks blocks;
    uint64_t bytes;
    uint32_t holders;
    struct holder *changed;
    uint64_t now_ns;
    uint64_t interval_ns;
    uint64_t next_census_ns;
    uint64_t died[PP_LIFETIMES]; /* since the last census */
    uint32_t last_census_ms;
    size_t census_count;
    struct pp_census_row **censuses;
    struct {
        uint64_t bytes;
        uint64_t blocks;
        uint32_t holder; /* once they are adopted */
        bool incomplete;
    } early;
} heap;

static bool started;

static uint32_t in_ms(uint64_t ns)
{
    return (uint32_t)(ns / PP_NS_PER_MS);
}

static void schedule_census(uint64_t after_ns)
{
    uint64_t chosen = pp_settings.census_ns;

    if (!heap.interval_ns)
        heap.interval_ns = chosen ? chosen : USUAL_INTERVAL_MS * PP_NS_PER_MS;
    if (heap.census_count && heap.census_count % (chosen ? CHOSEN_SERIES : USUAL_SERIES) == 0)
        heap.interval_ns *= 2;
    heap.next_census_ns = after_ns + heap.interval_ns;
}

static struct pp_census_row *add_census(size_t changes)
{
    if (!heap.censuses)
        heap.censuses = pp_allocate(&pp_lasting, MOST_CENSUSES * sizeof(void *));
    if (!heap.censuses || heap.census_count == MOST_CENSUSES)
        return NULL;
    return pp_store_add(PP_ROW_CENSUS,
                        sizeof(struct pp_census_row) + changes * sizeof(struct pp_census_change), NULL);
}

static PP_COLD void take_census(uint64_t ns)
{
    uint64_t mask = pp_lock();
    size_t count = 0;

    for (const struct holder *holder = heap.changed; holder; holder = holder->next_changed)
        count += holder->stored.bytes != holder->bytes_at_census;

    struct pp_census_row *census = add_census(count);
    if (census) {
        struct pp_census_change *change = census->changes;

        for (; heap.changed; heap.changed = heap.changed->next_changed) {
            struct holder *holder = heap.changed;

            if (holder->stored.bytes != holder->bytes_at_census)
                *change++ = (struct pp_census_change){holder->stored.number, holder->stored.bytes};
            holder->bytes_at_census = holder->stored.bytes;
            holder->changed = false;
        }
        memcpy(census->died, heap.died, sizeof heap.died);
        memset(heap.died, 0, sizeof heap.died);
        census->run = pp_run->id;
        census->ns = ns;
        pp_store_publish();
        heap.censuses[heap.census_count++] = census;
        heap.last_census_ms = in_ms(census->ns);
        if (pp_biography_is_on())
            pp_biography_census();
    }
    schedule_census(ns);
    pp_unlock(mask);
}

static void read_clock(clockid_t clock)
{
    uint64_t now = pp_clock_ns(clock);

    if (now > pp_process.start_ns + heap.now_ns)
        heap.now_ns = now - pp_process.start_ns;
}

/* False in a signal handler that interrupted the heap's own work. */
static bool lock_heap(void)
{
    if (__profplug_thread.in_heap)
        return false;
    if (PP_OBSERVE(started))
        pp_wake();
    __profplug_thread.in_heap = true;
    for (unsigned tries = 1; __atomic_exchange_n(&heap.locked, true, __ATOMIC_ACQ_REL); tries++)
        if (tries % SPINS == 0)
            pp_sleep_ns(BACK_OFF_NS);
    return true;
}

static void leave(void)
{
    PP_PUBLISH(heap.locked, false);
    PP_PUBLISH(__profplug_thread.in_heap, false);
}

static bool may_have_changed(void)
{
    return heap.changed || pp_biography_is_on();
}

static clockid_t census_clock(void)
{
    bool fine = pp_settings.census_ns && pp_settings.census_ns < USUAL_INTERVAL_MS * PP_NS_PER_MS;

    return fine ? CLOCK_MONOTONIC : CLOCK_MONOTONIC_COARSE;
}

/* A census that is due is taken before the change. If it is long overdue, the heap has been as it is now ever
 * since, so one is dated back to when it fell due: a chart then runs level between the two. */
static bool enter(void)
{
    if (!lock_heap())
        return false;
    if (!started)
        return true;
    /* The holders are the parent's, and so are the lists that run through them. */
    if (pp_store_is_borrowed()) {
        leave();
        return false;
    }
    read_clock(census_clock());
    if (may_have_changed() && heap.census_count && heap.now_ns >= heap.next_census_ns + heap.interval_ns)
        take_census(heap.next_census_ns);
    if (heap.now_ns >= heap.next_census_ns)
        take_census(heap.now_ns);
    return true;
}

static PP_COLD void add_holder(struct pp_node *node)
{
    uint64_t mask = pp_lock();
    struct holder *holder = pp_store_add(PP_ROW_HOLDER, sizeof *holder, NULL);

    if (holder) {
        holder->stored.run = pp_run->id;
        holder->stored.node = node->stored.id;
        holder->stored.number = heap.holders++;
        holder->stored.type = node->type;
        pp_store_publish();
        node->holder = pp_store_offset(holder);
    }
    pp_unlock(mask);
}

/* Noting every holder at each new peak would be quadratic. Each notes itself, before its next change. */
static void change_holder(struct holder *holder, uint64_t bytes, uint64_t blocks)
{
    if (holder->stored.epoch != pp_run->heap_peak_epoch) {
        holder->stored.bytes_at_peak = holder->stored.bytes;
        holder->stored.epoch = pp_run->heap_peak_epoch;
    }
    holder->stored.bytes += bytes;
    holder->stored.blocks += blocks;
    if (!holder->changed) {
        holder->changed = true;
        holder->next_changed = heap.changed;
        heap.changed = holder;
    }
    heap.bytes += bytes;
    if (heap.bytes > pp_run->heap_peak) {
        pp_run->heap_peak = heap.bytes;
        pp_run->heap_peak_ns = heap.now_ns;
        pp_run->heap_peak_epoch++;
        if (pp_biography_is_on())
            pp_biography_peak();
    }
}

static void change(const struct pp_block *block, int sign)
{
    uint32_t holder = block->holder == EARLY ? heap.early.holder : block->holder;

    if (holder) {
        change_holder(pp_store_at(holder), sign * block->size, sign);
    } else {
        heap.early.bytes += sign * block->size;
        heap.early.blocks += sign;
    }
}

/* A lifetime is known only at its end, and is then written back into the censuses that saw the block. They
 * are told by the first of them, and by the next to come. */
static void note_lifetime(const struct pp_block *block, int sign)
{
    size_t high = heap.census_count - 1, low = high;
    unsigned lifetime = 0;

    if (heap.last_census_ms <= block->born_ms)
        return;
    /* Most blocks are young, so the search gallops back from the end. */
    for (size_t stride = 1; low && in_ms(heap.censuses[low]->ns) > block->born_ms; stride *= 2)
        low -= stride < low ? stride : low;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (in_ms(heap.censuses[middle]->ns) <= block->born_ms)
            low = middle + 1;
        else
            high = middle;
    }
    for (uint32_t limit = 10; lifetime < PP_LIFETIMES - 1 && in_ms(heap.now_ns) - block->born_ms >= limit;
         limit *= 10)
        lifetime++;
    heap.censuses[low]->born[lifetime] += sign * block->size;
    heap.died[lifetime] += sign * block->size;
}

static void insert(const void *address, struct pp_block block)
{
    struct pp_block *place = pp_blocks_put(&heap.blocks, address);

    if (!place) {
        if (started)
            pp_mark_run(PP_RUN_INCOMPLETE);
        heap.early.incomplete = true;
        return;
    }
    /* The block that was here was freed unseen. */
    if (place->holder)
        change(place, -1);
    if (pp_biography_is_on() && block.holder != EARLY) {
        pp_biography_remove(address);
        pp_biography_add(address, block.size, ((struct holder *)pp_store_at(block.holder))->stored.number);
    }
    *place = block;
    change(&block, 1);
}

void pp_heap_add_early(const void *address, size_t size)
{
    if (!lock_heap())
        return;
    insert(address, (struct pp_block){size, EARLY, 0});
    leave();
}

void pp_heap_start(struct pp_node *heir)
{
    if (!lock_heap())
        return;
    PP_PUBLISH(started, true);
    if (heir && heap.early.incomplete)
        pp_mark_run(PP_RUN_INCOMPLETE);
    if (heir && heap.early.blocks && !heir->holder)
        add_holder(heir);
    if (heir && heir->holder && !heap.early.holder) {
        heap.early.holder = heir->holder;
        change_holder(pp_store_at(heir->holder), heap.early.bytes, heap.early.blocks);
        take_census(0);
    }
    leave();
}

void pp_heap_watch_use(void)
{
    if (!pp_run_is(PP_RUN_HEAP) || !lock_heap())
        return;
    pp_biography_start(heap.census_count, MOST_CENSUSES);
    leave();
}

/* It waits for nobody. The use is noted with the lock held, so that no era ends before its cells are quiet.
 */
void pp_heap_touch(const void *address)
{
    bool is_mine = !__profplug_thread.in_heap && !PP_OBSERVE(heap.locked);

    if (is_mine) {
        __profplug_thread.in_heap = true;
        is_mine = !__atomic_exchange_n(&heap.locked, true, __ATOMIC_ACQ_REL);
        __profplug_thread.in_heap = is_mine;
    }
    pp_touch(address);
    if (!is_mine)
        return;
    pp_quiet_map_set(&pp_lives, (uintptr_t)address);
    leave();
}

void pp_heap_look(void)
{
    uint64_t due = pp_process.start_ns + __atomic_load_n(&heap.next_census_ns, __ATOMIC_RELAXED);

    if (pp_clock_ns(census_clock()) >= due && !pp_process.sealed && enter())
        leave();
}

void pp_heap_add(struct pp_node *node, const void *address, size_t size)
{
    if (!enter())
        return;
    if (!node->holder)
        add_holder(node);
    if (node->holder)
        insert(address, (struct pp_block){size, node->holder, in_ms(heap.now_ns)});
    leave();
}

struct pp_block pp_heap_remove(const void *address)
{
    if (!enter())
        return (struct pp_block){0};

    struct pp_block block = pp_blocks_take(&heap.blocks, address);
    if (block.holder) {
        change(&block, -1);
        note_lifetime(&block, 1);
        if (pp_biography_is_on())
            pp_biography_remove(address);
    }
    leave();
    return block;
}

void pp_heap_restore(const void *address, struct pp_block block)
{
    if (!block.holder || !lock_heap())
        return;
    note_lifetime(&block, -1);
    insert(address, block);
    leave();
}

/* It waits for no other thread, since the handler blocks the signal that may be needed to resume that. */
void pp_heap_tick(void)
{
    if (!PP_OBSERVE(started) || __profplug_thread.in_heap || pp_store_is_borrowed() ||
        __atomic_exchange_n(&heap.locked, true, __ATOMIC_ACQ_REL))
        return;
    read_clock(CLOCK_MONOTONIC_COARSE);
    if (may_have_changed() && heap.now_ns >= heap.next_census_ns)
        take_census(heap.census_count ? heap.next_census_ns : heap.now_ns);
    leave();
}

void pp_heap_last_census(void)
{
    if (!pp_run_is(PP_RUN_HEAP) || !enter())
        return;
    /* Later by a whole millisecond than any birth, or those blocks would not count as seen. */
    heap.now_ns += PP_NS_PER_MS;
    read_clock(CLOCK_MONOTONIC);
    take_census(heap.now_ns);
    if (pp_biography_is_on())
        pp_biography_end();
    leave();
}

void pp_heap_after_fork(void)
{
    bool watched = pp_biography_is_on();

    pp_biography_after_fork();
    if (watched && !pp_store_is_borrowed())
        pp_biography_start(0, MOST_CENSUSES);
    heap = (struct heap){0};
    pp_run->heap_peak = pp_run->heap_peak_ns = pp_run->heap_peak_epoch = 0;
}
