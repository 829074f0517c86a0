/* The phases of live blocks: see Note [Biography]. SPDX-License-Identifier: MIT
 *
 * Note [Eras]
 *
 * Only the order of uses, censuses and peaks matters. So each census and each new peak ends an *era*, and a
 * use only stores the number of the present one, if that is not there yet.
 */
#ifndef PP_BIOGRAPHY_H
#define PP_BIOGRAPHY_H

#include "runtime/profile/lives.h"

extern PP_HIDDEN struct pp_lives pp_lives;
extern PP_HIDDEN uint32_t pp_era;

static inline bool pp_biography_is_on(void)
{
    return PP_OBSERVE(pp_lives.regions);
}

/* Takes no lock. */
static inline void pp_touch(const void *address)
{
    struct pp_life *life = pp_life_at(&pp_lives, address);

    if (!life)
        return;

    uint32_t era = __atomic_load_n(&pp_era, __ATOMIC_RELAXED);
    if (__atomic_load_n(&life->last_use, __ATOMIC_RELAXED) == era)
        return;
    if (!__atomic_load_n(&life->first_use, __ATOMIC_RELAXED))
        __atomic_store_n(&life->first_use, era, __ATOMIC_RELAXED);
    __atomic_store_n(&life->last_use, era, __ATOMIC_RELAXED);
}

/* The rest need the heap's lock. All but the first and the last also need pp_biography_is_on(). */

/* So many censuses have been taken, and there can be `most`. */
void pp_biography_start(size_t taken, size_t most);

void pp_biography_add(const void *block, uint64_t size, uint32_t holder);
void pp_biography_remove(const void *block);
void pp_biography_census(void);
void pp_biography_peak(void);

/* Writes down the blocks that are still live, as if they were not to be used again. */
void pp_biography_end(void);

void pp_biography_after_fork(void);

#endif
