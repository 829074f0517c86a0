/* Charges ticks, and notes where in the machine code they fell. SPDX-License-Identifier: MIT */
#ifndef PP_SAMPLES_H
#define PP_SAMPLES_H

#include <ucontext.h>

#include "runtime/profile/nodes.h"

/* With the lock held: adds a tick to the node that a thread's slot and registers stand for, or to the cost of
 * measuring. `context` is NULL if they are unknown. */
void pp_charge_tick(struct pp_thread *thread, struct pp_slot *slot, uint64_t amount,
                    const ucontext_t *context);

#endif
