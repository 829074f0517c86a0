/* The probes for any processor that has no file of its own here, and for freestanding code.
 *
 * Note [Portable probes]
 *
 * Each is a few *steps* that an adapter spells in its compiler's own IR: sums, volatile loads and stores, and
 * ordinary calls of the runtime. They use the layouts of core/format/abi.h, with the target's pointers and
 * byte order. Unlike assembly, they cannot be told from the program's code afterwards, so they get no code
 * map.
 */
#ifndef PP_PORTABLE_H
#define PP_PORTABLE_H

#include "core/format/dump_format.h"
#include "core/probes/probes.h"

enum pp_value_kind {
    PP_VALUE_NUMBER,
    PP_VALUE_VARIABLE,
    PP_VALUE_THREAD, /* the address of PP_THREAD_SYMBOL, an initial-exec thread-local */
    PP_VALUE_STATE,  /* the address of the file's pp_unit_state, or in freestanding code of its counters */
    PP_VALUE_SHAPE,  /* the address of pp_portable_shape(), which is constant and aligned to 8 bytes */
};

struct pp_value {
    enum pp_value_kind kind;
    uint64_t number; /* or the variable's */
};

/* Values are unsigned, and are widened or cut to the size that a step needs. "There" is the `size` bytes at
 * `a` + offset, which are aligned and volatile, and which the program itself never touches. */
enum pp_step_kind {
    PP_STEP_SUM,         /* result = `a` + `b` */
    PP_STEP_PRODUCT,     /* result = `a` * `b` */
    PP_STEP_HIDE,        /* result = `a`, through empty assembly: the optimiser cannot know its value */
    PP_STEP_LOAD,        /* result = there */
    PP_STEP_LOAD_SIGNED, /* the same, with its sign extended */
    PP_STEP_STORE,       /* there = `b` */
    PP_STEP_ATOMIC_ADD,  /* result = there, which grows by `b` at once, in no particular order */
    PP_STEP_CALL,        /* result = function(`a`), from a pointer to a pointer; it throws nothing */
    PP_STEP_IF_EQUAL,    /* the next step runs only if `a` = `b` at `size` bytes, which is rare */
    PP_STEP_IF_UNEQUAL,
};

struct pp_step {
    enum pp_step_kind kind;
    uint32_t result; /* a variable */
    struct pp_value a, b;
    int32_t offset;
    unsigned size;
    const char *function;
};

enum { PP_MOST_STEPS = 10 };

struct pp_steps {
    struct pp_step at[PP_MOST_STEPS];
    unsigned count;
};

struct pp_steps pp_portable_steps(const struct pp_target *target, const struct pp_plan *plan,
                                  const struct pp_action *action);

/* The size in bytes of each variable that steps use: the plan's, which start as 0, and a few more. The caller
 * frees the array with free(). */
uint8_t *pp_portable_variables(const struct pp_target *target, const struct pp_plan *plan, uint32_t *count);

/* The plan's shape in the target's byte order. The caller frees it with free(). */
char *pp_portable_shape(const struct pp_target *target, const struct pp_plan *plan, size_t *size);

/* All but `counts` of a freestanding unit, and how many bytes of counts lie before PP_VALUE_STATE. */
struct pp_static_unit pp_static_unit_of(const void *description, size_t *before);

#endif
