/* SPDX-License-Identifier: MIT */
#include "runtime/base/system.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/uio.h>

#include "runtime/base/elf.h"
#include "runtime/base/symbols.h"

static int (*fast_clock)(clockid_t, struct timespec *);

void *pp_map(void *at, size_t size, int protection, int flags, int fd)
{
#if defined SYS_mmap2
    long result = pp_sys(mmap2, at, size, protection, flags, fd, 0);
#elif defined __s390x__
    long arguments[] = {(long)at, (long)size, protection, flags, fd, 0};
    long result = pp_sys(mmap, arguments);
#else
    long result = pp_sys(mmap, at, size, protection, flags, fd, 0);
#endif
    return pp_failed(result) ? NULL : (void *)result;
}

void *pp_map_zeros(void *at, size_t size, int flags)
{
    return pp_map(at, size, PROT_READ | PROT_WRITE, flags | MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1);
}

void *pp_map_sparse(size_t size)
{
    void *at = pp_map_zeros(NULL, size, 0);

    if (at)
        pp_sys(madvise, at, size, MADV_NOHUGEPAGE);
    return at;
}

void *pp_remap(void *from, size_t old_size, size_t size, int flags, void *to)
{
    long result = pp_sys(mremap, from, old_size, size, flags, to);
    return pp_failed(result) ? NULL : (void *)result;
}

long pp_without_signal(long result)
{
    if (result == -EPIPE || result == -EFBIG) {
        uint64_t signals = UINT64_C(1) << ((result == -EPIPE ? SIGPIPE : SIGXFSZ) - 1);
        struct timespec at_once = {0};
        pp_sys(rt_sigtimedwait, &signals, NULL, &at_once, sizeof signals);
    }
    return result;
}

/* With 32-bit words, each processor splits the offset of pread64 and pwrite64 in its own way. */
static long write_at(int fd, const void *bytes, size_t size, size_t offset)
{
    struct iovec one = {(void *)bytes, size};

    return sizeof(long) == 8 ? pp_sys(pwrite64, fd, bytes, size, offset)
                             : pp_sys(pwritev, fd, &one, 1, offset);
}

static long read_at(int fd, void *bytes, size_t size, size_t offset)
{
    struct iovec one = {bytes, size};

    return sizeof(long) == 8 ? pp_sys(pread64, fd, bytes, size, offset) : pp_sys(preadv, fd, &one, 1, offset);
}

long pp_write_all(int fd, const void *bytes, size_t size, long offset)
{
    for (size_t done = 0; done < size;) {
        const char *rest = (const char *)bytes + done;
        long written = offset < 0 ? pp_sys(write, fd, rest, size - done)
                                  : write_at(fd, rest, size - done, offset + done);
        if (written > 0)
            done += written;
        else if (written != -EINTR)
            return written ? pp_without_signal(written) : -EIO;
    }
    return 0;
}

long pp_read_all(int fd, void *bytes, size_t size, long offset)
{
    for (size_t done = 0; done < size;) {
        long got = read_at(fd, (char *)bytes + done, size - done, offset + done);
        if (got <= 0)
            return got ? got : -EIO;
        done += got;
    }
    return 0;
}

void pp_read_text(const char *path, char *text, size_t size)
{
    long fd = pp_sys(openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
    long got = 0;

    if (fd >= 0) {
        got = pp_sys(read, fd, text, size - 1);
        pp_sys(close, fd);
    }
    text[got > 0 ? got : 0] = '\0';
}

uint64_t pp_clock_ns(clockid_t clock)
{
    struct timespec now = {0};

    if (fast_clock)
        fast_clock(clock, &now);
    else
        pp_sys(clock_gettime, clock, &now);
    return (unsigned long)now.tv_sec * PP_NS_PER_S + now.tv_nsec;
}

/* The vDSO, unlike libc's wrapper, keeps to Note [No libc on the slow paths]. */
void pp_find_fast_clock(void)
{
    struct pp_elf vdso;

    if (!pp_elf_at((const void *)getauxval(AT_SYSINFO_EHDR), &vdso))
        return;

    struct pp_symbols symbols = pp_symbols_of(vdso.bias, pp_elf_dynamic(&vdso));
    fast_clock = pp_exported_function(&symbols, PP_VDSO_CLOCK);
}

void pp_sleep_ns(uint64_t ns)
{
    struct timespec span = {(time_t)(ns / PP_NS_PER_S), (long)(ns % PP_NS_PER_S)};
    pp_sys(nanosleep, &span, NULL);
}
