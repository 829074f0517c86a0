/* The names of holders, and --heap-only. */
#include "report/model/profile/holders.h"

#include <string.h>

GHashTable *pp_type_names(const struct pp_dataset *dataset)
{
    GHashTable *names = g_hash_table_new(NULL, NULL);

    for (size_t u = 0; u < dataset->n_units; u++) {
        const struct pp_description *description = dataset->units[u].description;
        for (uint32_t i = 0; i < description->n_types; i++)
            g_hash_table_insert(names, GUINT_TO_POINTER(description->types[i].id),
                                (char *)pp_description_string(description, description->types[i].name));
    }
    return names;
}

const char *pp_holder_name(const struct pp_profile *profile, const struct pp_raw_holder *holder,
                           enum pp_heap_split split, GHashTable *types)
{
    const struct pp_centre *centre =
        &profile->centres[pp_builder_of(profile)->placements[holder->context].centre];
    static const char *const phases[PP_HOLDER_SHARES] = {"lag", "use", "drag", "void", "unknown"};

    if (split == PP_HEAP_BY_BIOGRAPHY)
        return phases[profile->has_biography ? holder->number % PP_HOLDER_SHARES : PP_PHASES];
    if (split == PP_HEAP_BY_CENTRE)
        return centre->title;
    if (split == PP_HEAP_BY_FILE)
        return *centre->file ? centre->file : "(no file)";
    const char *type = g_hash_table_lookup(types, GUINT_TO_POINTER(holder->type));
    return type ? type : "(untyped)";
}

enum pp_heap_split pp_heap_field(const char *rule)
{
    for (enum pp_heap_split field = 0; field < PP_HEAP_BY_LIFETIME; field++) {
        const char *name = pp_heap_split_name(field);
        if (g_str_has_prefix(rule, name) && rule[strlen(name)] == ':' && rule[strlen(name) + 1])
            return field;
    }
    return PP_HEAP_SPLITS;
}

static bool rule_matches(const struct pp_profile_builder *builder, const char *rule,
                         const struct pp_raw_holder *holder, GHashTable *types)
{
    const enum pp_heap_split field = pp_heap_field(rule);
    const char *glob = strchr(rule, ':') + 1;

    if (field == PP_HEAP_BY_CENTRE)
        return pp_glob_names_centre(glob, &builder->centres[builder->placements[holder->context].centre]);
    return pp_glob_matches(glob, pp_holder_name(&builder->profile, holder, field, types));
}

void pp_choose_holders(struct pp_profile_builder *builder)
{
    const struct pp_raw_holder *holders = PP_RAW_ROWS(builder->raw, PP_RAW_HOLDERS);
    const uint32_t count = builder->raw->tables[PP_RAW_HOLDERS].n_rows;
    struct pp_profile *profile = &builder->profile;
    g_autoptr(GHashTable) types = pp_type_names(profile->dataset);
    g_autofree uint8_t *matched = g_new0(uint8_t, count); /* a bit for each field */
    unsigned asked = 0;

    for (const char *const *rule = builder->options->heap_only; rule && *rule; rule++) {
        const unsigned field = 1U << pp_heap_field(*rule);
        bool any = false;
        for (uint32_t i = 0; i < count; i++) {
            if (builder->fates[holders[i].context] != PP_DROPPED &&
                rule_matches(builder, *rule, &holders[i], types)) {
                matched[i] |= field;
                any = true;
            }
        }
        asked |= field;
        pp_builder_note(builder, "Live blocks are narrowed by --heap-only=%s", *rule);
        if (!any)
            pp_builder_warn(builder, "--heap-only=%s matches no block; --heap --heap-by=%s shows the names",
                            *rule, pp_heap_split_name(pp_heap_field(*rule)));
    }
    profile->drops_blocks = asked || profile->drops_stacks;
    profile->keeps_no_block = asked;
    builder->shown_holders = pp_builder_keep(builder, g_new(bool, count));
    for (uint32_t i = 0; i < count; i++) {
        builder->shown_holders[i] = matched[i] == asked && builder->fates[holders[i].context] != PP_DROPPED;
        profile->keeps_no_block &= !builder->shown_holders[i];
    }
}
