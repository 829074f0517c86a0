/* See Note [The quiet map]. SPDX-License-Identifier: MIT
 *
 * A cell is quiet once its block's use in this era is known, or if it is in no block. All that change the map
 * hold the heap's lock.
 */
#ifndef PP_QUIET_MAP_H
#define PP_QUIET_MAP_H

#include "runtime/profile/lives.h"

/* Where the address space has no room for the map, no cell is ever quiet. */
void pp_quiet_map_start(void);

/* Leaves both as they are before the start. */
void pp_quiet_map_find(const uint8_t **map, uintptr_t *mask);

/* Quietens the cells near an address that has just been touched, as far as they are of the same life. */
void pp_quiet_map_set(const struct pp_lives *lives, uintptr_t address);

/* Clears at least the cells of a new block; all cells. */
void pp_quiet_map_clear(uintptr_t block, uint64_t size);
void pp_quiet_map_clear_all(void);

#endif
