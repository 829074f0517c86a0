/* Charges ticks, and notes where in the machine code they fell. SPDX-License-Identifier: MIT */
#ifndef PP_SAMPLES_H
#define PP_SAMPLES_H

#include "runtime/profile/nodes.h"

/* With the lock held: adds a tick to the node of a thread's slot. `pc` is 0 if unknown. */
void pp_charge_tick(struct pp_thread *thread, struct pp_slot *slot, uint64_t amount, uintptr_t pc);

#endif
