/* Note [Masking]
 *
 * In `L && R`, a false R makes the result false whatever L was, so it masks every condition of L; in
 * `L || R` a true R does. The state holds one bit for each (condition, value) that was seen and is not masked
 * so far. When an outcome ends the decision, the bits that are left have decided it.
 *
 * With `(a || b) && c` and a = 0, b = 1, c = 0: b masks a, c masks both, and only "c false" is left.
 */
#include "core/unit/mcdc.h"

#include <glib.h>

/* A part of the decision. Each set has one bit for each (condition, value). */
struct operand {
    uint64_t all;
    uint64_t ends[2];   /* the outcomes that make it false, true, with nothing more to evaluate in it */
    uint64_t leaves[2]; /* those that can be unmasked when it is false, true */
    bool falls[2];      /* it can be false, true, without evaluating any condition */
};

static struct operand combine(struct operand left, struct operand right, bool absorbing,
                              struct pp_mcdc_step *steps)
{
    bool passing = !absorbing;
    struct operand both = {.all = left.all | right.all};
    uint64_t masking = right.ends[absorbing] | (right.falls[absorbing] ? left.ends[passing] : 0);

    for (unsigned bit = 0; bit < 64; bit++)
        if (masking >> bit & 1) {
            steps[bit].keep &= ~left.all;
            steps[bit].set &= ~left.all;
        }
    both.ends[absorbing] = left.ends[absorbing] | masking;
    both.ends[passing] = right.ends[passing] | (right.falls[passing] ? left.ends[passing] : 0);
    both.leaves[absorbing] = left.leaves[absorbing] | right.leaves[absorbing];
    both.leaves[passing] = left.leaves[passing] | right.leaves[passing];
    both.falls[absorbing] = left.falls[absorbing] || (left.falls[passing] && right.falls[absorbing]);
    both.falls[passing] = left.falls[passing] && right.falls[passing];
    return both;
}

static struct operand negate(struct operand plain)
{
    return (struct operand){plain.all,
                            {plain.ends[1], plain.ends[0]},
                            {plain.leaves[1], plain.leaves[0]},
                            {plain.falls[1], plain.falls[0]}};
}

static struct operand condition(unsigned index, struct pp_mcdc_step *steps)
{
    uint64_t no = 1ULL << 2 * index, yes = no << 1;

    /* Only earlier conditions can be in the state, so the first one resets it. */
    steps[2 * (size_t)index] = (struct pp_mcdc_step){.keep = no - 1, .set = no};
    steps[2 * (size_t)index + 1] = (struct pp_mcdc_step){.keep = no - 1, .set = yes};
    return (struct operand){no | yes, {no, yes}, {no, yes}, {false, false}};
}

void pp_mcdc_plan(const uint32_t *postfix, size_t length, struct pp_mcdc_step *steps)
{
    g_autofree struct operand *stack = g_new0(struct operand, length);
    size_t depth = 0;
    unsigned conditions = 0;

    for (size_t i = 0; i < length; i++) {
        uint32_t term = postfix[i];
        if (pp_mcdc_is_condition(term)) {
            stack[depth++] = condition(conditions++, steps);
        } else if (term == PP_DECISION_NOT) {
            stack[depth - 1] = negate(stack[depth - 1]);
        } else if (term == PP_DECISION_AND || term == PP_DECISION_OR) {
            depth--;
            stack[depth - 1] = combine(stack[depth - 1], stack[depth], term == PP_DECISION_OR, steps);
        } else {
            stack[depth++] = (struct operand){.falls = {term == PP_DECISION_FALSE, term == PP_DECISION_TRUE}};
        }
    }
    for (unsigned bit = 0; bit < 2 * conditions; bit++)
        for (int value = 0; value < 2; value++)
            if (stack[0].ends[value] >> bit & 1)
                steps[bit].report = (steps[bit].keep | steps[bit].set) & stack[0].leaves[value];
}
