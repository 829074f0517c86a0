/* The runtime's lock, which also notices forks. SPDX-License-Identifier: MIT
 *
 * Note [One lock]
 *
 * Counting takes no lock, since each thread has rows of its own. Whatever adds a row takes the one lock, with
 * every signal blocked, so a handler that runs probes never finds it held by its own thread. The lock lives
 * in a page that the kernel wipes in the child of a fork. That frees it there, and lets the next slow path
 * notice even a fork that ran no handlers.
 */
#ifndef PP_LOCK_H
#define PP_LOCK_H

#include "runtime/storage/process.h"

/* The first call starts the store. Returns the signal mask, for pp_unlock(). */
uint64_t pp_lock(void);
void pp_unlock(uint64_t mask);

/* Whether some thread has the lock although it could not block signals. A handler that took it might wait for
 * itself. */
bool pp_lock_may_be_interrupted(void);

/* For code that writes to the store without the lock or a slot: notices a fork, and removes a seal. */
static inline void pp_wake(void)
{
    if (!pp_process.guard->valid || pp_process.sealed)
        pp_unlock(pp_lock());
}

/* In the child of a fork: gives it a run of its own. */
void pp_after_fork(void);

#endif
