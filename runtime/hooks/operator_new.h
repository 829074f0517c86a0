/* Counts the bytes that `new` is asked for. SPDX-License-Identifier: MIT
 *
 * Note [Rebinding new]
 *
 * The C++ library turns a request for 0 bytes into 1, and rounds an aligned one up, before malloc sees it. A
 * hook of the usual kind would also catch the libraries that a C program loads, each of which may have its
 * own pair of `new` and `delete`. So the runtime exports none, and instead redirects just those references
 * that the loader binds to the C++ library's.
 */
#ifndef PP_OPERATOR_NEW_H
#define PP_OPERATOR_NEW_H

#include <stdbool.h>
#include <stddef.h>

/* Allocates `size` bytes and counts `asked`. An alignment of 0 is malloc's own. NULL on failure. */
typedef void *pp_allocator(size_t alignment, size_t size, size_t asked);

/* From a constructor: redirects the object that holds an address, or all objects if that is NULL. */
void pp_watch_new(const void *address, pp_allocator *allocator);

/* Whether the program's `new` is in the same object as this malloc. */
bool pp_has_own_new(const void *malloc_function);

bool pp_in_operator_new(const void *pc);

#endif
