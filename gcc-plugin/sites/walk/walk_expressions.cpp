/* The expressions of a walk: &&, || and ?: outside the tests of statements. */
#include "gcc-plugin/sites/walk/statement_rules.h"
#include "gcc-plugin/sites/walk/walker.h"

namespace pp
{

static bool holds_statements(tree node)
{
    switch (TREE_CODE(node)) {
    case STATEMENT_LIST:
    case BIND_EXPR:
    case DECL_EXPR:
    case IF_STMT:
    case WHILE_STMT:
    case DO_STMT:
    case FOR_STMT:
    case RANGE_FOR_STMT:
    case SWITCH_STMT:
    case TRY_BLOCK:
    case CLEANUP_STMT:
        return true;
    default:
        return is_parallel_construct(node);
    }
}

/* The expansion of a pack repeats a decision. */
bool walker::claim_again(int decision, tree condition) const
{
    int index = statements.around(decisions[decision].owner);
    if (index == none || context.is_template || has_carrier(condition))
        return false;

    for (int at = decisions[decision].extent.end; at < statements[index].content.end; at++)
        if (tokens.is(at, CPP_ELLIPSIS))
            return true;
    return false;
}

void walker::visit_expression(tree *slot)
{
    if (!*slot || DECL_P(*slot) || CONSTANT_CLASS_P(*slot) || TYPE_P(*slot))
        return;
    cxx_restore_original(slot, NULL_TREE);

    tree node = *slot;
    unsigned carriers_before = carriers_passed;
    leaf_slots slots = {0};
    if (visited.add(node) || is_unevaluated(node))
        return;

    if (holds_statements(node)) {
        visit_statement(slot);
    } else if (carries_leaf(node, &slots)) {
        auto guarded = context.text.guarded_decisions.find(slots.start);
        if (guarded != context.text.guarded_decisions.end() && claim_decision(guarded->second) != none)
            bound_decision(context, guarded->second, nullptr).report();
        carriers_passed++;
        leaves_passed++;
        visit_operands(node);
    } else if (TREE_CODE(node) == COND_EXPR) {
        visit_choice(node);
    } else if (TREE_CODE(node) == TRUTH_ANDIF_EXPR || TREE_CODE(node) == TRUTH_ORIF_EXPR) {
        visit_logical(node);
    } else {
        visit_operands(node);
    }

    /* Else the folder would drop it, or evaluate it twice. */
    if (carriers_passed != carriers_before && !context.is_template && TREE_CODE(node) != TREE_LIST)
        TREE_SIDE_EFFECTS(node) = 1;
}

void walker::visit_operands(tree node)
{
    if (TREE_CODE(node) == CONSTRUCTOR) {
        for (unsigned i = 0; i < CONSTRUCTOR_NELTS(node); i++)
            visit_expression(&CONSTRUCTOR_ELT(node, i)->value);
    } else if (TREE_CODE(node) == TREE_LIST) {
        for (; node && TREE_CODE(node) == TREE_LIST; node = TREE_CHAIN(node))
            visit_expression(&TREE_VALUE(node));
    } else if (TREE_CODE(node) == TARGET_EXPR) {
        visit_expression(&TARGET_EXPR_INITIAL(node));
    } else if (EXPR_P(node)) {
        for (int i = 0; i < TREE_OPERAND_LENGTH(node); i++)
            visit_expression(&TREE_OPERAND(node, i));
    }
}

/* A cast or an assignment may have rebuilt a ?: at its own location, but leaves the condition alone. */
void walker::visit_choice(tree node)
{
    tree *condition = &TREE_OPERAND(node, 0);
    int token = token_of(node), decision = none;

    if (pp_gcc_is_cxx()) {
        bool is_own = tokens.is(token, CPP_QUERY) && token_within(*condition) != token;
        decision = is_own ? decisions.of_operator(token) : decisions.around(token_within(*condition));
    }

    truth value = truth::varies;
    if (decision != none && decisions[decision].selects_arm() &&
        (claim_decision(decision) != none ||
         (tokens.is(token, CPP_QUERY) && claim_again(decision, *condition)))) {
        bound_decision choice(context, decision, condition);
        choice.report();
        value = choice.value();
    } else {
        value = constant_truth(*condition, context.is_template);
    }
    visit_expression(condition);
    if (value != truth::never)
        visit_expression(&TREE_OPERAND(node, 1));
    if (value != truth::always)
        visit_expression(&TREE_OPERAND(node, 2));
}

/* A ! above moves an && or || to its own location. */
void walker::visit_logical(tree node)
{
    int token = token_of(node), decision = none;

    if (pp_gcc_is_cxx()) {
        bool is_own = tokens.is(token, CPP_AND_AND) || tokens.is(token, CPP_OR_OR);
        decision =
            is_own ? decisions.of_operator(token) : decisions.around(token_within(TREE_OPERAND(node, 1)));
    }
    if (decision != none && decisions[decision].is_plain_value &&
        (claim_decision(decision) != none ||
         (token == decisions[decision].owner && claim_again(decision, node))))
        bound_decision(context, decision, &node).report();

    truth decisive = TREE_CODE(node) == TRUTH_ANDIF_EXPR ? truth::never : truth::always;
    bool reaches_right = constant_truth(TREE_OPERAND(node, 0), context.is_template) != decisive;
    visit_expression(&TREE_OPERAND(node, 0));
    if (reaches_right)
        visit_expression(&TREE_OPERAND(node, 1));
}

} // namespace pp
