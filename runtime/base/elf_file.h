/* The parts of a loaded ELF object that are only in its file. Safe in a signal handler.
 * SPDX-License-Identifier: MIT */
#ifndef PP_ELF_FILE_H
#define PP_ELF_FILE_H

#include "runtime/base/elf.h"

struct pp_bytes {
    const char *start; /* NULL if there are none */
    size_t size;
};

/* Maps the object's file, unless that is gone or has been replaced. */
struct pp_bytes pp_elf_file_open(const char *path, const struct pp_elf *loaded);
void pp_elf_file_close(struct pp_bytes file);

struct pp_bytes pp_elf_file_section(struct pp_bytes file, const char *name);

/* The name of the function that starts at an address of the file, or "". */
const char *pp_elf_file_function(struct pp_bytes file, uint64_t address);

#endif
