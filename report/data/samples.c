#include "report/data/samples.h"

#include "core/unit/sources.h"
#include "report/data/files.h"

#include <elfutils/libdw.h>
#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define NS_PER_SECOND UINT64_C(1000000000)
#define STORED_BUILD_ID sizeof((struct pp_binary_row *)NULL)->build_id

/* The samples of one binary, in the order of their addresses, and what has been found of each. */
struct batch {
    struct pp_raw_profile *raw;
    struct pp_sources *sources;
    const struct pp_raw_sample *samples;
    struct pp_raw_place *places;
    size_t count;
};

const char *pp_hex(char *text, const uint8_t *bytes, size_t size)
{
    text[0] = '\0';
    for (size_t i = 0; i < size; i++)
        g_snprintf(text + 2 * i, 3, "%02x", bytes[i]);
    return text;
}

static size_t first_at_or_after(const struct batch *batch, uint64_t address)
{
    size_t low = 0;

    for (size_t high = batch->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (batch->samples[middle].address < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static char *path_from(const char *folder, const char *name)
{
    return g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
}

/* Where #line names a file that does not exist, centres and coverage stand in the file that was compiled. */
static void undo_renaming(const struct batch *batch, const char *folder, Dwarf_Die *unit,
                          struct pp_raw_place *place)
{
    const char *path = pp_raw_string(batch->raw, place->path);
    const char *unit_name = dwarf_diename(unit);

    if (!unit_name || pp_sources_get(batch->sources, path)->exists)
        return;
    g_autofree char *unit_path = path_from(folder, unit_name);
    g_autofree char *prefix = g_strconcat(folder, "/", NULL);
    const struct pp_position position = {.file = unit_path,
                                         .named_file =
                                             path + (g_str_has_prefix(path, prefix) ? strlen(prefix) : 0),
                                         .named_line = (uint32_t)place->line};
    const uint32_t line = pp_source_real_line(pp_sources_get(batch->sources, unit_path), &position);
    if (line != position.named_line) {
        place->path = pp_raw_intern(batch->raw, unit_path);
        place->line = line;
    }
}

static void find_line(const struct batch *batch, size_t i, Dwarf_Die *unit)
{
    Dwarf_Line *line = dwarf_getsrc_die(unit, batch->samples[i].address);
    const char *name = line ? dwarf_linesrc(line, NULL, NULL) : NULL;
    const char *const *folders;
    Dwarf_Files *files;
    size_t count;
    int number;

    if (!name || dwarf_lineno(line, &number) != 0 || number <= 0 ||
        dwarf_getsrcfiles(unit, &files, &count) != 0 || dwarf_getsrcdirs(files, &folders, &count) != 0)
        return;
    const char *compilers_folder = count && folders[0] ? folders[0] : "";
    g_autofree char *path = path_from(compilers_folder, name);
    batch->places[i].path = pp_raw_intern(batch->raw, path);
    batch->places[i].line = (uint64_t)number;
    undo_renaming(batch, compilers_folder, unit, &batch->places[i]);
}

/* Goes by the ranges of each compiled file, since Clang writes no .debug_aranges. Marks in `described` the
 * samples that some file with debug information covers. False if the binary has none at all. */
static bool find_lines(const struct batch *batch, Elf *elf, bool *described)
{
    Dwarf *dwarf = dwarf_begin_elf(elf, DWARF_C_READ, NULL);
    Dwarf_Die unit;
    Dwarf_Addr base;
    Dwarf_Addr start;
    Dwarf_Addr end;
    bool any = false;

    for (Dwarf_CU *next = NULL; dwarf && dwarf_get_units(dwarf, next, &next, NULL, NULL, &unit, NULL) == 0;)
        for (ptrdiff_t range = 0; (range = dwarf_ranges(&unit, range, &base, &start, &end)) > 0;)
            /* The linker leaves discarded code at address 0. */
            for (size_t i = first_at_or_after(batch, start);
                 start && i < batch->count && batch->samples[i].address < end; i++) {
                find_line(batch, i, &unit);
                any = described[i] = true;
            }
    dwarf_end(dwarf);
    return any;
}

static void find_symbols(const struct batch *batch, Elf *elf, const bool *described)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        GElf_Sym symbol;
        Elf_Data *data = gelf_getshdr(section, &header) && header.sh_type == SHT_SYMTAB
                             ? elf_getdata(section, NULL)
                             : NULL;

        for (int n = 0; data && gelf_getsym(data, n, &symbol); n++) {
            const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
            if (!name || GELF_ST_TYPE(symbol.st_info) != STT_FUNC)
                continue;
            for (size_t i = first_at_or_after(batch, symbol.st_value);
                 i < batch->count && batch->samples[i].address - symbol.st_value < symbol.st_size; i++)
                if (!described[i] && !batch->samples[i].symbol && !batch->places[i].symbol) {
                    batch->places[i].symbol = pp_raw_intern(batch->raw, name);
                    batch->places[i].path = batch->samples[i].binary;
                }
        }
    }
}

static bool is_the_one_that_ran(const struct batch *batch, int file, Elf *elf)
{
    char text[2 * STORED_BUILD_ID + 1];
    const void *id = NULL;
    const ssize_t size = dwelf_elf_gnu_build_id(elf, &id);
    struct stat status;

    pp_hex(text, id, (size_t)CLAMP(size, 0, (ssize_t)STORED_BUILD_ID));
    if (strcmp(text, pp_raw_string(batch->raw, batch->samples->build)) != 0)
        return false;
    return size > 0 || (fstat(file, &status) == 0 &&
                        (uint64_t)status.st_mtim.tv_sec * NS_PER_SECOND + (uint64_t)status.st_mtim.tv_nsec <=
                            batch->samples->started);
}

/* In an instrumented binary with debug information, the code that has none came from a static library. */
static void consult(const struct batch *batch, const char *path)
{
    g_autofree bool *described = g_new0(bool, batch->count);
    uint64_t size;

    const int file = pp_open_regular(AT_FDCWD, path, &size, NULL);
    if (file < 0)
        return;
    Elf *elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
    if (elf && elf_kind(elf) == ELF_K_ELF && is_the_one_that_ran(batch, file, elf) &&
        (!batch->samples->instrumented || find_lines(batch, elf, described)))
        find_symbols(batch, elf, described);
    elf_end(elf);
    close(file);
}

/* Distributions install what they strip from a binary under its build id. */
static void consult_binary(const struct batch *batch)
{
    const char *build = pp_raw_string(batch->raw, batch->samples->build);

    consult(batch, pp_raw_string(batch->raw, batch->samples->binary));
    if (*build) {
        g_autofree char *path = g_strdup_printf("/usr/lib/debug/.build-id/%.2s/%s.debug", build, build + 2);
        consult(batch, path);
    }
}

static void resolve(struct pp_raw_profile *raw, struct pp_sources *sources,
                    const struct pp_raw_sample *samples, size_t count)
{
    g_autofree struct pp_raw_place *places = g_new(struct pp_raw_place, count);

    for (size_t i = 0; i < count; i++) {
        places[i] = (struct pp_raw_place){.clock = samples[i].clock,
                                          .context = samples[i].context,
                                          .path = samples[i].instrumented ? 0 : samples[i].binary,
                                          .symbol = samples[i].symbol,
                                          .ticks = samples[i].ticks,
                                          .amount = samples[i].amount};
        /* An instrumented binary's function that is no centre has lines too. */
        if (samples[i].instrumented && samples[i].symbol) {
            struct pp_raw_place named = places[i];
            named.path = samples[i].binary;
            pp_raw_add(raw, PP_RAW_PLACES, &named);
            places[i].symbol = 0;
        }
    }
    consult_binary(&(struct batch){raw, sources, samples, places, count});
    for (size_t i = 0; i < count; i++)
        if (places[i].path)
            pp_raw_add(raw, PP_RAW_PLACES, &places[i]);
}

void pp_resolve_samples(struct pp_raw_profile *raw)
{
    struct pp_table *table = &raw->tables[PP_RAW_SAMPLES];
    g_autofree uint32_t *order = pp_table_order(table);
    g_autofree struct pp_raw_sample *samples = g_new(struct pp_raw_sample, table->n_rows);
    const struct pp_options no_filters = {0};
    struct pp_sources sources = {0};

    pp_sources_init(&sources, &no_filters);
    for (uint32_t i = 0; i < table->n_rows; i++)
        samples[i] = *(const struct pp_raw_sample *)pp_table_row(table, order[i]);
    for (size_t first = 0, end = 0; first < table->n_rows; first = end) {
        while (end < table->n_rows &&
               memcmp(&samples[first], &samples[end], offsetof(struct pp_raw_sample, address)) == 0)
            end++;
        resolve(raw, &sources, samples + first, end - first);
    }
    pp_sources_clear(&sources);
    pp_table_clear(table);
}
