/* SPDX-License-Identifier: MIT */
#include "runtime/profile/samples.h"

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/uio.h>

#include "runtime/base/elf.h"
#include "runtime/base/symbols.h"
#include "runtime/base/text.h"
#include "runtime/libc/libc.h"
#include "runtime/profile/calls.h"
#include "runtime/profile/code_maps.h"
#include "runtime/storage/modules.h"

struct binary {
    struct pp_elf elf;
    const struct pp_binary_row *row;
    const char *file; /* its path, if it has code maps */
    struct pp_code_maps maps;
};

/* The bounds of the runtime's code, if it is linked statically. */
extern PP_HIDDEN const char pp_code_start[] __attribute__((weak)), pp_code_end[] __attribute__((weak));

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

static void read_maps(struct binary *binary, const struct pp_object *object)
{
    const char *path = *object->path ? path_of(object) : "/proc/self/exe";
    struct pp_bytes file = pp_elf_file_open(path, &binary->elf);
    char *kept = pp_code_maps_read(&binary->maps, file, &binary->elf)
                     ? pp_allocate(&pp_lasting, strlen(path) + 1)
                     : NULL;

    if (kept)
        binary->file = memcpy(kept, path, strlen(path) + 1);
    pp_elf_file_close(file);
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
    *binary = (struct binary){.elf = elf, .row = row};
    if (row->flags & PP_BINARY_INSTRUMENTED)
        read_maps(binary, object);
    return pp_table_add(&binaries, &pp_lasting, key, binary) ? binary : NULL;
}

static struct pp_symbol_row *add_symbol(const struct binary *binary, uintptr_t start, const char *name)
{
    struct pp_symbol_row *row = pp_store_add(PP_ROW_SYMBOL, sizeof *row + strlen(name) + 1, NULL);

    if (!row)
        return NULL;
    row->binary = binary->row->id;
    row->start = start - binary->elf.bias;
    memcpy(row->name, name, strlen(name) + 1);
    pp_store_publish();
    return row;
}

/* NULL if there is none. Without code maps, a function of an instrumented binary may be a centre. */
static const struct pp_symbol_row *find_symbol(const struct binary *binary, uintptr_t pc)
{
    bool is_nameless = binary->row->flags & PP_BINARY_INSTRUMENTED && !binary->file;
    uintptr_t start = is_nameless ? 0 : pp_elf_function_start(&binary->elf, pc);
    uint64_t key = pp_mix(binary->row->id, start - binary->elf.bias);
    struct pp_symbol_row *row = start ? pp_table_find(&symbols, key) : NULL;

    if (!start || row)
        return row;
    if (binary->file) {
        struct pp_bytes file = pp_elf_file_open(binary->file, &binary->elf);

        row = add_symbol(binary, start, pp_elf_file_function(file, start - binary->elf.bias));
        pp_elf_file_close(file);
    } else {
        struct pp_symbols exported = pp_symbols_of(binary->elf.bias, pp_elf_dynamic(&binary->elf));

        row = add_symbol(binary, start, pp_exported_name(&exported, start));
    }
    if (row)
        pp_table_add(&symbols, &pp_lasting, key, row);
    return row;
}

/* Where a tick fell. The cost of measuring has no binary, and an enum pp_measuring for `pc`. */
struct place {
    const struct binary *binary;
    uintptr_t pc;
    bool in_centre; /* in a centre's own code, so that no symbol is needed */
};

/* New places past the memory cap get no sample. */
static void add_sample(const struct pp_node *node, struct place place, uint64_t amount)
{
    uint64_t binary = place.binary ? place.binary->row->id : PP_MEASURING;
    uint64_t address = place.binary ? place.pc - place.binary->elf.bias : place.pc;
    uint64_t key = pp_mix(pp_mix(binary, address), pp_store_offset(node));
    struct pp_sample_row *row = pp_table_find(&samples, key);

    if (!row && (!place.binary || pp_has_room_for_contexts())) {
        const struct pp_symbol_row *symbol =
            place.binary && !place.in_centre ? find_symbol(place.binary, place.pc) : NULL;

        if (!(row = pp_store_add(PP_ROW_SAMPLE, sizeof *row, NULL)))
            return;
        *row = (struct pp_sample_row){row->row,
                                      node->stored.id,
                                      node->stored.part,
                                      pp_run->clock,
                                      binary,
                                      address,
                                      .symbol = symbol ? symbol->start : 0};
        pp_store_publish();
        pp_spend_on_contexts(2 * sizeof *row);
        pp_table_add(&samples, &pp_lasting, key, row);
    }
    if (row) {
        row->amount += amount;
        row->ticks++;
    }
}

static bool is_in_runtime(uintptr_t pc)
{
    if (pp_code_start)
        return pc >= (uintptr_t)pp_code_start && pc < (uintptr_t)pp_code_end;
    return pp_in_one_object((const void *)pc, (const void *)is_in_runtime);
}

static bool is_in_slow_path(const struct binary *binary, uintptr_t pc)
{
    uintptr_t start =
        binary->row->flags & PP_BINARY_INSTRUMENTED ? pp_elf_function_start(&binary->elf, pc) : 0;

    return start && pp_is_slow_path((const unsigned char *)start);
}

static struct pp_instruction identify(const struct binary *binary, uintptr_t pc)
{
    bool is_fault = pp_run->clock >= PP_CLOCK_PAGE_FAULTS && pp_run->clock <= PP_CLOCK_MAJOR_FAULTS;
    struct pp_instruction found = pp_instruction_at(&binary->maps, pc - binary->elf.bias, !is_fault);

    if (!found.shape)
        found.is_probe = is_in_slow_path(binary, pc);
    return found;
}

/* How the code that is running was called by the function that owns the context. */
struct caller {
    struct place place;       /* of the call, if that has no slot or may have been moved */
    struct pp_instruction at; /* likewise */
    bool is_unknown;          /* the function may have no code map to tell that */
};

/* Note [Calls that the compiler moved]
 *
 * A call such as sin() or memcpy() has no slot, and the first touches no memory, so it can end up on the
 * wrong side of a store of the context. Its return address still tells who wrote it. Such functions have
 * small frames, so the address is sought near the top of the stack, without unwinding. Old addresses lie
 * there too, but only one into the function that owns the context is believed, and each of that function's
 * calls overwrites the one before.
 */
static struct caller find_caller(const struct pp_thread *thread, const struct pp_slot *slot,
                                 struct pp_registers registers)
{
    static uintptr_t words[64];
    struct iovec to = {words + 1, sizeof words - sizeof *words};
    struct iovec from = {(void *)registers.stack, to.iov_len};
    long size = pp_sys(process_vm_readv, thread->tid, &to, 1, &from, 1, 0);
    struct caller caller = {.is_unknown = size < 0};

    words[0] = registers.link;
    for (long i = 0; i <= size / (long)sizeof *words; i++) {
        struct pp_object object;
        const struct binary *binary =
            pp_object_at((const void *)words[i], &object) && pp_is_instrumented(object.id)
                ? find_binary(&object)
                : NULL;
        struct pp_instruction call = {0};

        if (binary) {
            call = pp_instruction_at(&binary->maps, words[i] - 1 - binary->elf.bias, false);
            caller.is_unknown |= !binary->file;
        }
        if (call.shape && pp_slot_has_shape(slot, call.shape))
            return call.is_movable_call ? (struct caller){{binary, words[i] - 1, true}, call, false}
                                        : (struct caller){0};
    }
    return caller;
}

/* A thread that waits is in a call with a slot, whatever else is known. */
static void charge_call(const struct pp_node *node, const struct pp_slot *slot, const struct caller *caller,
                        struct place leaf, uint64_t amount)
{
    bool in_library = !(leaf.binary->row->flags & PP_BINARY_INSTRUMENTED);
    struct pp_call_row wanted = {.clock = pp_run->clock, .in_library = in_library};

    if (caller->at.shape) {
        const struct pp_symbol_row *symbol = find_symbol(leaf.binary, leaf.pc);

        wanted.callee = symbol && *symbol->name ? pp_store_text(symbol->name) : 0;
        if (in_library)
            add_sample(node, caller->place, amount);
    } else if (pp_run->clock == PP_CLOCK_WALL || (!caller->is_unknown && (in_library || leaf.binary->file))) {
        wanted.call = pp_call_of(slot);
    }

    struct pp_call_row *row = wanted.call || wanted.callee ? pp_call_row_locked(node, wanted) : NULL;
    if (row) {
        row->amount += amount;
        row->ticks++;
    }
}

void pp_charge_tick(struct pp_thread *thread, struct pp_slot *slot, uint64_t amount,
                    struct pp_registers registers)
{
    uintptr_t pc = registers.pc;
    struct pp_object object;
    const struct binary *binary = pc && pp_object_at((const void *)pc, &object) ? find_binary(&object) : NULL;
    struct pp_instruction at = binary ? identify(binary, pc) : (struct pp_instruction){0};
    bool is_measuring = at.is_probe || (binary && is_in_runtime(pc));
    bool is_called = binary && !at.shape && !is_measuring;
    struct caller caller = is_called ? find_caller(thread, slot, registers) : (struct caller){.at = at};
    struct pp_node *node = caller.at.shape ? pp_leaf_node(thread, slot, caller.at.shape, caller.at.path)
                                           : pp_node_of(thread, slot);
    struct place place = {binary, pc, at.path != 0};

    if (!node)
        return;
    if (is_measuring) {
        add_sample(node, (struct place){.pc = at.is_probe ? PP_IN_PROBES : PP_IN_RUNTIME}, amount);
        return;
    }
    node->stored.clock = pp_run->clock;
    node->stored.amount += amount;
    node->stored.ticks++;
    if (binary)
        add_sample(node, place, amount);
    if (is_called)
        charge_call(node, slot, &caller, place, amount);
}
