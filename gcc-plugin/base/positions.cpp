/* GCC's locations as core's positions. */
#include "gcc-plugin/base/adapter.h"

namespace
{

struct opened_file {
    const char *name;
    bool system;
};

bool is_preprocessed()
{
    return pp_gcc_is_c_family() && cpp_get_options(parse_in)->preprocessed;
}

/* Core must know of a header that declares itself the system's before it judges what that includes. */
void note_file(const line_map_ordinary *map)
{
    if (!ORDINARY_MAP_IN_SYSTEM_HEADER_P(map) && map->reason == LC_ENTER)
        pp_unit_saw_file(pp_gcc_unit(),
                         pp_gcc_is_fortran() ? pp_gcc_fortran_path(LINEMAP_FILE(map)) : LINEMAP_FILE(map));
    else if (ORDINARY_MAP_IN_SYSTEM_HEADER_P(map) && map->reason != LC_LEAVE)
        pp_unit_saw_system_file(pp_gcc_unit(), LINEMAP_FILE(map));
}

void note_system_folders()
{
    for (const cpp_dir *folder = get_added_cpp_dirs(INC_QUOTE); folder; folder = folder->next)
        if (folder->sysp)
            pp_unit_add_system_folder(pp_gcc_unit(), folder->name);
}

bool is_imported(const line_map_ordinary *map)
{
    const line_map_ordinary *importer =
        flag_modules ? linemap_included_from_linemap(line_table, map) : nullptr;

    return importer && (MAP_MODULE_P(importer) || is_imported(importer));
}

/* The file that the compiler was reading at a line map. GCC itself keeps only what #line made of it. */
opened_file file_of(const line_map_ordinary *map)
{
    static std::vector<opened_file> by_map, open;
    size_t index = map - LINEMAPS_ORDINARY_MAP_AT(line_table, 0);

    while (by_map.size() <= index) {
        const line_map_ordinary *next = LINEMAPS_ORDINARY_MAP_AT(line_table, by_map.size());
        if (open.empty() && pp_gcc_is_c_family())
            note_system_folders();
        note_file(next);
        if (!open.empty() && is_imported(next)) {
            by_map.push_back({LINEMAP_FILE(next), LINEMAP_SYSP(next) != 0});
            continue;
        }
        if (open.empty())
            open.push_back({main_input_filename, false});
        else if (next->reason == LC_ENTER)
            open.push_back({LINEMAP_FILE(next), LINEMAP_SYSP(next) != 0});
        else if (next->reason == LC_LEAVE && open.size() > 1)
            open.pop_back();
        by_map.push_back(open.back());
    }
    return by_map[index];
}

} // namespace

const line_map_macro *pp_gcc_macro_of(location_t location)
{
    return from_macro_expansion_at(location) ? linemap_check_macro(linemap_lookup(line_table, location))
                                             : nullptr;
}

std::pair<location_t, location_t> pp_gcc_origins_of(location_t location)
{
    const line_map_macro *map = pp_gcc_macro_of(location);
    location_t pure = IS_ADHOC_LOC(location) ? get_location_from_adhoc_loc(line_table, location) : location;
    const location_t *pair = map->macro_locations + 2 * static_cast<size_t>(pure - map->start_location);

    return {pair[0], pair[1]};
}

location_t pp_gcc_outermost_use(location_t location)
{
    return linemap_resolve_location(line_table, location, LRK_MACRO_EXPANSION_POINT, nullptr);
}

pp_position pp_gcc_position(location_t location)
{
    const line_map_ordinary *map = nullptr;
    pp_origin origin = pp_gcc_is_c_family() ? PP_FROM_FILE : PP_FROM_MACRO;

    while (const line_map_macro *macro = pp_gcc_macro_of(location)) {
        auto [came_from, in_definition] = pp_gcc_origins_of(location);
        bool is_argument = came_from != in_definition && came_from > BUILTINS_LOCATION;
        location = is_argument ? came_from : pp_gcc_expansion_point(macro);
        origin = is_argument && origin != PP_FROM_MACRO ? PP_FROM_ARGUMENT : PP_FROM_MACRO;
    }
    location = linemap_resolve_location(line_table, location, LRK_MACRO_EXPANSION_POINT, &map);
    if (!map)
        return {};

    expanded_location named = linemap_expand_location(line_table, map, location);
    if (!named.file)
        return {};
    if (pp_gcc_is_fortran())
        named.file = pp_gcc_fortran_path(named.file);

    /* In preprocessed text each use of a system macro is flagged as a system header. */
    opened_file file = pp_gcc_is_fortran() ? opened_file{named.file, false} : file_of(map);
    return {file.name,
            0,
            static_cast<uint32_t>(named.column),
            named.file,
            static_cast<uint32_t>(named.line),
            is_preprocessed() ? file.system : named.sysp,
            origin};
}

void pp_gcc_note_files()
{
    pp_unit_saw_file(pp_gcc_unit(), main_input_filename);
    file_of(LINEMAPS_LAST_ORDINARY_MAP(line_table));
}
