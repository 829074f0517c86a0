#include "core/format/hash.h"

#include <glib.h>
#include <string.h>
#include <xxhash.h>

uint64_t pp_hash(const void *bytes, size_t size)
{
    return XXH3_64bits(bytes, size);
}

uint64_t pp_hash_source(const char *text, size_t size)
{
    static const char mark[] = "\xEF\xBB\xBF";
    size_t start = size >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
    g_autofree char *plain = g_malloc(size + 1);
    size_t length = 0;

    for (size_t i = start; i < size; i++)
        if (text[i] != '\r' || i + 1 == size || text[i + 1] != '\n')
            plain[length++] = text[i];
    if (length && plain[length - 1] == '\n')
        length--;
    return pp_hash(plain, length);
}
