/* Counts in a program that has no operating system, and the text that they leave it as.
 * SPDX-License-Identifier: MIT
 *
 * Note [Freestanding code]
 *
 * Each unit's counts lie in .bss, and the linker gathers a pp_static_unit for each in PP_STATIC_UNIT_SECTION.
 * So nothing has to start, and profplug_dump() in profplug.h is the whole runtime. Descriptions lie in a
 * section that is not loaded. There are no contexts: a centre has one count of its entries, whoever called.
 *
 * A unit's counts are `words` of uint64_t and then `flags` bytes. The words start with the entries of the
 * description's centres, the last centre first; then come its counters, as words or as flags. Probes know the
 * address between the two, so neither number has to be known before the last function is compiled.
 *
 * Note [Dumps]
 *
 * A dump is a series of *sentences*, each on a line of its own: PP_DUMP_TAG, words that each follow one
 * space, and a semicolon. Numbers are in lower-case hex, and of at most 64 bits.
 *
 *     @profplug begin 1 3;                   the version, and the dump's number since the start, from 1
 *     @profplug unit 5be0cd19137e2179 1 0;   a description's id, and its counts in their order
 *     @profplug 2a 2a 0;                     more of them
 *     @profplug end 9e3779b9;                CRC-32, as in zlib, of all the words before it, with their
 * spaces
 *
 * Dumping clears nothing. So a dump replaces the one before it in the log if it has a higher number, the same
 * units and no lower count. Any other is of a new run, and adds to it.
 */
#ifndef PP_DUMP_FORMAT_H
#define PP_DUMP_FORMAT_H

#include <stdint.h>

#define PP_STATIC_UNIT_SECTION "profplug_index"
#define PP_UNLOADED_DESCRIPTION_SECTION ".profplug_units"

#define PP_DUMP_TAG "@profplug"
#define PP_DUMP_VERSION 1

/* As the target lays it out, with a pointer's alignment. profplug.h must stand alone, and has a copy. */
struct pp_static_unit {
    const void *counts;
    uint32_t id_high, id_low;
    uint32_t words, flags;
};

#endif
