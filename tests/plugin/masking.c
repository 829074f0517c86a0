/* The masks of MC/DC, against a plain evaluation of random decisions. */
#include "core/unit/mcdc.h"
#include "tests/support/support.h"

/* In postfix order, a number below these is a condition. */
enum { MOST_TERMS = 64, AND, OR, NOT };

struct decision {
    uint32_t postfix[MOST_TERMS];
    size_t length;
    unsigned conditions;
};

static struct decision random_decision(GRand *random)
{
    struct decision made = {0};
    unsigned leaves = g_rand_int_range(random, 2, 8), depth = 0;

    while (leaves || depth > 1) {
        if (leaves && (depth < 2 || g_rand_boolean(random))) {
            made.postfix[made.length++] = made.conditions++;
            leaves--;
            depth++;
        } else {
            made.postfix[made.length++] = g_rand_boolean(random) ? AND : OR;
            depth--;
        }
        if (g_rand_int_range(random, 0, 4) == 0)
            made.postfix[made.length++] = NOT;
    }
    return made;
}

struct outcome {
    bool value;
    unsigned evaluated; /* a bit for each condition */
    unsigned deciding;
};

/* An operand decides unless the other one has the value that settles the operator alone. */
static struct outcome evaluate(const struct decision *decision, unsigned values)
{
    struct outcome stack[MOST_TERMS] = {0};
    size_t depth = 0;

    for (size_t i = 0; i < decision->length; i++) {
        uint32_t term = decision->postfix[i];
        if (term < AND) {
            stack[depth++] = (struct outcome){values >> term & 1, 1u << term, 1u << term};
        } else if (term == NOT) {
            stack[depth - 1].value = !stack[depth - 1].value;
        } else {
            struct outcome right = stack[--depth], *left = &stack[depth - 1];
            bool settles = term == OR;
            if (left->value != settles)
                *left = (struct outcome){right.value, left->evaluated | right.evaluated,
                                         (right.value == settles ? 0 : left->deciding) | right.deciding};
        }
    }
    return stack[0];
}

static void plan_steps(const struct decision *decision, struct pp_mcdc_step *steps)
{
    const struct pp_token token = {0};
    struct pp_decision *built = pp_decision_new(&token);

    for (size_t i = 0; i < decision->length; i++) {
        uint32_t term = decision->postfix[i];
        if (term < AND)
            pp_decision_add_leaf(built, PP_VARIES, &token, "");
        else
            pp_decision_add_operator(built, term == AND ? PP_AND : term == OR ? PP_OR : PP_NOT, &token);
    }
    pp_mcdc_plan(built, steps);
    pp_decision_free(built);
}

Test(masking, steps_report_the_conditions_that_decided)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int round = 0; round < 500; round++) {
        struct decision decision = random_decision(random);
        struct pp_mcdc_step steps[2 * PP_MCDC_MAX_CONDITIONS];

        plan_steps(&decision, steps);
        for (unsigned values = 0; values < 1u << decision.conditions; values++) {
            struct outcome outcome = evaluate(&decision, values);
            uint64_t state = UINT64_MAX, reported = 0, expected = 0;
            for (unsigned i = 0; i < decision.conditions; i++) {
                unsigned bit = 2 * i + (values >> i & 1);
                if (outcome.evaluated >> i & 1) {
                    state = (state & steps[bit].keep) | steps[bit].set;
                    reported |= state & steps[bit].report;
                }
                expected |= (uint64_t)(outcome.deciding >> i & 1) << bit;
            }
            if (reported != expected)
                cr_assert_fail("round %d, values %#x", round, values);
        }
    }
}
