/* gfortran knows the file of an include line only by the name that is written there. */
#include "gcc-plugin/base/adapter.h"

namespace
{

/* In gfortran's order. It does not look in the current folder. */
std::vector<std::string> include_folders()
{
    std::vector<std::string> folders = {std::string(main_input_filename, lbasename(main_input_filename))};

    for (size_t wanted : {OPT_I, OPT_J, OPT_fintrinsic_modules_path, OPT_fintrinsic_modules_path_})
        for (unsigned i = 0; i < save_decoded_options_count; i++)
            if (save_decoded_options[i].opt_index == wanted)
                folders.push_back(std::string(save_decoded_options[i].arg) + "/");
    return folders;
}

std::string find_included(const char *name)
{
    static const std::vector<std::string> folders = include_folders();

    if (IS_ABSOLUTE_PATH(name) || strcmp(name, main_input_filename) == 0)
        return name;
    for (const std::string &folder : folders)
        if (access((folder + name).c_str(), R_OK) == 0)
            return folder + name;
    return name;
}

} // namespace

const char *pp_gcc_fortran_path(const char *name)
{
    static std::unordered_map<std::string, std::string> paths;
    static unsigned maps_read;

    for (; maps_read < LINEMAPS_ORDINARY_USED(line_table); maps_read++) {
        const line_map_ordinary *map = LINEMAPS_ORDINARY_MAP_AT(line_table, maps_read);
        if (map->reason == LC_ENTER && !paths.count(LINEMAP_FILE(map)))
            paths[LINEMAP_FILE(map)] = find_included(LINEMAP_FILE(map));
    }

    auto path = paths.find(name);
    return path == paths.end() ? name : path->second.c_str();
}
