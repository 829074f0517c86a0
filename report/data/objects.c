#include "report/data/objects.h"

#include "core/format/abi.h"
#include "core/format/dump_format.h"
#include "report/data/errors.h"
#include "report/data/files.h"
#include "report/data/inputs.h"

#include <ar.h>
#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

GPtrArray *pp_find_objects(const char *path, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    struct stat status;

    if (stat(path, &status) != 0) {
        pp_system_error(error);
        return NULL;
    }
    g_ptr_array_add(S_ISDIR(status.st_mode) ? folders : files, g_strdup(path));
    for (uint32_t i = 0; i < folders->len; i++) {
        g_autoptr(GPtrArray) names = pp_list_folder(folders->pdata[i], error);
        if (!names)
            return NULL;
        for (uint32_t j = 0; j < names->len; j++) {
            g_autofree char *inner = g_build_filename(folders->pdata[i], names->pdata[j], NULL);
            if (lstat(inner, &status) == 0 && S_ISDIR(status.st_mode) && strcmp(names->pdata[j], ".git") != 0)
                g_ptr_array_add(folders, g_steal_pointer(&inner));
            else if (g_file_test(inner, G_FILE_TEST_IS_REGULAR))
                g_ptr_array_add(files, g_steal_pointer(&inner));
        }
    }
    return g_steal_pointer(&files);
}

static bool is_bitcode(Elf *elf)
{
    static const char magic[] = {'B', 'C', '\xc0', '\xde'};
    size_t size = 0;
    const char *bytes = elf_rawfile(elf, &size);

    return bytes && size >= sizeof magic && memcmp(bytes, magic, sizeof magic) == 0;
}

static bool read_section(Elf_Scn *section, struct pp_units *units, GPtrArray *found, GError **error)
{
    const Elf_Data *data = elf_rawdata(section, NULL);
    if (!data)
        return pp_data_damaged(error, elf_errmsg(-1));
    if (!data->d_buf) /* a file of debug information only */
        return true;

    GPtrArray *described = pp_units_describe_all(units, data->d_buf, data->d_size, error);
    if (described)
        g_ptr_array_extend_and_steal(found, described);
    return described != NULL;
}

static bool read_member(Elf *elf, struct pp_units *units, GPtrArray *found, size_t *intermediate,
                        GError **error)
{
    const uint32_t before = found->len;
    bool has_gimple = false;
    GElf_Ehdr file;
    size_t names;
    size_t sections;

    if (elf_kind(elf) != ELF_K_ELF) {
        *intermediate += is_bitcode(elf);
        return true;
    }
    if (!gelf_getehdr(elf, &file) || elf_getshdrnum(elf, &sections) != 0 || (file.e_shoff && !sections) ||
        elf_getshdrstrndx(elf, &names) != 0)
        return pp_data_damaged(error, "its table of sections is cut short or wrong");
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        const char *name = gelf_getshdr(section, &header) ? elf_strptr(elf, names, header.sh_name) : NULL;
        if (!name)
            return pp_data_damaged(error, elf_errmsg(-1));
        has_gimple |= g_str_has_prefix(name, ".gnu.lto_");
        if ((g_str_equal(name, PP_DESCRIPTION_SECTION) ||
             g_str_equal(name, PP_UNLOADED_DESCRIPTION_SECTION)) &&
            !read_section(section, units, found, error))
            return false;
    }
    *intermediate += has_gimple && found->len == before;
    return true;
}

static bool read_archive(int file, Elf *archive, struct pp_units *units, GPtrArray *found,
                         size_t *intermediate, GError **error)
{
    size_t size = 0;
    size_t reached = SARMAG;
    bool ok = true;

    elf_rawfile(archive, &size);
    for (Elf_Cmd next = ELF_C_READ_MMAP; ok && next != ELF_C_NULL;) {
        Elf *member = elf_begin(file, next, archive);
        if (!member)
            break;
        const Elf_Arhdr *header = elf_getarhdr(member);
        if (header)
            reached = (size_t)(elf_getbase(member) + header->ar_size);
        ok = read_member(member, units, found, intermediate, error);
        next = elf_next(member);
        elf_end(member);
    }
    /* libelf ends an archive quietly at its first fault. A member may be followed by a byte of padding. */
    return ok &&
           (reached == size || reached + 1 == size || pp_data_damaged(error, "the archive is cut short"));
}

bool pp_read_object(const char *path, struct pp_units *units, struct pp_object_findings *findings,
                    GError **error)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    uint64_t size;

    const int file = pp_open_regular(AT_FDCWD, path, &size, error);
    if (file < 0)
        return false;
    Elf *elf = size ? elf_begin(file, ELF_C_READ_MMAP, NULL) : NULL;
    bool ok = elf || !size || pp_data_damaged(error, elf_errmsg(-1));
    if (elf && elf_kind(elf) == ELF_K_AR)
        ok = read_archive(file, elf, units, found, &findings->intermediate, error);
    else if (elf)
        ok = read_member(elf, units, found, &findings->intermediate, error);
    elf_end(elf);
    close(file);

    for (uint32_t i = 0; ok && i < found->len; i++)
        pp_unit_list(found->pdata[i], false);
    findings->units += ok ? found->len : 0;
    return ok;
}
