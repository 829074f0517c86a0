/* All that the runtime asks of glibc and could not ask of another libc. SPDX-License-Identifier: MIT */
#ifndef PP_LIBC_H
#define PP_LIBC_H

#include <elf.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Kept for cancellation, and hidden from sigaction(), sigprocmask() and sigfillset(). */
enum { PP_HIDDEN_SIGNAL = 32 };

/* The member of a sigevent that SIGEV_THREAD_ID reads, and an entry as getdents64 gives it. */
#define PP_SIGEV_THREAD _sigev_un._tid
#define PP_KERNEL_DIRENT dirent64

/* A loaded program or library. */
struct pp_object {
    const void *id;   /* unique while it stays loaded */
    const char *path; /* empty for the program */
    uintptr_t bias;   /* from an address in the file to one in memory */
    const Elf64_Dyn *dynamic;
    const void *start;
    const void *end;
};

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

/* atexit(), for a handler that wants the status. */
void pp_at_exit(void (*handler)(int status, void *unused));

/* clone(), by a way that nothing intercepts. */
int pp_bare_clone(int (*function)(void *), void *stack, int flags);

/* libc's own pthread_create if libc is linked statically, else NULL. */
void *pp_static_pthread_create(void);

/* Has libc and libstdc++ free what they keep for themselves, as Valgrind does. Only at exit, and only in the
 * last thread. */
void pp_free_libc_memory(void);

/* The block that a stream buffers in, or NULL. */
void *pp_stream_buffer(const FILE *stream);

#endif
