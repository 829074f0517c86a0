/* What a loaded object exports and imports, read without the loader. Safe in a signal handler.
 * SPDX-License-Identifier: MIT */
#ifndef PP_SYMBOLS_H
#define PP_SYMBOLS_H

#include <elf.h>
#include <stddef.h>
#include <stdint.h>

struct pp_symbols {
    uintptr_t bias;
    const Elf64_Sym *table;
    const char *names;
    const Elf64_Half *versions;
    const uint32_t *hash;
    const uint32_t *gnu_hash;
    struct pp_relocations {
        const Elf64_Rela *first;
        size_t count;
    } relocations[2]; /* of data, and of calls */
};

/* `dynamic` may be NULL. */
struct pp_symbols pp_symbols_of(uintptr_t bias, const Elf64_Dyn *dynamic);

/* An exported function in its default version, or NULL. Runs its ifunc resolver. */
void *pp_exported_function(const struct pp_symbols *symbols, const char *name);

/* The plainest name under which a function is exported, or "". Runs all ifunc resolvers. */
const char *pp_exported_name(const struct pp_symbols *symbols, uintptr_t start);

#endif
