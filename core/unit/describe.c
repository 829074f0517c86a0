/* Writes a unit as core/format/description_format.h lays it out. */
#include "core/format/hash.h"
#include "core/unit/unit_private.h"

#include <string.h>

static GArray *list_files(struct pp_unit *unit)
{
    GArray *files = PP_NEW_ARRAY(struct pp_file_entry);

    for (guint i = 0; i < unit->sources.listed->len; i++) {
        struct pp_source *source = unit->sources.listed->pdata[i];
        g_autofree char *path = pp_unit_stored_path(unit, source);
        struct pp_file_entry entry = {.path = pp_unit_string(unit, path)};

        if (pp_source_load(source))
            entry.hash = pp_hash_source(source->text, source->size);
        else
            entry.flags |= PP_FILE_UNREAD;
        if (strcmp(path, source->path) != 0)
            entry.flags |= PP_FILE_MAPPED;
        if (source->in_exclude || (unit->options->include && !source->in_include && !source->measured))
            entry.flags |= PP_FILE_FILTERED;
        g_array_append_val(files, entry);
    }
    return files;
}

static int compare_terms(const void *left, const void *right)
{
    const struct pp_term_entry *a = left, *b = right;

    return (a->tally > b->tally) - (a->tally < b->tally);
}

static uint32_t unit_flags(unsigned options)
{
    return (options & PP_ANY_POLICY ? PP_UNIT_CENTRES : 0) | (options & PP_LINES ? PP_UNIT_LINES : 0) |
           (options & PP_HIT ? PP_UNIT_HIT : 0) | (options & PP_MCDC ? PP_UNIT_MCDC : 0) |
           (options & PP_TRACE ? PP_UNIT_TRACE : 0) | (options & PP_FREESTANDING ? PP_UNIT_FREESTANDING : 0) |
           (options & PP_HEAP_USE ? PP_UNIT_HEAP_USE : 0);
}

static void add_section(GByteArray *bytes, enum pp_section_kind kind, const void *entries, size_t count,
                        size_t entry_size)
{
    static const guint8 padding[8];
    struct pp_section section = {kind, bytes->len, count, entry_size};

    memcpy(bytes->data + sizeof(struct pp_description_header) + (kind - 1) * sizeof section, &section,
           sizeof section);
    if (count)
        g_byte_array_append(bytes, entries, count * entry_size);
    g_byte_array_append(bytes, padding, -bytes->len % 8);
}

const void *pp_unit_describe(struct pp_unit *unit, size_t *size)
{
    GByteArray *bytes = unit->description;
    g_autoptr(GArray) files = list_files(unit);
    struct pp_description_header header = {.magic = PP_DESCRIPTION_MAGIC,
                                           .version = PP_DESCRIPTION_VERSION,
                                           .sections = PP_SECTION_CALLS,
                                           .flags = unit_flags(unit->options->flags),
                                           .counters = unit->counters,
                                           .tallies = unit->tallies};
    GArray *arrays[] = {
        files,       unit->centres, unit->types,    unit->functions, unit->statements, unit->conditions,
        unit->cases, unit->terms,   unit->unknowns, unit->calls};

    header.compiler = pp_unit_string(unit, unit->compiler);
    header.data_dir = pp_unit_string(unit, unit->options->dir);
    pp_unit_prune(unit);
    g_array_sort(unit->terms, compare_terms);

    g_byte_array_set_size(bytes, sizeof header + header.sections * sizeof(struct pp_section));
    add_section(bytes, PP_SECTION_STRINGS, unit->strings->str, unit->strings->len, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        add_section(bytes, PP_SECTION_FILES + i, arrays[i]->data, arrays[i]->len,
                    g_array_get_element_size(arrays[i]));

    size_t hashed = offsetof(struct pp_description_header, size);
    header.size = bytes->len;
    memcpy(bytes->data, &header, sizeof header);
    header.id = pp_hash(bytes->data + hashed, bytes->len - hashed);
    memcpy(bytes->data, &header, sizeof header);
    *size = bytes->len;
    return bytes->data;
}
