/* Charges ticks, and notes where in the machine code they fell. SPDX-License-Identifier: MIT */
#ifndef PP_SAMPLES_H
#define PP_SAMPLES_H

#include "runtime/profile/nodes.h"

/* Where a thread was interrupted, or waits. `link` is the register for return addresses, if there is one. */
struct pp_registers {
    uintptr_t pc, stack, link;
};

/* With the lock held: adds a tick to the node that a thread's slot and registers stand for, or to the cost of
 * measuring. The registers are 0 if they are unknown. */
void pp_charge_tick(struct pp_thread *thread, struct pp_slot *slot, uint64_t amount,
                    struct pp_registers registers);

#endif
