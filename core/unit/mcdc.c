/* Note [Masking]
 *
 * In `L && R`, a false R makes the result false whatever L was, so it masks every condition of L; in
 * `L || R` a true R does. The state holds one bit for each (condition, value) that was seen and is not masked
 * so far. When an outcome ends the decision, the bits that are left have decided it.
 *
 * With `(a || b) && c` and a = 0, b = 1, c = 0: b masks a, c masks both, and only "c false" is left.
 */
#include "core/unit/mcdc.h"

#include "core/unit/witness.h"

#include <string.h>

/* A subexpression. Each set has one bit for each (condition, value). */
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

static bool is_tested(const struct pp_subexpression *own)
{
    return own->is_leaf && own->reached && own->value == PP_VARIES;
}

void pp_mcdc_plan(struct pp_decision *decision, struct pp_mcdc_step *steps)
{
    g_autofree struct operand *stack = g_new0(struct operand, decision->postfix->len);
    size_t depth = 0;
    unsigned conditions = 0;

    pp_decision_varies(decision);
    for (guint i = 0; i < decision->postfix->len; i++) {
        const struct pp_subexpression *own = pp_subexpression_at(decision, i);
        if (is_tested(own)) {
            stack[depth++] = condition(conditions++, steps);
        } else if (own->is_leaf) {
            stack[depth++] = (struct operand){.falls = {own->value == PP_NEVER, own->value == PP_ALWAYS}};
        } else if (own->kind == PP_NOT) {
            stack[depth - 1] = negate(stack[depth - 1]);
        } else {
            depth--;
            stack[depth - 1] = combine(stack[depth - 1], stack[depth], own->kind == PP_OR, steps);
        }
    }
    for (unsigned bit = 0; bit < 2 * conditions; bit++)
        for (int value = 0; value < 2; value++)
            if (stack[0].ends[value] >> bit & 1)
                steps[bit].report = (steps[bit].keep | steps[bit].set) & stack[0].leaves[value];
}

/* Gives the conditions their tallies of MC/DC, unless a constant always masks them. `decided` gets those, by
 * bit. */
static void list_conditions(struct pp_unit *unit, const struct pp_decision *decision,
                            struct pp_subexpression *const *leaves, unsigned count, uint64_t reportable,
                            uint32_t *decided)
{
    struct pp_condition_entry *conditions = (void *)unit->conditions->data;
    uint32_t shared = PP_NONE;

    for (unsigned i = 0; i < count; i++)
        shared = MIN(shared, conditions[leaves[i]->condition].decision);
    for (unsigned i = 0; i < count; i++) {
        struct pp_condition_entry *entry = &conditions[leaves[i]->condition];
        if (entry->decision == PP_NONE && (reportable >> 2 * i & 3) == 3) {
            entry->decided[false] = pp_unit_new_tallies(unit, 1);
            entry->decided[true] = pp_unit_new_tallies(unit, 1);
            entry->decision = shared = MIN(shared, entry->decided[false]);
            for (int value = 0; value < 2; value++) {
                g_autofree char *needs = pp_decision_witness(unit, decision, leaves[i], value);
                entry->needs[value] = pp_unit_string(unit, needs);
            }
        }
        memcpy(&decided[2 * (size_t)i], entry->decided, sizeof entry->decided);
    }
}

/* Instantiations differ in which leaves are constant, so each gets steps, and tallies to hang them on, of its
 * own. */
static void add_steps(struct pp_unit *unit, struct pp_subexpression *const *leaves, unsigned count,
                      struct pp_mcdc_step *steps, const uint32_t *decided)
{
    uint32_t first = pp_unit_alias_tallies(unit, &decided[0], 1);

    for (unsigned bit = 1; bit < 2 * count; bit++)
        pp_unit_alias_tallies(unit, &decided[bit], 1);
    for (unsigned bit = 0; bit < 2 * count; bit++) {
        uint32_t *outcome = &leaves[bit / 2]->tallies.outcome[bit % 2];
        *outcome = pp_unit_alias_tallies(unit, outcome, 1);
        steps[bit].decision = steps[bit].first_tally = first;
        g_hash_table_insert(unit->mcdc_steps, GUINT_TO_POINTER(*outcome),
                            g_memdup2(&steps[bit], sizeof *steps));
    }
}

/* A decision with a value that no test may give it, or with a leaf whose value is not ours to see, has no
 * MC/DC. */
const char *pp_mcdc_add(struct pp_unit *unit, struct pp_decision *decision)
{
    struct pp_subexpression *leaves[PP_MCDC_MAX_CONDITIONS];
    unsigned count = 0;

    if (decision->forbidden[false] || decision->forbidden[true])
        return NULL;
    for (guint i = 0; i < decision->postfix->len; i++) {
        struct pp_subexpression *own = pp_subexpression_at(decision, i);
        if (!own->is_leaf || !own->reached || own->value == PP_NEVER || own->value == PP_ALWAYS)
            continue;
        if (own->condition == PP_NONE)
            return NULL;
        if (count == PP_MCDC_MAX_CONDITIONS)
            return "this decision has more than " G_STRINGIFY(
                PP_MCDC_MAX_CONDITIONS) " conditions, so it is left out of MC/DC; its branches still count";
        leaves[count++] = own;
    }
    if (count < 2)
        return NULL;

    struct pp_mcdc_step steps[2 * PP_MCDC_MAX_CONDITIONS] = {0};
    uint32_t decided[2 * PP_MCDC_MAX_CONDITIONS];
    uint64_t reportable = 0;
    pp_mcdc_plan(decision, steps);
    for (unsigned bit = 0; bit < 2 * count; bit++)
        reportable |= steps[bit].report;
    list_conditions(unit, decision, leaves, count, reportable, decided);
    add_steps(unit, leaves, count, steps, decided);
    return NULL;
}

const struct pp_mcdc_step *pp_unit_mcdc_step(const struct pp_unit *unit, uint32_t tally)
{
    return g_hash_table_lookup(unit->mcdc_steps, GUINT_TO_POINTER(tally));
}
