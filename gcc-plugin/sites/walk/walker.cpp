/* The statements of a walk. */
#include "gcc-plugin/sites/walk/walker.h"

#include "gcc-plugin/base/adapter.h"
#include "gcc-plugin/sites/walk/statement_rules.h"

namespace pp
{
namespace
{

bool breaks_out(tree if_statement)
{
    tree last = THEN_CLAUSE(if_statement) ? expr_last(THEN_CLAUSE(if_statement)) : NULL_TREE;

    return last && TREE_CODE(last) == BREAK_STMT;
}

/* The tally of a switch's first outcome. */
uint32_t report_switch(const walk_context &context, const statement &written)
{
    const token_list &tokens = context.text.tokens;
    std::vector<std::string> texts;
    std::vector<pp_case> labels;

    texts.reserve(written.bodies.size());
    for (int index : written.bodies) {
        range label = context.text.statements[index].content;
        texts.push_back(tokens.is(label.begin, "default") ? "default" : spelling(tokens, label));
        labels.push_back({texts.back().c_str(), false});
    }
    if (!written.has_default)
        labels.push_back({nullptr, false});

    pp_position position = pp_gcc_position(tokens[written.first].location);
    return pp_body_switch(context.body, &position, spelling(tokens, written.content).c_str(), labels.data(),
                          labels.size());
}

} // namespace

int walker::token_of(tree node) const
{
    return EXPR_P(node) ? tokens.at_location(EXPR_LOCATION(node)) : none;
}

/* The token of a tree, or else of the first operand that has one. */
int walker::token_within(tree node) const
{
    int token = node ? token_of(node) : none;

    if (node && EXPR_P(node))
        for (int i = 0; token == none && i < TREE_OPERAND_LENGTH(node); i++)
            token = token_within(TREE_OPERAND(node, i));
    return token;
}

/* C places a control statement at the token after its keyword. Far out on a long line, all tokens have the
 * same location. */
int walker::claim_control(tree node, statement_kind kind)
{
    int token = token_of(node);

    for (int at = token - 1; token != none && (at < token || tokens[at].location == tokens[token].location);
         at++) {
        int index = statements.around(at);
        if (index == none || claimed_statements[index] || statements[index].first != at)
            continue;
        if (statements[index].kind == kind ||
            (kind == statement_kind::for_ && statements[index].kind == statement_kind::range_for)) {
            claimed_statements[index] = true;
            return index;
        }
    }
    return none;
}

int walker::claim_decision(int decision)
{
    if (decision == none || claimed_decisions[decision])
        return none;
    claimed_decisions[decision] = true;
    return decision;
}

tree walker::carrier_for(int token)
{
    uint32_t tally = context.report_statement(token);

    carriers_passed++;
    return context.is_template ? NULL_TREE : carry_tally(tally, tokens[token].location);
}

/* A template keeps a constructor's initialisers in a list that has no locations. */
void walker::visit_body(tree *body)
{
    for (int index = 0; context.is_template && index < statements.size(); index++)
        if (statements[index].kind == statement_kind::initialiser &&
            initialises_member(tokens, statements[index], function))
            context.report_statement(statements[index].first);
    visit_statement(body);
}

/* Each function that returns a tree returns the carrier to put before its statement, or NULL. */

void walker::visit_statement(tree *slot)
{
    tree node = *slot, carrier = NULL_TREE;
    unsigned carriers_before = carriers_passed;
    if (!node)
        return;

    switch (TREE_CODE(node)) {
    case STATEMENT_LIST:
        for (tree_stmt_iterator at = tsi_start(node); !tsi_end_p(at); tsi_next(&at))
            visit_statement(tsi_stmt_ptr(at));
        break;
    case BIND_EXPR:
        visit_statement(&BIND_EXPR_BODY(node));
        break;
    case HANDLER:
        visit_statement(&HANDLER_BODY(node));
        break;
    case TRY_BLOCK:
        visit_statement(&TRY_STMTS(node));
        if (!CLEANUP_P(node))
            visit_statement(&TRY_HANDLERS(node));
        break;
    case CLEANUP_STMT: /* Their other operands are the compiler's. */
    case EH_SPEC_BLOCK:
    case MUST_NOT_THROW_EXPR:
    case TRY_CATCH_EXPR:
    case TRY_FINALLY_EXPR:
    case TRANSACTION_EXPR:
        visit_statement(&TREE_OPERAND(node, 0));
        break;
    case CASE_LABEL_EXPR:
        visit_case(node);
        break;
    case DECL_EXPR:
        carrier = visit_declaration(DECL_EXPR_DECL(node));
        break;
    case DEBUG_BEGIN_STMT:
    case LABEL_EXPR:
    case PREDICT_EXPR:
    case STATIC_ASSERT:
    case USING_STMT:
        break;
    default:
        if (is_parallel_construct(node))
            visit_statement(&OMP_BODY(node));
        else
            carrier = visit_runnable(slot);
    }

    if (carriers_passed != carriers_before && !context.is_template && !CONSTANT_CLASS_P(*slot) &&
        !DECL_P(*slot))
        TREE_SIDE_EFFECTS(*slot) = 1;
    if (carrier)
        put_before(slot, carrier);
}

tree walker::visit_runnable(tree *slot)
{
    tree node = *slot;
    int index = none;

    switch (TREE_CODE(node)) {
    case WHILE_STMT:
        return visit_loop(node, statement_kind::while_, &WHILE_COND(node), &WHILE_BODY(node), nullptr);
    case DO_STMT:
        return visit_loop(node, statement_kind::do_, &DO_COND(node), &DO_BODY(node), nullptr);
    case FOR_STMT:
        return visit_loop(node, statement_kind::for_, &FOR_COND(node), &FOR_BODY(node), &FOR_EXPR(node));
    case RANGE_FOR_STMT:
        return visit_loop(node, statement_kind::for_, nullptr, &RANGE_FOR_BODY(node), nullptr);
    case SWITCH_STMT:
        return visit_switch(node);
    case IF_STMT:
    case COND_EXPR: /* in C, an if as well */
        index = claim_control(node, statement_kind::if_);
        return index != none || TREE_CODE(node) == IF_STMT ? visit_if(node, index) : visit_plain(slot);
    default:
        return visit_plain(slot);
    }
}

tree walker::visit_plain(tree *slot)
{
    tree node = *slot, carrier = NULL_TREE;
    while (TREE_CODE(node) == CLEANUP_POINT_EXPR && TREE_OPERAND(node, 0))
        node = TREE_OPERAND(node, 0);
    if (node != *slot && (TREE_CODE(node) == DECL_EXPR || TREE_CODE(node) == STATEMENT_LIST)) {
        visit_statement(&TREE_OPERAND(*slot, 0));
        return NULL_TREE;
    }

    bool is_atomic = TREE_CODE(node) >= OMP_ATOMIC && TREE_CODE(node) <= OMP_ATOMIC_CAPTURE_NEW;
    int token = token_within(node), index = statements.around(token);
    while (is_atomic && token != none && token < tokens.size() && index == none)
        index = statements.around(++token); /* it stands at its pragma */

    /* The location of a return may be that of a statement expression in it. */
    while (TREE_CODE(node) == RETURN_EXPR && index != none && !tokens.is(statements[index].first, "return"))
        index = statements[index].parent;

    if (index != none && !claimed_statements[index]) {
        const statement &written = statements[index];
        bool is_simple = written.kind == statement_kind::simple;
        if (is_simple || written.kind == statement_kind::initialiser) {
            claimed_statements[index] = true;
            if (is_simple ? !does_nothing(tokens, written.content)
                          : !context.is_template && initialises_member(tokens, written, function))
                carrier = carrier_for(written.first);
        }
    }
    if (!is_atomic)
        visit_expression(slot);
    return carrier;
}

tree walker::visit_declaration(tree declaration)
{
    if (!DECL_P(declaration) || visited.add(declaration))
        return NULL_TREE;

    bool is_binding = VAR_P(declaration) && pp_gcc_is_cxx() && DECL_DECOMPOSITION_P(declaration);
    int name = DECL_ARTIFICIAL(declaration) && VAR_P(declaration) && !is_binding
                   ? none
                   : tokens.at_location(DECL_SOURCE_LOCATION(declaration));
    int index = statements.around(name);
    tree carrier = NULL_TREE;

    if (index != none && statements[index].kind != statement_kind::range_for) {
        if (statements[index].kind == statement_kind::simple &&
            (VAR_P(declaration) || !DECL_ARTIFICIAL(declaration)))
            claimed_statements[index] = true;
        if (VAR_P(declaration) && declaration_runs_code(tokens, declaration, name, context.is_template))
            carrier = carrier_for(name);
    }
    if (VAR_P(declaration) && !TREE_STATIC(declaration) && DECL_INITIAL(declaration)) {
        cxx_restore_original(&DECL_INITIAL(declaration), declaration);
        visit_expression(&DECL_INITIAL(declaration));
    }
    return carrier;
}

void walker::visit_unless(bool ruled_out, tree *slot)
{
    if (!ruled_out || has_way_in(*slot))
        visit_statement(slot);
}

/* The test of an if or loop, which is the compiler's own if `index` is none. */
truth walker::visit_test(int index, tree *condition, tree *carrier)
{
    if (!*condition)
        return truth::always;

    int decision = index == none ? none : claim_decision(decisions.of_statement(index));
    truth value = truth::varies;
    if (decision != none) {
        bound_decision test(context, decision, condition, !carrier);
        if (test.is_constant())
            return test.value();
        if (carrier && statements[index].kind != statement_kind::do_)
            *carrier = carrier_for(statements[index].first);
        test.report();
        value = test.value();
    } else if (index != none) {
        value = constant_truth(*condition, context.is_template); /* if consteval */
    }
    visit_expression(condition);
    return value;
}

tree walker::visit_if(tree node, int index)
{
    tree *condition = &TREE_OPERAND(node, 0), carrier = NULL_TREE;
    truth value = truth::varies;

    if (index != none && TREE_CODE(node) == IF_STMT && IF_STMT_CONSTEXPR_P(node))
        value = constant_truth(*condition, context.is_template);
    else if (index == none && loop_awaiting_test != none && breaks_out(node))
        visit_test(std::exchange(loop_awaiting_test, none), condition, nullptr);
    else
        value = visit_test(index, condition, &carrier);
    visit_unless(value == truth::never, &TREE_OPERAND(node, 1));
    visit_unless(value == truth::always, &TREE_OPERAND(node, 2));
    return carrier;
}

/* Before GCC 15, `while (T x = f()) body` is `while (true) { T x = f(); if (!x) break; body }`. */
tree walker::visit_loop(tree node, statement_kind kind, tree *condition, tree *body, tree *step)
{
    int index = claim_control(node, kind);
    tree carrier = NULL_TREE;
    truth value = truth::varies;

    for (int i = 0; i < TREE_OPERAND_LENGTH(node); i++) {
        tree *operand = &TREE_OPERAND(node, i);
        if (operand != condition && operand != body && operand != step)
            visit_statement(operand);
    }
    if (kind == statement_kind::do_)
        visit_statement(body);

    if (index != none && statements[index].kind == statement_kind::range_for) {
        carrier = carrier_for(statements[index].first);
        bound_decision::report_range(context, statements[index], context.is_template ? nullptr : condition);
    } else if (index != none && condition && *condition == boolean_true_node &&
               declared_name(tokens, statements[index].content) != none) {
        carrier = carrier_for(statements[index].first);
        loop_awaiting_test = index;
    } else if (condition) {
        unsigned leaves_before = leaves_passed;
        value = visit_test(index, condition, &carrier);

        /* GCC warns of a loop's pragma unless one plain test ends the loop's first or last block. */
        if (leaves_passed - leaves_before > (kind == statement_kind::do_ ? 0 : 1))
            while (TREE_CODE(*condition) == ANNOTATE_EXPR)
                *condition = TREE_OPERAND(*condition, 0);
    }

    if (kind != statement_kind::do_ && (value != truth::never || has_way_in(*body))) {
        if (step)
            visit_statement(step);
        visit_statement(body);
    }
    return carrier;
}

tree walker::visit_switch(tree node)
{
    int index = claim_control(node, statement_kind::switch_);
    open_switch opened = {none, PP_NONE, PP_NONE};
    tree carrier = NULL_TREE;

    if (index != none && constant_truth(SWITCH_STMT_COND(node), context.is_template) == truth::varies) {
        const statement &written = statements[index];
        carrier = carrier_for(written.first);
        if (!is_from_system_macro(tokens[written.first])) {
            opened = {index, report_switch(context, written), PP_NONE};
            if (!written.has_default)
                opened.no_match = opened.first_tally + written.bodies.size();
            if (carrier && written.bodies.empty())
                put_before(&carrier, carry_tally(opened.no_match, EXPR_LOCATION(carrier)));
        }
    }
    visit_expression(&SWITCH_STMT_COND(node));
    switches.push_back(opened);
    visit_statement(&SWITCH_STMT_BODY(node));
    switches.pop_back();
    return carrier;
}

void walker::visit_case(tree label)
{
    int index = claim_control(label, statement_kind::case_);

    if (index != none && !switches.empty() && switches.back().statement != none && !context.is_template &&
        statements[index].outcome != none)
        carry_case(CASE_LABEL(label), switches.back().first_tally + statements[index].outcome,
                   switches.back().no_match);
}

} // namespace pp
