#include "core/launcher/compilers.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#define DRIVER "(cc|c\\+\\+|gcc|g\\+\\+|gfortran|f77|f95|clang|clang\\+\\+)(-[\\d.]+)?$"

bool pp_is_compiler_name(const char *name)
{
    return g_regex_match_simple("(^|-)" DRIVER, name, G_REGEX_RAW, 0);
}

bool pp_is_wrapper(const char *program)
{
    return g_regex_match_simple("(^|/)(ccache|sccache|distcc|icecc)$", program, G_REGEX_RAW, 0);
}

static char **path_folders(void)
{
    return g_strsplit(g_getenv("PATH") ? g_getenv("PATH") : "/usr/bin:/bin", ":", -1);
}

static char *path_in(const char *folder, const char *name)
{
    return g_build_filename(*folder ? folder : ".", name, NULL);
}

/* With links resolved. NULL unless it is a program. */
static char *program_in(const char *folder, const char *name)
{
    g_autofree char *path = path_in(folder, name);
    return access(path, X_OK) == 0 && g_file_test(path, G_FILE_TEST_IS_REGULAR) ? realpath(path, NULL) : NULL;
}

static bool is_launcher(const char *program)
{
    return program && g_str_has_suffix(program, "/profplug");
}

static char *real_compiler_in(const char *folder, const char *name)
{
    g_autofree char *program = program_in(folder, name);
    return program && !is_launcher(program) && !pp_is_wrapper(program) ? g_steal_pointer(&program) : NULL;
}

static int by_text(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

char **pp_compilers_on_path(void)
{
    struct utsname system;
    uname(&system);
    g_autofree char *pattern = g_strdup_printf("^(%s-(\\w+-)?linux(-gnu)?-)?" DRIVER, system.machine);
    g_autoptr(GRegex) native = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) folders = path_folders();
    GPtrArray *names = g_ptr_array_new();

    for (char **folder = folders; *folder; folder++) {
        g_autoptr(GDir) listing = g_dir_open(*folder, 0, NULL);
        for (const char *name; listing && (name = g_dir_read_name(listing));) {
            g_autofree char *real =
                g_regex_match(native, name, 0, NULL) ? real_compiler_in(*folder, name) : NULL;
            if (real && !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
                g_ptr_array_add(names, g_strdup(name));
        }
    }
    g_ptr_array_sort(names, by_text);
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, FALSE);
}

char *pp_next_compiler(const char *name)
{
    g_auto(GStrv) folders = path_folders();
    const char *before = NULL;
    bool passed_link = false;

    for (char **folder = folders; *folder; folder++) {
        g_autofree char *program = program_in(*folder, name);
        if (is_launcher(program))
            passed_link = true;
        else if (program && passed_link)
            return path_in(*folder, name);
        else if (program && !before)
            before = *folder;
    }
    return before ? path_in(before, name) : NULL;
}

char *pp_real_compiler(const char *program)
{
    g_autofree char *own_folder = g_path_get_dirname(program);
    g_autofree char *name = g_path_get_basename(program);
    g_auto(GStrv) folders = path_folders();
    char *real = strchr(program, '/') ? real_compiler_in(own_folder, name) : NULL;

    for (char **folder = folders; !real && *folder; folder++)
        real = real_compiler_in(*folder, name);
    return real;
}

char *pp_path_without_links(const char *name)
{
    g_auto(GStrv) folders = path_folders();
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();

    for (char **folder = folders; *folder; folder++) {
        g_autofree char *program = program_in(*folder, name);
        if (!is_launcher(program))
            g_strv_builder_add(kept, *folder);
    }
    g_auto(GStrv) rest = g_strv_builder_end(kept);
    return g_strjoinv(":", rest);
}
