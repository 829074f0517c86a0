/* Joins the centres of all compiled files into one list. */
#include "report/model/profile/builder.h"
#include "report/model/profile/signature.h"

#include <string.h>

struct candidate {
    uint64_t id;
    struct pp_centre centre;
};

/* Compilers number lambdas and unnamed classes differently, so their symbols would keep one centre apart. */
static const char *signature_of(struct pp_profile_builder *builder, const char *name, const char *stored)
{
    if (!g_str_has_prefix(stored, "_Z"))
        return *stored ? stored : name;
    if (strstr(name, "{lambda}") || strstr(name, "{unnamed}"))
        return name;
    g_autofree char *demangled = pp_demangle(stored);
    return demangled ? g_string_chunk_insert(builder->strings, demangled) : name;
}

static struct pp_centre describe(struct pp_profile_builder *builder, const struct pp_description *description,
                                 const struct pp_centre_entry *entry)
{
    const struct pp_file_entry *file = &description->files[entry->place.file];
    struct pp_centre centre = {
        .name = pp_description_string(description, entry->name),
        .path = pp_description_string(description, file->path),
        .caller = pp_description_string(description, entry->caller),
        .line = entry->place.line,
        .column = entry->place.column,
        .kind = entry->kind,
    };
    centre.file = pp_builder_show_path(builder, centre.path);
    centre.signature =
        signature_of(builder, centre.name, pp_description_string(description, entry->signature));
    return centre;
}

/* A centre that no source holds. */
static struct pp_centre made_up(const char *name)
{
    return (struct pp_centre){
        .name = name, .signature = name, .file = "", .path = "", .caller = "", .kind = PP_CENTRE_LABEL};
}

static int by_identity(const struct pp_centre *a, const struct pp_centre *b)
{
    int order = strcmp(a->file, b->file);

    order = order ? order : pp_compare(a->line, b->line);
    order = order ? order : strcmp(a->signature, b->signature);
    order = order ? order : strcmp(a->name, b->name);
    return order ? order : pp_compare(a->kind, b->kind);
}

static int by_place(const void *a, const void *b)
{
    const struct candidate *x = a;
    const struct candidate *y = b;
    int order = by_identity(&x->centre, &y->centre);

    order = order ? order : pp_compare(x->centre.column, y->centre.column);
    return order ? order : pp_compare(x->id, y->id);
}

static GArray *described_centres(struct pp_profile_builder *builder, struct pp_table *seen)
{
    const struct pp_dataset *dataset = builder->profile.dataset;
    GArray *candidates = g_array_new(false, false, sizeof(struct candidate));

    for (size_t u = 0; u < dataset->n_units; u++) {
        const struct pp_description *description = dataset->units[u].description;
        for (uint32_t i = 0; i < description->n_centres; i++) {
            const struct pp_centre_entry *entry = &description->centres[i];
            const uint32_t known = seen->n_rows;
            /* Each place of a label is a candidate, so that the first in the source is the one shown. */
            if (pp_table_add(seen, &(struct pp_centre_id){entry->id, 0}) < known &&
                entry->kind != PP_CENTRE_LABEL)
                continue;
            struct candidate candidate = {entry->id, describe(builder, description, entry)};
            g_array_append_val(candidates, candidate);
        }
    }
    return candidates;
}

static void add_undescribed(struct pp_profile_builder *builder, struct pp_table *seen, GArray *candidates)
{
    const struct pp_table *contexts = &builder->raw->tables[PP_RAW_CONTEXTS];
    uint32_t unknown = 0;

    for (uint32_t i = 1; i < contexts->n_rows; i++) {
        const uint64_t id = ((const struct pp_raw_context *)pp_table_row(contexts, i))->centre;
        const uint32_t known = seen->n_rows;
        if (pp_table_add(seen, &(struct pp_centre_id){id, 0}) < known)
            continue;
        struct candidate candidate = {id, made_up(id == PP_RAW_CUT_SHORT         ? "(cut short)"
                                                  : id == PP_RAW_UNKNOWN_CALLERS ? "(unknown callers)"
                                                                                 : "(unknown)")};
        unknown += id >= PP_FIRST_CENTRE_ID;
        g_array_append_val(candidates, candidate);
    }
    if (unknown)
        pp_builder_warn(builder,
                        "the data does not describe %u of the centres that ran, so they are shown as "
                        "(unknown); name the program with --objects",
                        unknown);
}

/* Costs are not kept by build, so those of an older text cannot be left out as its coverage is. */
static void warn_of_mixed_texts(struct pp_profile_builder *builder)
{
    const struct pp_dataset *dataset = builder->profile.dataset;
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);

    for (size_t u = 0; u < dataset->n_units; u++) {
        const struct pp_description *description = dataset->units[u].description;
        for (uint32_t i = 0; dataset->units[u].loaded && i < description->n_centres; i++) {
            const struct pp_file_entry *file = &description->files[description->centres[i].place.file];
            const char *path = pp_description_string(description, file->path);
            if (file->flags & PP_FILE_UNREAD)
                continue;
            const struct pp_file_entry *other = g_hash_table_lookup(files, path);
            if (other && other->hash != file->hash) {
                pp_builder_warn(builder,
                                "the profile adds up runs from before and after an edit of %s; --reset "
                                "clears the earlier ones",
                                pp_builder_show_path(builder, path));
                return;
            }
            g_hash_table_insert(files, (char *)path, (void *)file);
        }
    }
}

static void note_text(GHashTable *repeated, const char *text)
{
    g_hash_table_insert(repeated, (char *)text, GINT_TO_POINTER(g_hash_table_contains(repeated, text)));
}

static bool is_unique(GHashTable *repeated, const char *text)
{
    return !g_hash_table_lookup(repeated, text);
}

/* The shortest that no other centre has: the name, the signature, or the name and the place. */
static void choose_titles(struct pp_profile_builder *builder)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) signatures = g_hash_table_new(g_str_hash, g_str_equal);

    for (uint32_t i = 0; i < builder->profile.n_centres; i++) {
        note_text(names, builder->centres[i].name);
        note_text(signatures, builder->centres[i].signature);
    }
    for (uint32_t i = 0; i < builder->profile.n_centres; i++) {
        struct pp_centre *centre = &builder->centres[i];
        if (!*centre->file || is_unique(names, centre->name))
            centre->title = centre->name;
        else if (is_unique(signatures, centre->signature))
            centre->title = centre->signature;
        else
            centre->title = pp_builder_keep(
                builder, g_strdup_printf("%s (%s:%u)", centre->signature, centre->file, centre->line));
    }
}

void pp_build_centres(struct pp_profile_builder *builder)
{
    struct pp_table seen = PP_TABLE_OF(struct pp_centre_id, centre);
    g_autoptr(GArray) candidates = described_centres(builder, &seen);
    g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
    uint32_t count = 1;

    add_undescribed(builder, &seen, candidates);
    pp_table_clear(&seen);
    g_array_sort(candidates, by_place);

    struct pp_centre *centres = pp_builder_keep(builder, g_new(struct pp_centre, candidates->len + 1));
    centres[0] = made_up("MAIN");
    for (uint32_t i = 0; i < candidates->len; i++) {
        const struct candidate *candidate = &g_array_index(candidates, struct candidate, i);
        const struct pp_centre *centre = &candidate->centre;
        const bool is_label = centre->kind == PP_CENTRE_LABEL;
        uint32_t index = is_label ? GPOINTER_TO_UINT(g_hash_table_lookup(labels, centre->name)) : 0;

        if (!index && (count == 1 || by_identity(&centres[count - 1], centre) != 0))
            centres[count++] = *centre;
        index = index ? index : count - 1;
        if (is_label)
            g_hash_table_insert(labels, (char *)centre->name, GUINT_TO_POINTER(index));
        if (pp_table_find(&builder->centre_of_id, &candidate->id) == PP_NONE)
            pp_table_add(&builder->centre_of_id, &(struct pp_centre_id){candidate->id, index});
    }
    builder->profile.centres = builder->centres = centres;
    builder->profile.n_centres = count;
    choose_titles(builder);
    warn_of_mixed_texts(builder);
}
