#include "report/util/output.h"

#include "report/util/error.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_write(struct pp_output *output, int cause, GError **error)
{
    if (output->stream == stdout)
        pp_fail(error, "cannot write to standard output: %s", g_strerror(cause));
    else
        pp_fail(error, "cannot write %s: %s; %s", output->path, g_strerror(cause),
                cause == ENOSPC || cause == EDQUOT ? "free some space, or name another place"
                                                   : "name a place that you can write to");
    pp_output_discard(output);
    return false;
}

static bool is_step_summary(const struct stat *file)
{
    const char *path = g_getenv("GITHUB_STEP_SUMMARY");
    struct stat summary;
    return path && stat(path, &summary) == 0 && summary.st_dev == file->st_dev &&
           summary.st_ino == file->st_ino;
}

bool pp_output_is_step_summary(FILE *stream, size_t *size)
{
    struct stat status;
    if (fflush(stream) != 0 || fstat(fileno(stream), &status) != 0 || !is_step_summary(&status))
        return false;
    *size = status.st_size;
    return true;
}

/* A name such as /dev/stdout stands for a descriptor, even when that leads to a regular file. */
static bool is_written_in_place(const char *path)
{
    struct stat status;
    if (g_str_has_prefix(path, "/dev/std") || g_str_has_prefix(path, "/dev/fd/"))
        return true;
    return stat(path, &status) == 0 && (!S_ISREG(status.st_mode) || is_step_summary(&status));
}

static FILE *open_temporary(struct pp_output *output)
{
    g_autofree char *folder = g_path_get_dirname(output->path);
    g_autofree char *name = g_build_filename(folder, ".profreport-XXXXXX", NULL);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return NULL;

    int descriptor = g_mkstemp_full(name, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return NULL;
    output->temporary = g_steal_pointer(&name);
    return fdopen(descriptor, "w");
}

bool pp_output_open(struct pp_output *output, const char *path, GError **error)
{
    *output = (struct pp_output){.path = g_strdup(path)};
    if (strcmp(path, "-") == 0)
        output->stream = stdout;
    else
        output->stream = is_written_in_place(path) ? fopen(path, "ae") : open_temporary(output);
    return output->stream || cannot_write(output, errno, error);
}

bool pp_output_commit(struct pp_output *output, GError **error)
{
    if (fflush(output->stream) != 0 || ferror(output->stream))
        return cannot_write(output, errno, error);
    if (output->stream != stdout && fclose(g_steal_pointer(&output->stream)) != 0)
        return cannot_write(output, errno, error);
    if (output->temporary && rename(output->temporary, output->path) != 0)
        return cannot_write(output, errno, error);

    g_free(output->temporary);
    g_free(output->path);
    *output = (struct pp_output){0};
    return true;
}

void pp_output_discard(struct pp_output *output)
{
    if (output->stream && output->stream != stdout)
        fclose(output->stream);
    if (output->temporary)
        unlink(output->temporary);
    g_free(output->temporary);
    g_free(output->path);
    *output = (struct pp_output){0};
}

bool pp_output_bytes(const char *path, const void *bytes, size_t size, GError **error)
{
    struct pp_output output;
    if (!pp_output_open(&output, path, error))
        return false;
    fwrite(bytes, 1, size, output.stream);
    return pp_output_commit(&output, error);
}
