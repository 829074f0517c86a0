/* Sampling. Callers hold the lock. SPDX-License-Identifier: MIT
 *
 * Note [The tick signal]
 *
 * Every signal that a program can name is the program's: it may handle it, block it, wait for it, or reset it
 * to a default that kills. Ticks therefore use signal 32, which glibc keeps for cancellation and hides from
 * sigaction(), sigprocmask() and sigfillset(). glibc's handler ignores what a timer sends, and ours passes on
 * all else. The kernel runs CPU-time timers on a thread's way back to user mode, so they interrupt no wait.
 */
#ifndef PP_TICKS_H
#define PP_TICKS_H

#include "runtime/storage/thread.h"

/* For all threads, once there are centres to charge. */
void pp_ticks_start(void);
void pp_ticks_stop(void);
void pp_ticks_after_fork(void);

/* glibc installs its handler at the first pthread_cancel(). This puts ours in front again. */
void pp_ticks_reclaim_signal(void);

#endif
