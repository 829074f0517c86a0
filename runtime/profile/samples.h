/* Where in the machine code each tick fell. SPDX-License-Identifier: MIT */
#ifndef PP_SAMPLES_H
#define PP_SAMPLES_H

#include "runtime/profile/nodes.h"

/* For the tick's handler, with the lock held. Code outside any ELF object, and new places past the memory
 * cap, get no sample. */
void pp_add_sample(const struct pp_node *node, uintptr_t pc, uint64_t amount);

#endif
