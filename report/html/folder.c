#include "report/html/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define STAGING ".profplug-staging"

struct pp_html_folder {
    char *path;
    char *staging;
    int lock;
    bool created;
    GMutex mutex;
    GHashTable *names; /* of the files added */
};

static const char *const subfolders[] = {PP_HTML_SOURCES, PP_HTML_ASSETS};

static bool fail(GError **error, const char *path)
{
    int cause = errno;
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause),
                "cannot write %s: %s; name another folder with --html=DIR", path, g_strerror(cause));
    return false;
}

static bool refuse(GError **error, const char *path)
{
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                "%s is in the way of the HTML report, and profreport did not write it; move it, or name "
                "another folder with --html=DIR",
                path);
    return false;
}

/* See Note [Whose file is it]. */
static char *closing_comment(const char *name)
{
    bool is_page = g_str_has_suffix(name, ".html");
    return g_strdup_printf("%s Written by profreport as %s %s\n", is_page ? "<!--" : "/*", name,
                           is_page ? "-->" : "*/");
}

static bool is_ours(const char *path, const char *name)
{
    g_autofree char *expected = closing_comment(name);
    ssize_t length = (ssize_t)strlen(expected);
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size < length)
        return false;
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    g_autofree char *found = g_malloc0(length + 1);
    bool same = pread(fd, found, length, status.st_size - length) == length && strcmp(found, expected) == 0;
    close(fd);
    return same;
}

/* A link would lead out of the output folder. */
static bool is_real_folder(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

static char *staged_path(const struct pp_html_folder *folder, const char *name)
{
    g_autofree char *flat = g_strdelimit(g_strdup(name), "/", '+');
    return g_build_filename(folder->staging, flat, NULL);
}

static void remove_staging(const struct pp_html_folder *folder)
{
    if (!is_real_folder(folder->staging))
        return;
    g_autoptr(GDir) dir = g_dir_open(folder->staging, 0, NULL);
    for (const char *entry; dir && (entry = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder->staging, entry, NULL);
        unlink(path);
    }
    rmdir(folder->staging);
}

static bool prepare(struct pp_html_folder *folder)
{
    if (g_mkdir_with_parents(folder->path, 0777) != 0)
        return false;
    folder->lock = open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder->lock < 0)
        return false;
    /* Some network file systems have no locks, and the report is still wanted there. */
    (void)flock(folder->lock, LOCK_EX);
    remove_staging(folder); /* of a run that was killed */
    return mkdir(folder->staging, 0777) == 0;
}

struct pp_html_folder *pp_html_folder_open(const char *path, GError **error)
{
    struct pp_html_folder *folder = g_new0(struct pp_html_folder, 1);
    folder->path = g_strdup(path);
    folder->staging = g_build_filename(path, STAGING, NULL);
    folder->lock = -1;
    folder->created = !exists(path);
    folder->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_mutex_init(&folder->mutex);
    if (prepare(folder))
        return folder;
    fail(error, path);
    pp_html_folder_free(folder);
    return NULL;
}

bool pp_html_folder_add(struct pp_html_folder *folder, const char *name, GString *text, GError **error)
{
    g_autofree char *comment = closing_comment(name);
    g_string_append(text, comment);
    g_autofree char *path = staged_path(folder, name);
    if (!g_file_set_contents_full(path, text->str, (gssize)text->len, G_FILE_SET_CONTENTS_NONE, 0666,
                                  error)) {
        g_prefix_error(error, "cannot write the HTML report in %s: ", folder->path);
        return false;
    }
    g_mutex_lock(&folder->mutex);
    g_hash_table_add(folder->names, g_strdup(name));
    g_mutex_unlock(&folder->mutex);
    return true;
}

static bool check_way_is_clear(const struct pp_html_folder *folder, GList *names, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(subfolders); i++) {
        g_autofree char *path = g_build_filename(folder->path, subfolders[i], NULL);
        if (exists(path) && !is_real_folder(path))
            return refuse(error, path);
        if (exists(path) && access(path, W_OK | X_OK) != 0)
            return fail(error, path);
    }
    for (GList *name = names; name; name = name->next) {
        g_autofree char *path = g_build_filename(folder->path, name->data, NULL);
        if (exists(path) && !is_ours(path, name->data))
            return refuse(error, path);
    }
    return true;
}

static bool move_in(const struct pp_html_folder *folder, const char *name, GError **error)
{
    g_autofree char *from = staged_path(folder, name);
    g_autofree char *to = g_build_filename(folder->path, name, NULL);
    g_autofree char *parent = g_path_get_dirname(to);
    return (g_mkdir_with_parents(parent, 0777) == 0 && rename(from, to) == 0) || fail(error, to);
}

/* `subfolder` is "" for the folder itself. */
static void remove_stale(const struct pp_html_folder *folder, const char *subfolder)
{
    g_autofree char *parent = g_build_filename(folder->path, subfolder, NULL);
    g_autoptr(GDir) dir = g_dir_open(parent, 0, NULL);
    bool removed = false;
    for (const char *entry; dir && (entry = g_dir_read_name(dir));) {
        g_autofree char *name = g_build_filename(subfolder, entry, NULL);
        g_autofree char *path = g_build_filename(parent, entry, NULL);
        if (!g_hash_table_contains(folder->names, name) && is_ours(path, name))
            removed |= unlink(path) == 0;
    }
    if (removed && *subfolder)
        rmdir(parent); /* fails unless it is empty */
}

bool pp_html_folder_commit(struct pp_html_folder *folder, GError **error)
{
    g_autoptr(GList) names = g_hash_table_get_keys(folder->names);
    if (!check_way_is_clear(folder, names, error))
        return false;
    /* The way in comes last, so that it never leads to a page that is not there yet. */
    for (GList *name = names; name; name = name->next)
        if (strcmp(name->data, PP_HTML_INDEX) != 0 && !move_in(folder, name->data, error))
            return false;
    if (!move_in(folder, PP_HTML_INDEX, error))
        return false;
    remove_stale(folder, "");
    for (size_t i = 0; i < G_N_ELEMENTS(subfolders); i++)
        remove_stale(folder, subfolders[i]);
    return true;
}

void pp_html_folder_free(struct pp_html_folder *folder)
{
    if (folder->lock >= 0) {
        remove_staging(folder);
        close(folder->lock);
    }
    if (folder->created)
        rmdir(folder->path); /* fails if a report is in it */
    g_hash_table_unref(folder->names);
    g_mutex_clear(&folder->mutex);
    g_free(folder->staging);
    g_free(folder->path);
    g_free(folder);
}
