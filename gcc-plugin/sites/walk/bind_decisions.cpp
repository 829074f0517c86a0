/* Ties the trees of expressions to the decisions of the source. */
#include "gcc-plugin/sites/walk/binder.h"
#include "gcc-plugin/sites/walk/constant_calls.h"

namespace pp
{
namespace
{

bool holds_statements(tree node)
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

bool is_logical(tree node)
{
    return TREE_CODE(node) == TRUTH_ANDIF_EXPR || TREE_CODE(node) == TRUTH_ORIF_EXPR;
}

/* The operand of a negation, a conversion or a hint, or NULL. */
tree *truth_under(tree node)
{
    switch (TREE_CODE(node)) {
    case NE_EXPR:
    case EQ_EXPR:
    case TRUTH_NOT_EXPR:
    case ANNOTATE_EXPR:
    case CLEANUP_POINT_EXPR:
    case SAVE_EXPR:
    case NOP_EXPR:
    case CONVERT_EXPR:
    case NON_LVALUE_EXPR:
    case VIEW_CONVERT_EXPR:
    case PAREN_EXPR:
    case IMPLICIT_CONV_EXPR:
    case STATIC_CAST_EXPR:
        return &TREE_OPERAND(node, 0);
    case CAST_EXPR:
        return TREE_OPERAND(node, 0) ? &TREE_VALUE(TREE_OPERAND(node, 0)) : nullptr;
    default:
        tree callee = callee_of(node);
        bool is_hint = callee && (fndecl_built_in_p(callee, BUILT_IN_EXPECT) ||
                                  fndecl_built_in_p(callee, BUILT_IN_EXPECT_WITH_PROBABILITY));
        return is_hint ? &CALL_EXPR_ARG(node, 0) : nullptr;
    }
}

/* An && or || on classes or vectors is a call or arithmetic. */
bool is_overloaded_logical(tree node)
{
    tree callee = callee_of(node);

    return callee ? DECL_NAME(callee) && (id_equal(DECL_NAME(callee), "operator&&") ||
                                          id_equal(DECL_NAME(callee), "operator||"))
                  : TREE_CODE(node) == VEC_COND_EXPR;
}

bool has_overloaded_logical(tree expression)
{
    auto find = [](tree *node, int *, void *) { return is_overloaded_logical(*node) ? *node : NULL_TREE; };

    return cp_walk_tree_without_duplicates(&expression, find, nullptr);
}

} // namespace

/* The expansion of a pack repeats a decision, operator and all. */
bool binder::may_claim(int decision, int operator_token) const
{
    if (!claimed_decisions[decision])
        return true;

    int index = statements.around(decisions[decision].owner);
    if (operator_token != decisions[decision].owner || index == none || subject.is_pattern ||
        decisions.is_fold(decision))
        return false;
    for (int at = statements[index].content.begin; at < statements[index].content.end; at++)
        if (tokens.is(at, CPP_ELLIPSIS))
            return true;
    return false;
}

void binder::bind_test(int index, tree *condition, bool inverted)
{
    int decision = decisions.of_statement(index);
    if (decision == none || claimed_decisions[decision])
        return;

    const pp::decision &written = decisions[decision];
    if (pp_gcc_is_cxx() || decisions.formula_at(written.root).kind == formula_kind::leaf ||
        is_muted(tokens[written.owner]))
        bind_decision(decision, condition, inverted);
}

/* `condition` computes the decision, or its opposite if `inverted`. It stays unclaimed unless all its leaves
 * are found. */
void binder::bind_decision(int decision, tree *condition, bool inverted)
{
    int root = decisions[decision].root, first = static_cast<int>(bound.leaves.size());

    if (!(pp_gcc_is_cxx() ? bind_formula(root, condition, inverted) : bind_leaf(root, condition, inverted))) {
        bound.leaves.resize(first);
        return;
    }
    claimed_decisions[decision] = true;
    bound.decisions.push_back({decision, first, static_cast<int>(bound.leaves.size()) - first, {}});
}

binder::operation binder::logical_operation(tree *at) const
{
    for (; at && *at; at = truth_under(*at)) {
        at = defined_as(at);
        if (is_logical(*at))
            return {&TREE_OPERAND(*at, 0), &TREE_OPERAND(*at, 1), TREE_CODE(*at) == TRUTH_ANDIF_EXPR};
        if (operation expanded = expanded_operation(*at); expanded.left)
            return expanded;
    }
    return {};
}

/* Where the source has && and the tree has ||, a ! above has been pushed down to the operands. */
bool binder::bind_formula(int index, tree *condition, bool inverted)
{
    const formula &own = decisions.formula_at(index);
    if (own.kind == formula_kind::leaf)
        return bind_leaf(index, condition, inverted);

    operation found = logical_operation(condition);
    if (!found.left)
        return (subject.is_pattern || has_overloaded_logical(*defined_as(condition)) ||
                constant_value(*condition, false)) &&
               bind_leaf(index, condition, inverted);
    if (own.kind == formula_kind::not_)
        return bind_formula(own.left, condition, false);

    bool is_dual = (own.kind == formula_kind::and_) != found.is_and;
    int outer = hold(*condition);
    for (tree *at = defined_as(condition); at && *at; at = is_logical(*at) ? nullptr : truth_under(*at))
        hold(*at);
    bool is_bound =
        bind_formula(own.left, found.left, is_dual) && bind_formula(own.right, found.right, is_dual);
    holder = outer;
    return is_bound;
}

/* What __builtin_constant_p says depends on the optimiser, so it is neither a constant nor a condition. */
bool binder::bind_leaf(int index, tree *condition, bool inverted)
{
    range whole = decisions.formula_at(index).whole;
    bound_leaf leaf = {index, PP_UNSETTLED, inverted, {}};

    if (!asks_if_constant(tokens, whole)) {
        leaf.value = truth_of(*condition, subject.is_pattern);
        if (inverted && (leaf.value == PP_NEVER || leaf.value == PP_ALWAYS))
            leaf.value = leaf.value == PP_NEVER ? PP_ALWAYS : PP_NEVER;
        if (leaf.value == PP_VARIES)
            leaf.value = truth_at_run_time(tokens, whole);
        else if (!pp_gcc_is_cxx() && names.are_tested_by(subject.text, whole))
            leaf.value = PP_VARIES;
        leaf.test = anchor_at(condition, placing::around_test);
    }
    bound.leaves.push_back(leaf);
    return subject.is_pattern || leaf.value != PP_VARIES || INTEGRAL_TYPE_P(TREE_TYPE(*condition));
}

bool binder::bind_guarded(int index)
{
    const formula &own = decisions.formula_at(index);
    if (own.kind != formula_kind::leaf)
        return bind_guarded(own.left) && (own.right == none || bind_guarded(own.right));

    auto guarded = subject.text.guarded_leaves.find(index);
    if (guarded == subject.text.guarded_leaves.end()) {
        bound.leaves.push_back({index, PP_UNSETTLED, false, {}});
        return asks_if_constant(tokens, own.whole);
    }

    cargo_id cargo = guarded->second.cargo;
    bound.leaves.push_back(
        {index, guarded->second.value, false, {nullptr, placing::around_test, none, cargo}});
    return !cargo || !subject.text.unevaluated[own.whole.begin] || carried_leaves.count(cargo);
}

/* See Note [Guards]. Where the language may evaluate nothing, only the trees can tell whether a guard is
 * left. */
void binder::bind_guarded_decision(int decision)
{
    int first = static_cast<int>(bound.leaves.size());
    if ((decisions[decision].selects_arm() && pp_rule_is_disabled("choice")) ||
        !bind_guarded(decisions[decision].root))
        return bound.leaves.resize(first);

    auto arm = subject.text.guarded_arms.find(decision);
    claimed_decisions[decision] = true;
    bound.decisions.push_back({decision, first, static_cast<int>(bound.leaves.size()) - first, {}});
    if (arm != subject.text.guarded_arms.end())
        bound.decisions.back().start.cargo = arm->second;
}

/* A cast or an assignment may have rebuilt a ?: at its own location, but leaves the condition alone. */
void binder::claim_choice(tree node)
{
    tree *condition = &TREE_OPERAND(node, 0);
    int token = token_of(node), tested = token_within(*defined_as(condition));
    int decision = tokens.is(token, CPP_QUERY) && tested != token ? decisions.of_operator(token)
                                                                  : decisions.around(tested);

    while (decision != none && !tokens.is(token, CPP_QUERY) && claimed_decisions[decision] &&
           !decisions[decision].selects_arm())
        decision = decisions.outside(decision);
    if (decision == none || !decisions[decision].selects_arm() || !may_claim(decision, token) ||
        pp_rule_is_disabled("choice"))
        return;

    size_t before = bound.decisions.size();
    bind_decision(decision, condition, false);
    if (bound.decisions.size() > before && has_arm_below(subject.text, decision) &&
        (subject.is_pattern || TREE_CODE(node) != COND_EXPR || !TREE_CONSTANT(evaluate_with_calls(node))))
        bound.decisions.back().start = anchor_at(condition, placing::before_value);
}

/* A ! above moves an && or || to its own location, and those of a fold have none of their own. */
void binder::claim_logical(tree *at)
{
    operation found = logical_operation(at);
    int token = token_of(*at), decision = decisions.of_operator(token);

    if (decision == none || tokens.is(token, CPP_QUERY)) {
        decision = fold_of_element(*found.right);
        decision = decision != none ? decision : decisions.around(token_within(*defined_as(found.right)));
        for (int outer = decision; outer != none; outer = decisions.outside(outer))
            if (decisions.is_fold(outer) && (!claimed_decisions[outer] || !claimed_decisions[decision]))
                return claimed_decisions[outer] ? void() : bind_decision(outer, at, false);
    }
    if (decision != none && decisions[decision].is_plain_value && may_claim(decision, token))
        bind_decision(decision, at, false);
}

/* The fold over a bare pack, as in `(... && v)`, that a tree is an operand of; or none. Such a tree has no
 * location. */
int binder::fold_of_element(tree node) const
{
    while (node && (CONVERT_EXPR_P(node) || INDIRECT_REF_P(node) || location_wrapper_p(node) ||
                    (TREE_CODE(node) == NE_EXPR && integer_zerop(TREE_OPERAND(node, 1)))))
        node = TREE_OPERAND(node, 0);

    const char *name = node && (TREE_CODE(node) == PARM_DECL || VAR_P(node)) && DECL_NAME(node)
                           ? IDENTIFIER_POINTER(DECL_NAME(node))
                           : "";
    if (current == none || !strchr(name, '#'))
        return none;

    std::string pack(name, strcspn(name, "#"));
    for (int at = statements[current].content.begin; at < statements[current].content.end; at++) {
        int decision = decisions.around(at);
        if (tokens.is(at, pack.c_str()) && decision != none && decisions.is_fold(decision) &&
            !claimed_decisions[decision] &&
            (decisions[decision].owner == at - 1 || decisions[decision].owner == at + 1 ||
             tokens.is(at - 2, CPP_ELLIPSIS)))
            return decision;
    }
    return none;
}

/* Of a fold with one operand, only that is left. So the first tree inside a fold stands for it, unless that
 * is used as an object. */
void binder::claim_fold(tree *at)
{
    tree above = holder == none ? NULL_TREE : bound.holders[holder].node;
    int element = fold_of_element(*at);

    if ((above && TREE_CODE(above) == ADDR_EXPR) || TREE_CODE(*at) == INIT_EXPR ||
        TREE_CODE(*at) == RETURN_EXPR)
        return;
    for (int decision = element != none ? element : decisions.around(token_of(*at)); decision != none;
         decision = decisions.outside(decision)) {
        if (claimed_decisions[decision] || !decisions.is_fold(decision))
            continue;
        bind_decision(decision, at, false);
        if (!claimed_decisions[decision])
            bound.decisions.push_back({decision, 0, 0, {}});
        claimed_decisions[decision] = true;
    }
}

void binder::claim_expression(tree *at)
{
    tree node = *at;
    int token = token_of(node), index = statements.around(token);

    /* A statement expression that holds one expression is only that. */
    if (index != none && statements[index].parent != none && TREE_TYPE(node))
        claim_plain(index, at, placing::before_value);
    if (!pp_gcc_is_cxx()) {
        if (cargo_id cargo = carried_leaf(node))
            carried_leaves.insert(cargo);
    } else if (is_logical(node) || (TREE_CODE(node) == COND_EXPR && expanded_operation(node).left)) {
        claim_logical(at);
    } else if (is_overloaded_logical(node)) {
        excuse_overloaded(node);
    } else if (TREE_CODE(node) == COND_EXPR) {
        claim_choice(node);
    }
}

void binder::excuse_overloaded(tree node)
{
    int token = token_within(node), decision = decisions.of_operator(token);

    if (decision == none)
        decision = decisions.around(token);
    if (decision != none && !claimed_decisions[decision] &&
        (decisions[decision].is_plain_value || TREE_CODE(node) == VEC_COND_EXPR)) {
        claimed_decisions[decision] = true;
        bound.decisions.push_back({decision, 0, 0, {}});
    }
}

void binder::visit_expression(tree *at)
{
    tree node = *at;
    if (!node || CONSTANT_CLASS_P(node) || TYPE_P(node) || is_unevaluated(node))
        return;
    if (decisions.has_folds() && (EXPR_P(node) || DECL_P(node)) &&
        (subject.is_pattern || (TREE_TYPE(node) && !VOID_TYPE_P(TREE_TYPE(node)))))
        claim_fold(at);
    if (DECL_P(node) || visited.add(node))
        return;
    if (holds_statements(node))
        return visit_statement(at);

    int outer = hold(node);
    claim_expression(at);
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
    holder = outer;
}

} // namespace pp
