/* SPDX-License-Identifier: MIT */
#include "runtime/storage/folder.h"

#include <fcntl.h>
#include <linux/limits.h>
#include <linux/magic.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/statfs.h>

#include "runtime/base/memory.h"
#include "runtime/base/text.h"

/* Under an emulator, runs of the other byte order share the machine, but cannot share a totals file. */
#define FOREIGN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? UINT64_C(1) << 32 : 0)

static char folder_path[PATH_MAX];
static int folder_flags = O_RDONLY | O_DIRECTORY | O_CLOEXEC;
static uint64_t host;
static bool is_local;

const char *pp_folder_path(void)
{
    return folder_path;
}

long pp_folder_open(void)
{
    return pp_sys(openat, AT_FDCWD, folder_path, folder_flags);
}

static long make_with_parents(void)
{
    long result = pp_sys(mkdirat, AT_FDCWD, folder_path, 0777);

    if (result != -ENOENT)
        return result;
    for (char *end = folder_path + 1; *end; end++) {
        if (*end != '/')
            continue;
        *end = '\0';
        long made = pp_sys(mkdirat, AT_FDCWD, folder_path, 0777);
        *end = '/';
        if (made && made != -EEXIST)
            result = made;
    }
    return result == -ENOENT ? pp_sys(mkdirat, AT_FDCWD, folder_path, 0777) : result;
}

/* One that is not known is taken to be remote: a needless flush only costs time. */
static bool is_on_local_disk(void)
{
    static const uint32_t zfs = 0x2fc12fc1, bcachefs = 0xca451a4e;
    const uint32_t types[] = {EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC,     F2FS_SUPER_MAGIC, zfs,
                              bcachefs,         TMPFS_MAGIC,     OVERLAYFS_SUPER_MAGIC, RAMFS_MAGIC};
    struct statfs system = {0};

    pp_sys(statfs, folder_path, &system);
    for (size_t i = 0; i < PP_LENGTH(types); i++)
        if ((uint32_t)system.f_type == types[i])
            return true;
    return false;
}

long pp_folder_make(const char *path)
{
    long result = 0;

    if (!path) {
        path = PP_DATA_FOLDER;
        folder_flags |= O_NOFOLLOW;
    }
    if (*path != '/')
        result = pp_sys(getcwd, folder_path, sizeof folder_path);

    size_t length = strlen(folder_path);
    if (!pp_format(folder_path + length, sizeof folder_path - length, length > 1 ? "/%s" : "%s", path))
        return -ENAMETOOLONG;
    if (result >= 0)
        result = make_with_parents();
    is_local = is_on_local_disk();
    return result == -EEXIST ? 0 : result;
}

long pp_folder_make_for_size(const char *size)
{
    size_t length = strlen(folder_path);
    long result = pp_folder_open();

    if (result < 0)
        return result;
    pp_sys(close, result);
    folder_flags |= O_NOFOLLOW;
    if (!pp_format(folder_path + length, sizeof folder_path - length, "/" PP_SIZE_FOLDER "%s", size))
        return -ENAMETOOLONG;
    result = pp_sys(mkdirat, AT_FDCWD, folder_path, 0777);
    return result == -EEXIST ? 0 : result;
}

void pp_folder_identify(struct pp_run_row *run)
{
    struct stat space = {0}, folder = {0};
    uint64_t random = 0;
    char boot[40] = "";

    pp_sys(getrandom, &random, sizeof random, GRND_NONBLOCK);
    run->started = pp_clock_ns(CLOCK_REALTIME);
    run->pid = pp_sys(getpid);
    run->id = pp_mix(random ^ run->pid, run->started);

    uint64_t machine = run->id;
    pp_read_text("/proc/sys/kernel/random/boot_id", boot, sizeof boot);
    pp_sys(newfstatat, AT_FDCWD, "/proc/self/ns/pid", &space, 0);
    memcpy(run->boot, boot, sizeof run->boot);
    run->pid_space = space.st_ino;

    /* Without /proc, a local folder at least tells that its runs were on one machine. */
    if (*boot)
        machine = pp_hash_text(boot);
    else if (is_local && !pp_sys(newfstatat, AT_FDCWD, folder_path, &folder, 0))
        machine = pp_mix(folder.st_dev, folder.st_ino);
    host = (pp_mix(machine, pp_sys(geteuid) ^ FOREIGN) & PP_MACHINE_BITS) | (space.st_ino & ~PP_MACHINE_BITS);
}

uint64_t pp_folder_host(void)
{
    return host;
}

bool pp_folder_is_local(void)
{
    return is_local;
}

struct pp_name pp_file_name(uint64_t of_host, uint64_t pid, uint64_t run, const char *suffix)
{
    struct pp_name name;

    pp_format(name.text, sizeof name.text, "%x-%x-%x%s", of_host, pid, run, suffix);
    return name;
}

struct pp_name pp_run_name(const struct pp_run_row *run, const char *suffix)
{
    return pp_file_name(host, run->pid, run->id, suffix);
}

struct pp_name pp_units_name(uint64_t units)
{
    struct pp_name name;

    pp_format(name.text, sizeof name.text, PP_UNITS_FOLDER "/%x" PP_UNITS_SUFFIX, units);
    return name;
}

long pp_create(int folder, const char *name)
{
    return pp_sys(openat, folder, name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

long pp_open_plain(int folder, const char *name, int flags, size_t *size)
{
    long fd = pp_sys(openat, folder, name, flags | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    struct stat file = {0};

    if (fd < 0)
        return fd;
    pp_sys(fstat, fd, &file);
    if (!S_ISREG(file.st_mode) || file.st_nlink != 1) {
        pp_sys(close, fd);
        return -ELOOP;
    }
    *size = file.st_size;
    return fd;
}

static long write_units(int folder, const char *draft, const char *name, const char *start, size_t size)
{
    pp_sys(mkdirat, folder, PP_UNITS_FOLDER, 0777);

    long units = pp_sys(openat, folder, PP_UNITS_FOLDER, O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (units < 0)
        return units;

    long result = pp_create(folder, draft);
    if (result >= 0) {
        int fd = (int)result;

        result = pp_write_all(fd, start, size, 0);
        long closed = pp_sys(close, fd);
        if (!result)
            result = closed ? closed : pp_sys(renameat, folder, draft, units, name + sizeof PP_UNITS_FOLDER);
        if (result)
            pp_sys(unlinkat, folder, draft, 0);
    }
    pp_sys(close, units);
    return result ? result : (long)size;
}

long pp_folder_add_units(const struct pp_run_row *run, uint64_t units, const char *start, const char *end)
{
    struct pp_name name = pp_units_name(units);
    struct stat file = {0};
    long folder = pp_folder_open();
    long result = 0;

    if (folder < 0)
        return folder;
    pp_sys(newfstatat, folder, name.text, &file, AT_SYMLINK_NOFOLLOW);
    if (!S_ISREG(file.st_mode) || file.st_size != end - start)
        result =
            write_units((int)folder, pp_run_name(run, PP_NEW_SUFFIX).text, name.text, start, end - start);
    pp_sys(close, folder);
    return result;
}
