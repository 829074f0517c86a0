#include "report/data/inputs.h"

#include "core/format/data_format.h"
#include "report/data/files.h"
#include "report/data/table.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct identity {
    uint64_t device, inode;
};

struct search {
    GArray *found;
    struct pp_table taken;  /* of struct identity: what is in `found` */
    struct pp_table except; /* likewise: what searches leave out */
    GPtrArray *warnings;
};

static void clear_input(void *input)
{
    g_free(((struct pp_input *)input)->path);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *pp_list_folder(const char *path, GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, error);
    if (!folder)
        return NULL;

    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(folder));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, by_name);
    return names;
}

bool pp_is_run_file(const char *name)
{
    /* Archivers on macOS leave a hidden ._NAME beside each file. */
    return name[0] != '.' &&
           (g_str_has_suffix(name, PP_LIVE_SUFFIX) || g_str_has_suffix(name, PP_TOTALS_SUFFIX) ||
            g_str_has_suffix(name, PP_LOST_SUFFIX));
}

static void take(struct search *search, const char *path, const struct stat *status)
{
    const uint32_t known = search->taken.n_rows;

    if (pp_table_add(&search->taken, &(struct identity){status->st_dev, status->st_ino}) == known)
        g_array_append_vals(search->found, &(struct pp_input){g_strdup(path), S_ISDIR(status->st_mode)}, 1);
}

static char *path_in(const char *folder, const char *name)
{
    return strcmp(folder, ".") == 0 ? g_strdup(name) : g_build_filename(folder, name, NULL);
}

/* Links are followed only to a data folder or a build folder, so that a search stays inside its project. */
static bool is_worth_following(const char *link, const char *folder)
{
    static const char *const marks[] = {PP_UNITS_FOLDER, PP_DATA_FOLDER, "CMakeCache.txt", "build.ninja",
                                        "config.status"};
    g_autofree char *target = realpath(link, NULL);
    g_autofree char *here = realpath(folder, NULL);
    g_autofree char *above = target ? g_build_filename(target, "/", NULL) : NULL;
    if (!above || !here || g_str_has_prefix(here, above))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        g_autofree char *mark = g_build_filename(link, marks[i], NULL);
        if (g_file_test(mark, G_FILE_TEST_EXISTS))
            return true;
    }
    return false;
}

static bool is_searched(const char *folder, const struct dirent *entry)
{
    static const char *const barren[] = {".", "..", ".git", PP_UNITS_FOLDER, NULL};
    struct stat status;

    if (entry->d_type == DT_REG || g_strv_contains(barren, entry->d_name))
        return false;
    g_autofree char *path = path_in(folder, entry->d_name);
    return entry->d_type == DT_DIR || (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) ||
           is_worth_following(path, folder);
}

/* Adds the subfolders to `pending`, and says whether the folder holds runs. */
static bool scan(const char *path, GPtrArray *pending, bool *has_runs, GError **error)
{
    DIR *folder = opendir(path);

    if (!folder)
        return pp_system_error(error);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (pp_is_run_file(entry->d_name))
            *has_runs = true;
        else if (is_searched(path, entry))
            g_ptr_array_add(pending, path_in(path, entry->d_name));
    }
    closedir(folder);
    return true;
}

static bool search_folder(struct search *search, const char *top, bool *any, GError **error)
{
    g_autoptr(GPtrArray) pending = g_ptr_array_new_with_free_func(g_free);
    struct pp_table visited = {.keys = 2, .columns = 2};
    bool ok = true;

    g_ptr_array_add(pending, g_strdup(top));
    for (bool is_top = true; ok && pending->len; is_top = false) {
        g_autofree char *path = g_ptr_array_steal_index(pending, pending->len - 1);
        g_autoptr(GError) fault = NULL;
        const uint32_t known = visited.n_rows;
        struct stat status;
        bool has_runs = false;

        if (stat(path, &status) != 0)
            continue;
        const struct identity identity = {status.st_dev, status.st_ino};
        if (pp_table_add(&visited, &identity) < known ||
            (!is_top && pp_table_find(&search->except, &identity) != UINT32_MAX))
            continue;
        if (is_top)
            ok = scan(path, pending, &has_runs, error);
        else if (!scan(path, pending, &has_runs, &fault) && fault->code != G_FILE_ERROR_NOENT)
            g_ptr_array_add(search->warnings,
                            g_strdup_printf("%s was not searched for data: %s", path, fault->message));
        if (has_runs)
            take(search, path, &status);
        *any |= has_runs;
    }
    pp_table_clear(&visited);
    return ok;
}

static bool follow(struct search *search, const char *input, bool must_hold_data, GError **error)
{
    struct stat status;
    bool any = false;

    if (stat(input, &status) != 0)
        return pp_system_error(error);
    if (!S_ISDIR(status.st_mode)) {
        take(search, input, &status);
        return true;
    }
    if (!search_folder(search, input, &any, error))
        return false;
    if (any || !must_hold_data)
        return true;
    g_set_error_literal(error, PP_DATA_ERROR, PP_DATA_ERROR_NONE_FOUND,
                        "no data in this folder or under it; run a program that was built with profplug, or "
                        "name its " PP_DATA_FOLDER " folder or a merged file");
    return false;
}

static int by_path(const void *a, const void *b)
{
    return strcmp(((const struct pp_input *)a)->path, ((const struct pp_input *)b)->path);
}

GArray *pp_find_inputs(const struct pp_load_options *options, bool must_hold_data, GPtrArray *warnings,
                       GError **error)
{
    static const char *const here[] = {".", NULL};
    struct search search = {g_array_new(false, false, sizeof(struct pp_input)),
                            {.keys = 2, .columns = 2},
                            {.keys = 2, .columns = 2},
                            warnings};
    struct stat status;

    g_array_set_clear_func(search.found, clear_input);
    const char *left_out[] = {options->except, options->earlier_input};
    for (size_t i = 0; i < G_N_ELEMENTS(left_out); i++)
        if (left_out[i] && stat(left_out[i], &status) == 0)
            pp_table_add(&search.except, &(struct identity){status.st_dev, status.st_ino});
    for (const char *const *input = options->inputs && *options->inputs ? options->inputs : here;
         *input && search.found; input++) {
        if (!follow(&search, *input, must_hold_data, error)) {
            g_autofree char *working = g_get_current_dir();
            g_prefix_error(error, "%s: ", input == here ? working : *input);
            g_clear_pointer(&search.found, g_array_unref);
        }
    }
    pp_table_clear(&search.taken);
    pp_table_clear(&search.except);
    if (search.found)
        g_array_sort(search.found, by_path);
    return search.found;
}
