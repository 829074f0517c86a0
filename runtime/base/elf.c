/* SPDX-License-Identifier: MIT */
#include "runtime/base/elf.h"

#include <sys/auxv.h>

#include "runtime/base/system.h"
#include "runtime/base/text.h"

struct symbols {
    const Elf64_Sym *table;
    const char *names;
    size_t count;
};

static const Elf64_Phdr *find_segment(const struct pp_elf *elf, uint32_t type)
{
    for (size_t i = 0; i < elf->segment_count; i++)
        if (elf->segments[i].p_type == type)
            return &elf->segments[i];
    return NULL;
}

static const void *contents(const struct pp_elf *elf, const Elf64_Phdr *segment)
{
    return segment ? (const void *)(elf->bias + segment->p_vaddr) : NULL;
}

bool pp_elf_at(const void *header, struct pp_elf *elf)
{
    const Elf64_Ehdr *file = header;

    if (!file || !pp_after(header, ELFMAG))
        return false;
    *elf = (struct pp_elf){0, (const void *)((const char *)header + file->e_phoff), file->e_phnum};

    const Elf64_Phdr *first = find_segment(elf, PT_LOAD);
    if (first)
        elf->bias = (uintptr_t)header + first->p_offset - first->p_vaddr;
    return first;
}

size_t pp_elf_build_id(const struct pp_elf *elf, uint8_t *id, size_t size)
{
    for (const Elf64_Phdr *segment = elf->segments; segment < elf->segments + elf->segment_count; segment++) {
        size_t align = segment->p_align == 8 ? 8 : 4;

        for (size_t at = 0; segment->p_type == PT_NOTE && at + sizeof(Elf64_Nhdr) <= segment->p_memsz;) {
            const char *start = (const char *)contents(elf, segment) + at;
            const Elf64_Nhdr *note = (const void *)start;
            size_t payload = pp_round_up(sizeof *note + note->n_namesz, align);

            if (note->n_type == NT_GNU_BUILD_ID && pp_equal(start + sizeof *note, ELF_NOTE_GNU) &&
                note->n_descsz <= size) {
                memcpy(id, start + payload, note->n_descsz);
                return note->n_descsz;
            }
            at += pp_round_up(payload + note->n_descsz, align);
        }
    }
    return 0;
}

/* The table states no count: the symbols end with the chain of the last bucket. */
static size_t count_by_gnu_hash(const uint32_t *hash)
{
    uint32_t bucket_count = hash[0], first = hash[1], last = 0;
    const uint32_t *buckets = hash + 4 + 2 * (size_t)hash[2];

    for (uint32_t i = 0; i < bucket_count; i++)
        last = buckets[i] > last ? buckets[i] : last;
    if (last < first)
        return 0;
    while (!(buckets[bucket_count + last - first] & 1))
        last++;
    return last + 1;
}

static struct symbols exported_symbols(const struct pp_elf *elf)
{
    struct symbols symbols = {0};

    for (const Elf64_Dyn *tag = contents(elf, find_segment(elf, PT_DYNAMIC)); tag && tag->d_tag; tag++) {
        /* The loader relocates these in place, but only where the segment is writable. */
        const void *at = (const void *)(tag->d_un.d_ptr + (tag->d_un.d_ptr < elf->bias ? elf->bias : 0));

        if (tag->d_tag == DT_SYMTAB)
            symbols.table = at;
        else if (tag->d_tag == DT_STRTAB)
            symbols.names = at;
        else if (tag->d_tag == DT_HASH && at)
            symbols.count = ((const uint32_t *)at)[1];
        else if (tag->d_tag == DT_GNU_HASH && at)
            symbols.count = count_by_gnu_hash(at);
    }
    return symbols.table && symbols.names ? symbols : (struct symbols){0};
}

static uintptr_t function_address(const struct pp_elf *elf, const Elf64_Sym *symbol)
{
    uintptr_t address = elf->bias + symbol->st_value;

    if (symbol->st_shndx == SHN_UNDEF)
        return 0;
    if (ELF64_ST_TYPE(symbol->st_info) == STT_GNU_IFUNC)
        return ((uintptr_t(*)(unsigned long, const void *))address)(getauxval(AT_HWCAP), NULL);
    return ELF64_ST_TYPE(symbol->st_info) == STT_FUNC ? address : 0;
}

uintptr_t pp_elf_function(const struct pp_elf *elf, const char *name)
{
    struct symbols symbols = exported_symbols(elf);

    for (size_t i = 0; i < symbols.count; i++)
        if (pp_equal(symbols.names + symbols.table[i].st_name, name))
            return function_address(elf, &symbols.table[i]);
    return 0;
}

uintptr_t pp_elf_function_start(const struct pp_elf *elf, uintptr_t pc)
{
    /* Version 1, with the encodings that all linkers use: a 4-byte count, and offsets from this header. */
    enum { USUAL_FORM = 0x3b031b01 };
    const struct {
        uint32_t form;
        int32_t frames;
        uint32_t count;
        struct {
            int32_t start, frame;
        } functions[];
    } *index = contents(elf, find_segment(elf, PT_GNU_EH_FRAME));

    if (!index || index->form != USUAL_FORM)
        return 0;

    uint32_t low = 0, high = index->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if ((uintptr_t)index + index->functions[middle].start <= pc)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? (uintptr_t)index + index->functions[low - 1].start : 0;
}

/* `sin` rather than `sinf64`, and `free` rather than `__libc_free`. */
static bool is_plainer(const char *name, const char *than)
{
    return (*name == '_') == (*than == '_') ? strlen(name) < strlen(than) : *than == '_';
}

const char *pp_elf_function_name(const struct pp_elf *elf, uintptr_t start)
{
    struct symbols symbols = exported_symbols(elf);
    const char *best = "";

    for (size_t i = 0; i < symbols.count; i++) {
        const char *name = symbols.names + symbols.table[i].st_name;
        if (function_address(elf, &symbols.table[i]) == start && (!*best || is_plainer(name, best)))
            best = name;
    }
    return best;
}
