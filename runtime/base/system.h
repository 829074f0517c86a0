/* The kernel, without libc. SPDX-License-Identifier: MIT
 *
 * Note [No libc on the slow paths]
 *
 * A probe can miss anywhere: in a signal handler, in the program's own malloc or memcpy, in an ifunc resolver
 * before libc is ready, or with live values in every vector register. So what a probe can reach makes its own
 * system calls, and is compiled for general registers only. It then cannot touch errno, be a cancellation
 * point, or run a sanitizer's interceptor or a function of the program's that shares a name with libc's.
 */
#ifndef PP_SYSTEM_H
#define PP_SYSTEM_H

#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <time.h>

#include "runtime/arch/arch.h"

#define PP_EXPORT __attribute__((visibility("default")))
#define PP_HIDDEN __attribute__((visibility("hidden")))
#define PP_COLD __attribute__((cold, noinline))
#define PP_LENGTH(array) (sizeof(array) / sizeof *(array))

/* For a word that another thread, a signal handler, a forked child or a report reads without the lock. */
#define PP_PUBLISH(place, value) __atomic_store_n(&(place), value, __ATOMIC_RELEASE)
#define PP_OBSERVE(place) __atomic_load_n(&(place), __ATOMIC_ACQUIRE)

#define PP_KIB ((size_t)1024)
#define PP_MIB (1024 * PP_KIB)
#define PP_LARGEST_PAGE (64 * PP_KIB)
#define PP_NS_PER_US UINT64_C(1000)
#define PP_NS_PER_MS UINT64_C(1000000)
#define PP_NS_PER_S UINT64_C(1000000000)

/* The runtime passes libc's structures to the kernel. With 32-bit words they agree only for 64-bit offsets
 * and 32-bit times, and then these calls take the place of the usual ones. */
_Static_assert(sizeof(time_t) == sizeof(long),
               "with 32-bit words, the runtime needs a libc that offers 32-bit times");
#ifdef SYS_fstatat64
#undef SYS_fstat
#define SYS_fstat SYS_fstat64
#define SYS_newfstatat SYS_fstatat64
#endif
#ifndef SYS_renameat
#define SYS_renameat SYS_renameat2
#endif

/* pp_sys(close, fd): the result, or an error number negated. The name is pasted at once, since musl makes
 * macros of some. */
#define pp_sys(...) PP_SYS_PADDED(SYS_##__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)
#define PP_SYS_PADDED(number, a, b, c, d, e, f, ...)                                                         \
    pp_syscall(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))

static inline bool pp_failed(long result)
{
    return result < 0 && result > -4096;
}

static inline size_t pp_round_up(size_t size, size_t step)
{
    return (size + step - 1) / step * step;
}

/* mmap() and mremap(), but NULL on failure. pp_map_zeros() gives private memory. */
void *pp_map(void *at, size_t size, int protection, int flags, int fd);
void *pp_map_zeros(void *at, size_t size, int flags);
void *pp_map_sparse(size_t size); /* of which little will be touched, so with no huge pages */
void *pp_remap(void *from, size_t old_size, size_t size, int flags, void *to);

/* These return 0 or an error number negated. While signals are blocked, the SIGPIPE or SIGXFSZ that comes
 * with a failure never reaches the program. An offset of -1 is the descriptor's own. */
long pp_write_all(int fd, const void *bytes, size_t size, long offset);
long pp_read_all(int fd, void *bytes, size_t size, long offset);
long pp_without_signal(long result);

/* Reads the start of a file into a string, which is empty on failure. */
void pp_read_text(const char *path, char *text, size_t size);

/* Until pp_find_fast_clock() has run, each reading is a system call. */
uint64_t pp_clock_ns(clockid_t clock);
void pp_find_fast_clock(void);
void pp_sleep_ns(uint64_t ns);

#endif
