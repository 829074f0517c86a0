/* What each instruction of a measured function is for. SPDX-License-Identifier: MIT
 *
 * Note [The program counter names the leaf]
 *
 * The thread's context is right about the callers, but not about the centre that is running: a prologue runs
 * before the look-up, small inlined centres get no store, and the compiler moves arithmetic past the stores
 * that there are. So once a function's instructions are final, the adapter writes a *code map* of them. At a
 * tick, the map gives the path, and the context gives the caller that the path starts from.
 *
 * Maps lie end to end in a section that is not loaded, which the runtime reads from the file. Each is tied to
 * its code by SHF_LINK_ORDER, so the linker keeps or drops the two together. Code without a map is charged to
 * the context alone. Objects outlive releases, so a new layout needs a section of another name.
 */
#ifndef PP_CODE_MAP_FORMAT_H
#define PP_CODE_MAP_FORMAT_H

#include "core/format/abi.h"

/* gold takes a name with this prefix for debug information, and only such may refer to code that it drops.
 * strip does not. */
#define PP_CODE_MAP_SECTION ".pdr.profplug"

/* One function, or its hot or cold half. Followed by `shape.paths` of pp_shape_path and `ranges` of
 * pp_code_range. The shape is all zeros if the function has no record. */
struct pp_code_map {
    uint64_t start; /* an address as in the ELF file */
    uint32_t size;
    uint32_t ranges;
    struct pp_shape shape;
};

#define PP_CODE_PROBE 0x80000000u  /* the instructions are probes */
#define PP_CODE_TARGET 0x40000000u /* a jump may lead to the first of them */
#define PP_CODE_MOVABLE                                                                                      \
    0x20000000u /* calls that have no slot, or that may have been moved past its store                       \
                 */
#define PP_CODE_PATH 0x1fffffffu

/* The instructions from `offset` up to the next range. The first range has offset 0. */
struct pp_code_range {
    uint32_t offset;
    uint32_t role; /* a path, and the flags above */
};

#endif
