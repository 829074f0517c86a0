/* A condition is unmasked if each && or || above it takes the value of the operand that holds it. So an
 * operand to its left must let evaluation go on, and one to its right must, if it is evaluated, not settle
 * the matter. See Note [Masking]. Conditions that are written alike are given one value, if that can be done.
 */
#include "core/unit/witness.h"

#include <string.h>

enum { MOST_STEPS = 4000 };

/* What must still come true: a list, in the order of evaluation. */
struct goal {
    uint32_t index;
    bool value;
    const struct goal *next;
};

struct search {
    const struct pp_unit *unit;
    const struct pp_decision *decision;
    uint32_t target;
    bool target_value;
    GArray *chosen; /* of struct goal: the leaves so far */
    unsigned steps;
    bool couples;
};

static const char *text_of(const struct search *search, uint32_t index)
{
    const uint32_t condition = pp_subexpression_at(search->decision, index)->condition;
    return search->unit->strings->str +
           g_array_index(search->unit->conditions, struct pp_condition_entry, condition).text;
}

/* `!name` is the opposite of `name`. What else starts with a ! need not be an opposite. */
static const char *without_negation(const char *text, bool *value)
{
    const bool negated =
        *text == '!' && !text[1 + strspn(text + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.")];
    *value ^= negated;
    return text + negated;
}

static bool contradicts(const struct search *search, struct goal leaf)
{
    const char *text = without_negation(text_of(search, leaf.index), &leaf.value);
    for (guint i = 0; search->couples && i < search->chosen->len; i++) {
        struct goal earlier = g_array_index(search->chosen, struct goal, i);
        if (strcmp(text, without_negation(text_of(search, earlier.index), &earlier.value)) == 0 &&
            earlier.value != leaf.value)
            return true;
    }
    return false;
}

static bool holds_target(const struct search *search, uint32_t index)
{
    return pp_subexpression_at(search->decision, index)->first <= search->target && search->target <= index;
}

static bool solve(struct search *search, const struct goal *goal);

static bool solve_leaf(struct search *search, const struct goal *goal)
{
    if ((goal->index == search->target && goal->value != search->target_value) || contradicts(search, *goal))
        return false;
    g_array_append_vals(search->chosen, goal, 1);
    if (solve(search, goal->next))
        return true;
    g_array_set_size(search->chosen, search->chosen->len - 1);
    return false;
}

static bool solve(struct search *search, const struct goal *goal)
{
    if (!goal)
        return true;
    const struct pp_subexpression *own = pp_subexpression_at(search->decision, goal->index);
    if (++search->steps > MOST_STEPS || own->value == (goal->value ? PP_NEVER : PP_ALWAYS))
        return false;
    if (own->is_leaf)
        return own->condition == PP_NONE ? solve(search, goal->next) : solve_leaf(search, goal);

    const uint32_t right = goal->index - 1;
    if (own->kind == PP_NOT)
        return solve(search, &(struct goal){right, !goal->value, goal->next});

    const uint32_t left = own[-1].first - 1;
    const bool settling = own->kind == PP_OR;
    if (goal->value == settling && !holds_target(search, right) &&
        solve(search, &(struct goal){left, settling, goal->next}))
        return true;
    return !(goal->value == settling && holds_target(search, left)) &&
           solve(search, &(struct goal){left, !settling, &(struct goal){right, goal->value, goal->next}});
}

/* The decision's value follows from the condition's, turned over by each ! between them. */
static bool outcome_of(const struct search *search)
{
    bool value = search->target_value;
    for (uint32_t i = search->target + 1; i < search->decision->postfix->len; i++) {
        const struct pp_subexpression *own = pp_subexpression_at(search->decision, i);
        value ^= !own->is_leaf && own->kind == PP_NOT && holds_target(search, i);
    }
    return value;
}

char *pp_decision_witness(const struct pp_unit *unit, const struct pp_decision *decision,
                          const struct pp_subexpression *leaf, bool value)
{
    g_autoptr(GArray) chosen = PP_NEW_ARRAY(struct goal);
    struct search search = {unit, decision, leaf - pp_subexpression_at(decision, 0), value, chosen, 0, true};
    const struct goal whole = {decision->postfix->len - 1, outcome_of(&search), NULL};

    /* Calls that are written alike may return different values. */
    if (!solve(&search, &whole)) {
        search.couples = false;
        search.steps = 0;
        solve(&search, &whole);
    }
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < chosen->len; i++) {
        const struct goal *step = &g_array_index(chosen, struct goal, i);
        g_autofree char *line = g_strdelimit(g_strdup(text_of(&search, step->index)), "\n", ' ');
        g_string_append_printf(text, "%s%c%s", i ? "\n" : "", step->value ? 'T' : 'F', line);
    }
    return g_string_free(text, FALSE);
}
