/* Loaded ELF objects, read in place. Safe in a signal handler. SPDX-License-Identifier: MIT */
#ifndef PP_ELF_H
#define PP_ELF_H

#include <elf.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct pp_elf {
    uintptr_t bias; /* from an address in the file to one in memory */
    const Elf64_Phdr *segments;
    size_t segment_count;
};

/* The object whose ELF header is mapped at `header`. False if there is none. */
bool pp_elf_at(const void *header, struct pp_elf *elf);

/* Copies the build id, and returns its size: 0 if there is none that fits. */
size_t pp_elf_build_id(const struct pp_elf *elf, uint8_t *id, size_t size);

/* The address of an exported function, or 0. */
uintptr_t pp_elf_function(const struct pp_elf *elf, const char *name);

/* The start of the function that holds `pc`, by the unwinding tables, or 0. */
uintptr_t pp_elf_function_start(const struct pp_elf *elf, uintptr_t pc);

/* The plainest name under which the function is exported, or "". Runs the object's ifunc resolvers. */
const char *pp_elf_function_name(const struct pp_elf *elf, uintptr_t start);

#endif
