/* Sampling. Callers hold the lock. SPDX-License-Identifier: MIT
 *
 * Note [The tick signal]
 *
 * Every signal that a program can name is the program's: it may handle it, block it, wait for it, or reset it
 * to a default that kills. Ticks therefore use signal 32, which glibc keeps for cancellation and hides from
 * sigaction(), sigprocmask() and sigfillset(). glibc's handler ignores what a timer sends, and ours passes on
 * all else. The kernel runs CPU-time timers on a thread's way back to user mode, so they interrupt no wait.
 *
 * Note [Keeping no step]
 *
 * A CPU-time timer fires only at the kernel's own tick, so a program that wakes every 20 ms is always found
 * in the same phase. These *coarse* ticks therefore stand only for time in the kernel. Time in user mode gets
 * *fine* ticks from perf's task clock, which drops those that fall in the kernel, and so interrupts no call
 * either. They come in bursts, each with a random period. A burst's end also bounds the signals that pile up
 * for a thread that blocks them. A thread that cannot have fine ticks has coarse ones for all its time.
 *
 * Note [The stack of a tick]
 *
 * A host with small stacks of its own, such as Go, gives each thread a signal stack and needs every handler
 * to run there. Ours does, with other signals blocked so that none piles its frame on top. But the kernel
 * kills a process whose signal stack has no room for a frame, so once such a stack is seen, ticks keep off
 * them all.
 */
#ifndef PP_TICKS_H
#define PP_TICKS_H

#include <signal.h>
#include <stdbool.h>

/* For all threads, once there are centres to charge. */
void pp_ticks_start(void);
void pp_ticks_stop(void);
void pp_ticks_after_fork(void);

/* glibc installs its handler at the first pthread_cancel(). This puts ours in front again. False if
 * ticks cannot be handled. */
bool pp_ticks_reclaim_signal(void);

/* For a thread's signal stack; needs no lock. True if it is too small, and the signal must be reclaimed. */
bool pp_ticks_note_stack(const stack_t *stack);

#endif
