/* The probes for x86-64, in AT&T syntax. See Note [Probe templates]. */
#include "core/probes/machine.h"

/* clang-format off */
#define THREAD(reg) "movq __profplug_thread@gottpoff(%rip), " reg "\n"

/* DWARF's numbers */
#define RSP "7"
#define R11 "11"
#define RIP "16"

/* DW_CFA_val_expression: at label 1, the return address is the program counter plus the way to label 2. */
#define RETURNS_TO_PROBE "0x16," RIP ",8,0x70+" RIP ",0,0x0d\n.long 2f-1b\n.byte 0x22,"

/* See Note [Calling the slow paths] and Note [Unwinding from a slow path]. Only unwinders read the return
 * address, which is in r11, and on the stack during the call. */
#define SLOW_PATH(function, argument, result, afterwards) \
    PP_SLOW_PATH(RSP, RIP, \
        "leaq 2f(%rip), %r11\n" \
        "4: leaq -128(%rsp), %rsp\n" \
        "5: pushq %r11\n" \
        "6: leaq " argument ", " result "\n" \
        "pushq " result "\n" \
        "7: call *" function "@GOTPCREL(%rip)\n" \
        "popq " result "\n" \
        "8: leaq 136(%rsp), %rsp\n" \
        "9: " afterwards "jmp 2f", \
        RETURNS_TO_PROBE \
        PP_CFI_ADVANCE("1", "4") PP_CFI_COPIED(RIP, R11) \
        PP_CFI_ADVANCE("4", "5") PP_CFI_FRAME("128") \
        PP_CFI_ADVANCE("5", "6") PP_CFI_FRAME("136") PP_CFI_SAVED(RIP, "17") \
        PP_CFI_ADVANCE("6", "7") PP_CFI_FRAME("144") \
        PP_CFI_ADVANCE("7", "8") PP_CFI_FRAME("136") \
        PP_CFI_ADVANCE("8", "9") PP_CFI_NO_FRAME PP_CFI_COPIED(RIP, R11))

#define LOOK_UP(thread) \
    THREAD(thread) \
    "movq %fs:(" thread "), <0>\n" \
    "movslq (<0>), <1>\n" \
    "movabsq $<key>, %r11\n" \
    "cmpq %r11, (<0>,<1>)\n" \
    "jne 1f\n" \
    SLOW_PATH("__profplug_miss", "3f(%rip)", "<1>", "subq <0>, <1>\n") PP_SHAPE \
    "leaq <off>(<0>,<1>), <1>"

static const char *const r11[] = {"r11", NULL};

static const struct pp_template templates[] = {
    [PP_LOOK_UP] = {"ab", "", LOOK_UP("%r11"), r11},
    [PP_DESCEND] = {"abs", "", LOOK_UP("<2>") "\nmovq <1>, %fs:(<2>)", r11},
    [PP_SAVE_CONTEXT] = {"a", "", THREAD("<0>") "movq %fs:(<0>), <0>", NULL},
    [PP_SET_CONTEXT] = {"ss", "a", THREAD("<0>") "leaq <off>(<2>), <1>\nmovq <1>, %fs:(<0>)", NULL},
    [PP_FIND_COUNTERS] = {"a", "m",
        THREAD("%r11")
        "movl <m1>, <w0>\n"
        "movq %fs:8(%r11), %r11\n"
        "movq (%r11,<0>,8), <0>\n"
        "testq <0>, <0>\n"
        "jz 1f\n"
        SLOW_PATH("__profplug_counters", "<m1>", "<0>", ""), r11},
    [PP_BUMP] = {"", "a", "incq <off>(<0>)", NULL},
    [PP_ADD] = {"", "ab", "addq <1>, <off>(<0>)", NULL},
    [PP_FLAG] = {"", "a", "movb $1, <off>(<0>)", NULL},
    [PP_FLAG_IF] = {"", "ab", "testq <1>, <1>\njz 1f\nmovb $1, <off>(<0>)\n1:", NULL},
    [PP_TRACE_CONTEXT] = {"s", "a", "jmp 1f\n" SLOW_PATH("__profplug_trace", "<off>(<1>)", "<0>", ""), r11},
};

static const struct pp_template restore = {"s", "a", THREAD("<0>") "movq <1>, %fs:(<0>)", NULL};
/* clang-format on */

static const struct pp_template *template_for(const struct pp_action *action)
{
    return action->operation == PP_SET_CONTEXT && !action->offset ? &restore : &templates[action->operation];
}

const struct pp_machine_code pp_x86_64_code = {
    template_for,
    "endbr64\n"
    "leaq 2f(%rip), %rdi\n"
    "jmp *__profplug_register@GOTPCREL(%rip)\n",
};
