/* What instrumented code and the runtime agree on. SPDX-License-Identifier: MIT
 *
 * Objects outlive releases, so nothing here may change: only add.
 *
 * Note [Records and slots]
 *
 * After inlining, a machine function holds the bodies of several centres. Each distinct nesting of them is a
 * *path*, and the function's *shape* lists its paths. The runtime keeps one *record* per thread, calling
 * context and shape:
 *
 *     uint64_t key;                          the shape's
 *     char header[PP_RECORD_HEADER - 8];     the runtime's own
 *     uint64_t entries[paths];               bumped by the probes
 *     struct pp_slot slots[slots];
 *
 * A *slot* is a place in the function where a call or a tick can observe the context; it belongs to one path.
 * The thread's context is the address of a slot. Each slot remembers the record that was last entered from
 * it, so a call with one callee finds its record without a search:
 *
 *     parent = thread.current;
 *     record = (char *)parent + parent->callee;
 *     if (record->key != KEY) record = __profplug_miss(&shape);
 *     record->entries[1]++;
 *     thread.current = &record->slots[n];    before each call, with that call's slot
 *     thread.current = parent;               on return
 *
 * A `callee` of 0 points at the slot itself, which cannot match: the low half of a key is never 0. The cache
 * is one word, so a signal handler cannot see it torn. Keys hash the shape's content, so they hold across
 * dlclose and from one process to the next. Two paths may be one node once recursion is folded.
 *
 * Note [Restore the saved context]
 *
 * In a > b > a the inner call is folded and pushes nothing, so its return must pop nothing; and a longjmp
 * skips returns altogether. Each frame therefore remembers its parent's slot and puts that back, and stores
 * its own slot again before every call that another may precede, at landing pads and after setjmp.
 *
 * Note [Finding the counters]
 *
 *     counters = thread.counters[state.index];
 *     if (!counters) counters = __profplug_counters(&state);
 *
 * Index 0 is never given out and its entry stays NULL. Counters are uint64_t, or under PP_UNIT_HIT bytes that
 * are set to 1.
 *
 * Note [Calling the slow paths]
 *
 * __profplug_miss and __profplug_counters are called from inline assembly, through the GOT. They never fail,
 * and preserve every register but the flags, vector registers included.
 *
 *   x86-64   The caller steps over the red zone and pushes the argument; the result replaces it on the stack.
 *            The stack has no particular alignment.
 *   AArch64  Argument and result are in x16. x17 and x30 may be overwritten.
 *
 * Note [Tracing]
 *
 * Code built with the `trace` key calls __profplug_trace in the same way, with a slot, wherever the running
 * centre changes. The event log is the difference between that slot's stack and the one before. Bit 0 of the
 * argument is set when the slot's own centre is being entered, which tells a recursive or repeated entry from
 * no change.
 *
 * Note [The quiet map]
 *
 * Under `heap-use`, most loads and stores tell the runtime nothing new, and a byte of a sparse map says so:
 *
 *     if (!map[address >> PP_CELL_BITS & mask]) __profplug_touch(address);
 */
#ifndef PP_ABI_H
#define PP_ABI_H

#include <stdint.h>

#define PP_RECORD_HEADER 24
#define PP_CELL_BITS 3

struct pp_slot {
    int32_t callee;   /* from this slot to the record last entered from it, in bytes */
    uint32_t runtime; /* the runtime's own */
};

/* Followed by `paths` of pp_shape_path and `slots` of pp_shape_slot. Read-only, and gone after dlclose. */
struct pp_shape {
    uint64_t key;
    uint32_t paths;
    uint32_t slots;
};

/* Path 0 has no centre: it stands for the caller's context. A parent precedes its children. */
struct pp_shape_path {
    uint64_t centre; /* a pp_centre_entry's id */
    uint32_t parent;
    uint32_t reserved;
};

struct pp_shape_slot {
    uint32_t path;
    uint32_t type; /* a pp_type_entry's id if the call made from here allocates that type, else 0 */
};

/* The start of `__profplug_thread`, an initial-exec thread-local. Both are valid in a thread that is new. */
struct pp_thread_head {
    struct pp_slot *current;
    void **counters;
};

struct pp_description_header;

/* One per compiled file that has counters. */
struct pp_unit_state {
    uint32_t index; /* 0 until the runtime sets it */
    uint32_t reserved;
    const struct pp_description_header *description;
};

/* One per program or shared library. Descriptions are 8-byte aligned, and zero words may lie between them. */
struct pp_module {
    const void *anchor; /* PP_ANCHOR_SYMBOL */
    const char *descriptions;
    const char *descriptions_end;
};

/* The same for portable probes, in writable memory: there, each file has a constructor. */
struct pp_shared_module {
    struct pp_module module;
    uintptr_t is_registered;
};

#define PP_DESCRIPTION_SECTION "profplug_units"
#define PP_THREAD_SYMBOL "__profplug_thread"

/* The only strong reference to the runtime, so that a link without it gives one error that names the cure. */
#define PP_ANCHOR_SYMBOL "profplug_runtime_missing__link_with_-lprofplug"

/* The runtime's ordinary entry points.
 *
 *   void __profplug_register(const struct pp_module *);
 *       Called by the module's first constructor. Probes may have run before it.
 *   void __profplug_early(void);
 *       Called first in an ifunc resolver, when thread-local storage may be absent or blank. Probes are safe
 *       afterwards. Called through the GOT, and maybe before any constructor.
 *   void __profplug_resume(profplug_stack);
 *       Makes a slot of this thread that stands for the captured stack current. A look-up follows.
 *
 * Portable probes call these instead of the slow paths and of __profplug_register. They are ordinary
 * functions too, and only the runtime for a processor without assembly has them.
 *
 *   void *__profplug_find_record(const struct pp_shape *);
 *   void *__profplug_find_counters(struct pp_unit_state *);
 *   void *__profplug_log_context(void *slot);
 *   void *__profplug_register_once(struct pp_shared_module *);
 */

#endif
