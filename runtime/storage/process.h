/* The life of the runtime in a process: its lock, its start, and forks. SPDX-License-Identifier: MIT
 *
 * Note [One lock]
 *
 * Counting takes no lock, since each thread has rows of its own. Whatever adds a row takes the one lock, with
 * every signal blocked, so a handler that runs probes never finds it held by its own thread. The lock lives
 * in a page that the kernel wipes in the child of a fork. That frees it there, and lets the next slow path
 * notice even a fork that ran no handlers.
 */
#ifndef PP_PROCESS_H
#define PP_PROCESS_H

#include "runtime/base/system.h"

struct pp_process {
    uint32_t pid;        /* 0 until the first module registers */
    uint32_t unit_flags; /* of all units so far */
    uint64_t start_ns;
    bool sealed;
    struct pp_guard {
        uint32_t lock;
        bool valid; /* false in a child that has not noticed the fork */
    } * guard;
};

extern PP_HIDDEN struct pp_process pp_process;

/* The first call starts the store. Returns the signal mask, for pp_unlock(). */
uint64_t pp_lock(void);
void pp_unlock(uint64_t mask);

/* For code that writes to the store without the lock or a slot: notices a fork, and removes a seal. */
static inline void pp_wake(void)
{
    if (!pp_process.guard->valid || pp_process.sealed)
        pp_unlock(pp_lock());
}

/* In the child of a fork: gives it a run of its own. */
void pp_after_fork(void);

/* False before the run, and in a vfork child, which only borrows its parent's. */
bool pp_owns_run(void);

#endif
