/* Reading files that another process may be changing, so that a mapping could fault. */
#ifndef PP_DATA_FILES_H
#define PP_DATA_FILES_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A descriptor, or -1. Never waits, and refuses all but regular files. `folder` may be AT_FDCWD. */
int pp_open_regular(int folder, const char *name, uint64_t *size, GError **error);

/* Fails unless all `size` bytes are there. */
bool pp_read_at(int file, void *into, size_t size, uint64_t offset, GError **error);

/* The same into new memory, which is 8-byte aligned; NULL on failure. */
void *pp_read_new(int file, size_t size, uint64_t offset, GError **error);

/* Sets the error from errno, and returns false. */
bool pp_system_error(GError **error);

#endif
