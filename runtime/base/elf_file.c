/* SPDX-License-Identifier: MIT */
#include "runtime/base/elf_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runtime/base/system.h"
#include "runtime/base/text.h"

static struct pp_bytes slice(struct pp_bytes file, uint64_t offset, uint64_t size)
{
    bool inside = file.start && offset <= file.size && size <= file.size - offset;

    return inside ? (struct pp_bytes){file.start + offset, size} : (struct pp_bytes){0};
}

static bool holds(struct pp_bytes file, uint64_t offset, const void *expected, size_t size)
{
    const char *found = slice(file, offset, size).start;

    for (size_t i = 0; found && i < size; i++)
        if (found[i] != ((const char *)expected)[i])
            return false;
    return found;
}

/* The notes hold the build id. */
static bool is_file_of(struct pp_bytes file, const struct pp_elf *elf)
{
    const ElfW(Ehdr) *header = (const void *)slice(file, 0, sizeof *header).start;

    if (!header || !holds(file, header->e_phoff, elf->segments, elf->segment_count * sizeof *elf->segments))
        return false;
    for (const ElfW(Phdr) *segment = elf->segments; segment < elf->segments + elf->segment_count; segment++)
        if (segment->p_type == PT_NOTE &&
            !holds(file, segment->p_offset, (const void *)(elf->bias + segment->p_vaddr), segment->p_filesz))
            return false;
    return true;
}

struct pp_bytes pp_elf_file_open(const char *path, const struct pp_elf *loaded)
{
    long fd = pp_sys(openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    struct pp_bytes file = {0};

    if (fd < 0)
        return file;

    long size = pp_sys(lseek, fd, 0, SEEK_END);
    if (size > 0)
        file = (struct pp_bytes){pp_map(NULL, size, PROT_READ, MAP_PRIVATE, (int)fd), size};
    pp_sys(close, fd);
    if (is_file_of(file, loaded))
        return file;
    pp_elf_file_close(file);
    return (struct pp_bytes){0};
}

void pp_elf_file_close(struct pp_bytes file)
{
    if (file.start)
        pp_sys(munmap, file.start, file.size);
}

static const char *string_at(struct pp_bytes strings, size_t offset)
{
    return offset < strings.size && !strings.start[strings.size - 1] ? strings.start + offset : "";
}

struct pp_bytes pp_elf_file_section(struct pp_bytes file, const char *name)
{
    const ElfW(Ehdr) *header = (const void *)file.start;
    const ElfW(Shdr) *sections =
        header ? (const void *)slice(file, header->e_shoff, header->e_shnum * sizeof *sections).start : NULL;

    if (!sections || header->e_shstrndx >= header->e_shnum)
        return (struct pp_bytes){0};

    const ElfW(Shdr) *names = &sections[header->e_shstrndx];
    for (const ElfW(Shdr) *section = sections; section < sections + header->e_shnum; section++)
        if (pp_equal(string_at(slice(file, names->sh_offset, names->sh_size), section->sh_name), name))
            return slice(file, section->sh_offset, section->sh_size);
    return (struct pp_bytes){0};
}

const char *pp_elf_file_function(struct pp_bytes file, uint64_t address)
{
    struct pp_bytes table = pp_elf_file_section(file, ".symtab");
    const ElfW(Sym) *symbols = (const void *)table.start;

    for (size_t i = 0; i < table.size / sizeof *symbols; i++)
        if (symbols[i].st_value == address && ELF64_ST_TYPE(symbols[i].st_info) == STT_FUNC)
            return string_at(pp_elf_file_section(file, ".strtab"), symbols[i].st_name);
    return "";
}
