/* SPDX-License-Identifier: MIT */
#include "runtime/profile/biography.h"

#include "runtime/base/memory.h"
#include "runtime/profile/quiet_map.h"
#include "runtime/storage/lock.h"
#include "runtime/storage/store.h"

struct pp_lives pp_lives;
uint32_t pp_era;

static struct biography {
    uint32_t *census_eras; /* the era that each ended; 0 for those before the start */
    size_t censuses;
    uint32_t peak_era;
    struct pp_table rows;
} biography;

void pp_biography_start(size_t taken, size_t most)
{
    if (pp_biography_is_on() || !(biography.census_eras = pp_map_sparse(most * sizeof(uint32_t))))
        return;
    biography.censuses = taken;
    pp_era = 1;
    pp_quiet_map_start();
    if (pp_lives_start(&pp_lives))
        pp_mark_run(PP_RUN_BIOGRAPHY);
}

static uint32_t end_era(void)
{
    uint32_t ended = pp_era;

    __atomic_store_n(&pp_era, ended + (ended < UINT32_MAX), __ATOMIC_RELAXED);
    pp_quiet_map_clear_all();
    return ended;
}

void pp_biography_census(void)
{
    biography.census_eras[biography.censuses++] = end_era();
}

void pp_biography_peak(void)
{
    biography.peak_era = end_era();
}

/* Both kinds of row start with the run and the holder. NULL if there is no room. */
static void *row_for(enum pp_row_kind kind, size_t size, uint32_t holder, size_t census)
{
    uint64_t key = pp_mix(pp_mix(kind, holder), census);
    struct pp_phase_change_row *row = pp_table_find(&biography.rows, key);

    if (row)
        return row;

    uint64_t mask = pp_lock();
    if ((row = pp_store_add(kind, size, NULL))) {
        row->run = pp_run->id;
        row->holder = holder;
        row->census = census;
        pp_store_publish();
        pp_table_add(&biography.rows, &pp_lasting, key, row);
    }
    pp_unlock(mask);
    return row;
}

/* The first census that saw what happened in an era. */
static size_t census_after(uint32_t era)
{
    size_t low = 0, high = biography.censuses;

    if (!high || biography.census_eras[high - 1] < era)
        return high;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (biography.census_eras[middle] < era)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static enum pp_phase phase_at_end_of(const struct pp_life *life, uint32_t era)
{
    if (!life->is_watched)
        return PP_USE;
    if (!life->first_use)
        return PP_VOID;
    return era < life->first_use ? PP_LAG : era < life->last_use ? PP_USE : PP_DRAG;
}

static void write_span(const struct pp_life *life, size_t from, size_t to)
{
    if (from >= to)
        return;

    enum pp_phase phase = phase_at_end_of(life, biography.census_eras[from]);
    struct pp_phase_change_row *start = row_for(PP_ROW_PHASE_CHANGE, sizeof *start, life->holder, from);
    struct pp_phase_change_row *end = row_for(PP_ROW_PHASE_CHANGE, sizeof *end, life->holder, to);
    if (start && end) {
        start->changes[phase] += life->size;
        end->changes[phase] -= life->size;
    }
}

static void write_life(const struct pp_life *life, bool is_left)
{
    size_t born = census_after(life->born);
    size_t first = life->first_use ? census_after(life->first_use) : born;
    size_t last = life->first_use ? census_after(life->last_use) : born;

    write_span(life, born, first);
    write_span(life, first, last);
    write_span(life, last, biography.censuses);

    bool saw_peak = life->born <= biography.peak_era, is_void = phase_at_end_of(life, 0) == PP_VOID;
    struct pp_use_row *row = saw_peak || is_void ? row_for(PP_ROW_USE, sizeof *row, life->holder, 0) : NULL;
    if (!row)
        return;
    if (row->epoch != pp_run->heap_peak_epoch)
        for (enum pp_phase phase = 0; phase < PP_PHASES; phase++)
            row->at_peak[phase] = 0;
    row->epoch = pp_run->heap_peak_epoch;
    row->at_peak[phase_at_end_of(life, biography.peak_era)] += saw_peak * life->size;
    row->void_bytes += is_void * life->size;
    row->void_blocks += is_void;
    row->left_void_bytes += (is_void && is_left) * life->size;
    row->left_void_blocks += is_void && is_left;
}

void pp_biography_add(const void *block, uint64_t size, uint32_t holder)
{
    pp_lives_add(&pp_lives, block, (struct pp_life){.born = pp_era, .holder = holder, .size = size});
    pp_quiet_map_clear((uintptr_t)block, size);
}

void pp_biography_remove(const void *block)
{
    const struct pp_life *life = pp_life_at(&pp_lives, block);

    if (!life)
        return;
    if (life->born)
        write_life(life, false);
    pp_lives_remove(&pp_lives, block);
}

void pp_biography_end(void)
{
    for (uint32_t number = 1; number <= pp_lives.used; number++) {
        struct pp_life *life = pp_life_numbered(&pp_lives, number);

        if (life->born)
            write_life(life, true);
        life->born = 0;
    }
}

void pp_biography_after_fork(void)
{
    biography = (struct biography){0};
    pp_lives = (struct pp_lives){0};
}
