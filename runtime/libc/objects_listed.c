/* Loaded objects, where libc tells of them only under its lock. SPDX-License-Identifier: MIT
 *
 * They are copied to a list that only grows. Nothing tells of a dlclose(), so an entry is believed only while
 * its ELF header is still in place.
 */
#include "runtime/libc/libc.h"

#include <errno.h>
#include <linux/futex.h>

#include "runtime/arch/arch.h"

enum { MOST_OBJECTS = 4096, PATH_BYTES = 256 * MOST_OBJECTS };

static struct entry {
    struct pp_object object; /* its id is set last */
    uint32_t mark;           /* the word of its header that differs most between files */
} entries[MOST_OBJECTS];

static char paths[PATH_BYTES];
static size_t entries_taken, path_bytes_taken;

static const uint32_t *place_of_mark(const struct pp_object *object)
{
    const ElfW(Ehdr) *header = object->start;

    return (const uint32_t *)&header->e_shoff + (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ && sizeof(long) == 8);
}

/* The kernel compares the word, and wakes nobody. It answers an address that is gone with an error. */
static bool is_loaded(const struct entry *entry)
{
    long place = (long)place_of_mark(&entry->object);
    long result = entry == entries
                      ? 0
                      : pp_syscall(SYS_futex, place, FUTEX_CMP_REQUEUE_PRIVATE, 0, 0, place, entry->mark);

    return result != -EFAULT && result != -EAGAIN;
}

static size_t entry_count(void)
{
    size_t taken = __atomic_load_n(&entries_taken, __ATOMIC_ACQUIRE);

    return taken < MOST_OBJECTS ? taken : MOST_OBJECTS;
}

static bool is_complete(const struct entry *entry)
{
    return __atomic_load_n(&entry->object.id, __ATOMIC_ACQUIRE);
}

/* The newest first, since it may have taken the place of another. */
static const struct entry *entry_at(const void *address)
{
    for (const struct entry *entry = entries + entry_count(); entry-- > entries;)
        if (is_complete(entry) && address >= entry->object.start && address < entry->object.end &&
            is_loaded(entry))
            return entry;
    return NULL;
}

static const char *kept_path(const char *path)
{
    size_t size = __builtin_strlen(path) + 1;
    size_t at = __atomic_fetch_add(&path_bytes_taken, size, __ATOMIC_RELAXED);

    return at + size <= PATH_BYTES ? __builtin_memcpy(paths + at, path, size) : NULL;
}

static bool are_same_text(const char *a, const char *b)
{
    for (; *a && *a == *b; a++)
        b++;
    return *a == *b;
}

/* The program comes first. */
static int add_object(struct dl_phdr_info *info, size_t size, void *seen)
{
    struct pp_object object = {.path = (*(size_t *)seen)++ ? info->dlpi_name : "", .bias = info->dlpi_addr};

    (void)size;
    for (const ElfW(Phdr) *segment = info->dlpi_phdr; segment < info->dlpi_phdr + info->dlpi_phnum;
         segment++) {
        const char *at = (const char *)(object.bias + segment->p_vaddr);

        if (segment->p_type == PT_DYNAMIC)
            object.dynamic = (const void *)at;
        if (segment->p_type == PT_LOAD && !object.end)
            object.start = at - segment->p_offset;
        if (segment->p_type == PT_LOAD)
            object.end = at + segment->p_memsz;
    }

    const struct entry *known = object.end && object.path ? entry_at(object.start) : NULL;
    if (!object.end || !object.path ||
        (known && known->object.end == object.end && are_same_text(known->object.path, object.path)) ||
        !(object.path = kept_path(object.path)))
        return 0;

    size_t index = __atomic_fetch_add(&entries_taken, 1, __ATOMIC_ACQ_REL);
    if (index < MOST_OBJECTS) {
        entries[index] = (struct entry){object, index ? *place_of_mark(&object) : 0};
        __atomic_store_n(&entries[index].object.id, &entries[index], __ATOMIC_RELEASE);
    }
    return 0;
}

void pp_list_objects(void)
{
    dl_iterate_phdr(add_object, &(size_t){0});
}

bool pp_object_at(const void *address, struct pp_object *object)
{
    const struct entry *entry = entry_at(address);

    if (entry)
        *object = entry->object;
    return entry;
}

/* A hook can be called before any constructor. */
bool pp_next_object(struct pp_object *object)
{
    if (!entry_count())
        pp_list_objects();
    for (const struct entry *entry = object->id ? (const struct entry *)object->id + 1 : entries;
         entry < entries + entry_count(); entry++) {
        if (is_complete(entry) && is_loaded(entry)) {
            *object = entry->object;
            return true;
        }
    }
    return false;
}
