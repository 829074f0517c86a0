/* Which files, macros and functions count: include=, exclude=, skip= and the rule on system headers. */
#include "core/unit/unit_private.h"

#include <string.h>

void pp_unit_saw_file(struct pp_unit *unit, const char *file)
{
    struct pp_source *source = pp_sources_get(&unit->sources, file);

    if (source->exists)
        pp_sources_list(&unit->sources, source);
}

void pp_unit_add_system_folder(struct pp_unit *unit, const char *folder)
{
    g_autofree char *path = g_canonicalize_filename(folder, NULL);

    g_ptr_array_add(unit->system_folders, g_strconcat(path, "/", NULL));
    g_ptr_array_add(unit->system_folders,
                    g_strconcat(pp_sources_get(&unit->sources, folder)->path, "/", NULL));
}

static bool is_precompiling_wrapper(const char *file)
{
    static char *const globs[] = {"*/cmake_pch*.h", "*/cmake_pch*.hxx", NULL};

    return pp_globs_match(globs, file);
}

static bool proves_to_be_system(const struct pp_unit *unit, struct pp_source *source)
{
    for (guint i = 0; i < unit->system_folders->len; i++)
        if (g_str_has_prefix(source->written, unit->system_folders->pdata[i]))
            return true;
    return !pp_source_load(source) || g_regex_match_simple("^\\s*#\\s*pragma\\s+(GCC|clang)\\s+system_header",
                                                           source->text, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

/* Of a file that the compiler calls a system header. */
static bool is_system(const struct pp_unit *unit, struct pp_source *source)
{
    if (!unit->doubts_system)
        return true;
    if (!source->examined)
        source->system = proves_to_be_system(unit, source);
    source->examined = true;
    return source->system;
}

void pp_unit_saw_system_file(struct pp_unit *unit, const char *file)
{
    unit->doubts_system |= is_precompiling_wrapper(file);
    if (unit->doubts_system && !is_system(unit, pp_sources_get(&unit->sources, file)))
        pp_unit_saw_file(unit, file);
}

bool pp_unit_mutes_macro(struct pp_unit *unit, const struct pp_position *definition)
{
    if (!definition->file)
        return false;

    struct pp_source *source = pp_sources_get(&unit->sources, definition->file);
    return source->in_exclude || (definition->system && !source->in_include && is_system(unit, source));
}

bool pp_unit_includes(struct pp_unit *unit, const struct pp_position *position)
{
    if (!position->file || !position->named_line)
        return false;

    uint32_t line;
    const struct pp_source *shown = pp_sources_locate(&unit->sources, position, &line);
    struct pp_source *compiled = pp_sources_get(&unit->sources, position->file);

    if (shown->in_exclude || compiled->in_exclude)
        return false;
    return unit->options->include ? shown->in_include || compiled->in_include
                                  : !position->system || !is_system(unit, compiled);
}

bool pp_is_configure_check(const struct pp_options *options, const char *main_file)
{
    static char *const globs[] = {"*/conftest.*",
                                  "*/meson-private/*",
                                  "*/CMakeFiles/CMakeScratch/*",
                                  "*/CMakeFiles/CMakeTmp/*",
                                  "*/CMakeFiles/*/CompilerId*/*",
                                  "*/Modules/CMake*ABI.*",
                                  "*/Modules/Check*.c",
                                  NULL};
    g_autofree char *path = g_canonicalize_filename(main_file, NULL);
    g_autofree char *name = g_path_get_basename(path);

    for (char *const *glob = options->include; glob && *glob; glob++)
        if (g_str_has_suffix(*glob, name))
            return false;
    return pp_globs_match(globs, path);
}

bool pp_unit_skips(const struct pp_unit *unit, const char *name)
{
    /* The functions of profplug.h. */
    if (g_str_has_prefix(name, "__profplug_") || g_str_equal(name, "profplug_dump"))
        return true;
    if (!unit->options->skip)
        return false;

    const char *scope_end = g_strrstr(name, "::");
    return pp_globs_match(unit->options->skip, name) ||
           (scope_end && pp_globs_match(unit->options->skip, scope_end + 2));
}
