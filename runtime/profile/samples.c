/* SPDX-License-Identifier: MIT */
#include "runtime/profile/samples.h"

#include <fcntl.h>
#include <linux/limits.h>

#include "runtime/base/elf.h"
#include "runtime/base/symbols.h"
#include "runtime/base/text.h"
#include "runtime/libc/glibc.h"
#include "runtime/storage/modules.h"

struct binary {
    struct pp_elf elf;
    const struct pp_binary_row *row;
};

static struct pp_table binaries, symbols, samples;

static const char *path_of(const struct pp_object *object)
{
    static char path[PATH_MAX];
    bool has_folder = false;

    if (!*object->path) {
        long length = pp_sys(readlinkat, AT_FDCWD, "/proc/self/exe", path, sizeof path - 1);
        path[length > 0 ? length : 0] = '\0';
        return path;
    }
    for (const char *at = object->path; *at; at++)
        has_folder |= *at == '/';
    if (*object->path == '/' || !has_folder || pp_sys(getcwd, path, sizeof path) < 0)
        return object->path;
    pp_format(path + strlen(path), sizeof path - strlen(path), "/%s", object->path);
    return path;
}

static const struct binary *find_binary(const struct pp_object *object)
{
    uint64_t key = pp_mix(pp_mix(pp_hash_text(object->path), object->bias), (uintptr_t)object->end);
    struct binary *binary = pp_table_find(&binaries, key);
    struct pp_elf elf;

    if (binary || !pp_elf_of(object, &elf) || !(binary = pp_allocate(&pp_lasting, sizeof *binary)))
        return binary;

    uint64_t path = pp_store_text(path_of(object));
    struct pp_binary_row *row = path ? pp_store_add(PP_ROW_BINARY, sizeof *row, NULL) : NULL;
    if (!row)
        return NULL;
    row->path = path;
    row->flags = pp_is_instrumented(object->id) ? PP_BINARY_INSTRUMENTED : 0;
    row->build_id_size = pp_elf_build_id(&elf, row->build_id, sizeof row->build_id);
    row->id = pp_mix(pp_checksum(path, row->build_id, sizeof row->build_id), row->flags);
    pp_store_publish();
    *binary = (struct binary){elf, row};
    return pp_table_add(&binaries, &pp_lasting, key, binary) ? binary : NULL;
}

/* Returns the symbol's start, or 0. */
static uint64_t find_symbol(const struct binary *binary, uintptr_t pc)
{
    uintptr_t start =
        binary->row->flags & PP_BINARY_INSTRUMENTED ? 0 : pp_elf_function_start(&binary->elf, pc);
    uint64_t key = pp_mix(binary->row->id, start - binary->elf.bias);
    struct pp_symbol_row *row = start ? pp_table_find(&symbols, key) : NULL;

    if (start && !row) {
        struct pp_symbols exported = pp_symbols_of(binary->elf.bias, pp_elf_dynamic(&binary->elf));
        const char *name = pp_exported_name(&exported, start);

        if (!(row = pp_store_add(PP_ROW_SYMBOL, sizeof *row + strlen(name) + 1, NULL)))
            return 0;
        row->binary = binary->row->id;
        row->start = start - binary->elf.bias;
        memcpy(row->name, name, strlen(name) + 1);
        pp_store_publish();
        pp_table_add(&symbols, &pp_lasting, key, row);
    }
    return row ? row->start : 0;
}

static struct pp_sample_row *add_place(const struct pp_node *node, const struct binary *binary, uintptr_t pc)
{
    uint64_t symbol = find_symbol(binary, pc);
    struct pp_sample_row *row = pp_store_add(PP_ROW_SAMPLE, sizeof *row, NULL);

    if (!row)
        return NULL;
    row->node = node->stored.id;
    row->part = node->stored.part;
    row->clock = node->stored.clock;
    row->binary = binary->row->id;
    row->address = pc - binary->elf.bias;
    row->symbol = symbol;
    pp_store_publish();
    pp_spend_on_contexts(2 * sizeof *row);
    return row;
}

/* Code outside any ELF object, and new places past the memory cap, get no sample. */
static void add_sample(const struct pp_node *node, uintptr_t pc, uint64_t amount)
{
    struct pp_object object;
    const struct binary *binary = pp_object_at((const void *)pc, &object) ? find_binary(&object) : NULL;

    if (!binary)
        return;

    uint64_t key = pp_mix(pp_mix(binary->row->id, pc - binary->elf.bias), pp_store_offset(node));
    struct pp_sample_row *row = pp_table_find(&samples, key);

    if (!row && pp_has_room_for_contexts() && (row = add_place(node, binary, pc)))
        pp_table_add(&samples, &pp_lasting, key, row);
    if (row) {
        row->amount += amount;
        row->ticks++;
    }
}

void pp_charge_tick(struct pp_thread *thread, struct pp_slot *slot, uint64_t amount, uintptr_t pc)
{
    struct pp_node *node = pp_node_of(thread, slot);

    if (!node)
        return;
    node->stored.clock = pp_run->clock;
    node->stored.amount += amount;
    node->stored.ticks++;
    if (pc)
        add_sample(node, pc, amount);
}
