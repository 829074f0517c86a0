/* SPDX-License-Identifier: MIT */
#include "runtime/base/elf.h"

#include <sys/auxv.h>
#include <sys/mman.h>

#include "runtime/base/system.h"
#include "runtime/base/text.h"

static const ElfW(Phdr) * find_segment(const struct pp_elf *elf, uint32_t type)
{
    for (size_t i = 0; i < elf->segment_count; i++)
        if (elf->segments[i].p_type == type)
            return &elf->segments[i];
    return NULL;
}

static const void *contents(const struct pp_elf *elf, const ElfW(Phdr) * segment)
{
    return segment ? (const void *)(elf->bias + segment->p_vaddr) : NULL;
}

bool pp_elf_at(const void *header, struct pp_elf *elf)
{
    const ElfW(Ehdr) *file = header;

    if (!file || !pp_after(header, ELFMAG))
        return false;
    *elf = (struct pp_elf){0, (const void *)((const char *)header + file->e_phoff), file->e_phnum};

    const ElfW(Phdr) *first = find_segment(elf, PT_LOAD);
    if (first)
        elf->bias = (uintptr_t)header + first->p_offset - first->p_vaddr;
    return first;
}

bool pp_elf_of(const struct pp_object *object, struct pp_elf *elf)
{
    /* A program's segments need not be adjacent, and then the object found is only one of them. */
    if (*object->path)
        return pp_elf_at(object->start, elf);
    *elf = (struct pp_elf){object->bias, (const void *)getauxval(AT_PHDR), getauxval(AT_PHNUM)};
    return true;
}

size_t pp_elf_build_id(const struct pp_elf *elf, uint8_t *id, size_t size)
{
    for (const ElfW(Phdr) *segment = elf->segments; segment < elf->segments + elf->segment_count; segment++) {
        size_t align = segment->p_align == 8 ? 8 : 4;

        for (size_t at = 0; segment->p_type == PT_NOTE && at + sizeof(ElfW(Nhdr)) <= segment->p_memsz;) {
            const char *start = (const char *)contents(elf, segment) + at;
            const ElfW(Nhdr) *note = (const void *)start;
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

const ElfW(Dyn) * pp_elf_dynamic(const struct pp_elf *elf)
{
    return contents(elf, find_segment(elf, PT_DYNAMIC));
}

/* The loader protects the whole pages of one segment, once it has relocated them. */
void pp_elf_rebind(const struct pp_elf *elf, void **place, void *function)
{
    const ElfW(Phdr) *fixed = find_segment(elf, PT_GNU_RELRO);
    uintptr_t size = getauxval(AT_PAGESZ), page = (uintptr_t)place & -size;
    uintptr_t start = (uintptr_t)contents(elf, fixed);
    bool protected = fixed && page >= (start & -size) && page < ((start + fixed->p_memsz) & -size);

    if (protected && pp_sys(mprotect, page, size, PROT_READ | PROT_WRITE))
        return;
    PP_PUBLISH(*place, function);
    if (protected)
        pp_sys(mprotect, page, size, PROT_READ);
}

uintptr_t pp_elf_function_start(const struct pp_elf *elf, uintptr_t pc)
{
    /* Version 1, with the encodings that all linkers use: a 4-byte count, and offsets from this header. */
    enum { USUAL_FORM = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 0x011b033b : 0x3b031b01 };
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
    if (!low)
        return 0;

    /* The function may have no table, and lie past the end of the one found. */
    uintptr_t start = (uintptr_t)index + index->functions[low - 1].start;
    const struct {
        uint32_t length, common;
        int32_t start;
        uint32_t size;
    } *frame = (const void *)((const char *)index + index->functions[low - 1].frame);
    bool is_usual = (uintptr_t)&frame->start + frame->start == start;
    return is_usual && pc - start >= frame->size ? 0 : start;
}
