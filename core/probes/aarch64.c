/* The probes for AArch64, which may all use x16 and x17. See Note [Probe templates]. */
#include "core/probes/machine.h"

/* clang-format off */
#define THREAD \
    "adrp x16, :gottprel:__profplug_thread\nldr x16, [x16, #:gottprel_lo12:__profplug_thread]\n" \
    "mrs x17, tpidr_el0\nadd x17, x17, x16\n"
#define OFFSET "movz w16, #(<off> & 0xffff)\nmovk w16, #((<off> >> 16) & 0xffff), lsl #16\n"
#define PLUS_OFFSET(result, base) OFFSET "add " result ", " base ", w16, sxtw\n"

/* DWARF's numbers */
#define X17 "17"
#define X30 "30"
#define SP "31"

/* See Note [Calling the slow paths] and Note [Unwinding from a slow path]. Only unwinders read the return
 * address, which is in x17: x30 may still hold the function's own. A probe branches around this, because a
 * conditional branch reaches only 1 MiB, which a later subsection may exceed. */
#define SLOW_PATH(function, before, afterwards) \
    "adr x17, 2f\nb 1f\n" \
    PP_SLOW_PATH(SP, X17, \
        "stp x17, x30, [sp, #-16]!\n" \
        "4: " before \
        "adrp x17, :got:" function "\nldr x17, [x17, #:got_lo12:" function "]\n" \
        "blr x17\n" \
        "ldp x17, x30, [sp], #16\n" \
        "5: " afterwards "b 2f", \
        PP_CFI_UNCHANGED(X17) PP_CFI_UNCHANGED(X30) \
        PP_CFI_ADVANCE("1", "4") PP_CFI_FRAME("16") PP_CFI_SAVED(X17, "2") PP_CFI_SAVED(X30, "1") \
        PP_CFI_ADVANCE("4", "5") PP_CFI_NO_FRAME PP_CFI_UNCHANGED(X17) PP_CFI_UNCHANGED(X30))

#define LOOK_UP \
    THREAD \
    "ldr <0>, [x17]\n" \
    "ldrsw <1>, [<0>]\n" \
    "add <1>, <1>, <0>\n" \
    "adrp x16, 3f\nadd x16, x16, #:lo12:3f\n" \
    "ldr x17, [x16]\n" \
    "ldr x16, [<1>]\n" \
    "cmp x16, x17\n" \
    "b.eq 2f\n" \
    SLOW_PATH("__profplug_miss", "adrp x16, 3f\nadd x16, x16, #:lo12:3f\n", "mov <1>, x16\n") PP_SHAPE \
    PLUS_OFFSET("<1>", "<1>")

static const char *const scratch[] = {"x16", "x17", NULL};

static const struct pp_template templates[] = {
    [PP_LOOK_UP] = {"ab", "", LOOK_UP, scratch},
    [PP_DESCEND] = {"ab", "", LOOK_UP THREAD "str <1>, [x17]", scratch},
    [PP_SAVE_CONTEXT] = {"a", "", THREAD "ldr <0>, [x17]", scratch},
    [PP_SET_CONTEXT] = {"", "a", THREAD PLUS_OFFSET("x16", "<0>") "str x16, [x17]", scratch},
    [PP_FIND_COUNTERS] = {"a", "u",
        THREAD
        "ldr w16, [<1>]\n"
        "ldr x17, [x17, #8]\n"
        "ldr <0>, [x17, x16, lsl #3]\n"
        "cbnz <0>, 2f\n"
        SLOW_PATH("__profplug_counters", "mov x16, <1>\n", "mov <0>, x16\n"), scratch},
    [PP_BUMP] = {"", "a", OFFSET "ldr x17, [<0>, w16, sxtw]\nadd x17, x17, #1\nstr x17, [<0>, w16, sxtw]", scratch},
    [PP_ADD] = {"", "ab", OFFSET "ldr x17, [<0>, w16, sxtw]\nadd x17, x17, <1>\nstr x17, [<0>, w16, sxtw]", scratch},
    [PP_FLAG] = {"", "a", OFFSET "mov w17, #1\nstrb w17, [<0>, w16, sxtw]", scratch},
    [PP_FLAG_IF] = {"", "ab", "cbz <1>, 1f\n" OFFSET "mov w17, #1\nstrb w17, [<0>, w16, sxtw]\n1:", scratch},
    [PP_TRACE_CONTEXT] = {"", "a", PLUS_OFFSET("x16", "<0>") SLOW_PATH("__profplug_trace", "", ""), scratch},
};
/* clang-format on */

static const struct pp_template *template_for(const struct pp_action *action)
{
    return &templates[action->operation];
}

const struct pp_machine_code pp_aarch64_code = {
    template_for,
    "hint #34\n"
    "adrp x0, 2f\n"
    "add x0, x0, #:lo12:2f\n"
    "adrp x16, :got:__profplug_register\n"
    "ldr x16, [x16, #:got_lo12:__profplug_register]\n"
    "br x16\n",
};
