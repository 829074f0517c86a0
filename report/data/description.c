#include "report/data/description.h"

#include "core/format/hash.h"
#include "report/data/errors.h"

#include <stddef.h>
#include <string.h>

/* Counters and tallies take memory in the reader, but none in the description unless a site uses them. */
#define SPARE_COUNTERS 4096u

static bool check_header(const struct pp_description_header *header, const char *bytes, size_t size,
                         GError **error)
{
    const size_t hashed_from = offsetof(struct pp_description_header, id) + sizeof header->id;

    if (header->magic != PP_DESCRIPTION_MAGIC)
        return pp_data_foreign(error, "description of a compiled file");
    if (header->version > PP_DESCRIPTION_VERSION)
        return pp_data_newer(error, header->version, PP_DESCRIPTION_VERSION);
    if (header->size > size)
        return pp_data_damaged(error, "a description is cut short");
    if (header->version == 0 || header->size % 8 ||
        header->size < sizeof *header + header->sections * sizeof(struct pp_section))
        return pp_data_damaged(error, "a description's header is wrong");
    if (!pp_checksum_holds(header->id, pp_hash(bytes + hashed_from, header->size - hashed_from)))
        return pp_data_damaged(error, "a description's checksum is wrong");
    if (MAX(header->counters, header->tallies) > (uint64_t)header->size + SPARE_COUNTERS)
        return pp_data_damaged(error, "a description has far more counters than sites");
    return true;
}

/* Entries may be shorter than ours only by what a later version added. */
static size_t least_size(const struct pp_description *description, uint32_t kind, size_t size)
{
    if (description->header.version == 1 && kind == PP_SECTION_FUNCTIONS)
        return offsetof(struct pp_function_entry, body_line);
    if (description->header.version == 1 && kind == PP_SECTION_CONDITIONS)
        return offsetof(struct pp_condition_entry, impossible);
    if (kind == PP_SECTION_CONDITIONS)
        return offsetof(struct pp_condition_entry, macros);
    if (kind == PP_SECTION_CASES)
        return offsetof(struct pp_case_entry, macros);
    return size;
}

/* The section's entries, `size` bytes apart; NULL if the stored ones are too short to be such entries. */
static const void *entries_of(struct pp_description *description, const struct pp_section *section,
                              size_t size)
{
    const char *stored = (const char *)g_bytes_get_data(description->bytes, NULL) + section->offset;

    if (section->entry_size == size || section->count == 0)
        return stored;
    if (section->entry_size < least_size(description, section->kind, size))
        return NULL;
    char *copy = g_malloc0_n(section->count, size);
    for (size_t i = 0; i < section->count; i++)
        memcpy(copy + i * size, stored + i * section->entry_size, MIN(size, section->entry_size));
    g_ptr_array_add(description->copies, copy);
    return copy;
}

static bool take_section(struct pp_description *description, const struct pp_section *section)
{
#define TAKE(entries, n)                                                                                     \
    (description->n = section->count,                                                                        \
     (description->entries = entries_of(description, section, sizeof *description->entries)) != NULL)

    uint64_t end = section->offset + (uint64_t)section->count * section->entry_size;
    if (section->offset % 8 || end > description->header.size)
        return false;
    switch (section->kind) {
    case PP_SECTION_STRINGS:
        return !description->strings && TAKE(strings, string_bytes);
    case PP_SECTION_FILES:
        return !description->files && TAKE(files, n_files);
    case PP_SECTION_CENTRES:
        return !description->centres && TAKE(centres, n_centres);
    case PP_SECTION_TYPES:
        return !description->types && TAKE(types, n_types);
    case PP_SECTION_FUNCTIONS:
        return !description->functions && TAKE(functions, n_functions);
    case PP_SECTION_STATEMENTS:
        return !description->statements && TAKE(statements, n_statements);
    case PP_SECTION_CONDITIONS:
        return !description->conditions && TAKE(conditions, n_conditions);
    case PP_SECTION_CASES:
        return !description->cases && TAKE(cases, n_cases);
    case PP_SECTION_TERMS:
        return !description->terms && TAKE(terms, n_terms);
    case PP_SECTION_UNKNOWNS:
        return !description->unknowns && TAKE(unknowns, n_unknowns);
    case PP_SECTION_CALLS:
        return !description->calls && TAKE(calls, n_calls);
    default:
        return true;
    }
#undef TAKE
}

static bool is_string(const struct pp_description *d, uint32_t offset)
{
    return offset < d->string_bytes;
}

static bool is_tally(const struct pp_description *d, uint32_t tally)
{
    return tally < d->header.tallies;
}

static bool is_site(const struct pp_description *d, struct pp_place place, uint32_t function)
{
    return place.file < d->n_files && function < d->n_functions;
}

static bool names_hold(const struct pp_description *d)
{
    bool ok = d->string_bytes && !d->strings[0] && !d->strings[d->string_bytes - 1] &&
              is_string(d, d->header.compiler) && is_string(d, d->header.data_dir);

    for (uint32_t i = 0; ok && i < d->n_files; i++)
        ok = is_string(d, d->files[i].path);
    for (uint32_t i = 0; ok && i < d->n_types; i++)
        ok = is_string(d, d->types[i].name);
    for (uint32_t i = 0; ok && i < d->n_calls; i++)
        ok = is_string(d, d->calls[i].path) && is_string(d, d->calls[i].callee);
    for (uint32_t i = 0; ok && i < d->n_centres; i++) {
        const struct pp_centre_entry *centre = &d->centres[i];
        ok = centre->id >= PP_FIRST_CENTRE_ID && centre->place.file < d->n_files &&
             centre->kind <= PP_CENTRE_CAF && is_string(d, centre->name) && is_string(d, centre->signature) &&
             is_string(d, centre->caller);
    }
    return ok;
}

static bool condition_holds(const struct pp_description *d, const struct pp_condition_entry *condition)
{
    bool ok = is_site(d, condition->place, condition->function) && is_string(d, condition->text) &&
              is_string(d, condition->macros);

    for (int value = 0; ok && value < 2; value++)
        ok = is_tally(d, condition->taken[value]) && is_string(d, condition->needs[value]) &&
             (is_tally(d, condition->decided[value]) ||
              (condition->decided[value] == PP_NONE && condition->decision == PP_NONE));
    return ok;
}

static bool sites_hold(const struct pp_description *d)
{
    bool ok = true;

    for (uint32_t i = 0; ok && i < d->n_functions; i++) {
        const struct pp_function_entry *function = &d->functions[i];
        ok = function->place.file < d->n_files && is_string(d, function->name) &&
             (is_tally(d, function->tally) ||
              (function->tally == PP_NONE && (function->flags & PP_FUNCTION_INITIALISER)));
    }
    for (uint32_t i = 0; ok && i < d->n_statements; i++)
        ok = is_site(d, d->statements[i].place, d->statements[i].function) &&
             is_tally(d, d->statements[i].tally);
    for (uint32_t i = 0; ok && i < d->n_conditions; i++)
        ok = condition_holds(d, &d->conditions[i]);
    for (uint32_t i = 0; ok && i < d->n_cases; i++) {
        const struct pp_case_entry *outcome = &d->cases[i];
        ok = is_site(d, outcome->place, outcome->function) && is_string(d, outcome->text) &&
             is_string(d, outcome->label) && is_string(d, outcome->macros) && is_tally(d, outcome->tally);
    }
    for (uint32_t i = 0; ok && i < d->n_unknowns; i++)
        ok = is_site(d, d->unknowns[i].place, d->unknowns[i].function) && is_string(d, d->unknowns[i].reason);
    for (uint32_t i = 0; ok && i < d->n_terms; i++)
        ok = is_tally(d, d->terms[i].tally) && d->terms[i].counter < d->header.counters &&
             (i == 0 || d->terms[i - 1].tally <= d->terms[i].tally);
    return ok;
}

struct pp_description *pp_description_read(const void *bytes, size_t size, GError **error)
{
    struct pp_description_header header;

    if (size < sizeof header) {
        pp_data_damaged(error, "a description is cut short");
        return NULL;
    }
    memcpy(&header, bytes, sizeof header);
    if (!check_header(&header, bytes, size, error))
        return NULL;

    struct pp_description *description = g_new0(struct pp_description, 1);
    description->header = header;
    description->bytes = g_bytes_new(bytes, header.size);
    description->copies = g_ptr_array_new_with_free_func(g_free);

    const struct pp_description_header *stored = g_bytes_get_data(description->bytes, NULL);
    const struct pp_section *sections = (const struct pp_section *)(stored + 1);
    bool ok = true;
    for (uint32_t i = 0; ok && i < header.sections; i++)
        ok = take_section(description, &sections[i]);
    if (ok && names_hold(description) && sites_hold(description))
        return description;

    pp_description_free(description);
    pp_data_damaged(error, "a description refers to something that it does not hold");
    return NULL;
}

void pp_description_free(struct pp_description *description)
{
    if (!description)
        return;
    g_bytes_unref(description->bytes);
    g_ptr_array_unref(description->copies);
    g_free(description);
}
