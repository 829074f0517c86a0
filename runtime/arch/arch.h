/* What depends on the processor. SPDX-License-Identifier: MIT
 *
 * A processor with probes in assembly has an assembly file with pp_syscall, pp_start_bare_thread and the
 * entries of Note [Calling the slow paths]. Those know the rest of the runtime only by the names of their
 * bodies. All others share portable.c. A header defines:
 *
 *   PP_HAS_ASSEMBLY                     1 or 0
 *   PP_VDSO_CLOCK                       the vDSO's name for clock_gettime
 *   PP_RESTORER, PP_RESTORER_FLAG       what rt_sigaction needs for a handler to return; the first only if it
 * has that field pp_interrupted_pc(context)          from a handler's last argument
 *   pp_interrupted_stack(context)       likewise, the stack pointer
 *   pp_interrupted_link(context)        likewise, the link register, or 0
 *   pp_is_slow_path(start)              whether code with an unwind table of its own belongs to a probe
 *   pp_signal_frame_size()              the most that the kernel pushes for a handler without checking
 *   pp_relocates_call(type)             whether a relocation fills in a word that calls go through
 *   pp_lacks_thread_pointer()           true while a static program runs its ifunc resolvers
 *   pp_thread_area_size()               bytes around a thread pointer that reach to __profplug_thread
 *   pp_set_thread_area(area)            points the thread pointer into that many zeros
 */
#ifndef PP_ARCH_H
#define PP_ARCH_H

#include <elf.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <ucontext.h>

/* The result, or an error number negated. */
long pp_syscall(long number, long a, long b, long c, long d, long e, long f);

/* clone(), for a thread that libc knows nothing of. It ends when the function returns. The result is as
 * above.
 */
long pp_start_bare_thread(long flags, void *stack_top, void (*function)(void));

#if defined __x86_64__ && defined __LP64__
#include "runtime/arch/x86_64.h"
#elif defined __AARCH64EL__ && defined __LP64__
#include "runtime/arch/aarch64.h"
#else
#include "runtime/arch/portable.h"
#endif

#endif
