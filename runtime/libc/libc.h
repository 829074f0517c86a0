/* All in which glibc and musl differ, or their versions. SPDX-License-Identifier: MIT */
#ifndef PP_LIBC_H
#define PP_LIBC_H

#include <link.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* PP_HIDDEN_SIGNAL      is kept for cancellation, and hidden from sigaction(), sigprocmask() and sigfillset()
 * PP_SIGEV_THREAD       the member of a sigevent that SIGEV_THREAD_ID reads
 * PP_ALLOCATORS_NEST    calloc() and the aligned forms may call the program's malloc() or aligned_alloc()
 * PP_HAS_...            _Fork(), execveat() and _dl_find_object()
 */
#ifdef __GLIBC__
#define PP_HIDDEN_SIGNAL 32
#define PP_SIGEV_THREAD _sigev_un._tid
#define PP_ALLOCATORS_NEST 0
#define PP_HAS_BARE_FORK __GLIBC_PREREQ(2, 34)
#define PP_HAS_EXECVEAT __GLIBC_PREREQ(2, 34)
#define PP_HAS_FIND_OBJECT __GLIBC_PREREQ(2, 35)
#else
#define PP_HIDDEN_SIGNAL 33
#define PP_SIGEV_THREAD sigev_notify_thread_id
#define PP_ALLOCATORS_NEST 1
#define PP_HAS_BARE_FORK 1
#define PP_HAS_EXECVEAT 0
#define PP_HAS_FIND_OBJECT 0
#endif

#if defined __GLIBC__ && __GLIBC_MINOR__ < 34
#define PP_OWN_PTHREAD_CREATE "__pthread_create_2_1"
#else
#define PP_OWN_PTHREAD_CREATE "__pthread_create"
#endif

/* A loaded program or library. */
struct pp_object {
    const void *id;   /* unique while it stays loaded */
    const char *path; /* empty for the program */
    uintptr_t bias;   /* from an address in the file to one in memory */
    const ElfW(Dyn) * dynamic;
    const void *start;
    const void *end;
};

/* Call it in a constructor, without the lock. Unless PP_HAS_FIND_OBJECT, an object that is loaded later stays
 * unknown until the next call. */
void pp_list_objects(void);

/* These take no lock, and are safe in a signal handler. */
bool pp_object_at(const void *address, struct pp_object *object);
bool pp_in_one_object(const void *a, const void *b);
bool pp_is_libc(const struct pp_object *object);
bool pp_in_libstdcxx(const void *address);

/* Steps through the objects in the order of loading; begin with zeros. Up to libc, that is the order in which
 * names are sought, and nothing can be unloaded. To go further, be in a constructor. */
bool pp_next_object(struct pp_object *object);

/* What a program's entry point calls, once all libraries are initialised. It runs the program's own
 * constructors, and then main. */
typedef int pp_main_function(int argc, char **argv, char **environment);
int __libc_start_main(pp_main_function *main, int argc, char **argv, void *init, void *fini,
                      void *loader_fini, void *stack_end);

/* argv[0], or NULL. */
const char *pp_invocation_name(void);

/* From the runtime's destructor: has the handler run after all others. */
#define PP_UNKNOWN_STATUS INT32_MIN
void pp_at_exit(void (*handler)(int status, void *unused));

/* libc's own pthread_create if libc is linked statically, else NULL. */
void *pp_static_pthread_create(void);

/* Has libc and libstdc++ free what they keep for themselves, as Valgrind does. Only at exit, and only in the
 * last thread. */
void pp_free_libc_memory(void);

/* The block that a stream buffers in, or NULL. */
void *pp_stream_buffer(const FILE *stream);

#endif
