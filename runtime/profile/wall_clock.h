/* PROFPLUG_CLOCK=wall. Callers hold the lock. SPDX-License-Identifier: MIT
 *
 * A signal would cut a wait short, so a thread of the runtime's own looks at the others' contexts instead.
 * libc does not know of it: the process still ends with the program's last thread.
 */
#ifndef PP_WALL_CLOCK_H
#define PP_WALL_CLOCK_H

/* Returns 0, or an error number negated. */
long pp_wall_clock_start(void);
void pp_wall_clock_stop(void);

#endif
