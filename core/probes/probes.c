/* Note [Probe templates]
 *
 * In a template `<N>` is operand N as a 64-bit register, `<wN>` its low half and `<mN>` the operand in
 * memory; outputs come first. `<off>` is the action's offset, `<key>` the shape's key and `<shape>` its
 * bytes, which become label 3. A slow path lies in a later subsection, out of the way of the hot code but in
 * its COMDAT group.
 */
#include "core/probes/probes.h"

#include "core/format/abi.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

/* Operands: `a` and `b` are the action's, `s` is scratch, `m` the unit's state and `u` its address. */
struct template
{
    const char *outputs, *inputs, *text;
};

#define SLOW(code) ".subsection 1\n1: " code "\n.previous\n2:"
#define SHAPE "\n.pushsection .rodata.profplug,\"a?\",%progbits\n.balign 8\n3: <shape>\n.popsection"

#define X86_THREAD(reg) "movq __profplug_thread@gottpoff(%rip), " reg "\n"
#define X86_CALL(function, argument, result)                                                                 \
    "leaq -128(%rsp), %rsp\npushq " argument "\ncall *" function "@GOTPCREL(%rip)\npopq " result             \
    "\nleaq 128(%rsp), %rsp"

/* clang-format off */
#define X86_LOOK_UP(thread) \
    X86_THREAD(thread) \
    "movq %fs:(" thread "), <0>\n" \
    "movslq (<0>), <1>\n" \
    "movabsq $<key>, <2>\n" \
    "cmpq <2>, (<0>,<1>)\n" \
    "jne 1f\n" \
    SLOW("leaq 3f(%rip), <1>\n" X86_CALL("__profplug_miss", "<1>", "<1>") "\nsubq <0>, <1>\njmp 2f") SHAPE \
    "\nleaq <off>(<0>,<1>), <1>"

static const struct template x86_64[] = {
    [PP_LOOK_UP] = {"abs", "", X86_LOOK_UP("<2>")},
    [PP_DESCEND] = {"abss", "", X86_LOOK_UP("<3>") "\nmovq <1>, %fs:(<3>)"},
    [PP_SAVE_CONTEXT] = {"a", "", X86_THREAD("<0>") "movq %fs:(<0>), <0>"},
    [PP_SET_CONTEXT] = {"ss", "a", X86_THREAD("<0>") "leaq <off>(<2>), <1>\nmovq <1>, %fs:(<0>)"},
    [PP_FIND_COUNTERS] = {"as", "m",
        X86_THREAD("<0>")
        "movl <m2>, <w1>\n"
        "movq %fs:8(<0>), <0>\n"
        "movq (<0>,<1>,8), <0>\n"
        "testq <0>, <0>\n"
        "jz 1f\n"
        SLOW("leaq <m2>, <0>\n" X86_CALL("__profplug_counters", "<0>", "<0>") "\njmp 2f")},
    [PP_BUMP] = {"", "a", "incq <off>(<0>)"},
    [PP_ADD] = {"", "ab", "addq <1>, <off>(<0>)"},
    [PP_FLAG] = {"", "a", "movb $1, <off>(<0>)"},
    [PP_FLAG_IF] = {"", "ab", "testq <1>, <1>\njz 1f\nmovb $1, <off>(<0>)\n1:"},
    [PP_TRACE_CONTEXT] = {"s", "a", "leaq <off>(<1>), <0>\n" X86_CALL("__profplug_trace", "<0>", "<0>")},
};

static const struct template x86_64_restore = {"s", "a", X86_THREAD("<0>") "movq <1>, %fs:(<0>)"};

/* Everything here may use x16 and x17. */
#define ARM_THREAD \
    "adrp x16, :gottprel:__profplug_thread\nldr x16, [x16, #:gottprel_lo12:__profplug_thread]\n" \
    "mrs x17, tpidr_el0\nadd x17, x17, x16\n"
#define ARM_OFFSET "movz w16, #(<off> & 0xffff)\nmovk w16, #((<off> >> 16) & 0xffff), lsl #16\n"
#define ARM_PLUS_OFFSET(result, base) ARM_OFFSET "add " result ", " base ", w16, sxtw\n"
#define ARM_CALL(function) \
    "str x30, [sp, #-16]!\nadrp x17, :got:" function "\nldr x17, [x17, #:got_lo12:" function "]\n" \
    "blr x17\nldr x30, [sp], #16\n"

/* A conditional branch reaches only 1 MiB, which a later subsection may exceed. */
#define ARM_LOOK_UP \
    ARM_THREAD \
    "ldr <0>, [x17]\n" \
    "ldrsw <1>, [<0>]\n" \
    "add <1>, <1>, <0>\n" \
    "adrp x16, 3f\nadd x16, x16, #:lo12:3f\n" \
    "ldr x17, [x16]\n" \
    "ldr x16, [<1>]\n" \
    "cmp x16, x17\n" \
    "b.eq 2f\nb 1f\n" \
    SLOW("adrp x16, 3f\nadd x16, x16, #:lo12:3f\n" ARM_CALL("__profplug_miss") "mov <1>, x16\nb 2f") SHAPE "\n" \
    ARM_PLUS_OFFSET("<1>", "<1>")

static const struct template aarch64[] = {
    [PP_LOOK_UP] = {"ab", "", ARM_LOOK_UP},
    [PP_DESCEND] = {"ab", "", ARM_LOOK_UP ARM_THREAD "str <1>, [x17]"},
    [PP_SAVE_CONTEXT] = {"a", "", ARM_THREAD "ldr <0>, [x17]"},
    [PP_SET_CONTEXT] = {"", "a", ARM_THREAD ARM_PLUS_OFFSET("x16", "<0>") "str x16, [x17]"},
    [PP_FIND_COUNTERS] = {"a", "u",
        ARM_THREAD
        "ldr w16, [<1>]\n"
        "ldr x17, [x17, #8]\n"
        "ldr <0>, [x17, x16, lsl #3]\n"
        "cbnz <0>, 2f\nb 1f\n"
        SLOW("mov x16, <1>\n" ARM_CALL("__profplug_counters") "mov <0>, x16\nb 2f")},
    [PP_BUMP] = {"", "a", ARM_OFFSET "ldr x17, [<0>, w16, sxtw]\nadd x17, x17, #1\nstr x17, [<0>, w16, sxtw]"},
    [PP_ADD] = {"", "ab", ARM_OFFSET "ldr x17, [<0>, w16, sxtw]\nadd x17, x17, <1>\nstr x17, [<0>, w16, sxtw]"},
    [PP_FLAG] = {"", "a", ARM_OFFSET "mov w17, #1\nstrb w17, [<0>, w16, sxtw]"},
    [PP_FLAG_IF] = {"", "ab", "cbz <1>, 1f\n" ARM_OFFSET "mov w17, #1\nstrb w17, [<0>, w16, sxtw]\n1:"},
    [PP_TRACE_CONTEXT] = {"", "a", ARM_PLUS_OFFSET("x16", "<0>") ARM_CALL("__profplug_trace")},
};
/* clang-format on */

static void append_words(GString *text, const void *words, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        g_string_append_printf(text, "%s%#" PRIx64, at ? "," : ".quad ", word);
    }
}

static void append_shape(GString *text, const struct pp_shape *shape)
{
    append_words(text, shape,
                 sizeof *shape + shape->paths * sizeof(struct pp_shape_path) +
                     shape->slots * sizeof(struct pp_shape_slot));
}

/* Returns the length of the field, or 0 if `at` starts none. */
static size_t append_field(GString *text, const char *at, enum pp_dialect dialect, const struct pp_plan *plan,
                           const struct pp_action *action)
{
    if (g_str_has_prefix(at, "<off>"))
        g_string_append_printf(text, "%" PRId32, action->offset);
    else if (g_str_has_prefix(at, "<key>"))
        g_string_append_printf(text, "%#" PRIx64, plan->shape->key);
    else if (g_str_has_prefix(at, "<shape>"))
        append_shape(text, plan->shape);
    else if (g_str_has_prefix(at, "<w"))
        g_string_append_printf(text, dialect == PP_LLVM_ASM ? "${%c:k}" : "%%k%c", at[2]);
    else if (g_str_has_prefix(at, "<m") && dialect == PP_GCC_INTEL_ASM)
        g_string_append_printf(text, "(%%%c)", at[2]);
    else if (*at == '<')
        g_string_append_printf(text, dialect == PP_LLVM_ASM ? "${%c}" : "%%%c", at[at[1] == 'm' ? 2 : 1]);
    else
        return 0;
    return strcspn(at, ">") + 1;
}

static char *expand(const char *template, enum pp_dialect dialect, const struct pp_plan *plan,
                    const struct pp_action *action)
{
    /* Under -masm=intel GCC writes registers without their prefix. */
    GString *text = g_string_new(dialect == PP_GCC_INTEL_ASM ? ".att_syntax noprefix\n\t" : "");

    for (const char *at = template; *at;) {
        size_t length = append_field(text, at, dialect, plan, action);
        if (!length) {
            if (*at == (dialect == PP_LLVM_ASM ? '$' : '%'))
                g_string_append_c(text, *at);
            g_string_append_c(text, *at);
            if (*at == '\n')
                g_string_append_c(text, '\t');
        }
        at += MAX(length, 1);
    }
    if (dialect == PP_GCC_INTEL_ASM)
        g_string_append(text, "\n\t.intel_syntax noprefix");
    return g_string_free(text, FALSE);
}

static uint32_t operand_for(char letter, enum pp_dialect dialect, const struct pp_action *action)
{
    switch (letter) {
    case 'a':
        return action->a;
    case 'b':
        return action->b;
    case 's':
        return PP_OPERAND_SCRATCH;
    default:
        /* Under -masm=intel GCC would write a memory operand in Intel's syntax. */
        return letter == 'm' && dialect != PP_GCC_INTEL_ASM ? PP_OPERAND_STATE : PP_OPERAND_STATE_ADDRESS;
    }
}

static unsigned list_operands(const char *letters, enum pp_dialect dialect, const struct pp_action *action,
                              uint32_t *operands)
{
    unsigned count = 0;

    for (; letters[count]; count++)
        operands[count] = operand_for(letters[count], dialect, action);
    return count;
}

struct pp_probe pp_probe_for(enum pp_machine machine, enum pp_dialect dialect, const struct pp_plan *plan,
                             const struct pp_action *action)
{
    static const char *const none[] = {NULL};
    static const char *const arm_scratch[] = {"x16", "x17", NULL};
    const struct template *template = &(machine == PP_X86_64 ? x86_64 : aarch64)[action->operation];
    struct pp_probe probe = {.clobbers = machine == PP_X86_64 ? none : arm_scratch};

    if (machine == PP_X86_64 && action->operation == PP_SET_CONTEXT && !action->offset)
        template = &x86_64_restore;
    probe.text = expand(template->text, dialect, plan, action);
    probe.output_count = list_operands(template->outputs, dialect, action, probe.outputs);
    probe.input_count = list_operands(template->inputs, dialect, action, probe.inputs);
    return probe;
}

/* One COMDAT group holds the constructor and its pp_module, so a link keeps one of each. */
char *pp_module_assembly(enum pp_machine machine)
{
    const char *code = machine == PP_X86_64 ? "endbr64\n"
                                              "leaq .Lprofplug_module(%rip), %rdi\n"
                                              "jmp *__profplug_register@GOTPCREL(%rip)\n"
                                            : "hint #34\n"
                                              "adrp x0, .Lprofplug_module\n"
                                              "add x0, x0, #:lo12:.Lprofplug_module\n"
                                              "adrp x16, :got:__profplug_register\n"
                                              "ldr x16, [x16, #:got_lo12:__profplug_register]\n"
                                              "br x16\n";

    return g_strconcat(
        ".ifndef __profplug_start_module\n"
        ".weak __profplug_register, __profplug_miss, __profplug_counters, __profplug_trace\n"
        ".weak __profplug_thread\n"
        ".type __profplug_thread, %tls_object\n"
        ".hidden __start_" PP_DESCRIPTION_SECTION ", __stop_" PP_DESCRIPTION_SECTION "\n"
        ".pushsection .text.__profplug_start_module,\"axG\",%progbits,__profplug_start_module,comdat\n"
        ".weak __profplug_start_module\n"
        ".hidden __profplug_start_module\n"
        ".type __profplug_start_module, %function\n"
        ".balign 4\n"
        "__profplug_start_module:\n",
        code,
        ".size __profplug_start_module, . - __profplug_start_module\n"
        ".popsection\n"
        ".pushsection .data.rel.ro.__profplug_start_module,\"awG\",%progbits,__profplug_start_module,comdat\n"
        ".balign 8\n"
        ".Lprofplug_module:\n"
        ".quad \"" PP_ANCHOR_SYMBOL "\"\n"
        ".quad __start_" PP_DESCRIPTION_SECTION ", __stop_" PP_DESCRIPTION_SECTION "\n"
        ".popsection\n"
        ".pushsection .init_array.00000,\"awG\",%init_array,__profplug_start_module,comdat\n"
        ".balign 8\n"
        ".quad __profplug_start_module\n"
        ".popsection\n"
        ".endif\n",
        NULL);
}

/* The section is retained because nothing refers to the description of a file whose code was all dropped. */
char *pp_unit_assembly(const void *description, size_t size, const char *state, bool shared)
{
    GString *text = g_string_new(NULL);

    g_string_append_printf(text, ".ifndef .L%s\n.pushsection " PP_DESCRIPTION_SECTION ",\"aR\",%%progbits\n",
                           state);
    g_string_append_printf(text, ".balign 8\n.L%s:\n", state);
    append_words(text, description, size);
    g_string_append(text, "\n.popsection\n.pushsection .data\n.balign 8\n");
    if (shared)
        g_string_append_printf(text, ".weak %s\n.hidden %s\n", state, state);
    g_string_append_printf(text, "%s:\n.quad 0, .L%s\n.popsection\n.endif\n", state, state);
    return g_string_free(text, FALSE);
}
