/* The machine code of the probes, as inline assembly for either compiler.
 *
 * Assembly keeps a bump to one instruction, hides the probes from sanitizers and alias analysis, and lets the
 * slow paths be called without spilling a register.
 */
#ifndef PP_PROBES_H
#define PP_PROBES_H

#include "core/plan/graph.h"

enum pp_machine {
    PP_X86_64,
    PP_AARCH64,
    PP_PORTABLE, /* any other, under Linux: see core/probes/portable.h */
    PP_STATIC,   /* freestanding code, for any processor */
};

struct pp_target {
    enum pp_machine machine;
    unsigned pointer_size;
    unsigned atomic_size; /* the most bytes that it can add to at once without a library */
    bool is_big_endian;
};

static inline bool pp_has_assembly(const struct pp_target *target)
{
    return target->machine < PP_PORTABLE;
}

enum pp_dialect { PP_GCC_ASM, PP_GCC_INTEL_ASM, PP_LLVM_ASM };

#define PP_PROBE_MAX_OPERANDS 4

/* Operands that are none of the plan's variables. */
#define PP_OPERAND_SCRATCH (UINT32_MAX - 1)       /* an output that nothing reads */
#define PP_OPERAND_STATE (UINT32_MAX - 2)         /* an "m" input: the file's pp_unit_state */
#define PP_OPERAND_STATE_ADDRESS (UINT32_MAX - 3) /* an input: its address */

/* A volatile statement that clobbers the flags and `clobbers`, but not memory. Outputs are "=&r" and inputs
 * are "r", except PP_OPERAND_STATE; each is a variable of the plan or one of the above. */
struct pp_probe {
    char *text; /* the caller frees it with free() */
    uint32_t outputs[PP_PROBE_MAX_OPERANDS];
    uint32_t inputs[PP_PROBE_MAX_OPERANDS];
    unsigned output_count, input_count;
    const char *const *clobbers; /* register names, ending with NULL */
};

/* The code for an action that is not ordinary arithmetic, where pp_has_assembly(). */
struct pp_probe pp_probe_for(enum pp_machine machine, enum pp_dialect dialect, const struct pp_plan *plan,
                             const struct pp_action *action);

/* Every object that has a description and probes in assembly needs the next two. Assembly for x86-64 is in
 * AT&T syntax. */

/* Top-level assembly. With it, a link that lacks the runtime fails on PP_ANCHOR_SYMBOL alone. */
#define PP_WEAK_REFERENCES                                                                                   \
    ".weak __profplug_register, __profplug_miss, __profplug_counters, __profplug_trace, __profplug_thread\n" \
    ".type __profplug_thread, %tls_object\n"

/* The constructor that registers the module: a weak, hidden function without a prologue, in a COMDAT group of
 * the same name. Its body puts it among the constructors. The caller frees the text with free(). */
#define PP_CONSTRUCTOR "__profplug_start_module"
char *pp_constructor_body(enum pp_machine machine);

/* With portable probes, each file's constructor calls this function on that pp_shared_module instead. */
#define PP_REGISTER_ONCE "__profplug_register_once"
#define PP_MODULE_SYMBOL "__profplug_module"

/* The rest give top-level assembly, which the caller frees with free(). */

/* What a module has once: both of the above, its PP_MODULE_SYMBOL, or for freestanding code nothing. It may
 * be repeated in one file, as LTO does. */
char *pp_module_assembly(const struct pp_target *target);

struct pp_state_symbol {
    const char *name;
    bool is_shared;      /* weak and hidden, rather than local */
    bool is_relocatable; /* the code is position-independent */
};

/* A description, and its pp_unit_state or static counts, for an adapter that has no better way. */
char *pp_unit_assembly(const struct pp_target *target, const void *description, size_t size,
                       struct pp_state_symbol state);

/* The description of freestanding code alone. */
char *pp_unloaded_description(const struct pp_target *target, const void *description, size_t size);

#endif
