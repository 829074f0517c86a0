/* SPDX-License-Identifier: MIT */
#include "runtime/base/symbols.h"

#include <sys/auxv.h>

#include "runtime/base/text.h"

struct pp_symbols pp_symbols_of(uintptr_t bias, const ElfW(Dyn) * dynamic)
{
    struct pp_symbols symbols = {.bias = bias};

    for (const ElfW(Dyn) *tag = dynamic; tag && tag->d_tag; tag++) {
        /* The loader relocates these in place, but only where the segment is writable. */
        const void *at = (const void *)(tag->d_un.d_ptr + (tag->d_un.d_ptr < bias ? bias : 0));

        if (tag->d_tag == DT_SYMTAB)
            symbols.table = at;
        else if (tag->d_tag == DT_STRTAB)
            symbols.names = at;
        else if (tag->d_tag == DT_VERSYM)
            symbols.versions = at;
        else if (tag->d_tag == DT_HASH)
            symbols.hash = at;
        else if (tag->d_tag == DT_GNU_HASH)
            symbols.gnu_hash = at;
        else if (tag->d_tag == DT_RELA || tag->d_tag == DT_JMPREL)
            symbols.relocations[tag->d_tag == DT_JMPREL].first = at;
        else if (tag->d_tag == DT_RELASZ || tag->d_tag == DT_PLTRELSZ)
            symbols.relocations[tag->d_tag == DT_PLTRELSZ].count = tag->d_un.d_val / sizeof(ElfW(Rela));
    }
    return symbols.table && symbols.names ? symbols : (struct pp_symbols){0};
}

/* The indexes from `first` up to `end`. */
struct range {
    uint32_t first;
    uint32_t end;
};

/* A GNU hash table is a header, a Bloom filter, buckets, and a word for each symbol from `first_symbol` on. A
 * bucket holds the index at which its chain starts, and an odd word ends the chain. */
struct gnu_hash {
    uint32_t bucket_count;
    uint32_t first_symbol;
    uint32_t filter_words;
    uint32_t filter_shift;
    uintptr_t filter[];
};

static const uint32_t *buckets_of(const struct gnu_hash *table)
{
    return (const uint32_t *)(table->filter + table->filter_words);
}

static struct range chain_from(const struct gnu_hash *table, uint32_t first)
{
    const uint32_t *words = buckets_of(table) + table->bucket_count;
    uint32_t last = first;

    if (!first || first < table->first_symbol)
        return (struct range){0};
    while (!(words[last - table->first_symbol] & 1))
        last++;
    return (struct range){first, last + 1};
}

static struct range all_symbols(const struct pp_symbols *symbols)
{
    const struct gnu_hash *table = (const void *)symbols->gnu_hash;
    uint32_t last_chain = 0;

    if (!table)
        return (struct range){0, symbols->hash ? symbols->hash[1] : 0};
    for (uint32_t i = 0; i < table->bucket_count; i++)
        last_chain = buckets_of(table)[i] > last_chain ? buckets_of(table)[i] : last_chain;
    return (struct range){0, chain_from(table, last_chain).end};
}

static struct range candidates_for(const struct pp_symbols *symbols, const char *name)
{
    const struct gnu_hash *table = (const void *)symbols->gnu_hash;
    uint32_t hash = 5381;

    if (!table || !table->bucket_count)
        return all_symbols(symbols);
    while (*name)
        hash = 33 * hash + (unsigned char)*name++;
    return chain_from(table, buckets_of(table)[hash % table->bucket_count]);
}

static uintptr_t function_address(const struct pp_symbols *symbols, uint32_t index)
{
    const ElfW(Sym) *symbol = &symbols->table[index];
    uintptr_t address = symbols->bias + symbol->st_value;
    unsigned type = ELF64_ST_TYPE(symbol->st_info);

    if (symbol->st_shndx == SHN_UNDEF || symbol->st_shndx == SHN_ABS)
        return 0;
    if (type == STT_GNU_IFUNC)
        return ((uintptr_t(*)(unsigned long, const void *))address)(getauxval(AT_HWCAP), NULL);
    return type == STT_FUNC || type == STT_NOTYPE ? address : 0;
}

void *pp_exported_function(const struct pp_symbols *symbols, const char *name)
{
    enum { OLD_VERSION = 0x8000 };
    struct range range = candidates_for(symbols, name);

    for (uint32_t i = range.first; i < range.end; i++)
        if (pp_equal(symbols->names + symbols->table[i].st_name, name) &&
            !(symbols->versions && symbols->versions[i] & OLD_VERSION))
            return (void *)function_address(symbols, i);
    return NULL;
}

/* `sin` rather than `sinf64`, and `free` rather than `__libc_free`. */
static bool is_plainer(const char *name, const char *than)
{
    return (*name == '_') == (*than == '_') ? strlen(name) < strlen(than) : *than == '_';
}

const char *pp_exported_name(const struct pp_symbols *symbols, uintptr_t start)
{
    struct range range = all_symbols(symbols);
    const char *best = "";

    for (uint32_t i = range.first; i < range.end; i++) {
        const char *name = symbols->names + symbols->table[i].st_name;
        if (function_address(symbols, i) == start && (!*best || is_plainer(name, best)))
            best = name;
    }
    return best;
}
