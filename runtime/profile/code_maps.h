/* See Note [The program counter names the leaf]. Callers hold the lock. SPDX-License-Identifier: MIT
 *
 * Note [A tick comes one instruction late]
 *
 * An interrupt lets the instruction that is holding the processor up finish, and reports the next. So a tick
 * at the start of a probe is the program's, and one just after a probe is the probe's, unless a jump may have
 * led there. Otherwise a function that ends in a slow division would lose all its time to its last probe.
 */
#ifndef PP_CODE_MAPS_H
#define PP_CODE_MAPS_H

#include "core/format/code_map_format.h"
#include "runtime/base/elf_file.h"
#include "runtime/base/memory.h"

/* One binary's. It starts as zeros. */
struct pp_code_maps {
    struct pp_table by_page;
};

struct pp_instruction {
    const struct pp_shape *shape; /* with its paths, but not its slots. NULL if there is no map */
    uint32_t path;
    bool is_probe;
    bool is_movable_call;
};

/* Keeps a copy of the file's maps. False if it has none. */
bool pp_code_maps_read(struct pp_code_maps *maps, struct pp_bytes file, const struct pp_elf *elf);

/* `address` is as in the file. `late` is false for a fault, which reports the very instruction. */
struct pp_instruction pp_instruction_at(const struct pp_code_maps *maps, uint64_t address, bool late);

#endif
