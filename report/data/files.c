#include "report/data/files.h"

#include "report/data/errors.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

bool pp_system_error(GError **error)
{
    g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(errno), g_strerror(errno));
    return false;
}

int pp_open_regular(int folder, const char *name, uint64_t *size, GError **error)
{
    struct stat status;

    /* Merely opening a device can have effects, so look first. */
    if (fstatat(folder, name, &status, 0) == 0 && !S_ISREG(status.st_mode)) {
        g_set_error_literal(error, PP_DATA_ERROR, PP_DATA_ERROR_FOREIGN, "not a regular file");
        return -1;
    }
    const int file = openat(folder, name, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file >= 0 && fstat(file, &status) == 0) {
        *size = (uint64_t)status.st_size;
        return file;
    }
    pp_system_error(error);
    if (file >= 0)
        close(file);
    return -1;
}

bool pp_read_at(int file, void *into, size_t size, uint64_t offset, GError **error)
{
    for (size_t done = 0; done < size;) {
        const ssize_t got = pread(file, (char *)into + done, size - done, (off_t)(offset + done));
        if (got == 0)
            return pp_data_damaged(error, "it is cut short");
        if (got < 0 && errno != EINTR)
            return pp_system_error(error);
        done += (size_t)MAX(got, 0);
    }
    return true;
}

void *pp_read_new(int file, size_t size, uint64_t offset, GError **error)
{
    g_autofree void *bytes = g_try_malloc(MAX(size, 1));

    if (!bytes) {
        pp_system_error(error);
        return NULL;
    }
    return pp_read_at(file, bytes, size, offset, error) ? g_steal_pointer(&bytes) : NULL;
}
