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

/* The file that the compiler was reading at a line map. GCC itself keeps only what #line made of it. */
opened_file file_of(const line_map_ordinary *map)
{
    static std::vector<opened_file> by_map, open;
    size_t index = map - LINEMAPS_ORDINARY_MAP_AT(line_table, 0);

    while (by_map.size() <= index) {
        const line_map_ordinary *next = LINEMAPS_ORDINARY_MAP_AT(line_table, by_map.size());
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

pp_position pp_gcc_position(location_t location)
{
    const line_map_ordinary *map = nullptr;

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
            PP_FROM_MACRO};
}

void pp_gcc_note_files()
{
    pp_unit_saw_file(pp_gcc_unit(), main_input_filename);
    for (unsigned i = 1; i < LINEMAPS_ORDINARY_USED(line_table); i++) {
        const line_map_ordinary *map = LINEMAPS_ORDINARY_MAP_AT(line_table, i);
        if (map->reason == LC_ENTER && !LINEMAP_SYSP(map))
            pp_unit_saw_file(pp_gcc_unit(), pp_gcc_is_fortran() ? pp_gcc_fortran_path(LINEMAP_FILE(map))
                                                                : LINEMAP_FILE(map));
    }
}
