#include "core/format/hash.h"
#include "core/unit/unit_private.h"

#include <string.h>

struct pp_unit *pp_unit_new(const struct pp_options *options, const char *compiler)
{
    struct pp_unit *unit = g_new0(struct pp_unit, 1);

    unit->options = options;
    unit->compiler = g_strdup(compiler);
    pp_sources_init(&unit->sources, options);
    unit->prefix_maps = g_ptr_array_new_with_free_func(g_free);
    unit->system_folders = g_ptr_array_new_with_free_func(g_free);
    unit->strings = g_string_new_len("", 1);
    unit->centres = PP_NEW_ARRAY(struct pp_centre_entry);
    unit->types = PP_NEW_ARRAY(struct pp_type_entry);
    unit->functions = PP_NEW_ARRAY(struct pp_function_entry);
    unit->statements = PP_NEW_ARRAY(struct pp_statement_entry);
    unit->conditions = PP_NEW_ARRAY(struct pp_condition_entry);
    unit->cases = PP_NEW_ARRAY(struct pp_case_entry);
    unit->terms = PP_NEW_ARRAY(struct pp_term_entry);
    unit->unknowns = PP_NEW_ARRAY(struct pp_unknown_entry);
    unit->calls = PP_NEW_ARRAY(struct pp_call_entry);
    unit->written_calls = PP_NEW_ARRAY(struct pp_call_entry);
    unit->nestings = PP_NEW_ARRAY(struct pp_nesting);
    unit->possible_cases = g_hash_table_new(NULL, NULL);
    unit->known = g_hash_table_new(NULL, NULL);
    unit->superseded = g_hash_table_new(NULL, NULL);
    unit->condition_of = g_hash_table_new(NULL, NULL);
    unit->mcdc_steps = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    unit->joined = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    unit->description = g_byte_array_new();
    return unit;
}

void pp_unit_free(struct pp_unit *unit)
{
    GArray *arrays[] = {unit->centres,    unit->types, unit->functions,    unit->statements,
                        unit->conditions, unit->cases, unit->terms,        unit->unknowns,
                        unit->nestings,   unit->calls, unit->written_calls};
    GHashTable *tables[] = {unit->known, unit->superseded, unit->condition_of, unit->mcdc_steps,
                            unit->possible_cases};

    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    g_free(unit->compiler);
    pp_sources_clear(&unit->sources);
    g_ptr_array_unref(unit->prefix_maps);
    g_ptr_array_unref(unit->system_folders);
    g_string_free(unit->strings, TRUE);
    g_ptr_array_unref(unit->joined);
    g_byte_array_unref(unit->description);
    g_free(unit);
}

const struct pp_options *pp_unit_options(const struct pp_unit *unit)
{
    return unit->options;
}

uint64_t pp_key_number(uint64_t key, uint64_t number)
{
    uint64_t both[] = {key, number};

    return pp_hash(both, sizeof both);
}

uint64_t pp_key_text(uint64_t key, const char *text)
{
    return pp_key_number(key, pp_hash(text, strlen(text)));
}

uint64_t pp_key_place(uint64_t key, struct pp_place place)
{
    return pp_key_number(pp_key_number(key, place.file), (uint64_t)place.line << 32 | place.column);
}

uint32_t pp_unit_recall(const struct pp_unit *unit, uint64_t key)
{
    G_STATIC_ASSERT(sizeof(void *) == sizeof key);
    return GPOINTER_TO_UINT(g_hash_table_lookup(unit->known, GSIZE_TO_POINTER(key))) - 1;
}

void pp_unit_remember(struct pp_unit *unit, uint64_t key, uint32_t number)
{
    g_hash_table_insert(unit->known, GSIZE_TO_POINTER(key), GUINT_TO_POINTER(number + 1));
}

uint32_t pp_unit_string(struct pp_unit *unit, const char *text)
{
    if (!text || !*text)
        return 0;

    uint64_t key = pp_key_text(PP_SECTION_STRINGS, text);
    uint32_t offset = pp_unit_recall(unit, key);
    if (offset == PP_NONE) {
        offset = unit->strings->len;
        g_string_append_len(unit->strings, text, (gssize)strlen(text) + 1);
        pp_unit_remember(unit, key, offset);
    }
    return offset;
}

void pp_unit_set_decoder(struct pp_unit *unit, pp_decoder *decode)
{
    unit->sources.decode = decode;
}

void pp_unit_map_prefix(struct pp_unit *unit, const char *from, const char *to)
{
    g_ptr_array_add(unit->prefix_maps, g_strdup(from));
    g_ptr_array_add(unit->prefix_maps, g_strdup(to));
}

char *pp_unit_stored_path(const struct pp_unit *unit, const struct pp_source *source)
{
    for (guint i = unit->prefix_maps->len; i > 0; i -= 2) {
        const char *from = unit->prefix_maps->pdata[i - 2], *to = unit->prefix_maps->pdata[i - 1];
        const char *path = g_str_has_prefix(source->path, from) ? source->path : source->written;
        if (g_path_is_absolute(from) && g_str_has_prefix(path, from))
            return g_strconcat(to, path + strlen(from), NULL);
    }
    return g_strdup(source->path);
}

struct pp_place pp_unit_place(struct pp_unit *unit, const struct pp_position *position)
{
    struct pp_place place = {.column = position->column};
    struct pp_source *source = pp_sources_locate(&unit->sources, position, &place.line);

    source->measured = true;
    place.file = pp_sources_list(&unit->sources, source);
    return place;
}

uint32_t pp_unit_real_line(struct pp_unit *unit, const struct pp_position *position)
{
    return pp_source_real_line(pp_sources_get(&unit->sources, position->file), position);
}

const char *pp_unit_text_from(struct pp_unit *unit, const char *file, uint32_t line)
{
    return pp_source_from_line(pp_sources_get(&unit->sources, file), line);
}
