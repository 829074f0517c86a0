#include "core/unit/decision_private.h"

enum role { CONDITION = 1, LEAF_START, ARM };

static void clear_subexpression(void *subexpression)
{
    g_free(((struct pp_subexpression *)subexpression)->text);
}

struct pp_decision *pp_decision_new(const struct pp_token *owner)
{
    struct pp_decision *decision = g_new(struct pp_decision, 1);

    *decision = (struct pp_decision){.owner = *owner,
                                     .postfix = PP_NEW_ARRAY(struct pp_subexpression),
                                     .leaves = PP_NEW_ARRAY(uint32_t),
                                     .start_tally = PP_NONE};
    g_array_set_clear_func(decision->postfix, clear_subexpression);
    return decision;
}

void pp_decision_free(struct pp_decision *decision)
{
    g_array_unref(decision->postfix);
    g_array_unref(decision->leaves);
    g_free(decision);
}

bool pp_decision_splits(const struct pp_decision *decision, const struct pp_token *operator_token)
{
    return decision->owner.muted || !operator_token->muted;
}

uint32_t pp_decision_add_leaf(struct pp_decision *decision, enum pp_truth value, const struct pp_token *first,
                              const char *text)
{
    struct pp_subexpression leaf = {.is_leaf = true,
                                    .value = value,
                                    .token = *first,
                                    .first = decision->postfix->len,
                                    .text = g_strdup(text),
                                    .condition = PP_NONE,
                                    .tallies = {PP_NONE, {PP_NONE, PP_NONE}}};

    g_array_append_val(decision->leaves, leaf.first);
    g_array_append_val(decision->postfix, leaf);
    return decision->leaves->len - 1;
}

static bool is_constant(enum pp_truth value)
{
    return value == PP_NEVER || value == PP_ALWAYS;
}

static enum pp_truth opposite(enum pp_truth value)
{
    return value == PP_NEVER ? PP_ALWAYS : value == PP_ALWAYS ? PP_NEVER : value;
}

/* The value of an operand that settles an && or || alone. */
static enum pp_truth decisive(enum pp_operator kind)
{
    return kind == PP_AND ? PP_NEVER : PP_ALWAYS;
}

static enum pp_truth combine(enum pp_operator kind, enum pp_truth left, enum pp_truth right)
{
    if (left == decisive(kind) || right == decisive(kind))
        return decisive(kind);
    return is_constant(left) || right == PP_VARIES ? right : left;
}

void pp_decision_add_operator(struct pp_decision *decision, enum pp_operator kind,
                              const struct pp_token *token)
{
    const struct pp_subexpression *last = pp_subexpression_at(decision, decision->postfix->len - 1);
    struct pp_subexpression added = {.kind = kind, .value = opposite(last->value), .first = last->first};

    if (kind != PP_NOT) {
        const struct pp_subexpression *left = pp_subexpression_at(decision, last->first - 1);
        added.value = combine(kind, left->value, last->value);
        added.first = left->first;
        added.token = *token;
    }
    g_array_append_val(decision->postfix, added);
}

void pp_decision_add_arm(struct pp_decision *decision, bool value, const struct pp_token *first)
{
    decision->arms[value] = *first;
    decision->has_arm[value] = true;
}

void pp_decision_forbid(struct pp_decision *decision, bool value)
{
    decision->forbidden[value] = true;
}

static struct pp_subexpression *root_of(const struct pp_decision *decision)
{
    return pp_subexpression_at(decision, decision->postfix->len - 1);
}

static struct pp_subexpression *leaf_at(const struct pp_decision *decision, uint32_t leaf)
{
    return pp_subexpression_at(decision, g_array_index(decision->leaves, uint32_t, leaf));
}

enum pp_truth pp_decision_value(const struct pp_decision *decision)
{
    return root_of(decision)->value;
}

static void pass_down(struct pp_subexpression *operand, uint32_t parent, bool reached,
                      enum pp_successor if_false, enum pp_successor if_true)
{
    operand->parent = parent;
    operand->reached = reached;
    operand->next[false] = if_false;
    operand->next[true] = if_true;
}

/* Goes through the subexpressions from the right, each before its operands. `ahead` is where evaluation goes
 * when it starts at the last leaf that was met, which for a left operand is the first leaf of the right one.
 * Returns where it goes from the very start. */
static enum pp_successor trace(struct pp_decision *decision)
{
    enum pp_successor ahead = PP_GOES_ON;

    pass_down(root_of(decision), PP_NONE, true, PP_ENDS_FALSE, PP_ENDS_TRUE);
    for (uint32_t index = decision->postfix->len; index-- > 0;) {
        struct pp_subexpression *own = pp_subexpression_at(decision, index);
        const struct pp_subexpression *above =
            own->parent == PP_NONE ? NULL : pp_subexpression_at(decision, own->parent);
        if (above && index == above[-1].first - 1)
            own->next[above->kind == PP_AND] = ahead;

        if (own->is_leaf) {
            ahead = is_constant(own->value) ? own->next[own->value == PP_ALWAYS] : PP_GOES_ON;
        } else if (own->kind == PP_NOT) {
            pass_down(own - 1, own->parent, own->reached, own->next[true], own->next[false]);
        } else {
            struct pp_subexpression *left = pp_subexpression_at(decision, own[-1].first - 1);
            pass_down(left, index, own->reached, own->next[false], own->next[true]);
            pass_down(own - 1, index, own->reached && left->value != decisive(own->kind), own->next[false],
                      own->next[true]);
        }
    }
    decision->is_traced = true;
    return ahead;
}

bool pp_decision_reaches(struct pp_decision *decision, uint32_t leaf)
{
    if (!decision->is_traced)
        trace(decision);
    return leaf_at(decision, leaf)->reached;
}

bool pp_decision_varies(struct pp_decision *decision)
{
    for (uint32_t leaf = 0; leaf < decision->leaves->len; leaf++)
        if (leaf_at(decision, leaf)->value == PP_VARIES && pp_decision_reaches(decision, leaf))
            return true;
    return false;
}

/* An operand that a macro's body tests belongs to that macro's use, even if it is the argument. One that the
 * file tests starts with the macro that it comes out of. */
static const struct pp_position *position_of(const struct pp_token *operand, const struct pp_token *tester)
{
    if (operand->position.origin == PP_FROM_FILE || tester->position.origin == PP_FROM_ARGUMENT)
        return &operand->position;
    return tester->position.origin == PP_FROM_FILE ? &operand->outermost : &tester->position;
}

/* An operator that is written once is one decision, however often a macro or a pack repeats it. */
static uint64_t key_of(struct pp_body *body, uint64_t role, struct pp_place place,
                       const struct pp_token *tester)
{
    uint64_t key = pp_key_place(role, place);

    if (tester->position.origin == PP_FROM_MACRO || !tester->position.column)
        return pp_body_next_key(body, key);
    return pp_key_place(key, pp_body_place(body, &tester->position));
}

static uint32_t find_condition(struct pp_body *body, uint64_t key, struct pp_place place, uint32_t text)
{
    struct pp_unit *unit = body->unit;
    bool is_new;
    uint32_t tally = pp_body_find_site(body, key, 2, &is_new);

    if (is_new) {
        struct pp_condition_entry entry = {.place = place,
                                           .function = body->function,
                                           .text = text,
                                           .taken = {tally, tally + 1},
                                           .decided = {PP_NONE, PP_NONE},
                                           .decision = PP_NONE,
                                           .impossible = 3};
        g_hash_table_insert(unit->condition_of, GUINT_TO_POINTER(tally),
                            GUINT_TO_POINTER(unit->conditions->len));
        g_array_append_val(unit->conditions, entry);
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(unit->condition_of, GUINT_TO_POINTER(tally)));
}

static bool is_forbidden(const struct pp_decision *decision, enum pp_successor next)
{
    return next != PP_GOES_ON && decision->forbidden[next == PP_ENDS_TRUE];
}

static void report_condition(struct pp_body *body, const struct pp_decision *decision,
                             struct pp_subexpression *leaf)
{
    const struct pp_token *tester =
        leaf->parent == PP_NONE ? &decision->owner : &pp_subexpression_at(decision, leaf->parent)->token;
    struct pp_place place = pp_body_place(body, position_of(&leaf->token, tester));
    uint32_t text = pp_body_text(body, leaf->text);
    uint64_t key = key_of(body, pp_key_number(CONDITION, text), place, tester);
    if (pp_flow_is_ruled_out(body))
        return;

    leaf->tallies.start = pp_body_find_statement(body, pp_key_number(key, LEAF_START), place);
    if (is_forbidden(decision, leaf->next[false]) && is_forbidden(decision, leaf->next[true]))
        return;
    leaf->condition = find_condition(body, key, place, text);

    struct pp_condition_entry *entry =
        &g_array_index(body->unit->conditions, struct pp_condition_entry, leaf->condition);
    entry->macros = pp_unit_string(body->unit, decision->owner.macros);
    for (int value = 0; value < 2; value++) {
        leaf->tallies.outcome[value] = entry->taken[value];
        if (!is_forbidden(decision, leaf->next[value]))
            entry->impossible &= ~(1u << value);
    }
}

static uint32_t report_arm(struct pp_body *body, const struct pp_decision *decision, bool value)
{
    if (!decision->has_arm[value])
        return PP_NONE;

    struct pp_place place = pp_body_place(body, position_of(&decision->arms[value], &decision->owner));
    uint64_t key = key_of(body, ARM + value, place, &decision->owner);
    bool can_run = !pp_flow_is_ruled_out(body) && !decision->forbidden[value] &&
                   pp_decision_value(decision) != (value ? PP_NEVER : PP_ALWAYS);
    return can_run ? pp_body_find_statement(body, key, place) : PP_NONE;
}

static void count_arms(struct pp_unit *unit, struct pp_subexpression *leaf, const uint32_t *arms)
{
    for (int value = 0; value < 2; value++) {
        uint32_t both[] = {leaf->tallies.outcome[value], arms[leaf->next[value]]};
        if (both[1] != PP_NONE)
            leaf->tallies.outcome[value] = pp_unit_alias_tallies(unit, both, 2);
    }
}

const char *pp_decision_report(struct pp_decision *decision, struct pp_body *body)
{
    if (!body || decision->owner.muted)
        return NULL;

    enum pp_successor at_start = trace(decision);
    for (uint32_t i = 0; i < decision->leaves->len; i++)
        if (leaf_at(decision, i)->reached && leaf_at(decision, i)->value == PP_VARIES)
            report_condition(body, decision, leaf_at(decision, i));

    uint32_t arms[] = {[PP_ENDS_FALSE] = PP_NONE, [PP_ENDS_TRUE] = PP_NONE, [PP_GOES_ON] = PP_NONE};
    arms[PP_ENDS_TRUE] = report_arm(body, decision, true);
    arms[PP_ENDS_FALSE] = report_arm(body, decision, false);
    decision->start_tally = arms[at_start];
    for (uint32_t i = 0; i < decision->leaves->len; i++)
        if (leaf_at(decision, i)->reached && !is_constant(leaf_at(decision, i)->value))
            count_arms(body->unit, leaf_at(decision, i), arms);
    return body->unit->options->flags & PP_MCDC ? pp_mcdc_add(body->unit, decision) : NULL;
}

struct pp_leaf_tallies pp_decision_leaf_tallies(const struct pp_decision *decision, uint32_t leaf)
{
    return leaf_at(decision, leaf)->tallies;
}

uint32_t pp_decision_start_tally(const struct pp_decision *decision)
{
    return decision->start_tally;
}

struct pp_leaf_tallies pp_body_condition(struct pp_body *body, const struct pp_token *first, const char *text)
{
    struct pp_decision *decision = pp_decision_new(first);
    uint32_t leaf = pp_decision_add_leaf(decision, PP_VARIES, first, text);

    pp_decision_report(decision, body);
    struct pp_leaf_tallies tallies = pp_decision_leaf_tallies(decision, leaf);
    pp_decision_free(decision);
    return tallies;
}
