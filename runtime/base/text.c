/* SPDX-License-Identifier: MIT */
#include "runtime/base/text.h"

#include <linux/limits.h>
#include <stdarg.h>
#include <unistd.h>

#include "core/format/data_format.h"
#include "runtime/base/system.h"

__asm__(".hidden memcpy, memset, strlen");

typedef uint64_t __attribute__((may_alias, aligned(1))) any_word;

void *memcpy(void *restrict dest, const void *restrict src, size_t n)
{
    char *to = dest;
    const char *from = src;

    for (; n >= sizeof(any_word); n -= sizeof(any_word), to += sizeof(any_word), from += sizeof(any_word))
        *(any_word *)to = *(const any_word *)from;
    while (n--)
        *to++ = *from++;
    return dest;
}

void *memset(void *s, int c, size_t n)
{
    uint64_t word = (unsigned char)c * UINT64_C(0x0101010101010101);
    char *to = s;

    for (; n >= sizeof word; n -= sizeof word, to += sizeof word)
        *(any_word *)to = word;
    while (n--)
        *to++ = (char)c;
    return s;
}

size_t strlen(const char *s)
{
    size_t length = 0;

    while (s[length])
        length++;
    return length;
}

const char *pp_after(const char *text, const char *prefix)
{
    while (*prefix)
        if (*text++ != *prefix++)
            return NULL;
    return text;
}

bool pp_equal(const char *a, const char *b)
{
    const char *rest = pp_after(a, b);
    return rest && !*rest;
}

uint64_t pp_hash_text(const char *text)
{
    uint64_t hash = PP_CHECKSUM_SEED;

    while (*text)
        hash = pp_checksum_word(hash, (unsigned char)*text++);
    return hash | 256;
}

bool pp_scan_number(const char **text, unsigned base, uint64_t *number)
{
    const char *start = *text;

    for (*number = 0;; ++*text) {
        char c = **text;
        unsigned digit = c >= '0' && c <= '9' ? (unsigned)c - '0' : c >= 'a' ? (unsigned)c - 'a' + 10 : base;
        if (digit >= base)
            return *text != start;
        if (__builtin_mul_overflow(*number, base, number) || __builtin_add_overflow(*number, digit, number))
            return false;
    }
}

struct writer {
    char *text;
    size_t size;
    size_t length; /* what it would be without a limit */
};

static void put(struct writer *out, char c)
{
    if (++out->length < out->size)
        out->text[out->length - 1] = c;
}

static void put_number(struct writer *out, uint64_t number, unsigned base, int width)
{
    char digits[20];
    int count = 0;

    for (; number || count < width; number /= base)
        digits[count++] = "0123456789abcdef"[number % base];
    while (count)
        put(out, digits[--count]);
}

static void put_formatted(struct writer *out, const char *format, va_list arguments)
{
    for (; *format; format++) {
        if (*format != '%') {
            put(out, *format);
        } else if (*++format == 's') {
            for (const char *text = va_arg(arguments, const char *); *text; text++)
                put(out, *text);
        } else if (*format == 'm') {
            uint64_t thousandths = va_arg(arguments, uint64_t);
            put_number(out, thousandths / 1000, 10, 1);
            put(out, '.');
            put_number(out, thousandths % 1000, 10, 3);
        } else {
            put_number(out, va_arg(arguments, uint64_t), *format == 'x' ? 16 : 10, *format == 'x' ? 16 : 1);
        }
    }
    out->text[out->length < out->size ? out->length : out->size - 1] = '\0';
}

bool pp_format(char *text, size_t size, const char *format, ...)
{
    struct writer out = {.size = size};
    va_list arguments;

    out.text = text;
    va_start(arguments, format);
    put_formatted(&out, format, arguments);
    va_end(arguments);
    return out.length < size;
}

void pp_say(const char *format, ...)
{
    static char line[PATH_MAX + 512] = "profplug: ";
    struct writer out = {line, sizeof line, sizeof "profplug: " - 1};
    va_list arguments;

    va_start(arguments, format);
    put_formatted(&out, format, arguments);
    va_end(arguments);

    size_t length = strlen(line);
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)line[i] < ' ')
            line[i] = '?';
    line[length] = '\n';
    pp_write_all(STDERR_FILENO, line, length + 1, -1);
}

const char *pp_error_text(long error)
{
    switch (-error) {
    case ENOSPC:
    case EFAULT:
        return "the disk is full";
    case EDQUOT:
        return "the disk quota is used up";
    case EFBIG:
        return "the limit on file size is reached";
    case EROFS:
        return "the file system is read-only";
    case EACCES:
    case EPERM:
        return "permission denied";
    case ENOENT:
        return "it was deleted or moved";
    case ELOOP:
    case ENOTDIR:
        return "a link or a file is in its place";
    case EMFILE:
    case ENFILE:
        return "no file can be opened";
    case ENOMEM:
        return "out of memory";
    case ENAMETOOLONG:
        return "the path is too long";
    case ENODEV:
        return "the file system cannot map files";
    default:
        return "input/output error";
    }
}
