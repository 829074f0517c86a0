/* The description of one compiled file, as stored in its object. SPDX-License-Identifier: MIT
 *
 * Little-endian: a header, a table of sections, then the sections, each 8-byte aligned. A reader skips
 * sections it does not know, and the tail of entries longer than it knows. Strings are offsets into the
 * strings section, where 0 is the empty string. Other references are indexes. Version 1 has no unknowns, and
 * its entries end before the members that are marked "since version 2", which a reader takes as 0.
 *
 * Note [Tallies and counters]
 *
 * A *tally* is a number about the source, such as how often a statement started. A *counter* is a word that
 * machine code bumps. Inlining copies a tally into several counters, and tallies that always run together
 * share one, so a tally is the sum of the counters that the terms section lists for it; with no term it is 0.
 * Under PP_UNIT_HIT a run adds 1 to a tally if it set any of them. Nothing is ever subtracted, so a run that
 * is killed cannot invent a count.
 */
#ifndef PP_DESCRIPTION_FORMAT_H
#define PP_DESCRIPTION_FORMAT_H

#include <stdint.h>

#define PP_DESCRIPTION_MAGIC 0x44555050u /* "PPUD" */
#define PP_DESCRIPTION_VERSION 2
#define PP_NONE UINT32_MAX

enum pp_unit_flag {
    PP_UNIT_CENTRES = 1, /* built with a policy: wants ticks and allocations */
    PP_UNIT_LINES = 2,
    PP_UNIT_HIT = 4,
    PP_UNIT_MCDC = 8,
    PP_UNIT_TRACE = 16,
    PP_UNIT_FREESTANDING = 32, /* its counters are in static memory */
    PP_UNIT_HEAP_USE = 64,

    /* No compiler sets these: see Note [Imported coverage]. */
    PP_UNIT_IMPORTED = 1 << 16,
    PP_UNIT_NO_BRANCHES = 1 << 17, /* its input has none in any file, so that tool did not measure them */
    PP_UNIT_NO_FUNCTIONS = 1 << 18,
};

struct pp_description_header {
    uint32_t magic;
    uint16_t version;
    uint16_t sections;
    uint64_t id;   /* pp_hash() of everything after this field: identity and checksum */
    uint32_t size; /* of the whole description; a multiple of 8 */
    uint32_t flags;
    uint32_t counters;
    uint32_t tallies;
    uint32_t compiler; /* string, such as "gcc 12.2.0" */
    uint32_t data_dir; /* string: the dir= key */
};

enum pp_section_kind {
    PP_SECTION_STRINGS = 1, /* bytes; the first and the last are NUL */
    PP_SECTION_FILES,
    PP_SECTION_CENTRES,
    PP_SECTION_TYPES,
    PP_SECTION_FUNCTIONS,
    PP_SECTION_STATEMENTS,
    PP_SECTION_CONDITIONS,
    PP_SECTION_CASES,
    PP_SECTION_TERMS,
    PP_SECTION_UNKNOWNS,
    PP_SECTION_CALLS,
};

struct pp_section {
    uint32_t kind;
    uint32_t offset; /* from the start of the header */
    uint32_t count;
    uint32_t entry_size;
};

enum pp_file_flag {
    PP_FILE_UNREAD = 1,   /* the compiler's input could not be read again, so the hash is unknown */
    PP_FILE_MAPPED = 2,   /* -ffile-prefix-map rewrote the path, which may be relative or lead nowhere */
    PP_FILE_FILTERED = 4, /* compiled, but left out by include= or exclude= */
};

/* Every file that is no system header is listed, with or without code: it was compiled in. */
struct pp_file_entry {
    uint64_t hash; /* pp_hash_source() */
    uint32_t path; /* absolute, with links resolved */
    uint32_t flags;
};

struct pp_place {
    uint32_t file;
    uint32_t line;
    uint32_t column; /* in bytes, from 1; 0 if unknown */
};

enum pp_centre_kind { PP_CENTRE_FUNCTION, PP_CENTRE_LABEL, PP_CENTRE_CALL, PP_CENTRE_CAF };

enum pp_centre_flag {
    PP_CENTRE_CALLS_KEPT = 1, /* this file makes calls of it that the plain build may hoist or merge */
};

/* Labels are one centre wherever they stand. Other centres with different ids are the same centre if kind,
 * file, line, name and signature agree; a reader that joins them folds recursion again. */
struct pp_centre_entry {
    uint64_t id; /* never 0, nor below 256 */
    struct pp_place place;
    uint32_t kind;
    uint32_t name;      /* qualified, with neither parameters nor template arguments */
    uint32_t signature; /* a mangled name if it starts with _Z, else ready to show */
    uint32_t caller;    /* of a call: the name of the function that holds it */
    uint32_t flags;
};

struct pp_type_entry {
    uint32_t id;
    uint32_t name;
};

/* Note [Calls that leave the centres]
 *
 * A call whose callee may be no centre has a slot to itself, and the description says what that slot stands
 * for. So the slot that is current at an allocation, or at a tick in a library, gives the centre's line and
 * the function that the centre itself called, with no unwinding and no debug information. What was inlined
 * into the centre counts as called: the callee of `list.push_back(x)` is push_back, at any -O level.
 */
struct pp_call_entry {
    uint64_t id;   /* pp_call_id() */
    uint32_t path; /* string: as a pp_file_entry's. Empty if the place is unknown */
    uint32_t line;
    uint32_t callee; /* string: a symbol. Empty for a call through a pointer */
    uint32_t reserved;
};

/* Of a slot, by its shape's key and its index. Never 0. */
static inline uint64_t pp_call_id(uint64_t shape_key, uint32_t slot)
{
    return shape_key + 2 * (uint64_t)slot;
}

enum pp_function_flag {
    /* A template that this file never instantiated. It counts only if no other file instantiated it. */
    PP_FUNCTION_PATTERN = 1,
    /* Initialisers outside any body. Its sites count; it is no function, and has no tally. */
    PP_FUNCTION_INITIALISER = 2,
    /* A lambda or local method that nothing in this file can run. It has no sites and counts for nothing, but
     * like an instantiation it overrules another file's pattern. */
    PP_FUNCTION_RULED_OUT = 4,
};

/* One per body in the source: instantiations already add up. */
struct pp_function_entry {
    struct pp_place place; /* of its name */
    uint32_t end_line;
    uint32_t name;
    uint32_t flags;
    uint32_t tally;

    /* Since version 2: where its opening brace is written, or 0 if a macro's body holds that. Functions with
     * one place and one written brace are copies of one body, whatever their names. */
    uint32_t body_line;
    uint32_t body_column;
};

/* Anything that makes a line coverable. Sites of one function and place are listed in source order. */
struct pp_statement_entry {
    struct pp_place place;
    uint32_t function;
    uint32_t tally;
};

struct pp_condition_entry {
    struct pp_place place;
    uint32_t function;
    uint32_t text;
    uint32_t taken[2];   /* tallies: false, true */
    uint32_t decided[2]; /* tallies: the value decided the outcome unmasked. PP_NONE outside MC/DC */
    uint32_t decision;   /* shared by the conditions of one decision. PP_NONE outside MC/DC */

    /* Since version 2: bit 0 if being false is no outcome, and bit 1 if being true is none, since it leads
     * only to __builtin_unreachable(). It is an outcome all the same if another file's entry says so. */
    uint32_t impossible;

    /* Entries may end here. */
    uint32_t macros; /* string: the macros whose bodies add the decision, innermost first, between spaces */

    /* Strings: what makes being false, and true, decide the outcome unmasked. Each has a line for each
     * condition that is then evaluated, in order: T or F, and its text. Empty outside MC/DC. */
    uint32_t needs[2];
};

/* One outcome of a switch. Those of one switch are adjacent. */
struct pp_case_entry {
    struct pp_place place; /* of the switch */
    uint32_t function;
    uint32_t text;    /* the controlling expression */
    uint32_t label;   /* such as "case 'a'", "default" or "no match" */
    uint32_t ordinal; /* within the switch, from 0 */
    uint32_t tally;

    /* Entries may end here. */
    uint32_t macros; /* as a condition's */
};

/* Code that the plugin saw but could not count. Its line is coverable, and is never hit. */
struct pp_unknown_entry {
    struct pp_place place;
    uint32_t function;
    uint32_t reason; /* string: a phrase such as "a call that belongs to no statement" */
};

/* Sorted by tally. See Note [Tallies and counters]. */
struct pp_term_entry {
    uint32_t tally;
    uint32_t counter;
};

#endif
