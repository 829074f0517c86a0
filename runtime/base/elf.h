/* Loaded ELF objects, read in place. Safe in a signal handler. SPDX-License-Identifier: MIT */
#ifndef PP_ELF_H
#define PP_ELF_H

#include <link.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "runtime/libc/libc.h"

struct pp_elf {
    uintptr_t bias; /* from an address in the file to one in memory */
    const ElfW(Phdr) * segments;
    size_t segment_count;
};

/* The object whose ELF header is mapped at `header`. False if there is none. */
bool pp_elf_at(const void *header, struct pp_elf *elf);
bool pp_elf_of(const struct pp_object *object, struct pp_elf *elf);

/* Copies the build id, and returns its size: 0 if there is none that fits. */
size_t pp_elf_build_id(const struct pp_elf *elf, uint8_t *id, size_t size);

/* The dynamic section, or NULL. */
const ElfW(Dyn) * pp_elf_dynamic(const struct pp_elf *elf);

/* Overwrites a word that the loader has relocated, unless the system forbids it. */
void pp_elf_rebind(const struct pp_elf *elf, void **place, void *function);

/* The start of the function that holds `pc`, by the unwinding tables, or 0. */
uintptr_t pp_elf_function_start(const struct pp_elf *elf, uintptr_t pc);

#endif
