/* Coverage counters, and the tests that they are credited to. SPDX-License-Identifier: MIT */
#ifndef PP_COUNTERS_H
#define PP_COUNTERS_H

#include "core/format/abi.h"

/* The body of __profplug_counters. */
void *pp_find_counters(struct pp_unit_state *state);

/* These need the lock. The label may be NULL. */
void pp_name_first_test(const char *label);
void pp_counters_after_fork(void);

#endif
