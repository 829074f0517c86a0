/* Coverage counters, and the tests that they are credited to. SPDX-License-Identifier: MIT */
#ifndef PP_COUNTERS_H
#define PP_COUNTERS_H

#include <stdbool.h>

#include "core/format/abi.h"

/* The body of __profplug_counters. */
void *pp_find_counters(struct pp_unit_state *state);

/* These need the lock. The label may be NULL. */
void pp_name_first_test(const char *label);
void pp_label_run(void);
void pp_counters_after_fork(void);

/* Makes sure that a unit with so many counters has somewhere to write if memory runs out. False on failure.
 */
bool pp_reserve_spare_counters(uint32_t count);

#endif
