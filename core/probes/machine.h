/* What a processor's file provides. Private to core/probes.
 *
 * Note [Probe templates]
 *
 * In a template `<N>` is operand N as a 64-bit register, `<wN>` its low half and `<mN>` the operand in
 * memory; outputs come first. `<off>` is the action's offset, `<key>` the shape's key and `<shape>` its
 * bytes, which become label 3. A slow path lies in a later subsection, out of the way of the hot code but in
 * its COMDAT group. It starts at label 1, and the probe goes on at label 2.
 *
 * Note [Unwinding from a slow path]
 *
 * A slow path moves the stack pointer, but inline assembly cannot amend its function's unwind table: it does
 * not know whether that table follows the stack pointer or a frame pointer. So the code that stays in the
 * function leaves the stack alone, and each slow path has a table of its own. That presents it as a function
 * which the probe has called and which returns to label 2, where the function's table holds again. The
 * return address must be exact, because a debugger plants a breakpoint there to step over the slow path.
 *
 * The table is written out as data, since LLVM's assembler refuses .cfi_startproc inside a function.
 */
#ifndef PP_PROBES_MACHINE_H
#define PP_PROBES_MACHINE_H

#include "core/plan/graph.h"

/* Operands: `a` and `b` are the action's, `s` is scratch, `m` the unit's state and `u` its address. */
struct pp_template {
    const char *outputs, *inputs, *text;
    const char *const *clobbers; /* ends with NULL; may be NULL */
};

struct pp_machine_code {
    const struct pp_template *(*template_for)(const struct pp_action *action);
    const char *register_module; /* a function that passes label 2 to __profplug_register */
};

extern const struct pp_machine_code pp_x86_64_code, pp_aarch64_code;

/* Ends the text of every probe. */
#define PP_PROBE_TAG " /*profplug*/"

/* clang-format off */
#define PP_SHAPE "\n.pushsection .rodata.profplug,\"a?\",%progbits\n.balign 8\n3: <shape>\n.popsection\n"

/* DWARF's call frame instructions, as lists of bytes. Each operand must be under 128, except `size`. */
#define PP_CFI_ADVANCE(from, to) "0x40+" to "b-" from "b,"
#define PP_CFI_NO_FRAME "0x0e,0,"
#define PP_CFI_FRAME(size) "0x0e,0x80+" size "%128," size "/128,"
#define PP_CFI_SAVED(reg, words_below_frame) "0x80+" reg "," words_below_frame ","
#define PP_CFI_COPIED(reg, holder) "0x09," reg "," holder ","
#define PP_CFI_UNCHANGED(reg) "0x08," reg ","

/* `stack` and `link` are the DWARF numbers of the stack pointer and of the return address. `code` may use the
 * labels 4 to 9, and `rules` goes on from a .byte directive. The file's slow paths share one CIE. */
#define PP_SLOW_PATH(stack, link, code, rules) \
    ".subsection 1\n1: " code "\n12:\n.previous\n" \
    ".pushsection .eh_frame,\"a\",%progbits\n" \
    ".ifndef .Lprofplug_cie\n" \
    ".Lprofplug_cie: .long 16,0\n.byte 1,0x7a,0x52,0,1,0x78," link ",1,0x1b,0x0c," stack ",0\n" \
    ".endif\n" \
    ".long 11f-10f\n10: .long 10b-.Lprofplug_cie,1b-.,12b-1b\n" \
    ".byte 0," rules "0\n.balign 8,0\n11:\n" \
    ".popsection\n2:"
/* clang-format on */

#endif
