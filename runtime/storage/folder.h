/* The data folder, and who this process is in it. Callers hold the lock. SPDX-License-Identifier: MIT
 *
 * Descriptors stay open only within one call into the runtime. Failures are error numbers negated.
 */
#ifndef PP_FOLDER_H
#define PP_FOLDER_H

#include "core/format/data_format.h"
#include "runtime/base/system.h"

enum { PP_NAME_SIZE = 80 };

struct pp_name {
    char text[PP_NAME_SIZE];
};

/* Fixes the folder's absolute path and makes it. NULL is the default folder, which may not be a link. */
long pp_folder_make(const char *path);

/* Then makes the folder inside it for runs of that size, and takes that instead. */
long pp_folder_make_for_size(const char *size);

const char *pp_folder_path(void);
long pp_folder_open(void);

/* Fills in the run's id, pid, boot and pid space, and learns the host. */
void pp_folder_identify(struct pp_run_row *run);

/* Its high half stands for this boot and user. Its low half is the pid namespace, or 0 if that is unknown. */
#define PP_MACHINE_BITS (UINT64_MAX << 32)
uint64_t pp_folder_host(void);

/* False where, as on NFS, other machines see only what has been flushed. */
bool pp_folder_is_local(void);

struct pp_name pp_file_name(uint64_t host, uint64_t pid, uint64_t run, const char *suffix);
struct pp_name pp_run_name(const struct pp_run_row *run, const char *suffix);
struct pp_name pp_units_name(uint64_t units);

/* A file that did not exist, open for reading and writing. */
long pp_create(int folder, const char *name);

/* Opens a plain file, and no link to one, soft or hard. */
long pp_open_plain(int folder, const char *name, int flags, size_t *size);

/* Copies a module's descriptions into the folder, unless they are there. Returns the bytes written. */
long pp_folder_add_units(const struct pp_run_row *run, uint64_t units, const char *start, const char *end);

#endif
