#include "report/html/tags.h"

#include "core/format/hash.h"

#include <string.h>

enum { TAG_LENGTH = 4 };

const char *pp_take_tag(GHashTable *taken, const char *identity)
{
    static const char digits[] = G_CSET_DIGITS G_CSET_a_2_z G_CSET_A_2_Z;
    uint64_t hash = pp_hash(identity, strlen(identity));
    GString *tag = g_string_new(NULL);

    /* Once the hash is used up, the number of tags so far lengthens it. */
    for (; tag->len < TAG_LENGTH || g_hash_table_contains(taken, tag->str); hash /= sizeof digits - 1) {
        hash = hash ? hash : g_hash_table_size(taken);
        g_string_append_c(tag, digits[hash % (sizeof digits - 1)]);
    }
    g_hash_table_add(taken, tag->str);
    return g_string_free(tag, FALSE);
}
