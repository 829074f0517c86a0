/* What a loaded object exports and imports, read without the loader. Safe in a signal handler.
 * SPDX-License-Identifier: MIT */
#ifndef PP_SYMBOLS_H
#define PP_SYMBOLS_H

#include <link.h>
#include <stddef.h>
#include <stdint.h>

#define PP_RELOCATION_SYMBOL(info) (sizeof(void *) == 8 ? ELF64_R_SYM((uint64_t)(info)) : ELF32_R_SYM(info))
#define PP_RELOCATION_TYPE(info) (sizeof(void *) == 8 ? ELF64_R_TYPE(info) : ELF32_R_TYPE(info))

struct pp_symbols {
    uintptr_t bias;
    const ElfW(Sym) * table;
    const char *names;
    const ElfW(Half) * versions;
    const uint32_t *hash;
    const uint32_t *gnu_hash;
    struct pp_relocations {
        const ElfW(Rela) * first;
        size_t count;
    } relocations[2]; /* of data, and of calls */
};

/* `dynamic` may be NULL. */
struct pp_symbols pp_symbols_of(uintptr_t bias, const ElfW(Dyn) * dynamic);

/* An exported function in its default version, or NULL. Runs its ifunc resolver. */
void *pp_exported_function(const struct pp_symbols *symbols, const char *name);

/* The plainest name under which a function is exported, or "". Runs all ifunc resolvers. */
const char *pp_exported_name(const struct pp_symbols *symbols, uintptr_t start);

#endif
