/* Fills in a processor's templates, in the dialect of either compiler. See Note [Probe templates]. */
#include "core/probes/probes.h"

#include "core/format/abi.h"
#include "core/probes/machine.h"
#include "core/probes/portable.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

static const struct pp_machine_code *const machines[] = {
    [PP_X86_64] = &pp_x86_64_code,
    [PP_AARCH64] = &pp_aarch64_code,
};

/* The bytes keep their order. */
static void append_words(GString *text, const void *words, size_t size, bool for_big_endian)
{
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        g_string_append_printf(text, "%s%#" PRIx64, at ? "," : ".quad ",
                               for_big_endian ? GUINT64_TO_BE(word) : word);
    }
}

static void append_shape(GString *text, const struct pp_shape *shape)
{
    append_words(text, shape,
                 sizeof *shape + shape->paths * sizeof(struct pp_shape_path) +
                     shape->slots * sizeof(struct pp_shape_slot),
                 false);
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
    return g_string_free(g_string_append(text, PP_PROBE_TAG), FALSE);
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
    const struct pp_template *template = machines[machine]->template_for(action);
    struct pp_probe probe = {.clobbers = template->clobbers ? template->clobbers : none};

    probe.text = expand(template->text, dialect, plan, action);
    probe.output_count = list_operands(template->outputs, dialect, action, probe.outputs);
    probe.input_count = list_operands(template->inputs, dialect, action, probe.inputs);
    return probe;
}

/* The constructor's COMDAT group holds the pp_module and the entry in .init_array too, so a link keeps one of
 * each. */
char *pp_constructor_body(enum pp_machine machine)
{
    return g_strconcat(machines[machine]->register_module,
                       ".hidden __start_" PP_DESCRIPTION_SECTION ", __stop_" PP_DESCRIPTION_SECTION "\n"
                       ".pushsection .data.rel.ro." PP_CONSTRUCTOR ",\"aw?\",%progbits\n"
                       ".balign 8\n"
                       "2: .quad \"" PP_ANCHOR_SYMBOL "\"\n"
                       ".quad __start_" PP_DESCRIPTION_SECTION ", __stop_" PP_DESCRIPTION_SECTION "\n"
                       ".popsection\n"
                       ".pushsection .init_array.00000,\"aw?\",%init_array\n"
                       ".balign 8\n"
                       ".quad " PP_CONSTRUCTOR "\n"
                       ".popsection\n",
                       NULL);
}

static const char shared_module[] =
    ".ifndef " PP_MODULE_SYMBOL "\n"
    ".hidden __start_" PP_DESCRIPTION_SECTION ", __stop_" PP_DESCRIPTION_SECTION "\n"
    ".pushsection .data." PP_MODULE_SYMBOL ",\"awG\",%progbits," PP_MODULE_SYMBOL ",comdat\n"
    ".weak " PP_MODULE_SYMBOL "\n"
    ".hidden " PP_MODULE_SYMBOL "\n"
    ".balign 8\n" PP_MODULE_SYMBOL ":\n"
    ".dc.a \"" PP_ANCHOR_SYMBOL "\"\n"
    ".dc.a __start_" PP_DESCRIPTION_SECTION ", __stop_" PP_DESCRIPTION_SECTION ", 0\n"
    ".popsection\n"
    ".endif\n";

char *pp_module_assembly(const struct pp_target *target)
{
    if (!pp_has_assembly(target))
        return g_strdup(target->machine == PP_PORTABLE ? shared_module : "");

    g_autofree char *body = pp_constructor_body(target->machine);
    return g_strconcat(".ifndef " PP_CONSTRUCTOR "\n" PP_WEAK_REFERENCES ".pushsection .text." PP_CONSTRUCTOR
                       ",\"axG\",%progbits," PP_CONSTRUCTOR ",comdat\n"
                       ".weak " PP_CONSTRUCTOR "\n"
                       ".hidden " PP_CONSTRUCTOR "\n"
                       ".type " PP_CONSTRUCTOR ", %function\n"
                       ".balign 4\n" PP_CONSTRUCTOR ":\n"
                       ".cfi_startproc\n",
                       body,
                       ".cfi_endproc\n"
                       ".size " PP_CONSTRUCTOR ", . - " PP_CONSTRUCTOR "\n"
                       ".popsection\n"
                       ".endif\n",
                       NULL);
}

/* Sections are retained because nothing refers to the description of a file whose code was all dropped. */
static void append_description(GString *text, const struct pp_target *target, const void *description,
                               size_t size, const char *label)
{
    g_string_append_printf(text, ".pushsection %s,%%progbits\n.balign 8\n%s",
                           target->machine == PP_STATIC ? PP_UNLOADED_DESCRIPTION_SECTION ",\"R\""
                                                        : PP_DESCRIPTION_SECTION ",\"aR\"",
                           label);
    append_words(text, description, size, target->is_big_endian);
    g_string_append(text, "\n.popsection\n");
}

char *pp_unloaded_description(const struct pp_target *target, const void *description, size_t size)
{
    GString *text = g_string_new(NULL);

    append_description(text, target, description, size, "");
    return g_string_free(text, FALSE);
}

/* See Note [Freestanding code]. */
static void append_static_counts(GString *text, const struct pp_target *target, const void *description,
                                 struct pp_state_symbol state)
{
    size_t before;
    struct pp_static_unit unit = pp_static_unit_of(description, &before);

    g_string_append_printf(text, ".pushsection .bss\n.balign %d\n", unit.words ? 8 : 1);
    g_string_append_printf(text, ".org .+%zu\n%s:\n.org .+%zu\n.popsection\n", before, state.name,
                           unit.words * sizeof(uint64_t) + unit.flags - before);
    g_string_append_printf(text, ".pushsection " PP_STATIC_UNIT_SECTION ",\"a%sR\",%%progbits\n.balign %u\n",
                           state.is_relocatable ? "w" : "", target->pointer_size);
    g_string_append_printf(text, ".dc.a %s-%zu\n.4byte %#x,%#x,%u,%u\n.popsection\n", state.name, before,
                           unit.id_high, unit.id_low, unit.words, unit.flags);
}

char *pp_unit_assembly(const struct pp_target *target, const void *description, size_t size,
                       struct pp_state_symbol state)
{
    g_autofree char *label = g_strdup_printf(".L%s:\n", state.name);
    GString *text = g_string_new(NULL);

    g_string_append_printf(text, ".ifndef .L%s\n", state.name);
    append_description(text, target, description, size, label);
    if (state.is_shared)
        g_string_append_printf(text, ".weak %s\n.hidden %s\n", state.name, state.name);
    if (target->machine == PP_STATIC)
        append_static_counts(text, target, description, state);
    else
        g_string_append_printf(text, ".pushsection .data\n.balign 8\n%s:\n.quad 0\n.dc.a .L%s\n.popsection\n",
                               state.name, state.name);
    return g_string_free(g_string_append(text, ".endif\n"), FALSE);
}
