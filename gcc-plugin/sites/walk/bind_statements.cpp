/* Ties the trees of statements to the source. */
#include "gcc-plugin/sites/walk/binder.h"

namespace pp
{
namespace
{

bool breaks_out(tree if_statement)
{
    tree last = THEN_CLAUSE(if_statement) ? expr_last(THEN_CLAUSE(if_statement)) : NULL_TREE;

    return last && TREE_CODE(last) == BREAK_STMT;
}

bool holds_range(tree variable)
{
    return DECL_ARTIFICIAL(variable) && DECL_NAME(variable) &&
           !strncmp(IDENTIFIER_POINTER(DECL_NAME(variable)), "__for_range", strlen("__for_range"));
}

bool selects(tree constant, tree label)
{
    tree last = CASE_HIGH(label) ? CASE_HIGH(label) : CASE_LOW(label);

    return TREE_CODE(CASE_LOW(label)) != INTEGER_CST || TREE_CODE(last) != INTEGER_CST ||
           (tree_int_cst_le(CASE_LOW(label), constant) && tree_int_cst_le(constant, last));
}

} // namespace

/* C places a control statement at the token after its keyword. Far out on a long line, all tokens have the
 * same location. */
int binder::claim_control(tree *at, statement_kind kind)
{
    int token = tokens.at_location(EXPR_LOCATION(*at));
    if (kind == statement_kind::if_ && pp_rule_is_disabled("if"))
        return none;

    for (int first = token - 1;
         token != none && (first < token || tokens[first].location == tokens[token].location); first++) {
        int index = statements.around(first);
        if (index == none || bound.statements[index].is_found || statements[index].first != first)
            continue;
        if (statements[index].kind == kind ||
            (kind == statement_kind::for_ && statements[index].kind == statement_kind::range_for)) {
            bound_statement &own = bound.statements[index];
            claim_outer(current = index, at);
            own.is_found = true;
            if (!own.start.at)
                own.start = anchor_at(at);
            return index;
        }
    }
    return none;
}

/* A statement that is nothing but a statement expression has no tree but those of the statements inside it.
 * Returns whether it claimed any. */
bool binder::claim_outer(int index, tree *at)
{
    int outer = statements[index].parent;
    if (outer == none || bound.statements[outer].is_found || statements[outer].kind != statement_kind::simple)
        return false;

    claim_outer(outer, at);
    claim_plain(outer, at, placing::before_statement);
    bound.statements[outer].never_returns = bound.statements[outer].stops_by_constant = false;
    return true;
}

void binder::claim_plain(int index, tree *at, placing how)
{
    const statement &written = statements[index];
    bound_statement &own = bound.statements[index];

    if (own.is_found ||
        (written.kind != statement_kind::simple && written.kind != statement_kind::initialiser) ||
        pp_rule_is_disabled(tokens.is(written.first, "return") ? "return" : "expression"))
        return;
    own.is_found = true;
    own.has_no_site = discards_value(tokens, written.content) &&
                      !names.occur_in(subject.text, written.content) &&
                      !TREE_SIDE_EFFECTS(expression_of(*at));
    own.never_returns = never_returns(*at);
    own.stops_by_constant = stops_by_constant(tokens, written.content, *at, subject.is_pattern);
    own.start = anchor_at(at, how);
}

void binder::visit_statement(tree *at)
{
    tree node = *at;
    if (!node)
        return;

    if (is_coroutine && TREE_CODE(node) == BIND_EXPR)
        claim_suspension(at);

    int outer = hold(node);
    switch (TREE_CODE(node)) {
    case STATEMENT_LIST:
        for (tree_stmt_iterator next = tsi_start(node); !tsi_end_p(next); tsi_next(&next))
            visit_statement(tsi_stmt_ptr(next));
        break;
    case BIND_EXPR:
        for (tree variable = BIND_EXPR_VARS(node); variable; variable = DECL_CHAIN(variable))
            names.declare(variable);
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
        visit_case(at);
        break;
    case DECL_EXPR:
        visit_declaration(at);
        break;
    case DEBUG_BEGIN_STMT:
    case LABEL_EXPR:
    case PREDICT_EXPR:
    case STATIC_ASSERT:
    case TAG_DEFN:
    case USING_STMT:
        break;
    default:
        visit_runnable(at);
    }
    holder = outer;
}

void binder::visit_runnable(tree *at)
{
    tree node = *at;
    int index = none;

    switch (TREE_CODE(node)) {
    case WHILE_STMT:
        return visit_loop(at, statement_kind::while_, &WHILE_COND(node));
    case DO_STMT:
        return visit_loop(at, statement_kind::do_, &DO_COND(node));
    case FOR_STMT:
        return visit_loop(at, statement_kind::for_, &FOR_COND(node));
    case RANGE_FOR_STMT:
        return visit_loop(at, statement_kind::for_, nullptr);
    case SWITCH_STMT:
        return visit_switch(at);
    case IF_STMT:
    case COND_EXPR: /* in C, an if as well */
        index = claim_control(at, statement_kind::if_);
        return index != none || TREE_CODE(node) == IF_STMT ? visit_if(at, index) : visit_plain(at);
    default:
        if (is_atomic_construct(node))
            return claim_atomic(at);
        return is_parallel_construct(node) ? visit_parallel(at) : visit_plain(at);
    }
}

/* Where several statements have one location, as far out on a long line, the trees take them in turn. */
int binder::statement_of(int token) const
{
    for (int at = token; token != none && tokens[at].location == tokens[token].location; at++) {
        int index = statements.around(at);
        if (index != none && statements[index].kind == statement_kind::simple &&
            !bound.statements[index].is_found)
            return index;
    }
    return statements.around(token);
}

/* A tree with no token is mostly the compiler's own. But G++ can lose its place while it declares an implicit
 * member, so the tree may be that of the statement which follows the last one directly. */
void binder::note_stray(tree *at)
{
    int next = current + 1;

    note_base_call(at);
    if (next < statements.size() && statements[next].kind == statement_kind::simple &&
        (current == none ? statements[next].first == 1
                         : statements[current].kind == statement_kind::simple &&
                               statements[next].first == statements[current].content.end + 1))
        strays.emplace(next, anchor_at(at));
}

void binder::visit_plain(tree *at)
{
    tree node = *at;
    while (TREE_CODE(node) == CLEANUP_POINT_EXPR && TREE_OPERAND(node, 0))
        node = TREE_OPERAND(node, 0);
    if (node != *at && (TREE_CODE(node) == DECL_EXPR || TREE_CODE(node) == STATEMENT_LIST))
        return visit_statement(&TREE_OPERAND(*at, 0));

    int index = statement_of(token_within(node));

    /* The location of a return may be that of a statement expression in it. */
    while (TREE_CODE(node) == RETURN_EXPR && index != none && !tokens.is(statements[index].first, "return"))
        index = statements[index].parent;

    current = index == none ? current : index;
    if (index == none)
        note_stray(at);
    else if (statements[index].kind == statement_kind::pragma)
        claim_atomic(at);
    else if (!claim_outer(index, at))
        claim_plain(index, at, placing::before_statement);
    if (is_coroutine)
        note_definition(node);
    visit_expression(at);
}

void binder::visit_declaration(tree *at)
{
    tree declaration = DECL_EXPR_DECL(*at);
    if (!DECL_P(declaration) || visited.add(declaration))
        return;

    bool is_variable = VAR_P(declaration);
    bool is_binding = is_variable && pp_gcc_is_cxx() && DECL_DECOMPOSITION_P(declaration);
    int name = DECL_ARTIFICIAL(declaration) && is_variable && !is_binding
                   ? none
                   : tokens.at_location(DECL_SOURCE_LOCATION(declaration));
    int index = statements.around(name);

    names.declare(declaration);
    if (is_variable && holds_range(declaration))
        ranges.push_back(anchor_at(at));
    declared_tokens.insert(name);
    current = index == none ? current : index;
    if (index != none && statements[index].kind != statement_kind::range_for) {
        bound_statement &own = bound.statements[index];
        claim_outer(index, at);
        if (statements[index].kind == statement_kind::simple && !own.is_found &&
            (is_variable || !DECL_ARTIFICIAL(declaration)))
            own.is_found = own.has_no_site = true;
        if (is_variable && declaration_runs_code(tokens, declaration, name, subject.is_pattern))
            bound.variables.push_back({name, anchor_at(at)});
    }
    if (is_variable && (!TREE_STATIC(declaration) || subject.is_pattern))
        visit_expression(&DECL_INITIAL(declaration));
}

/* The if is the compiler's own if `index` is none. */
void binder::visit_if(tree *at, int index)
{
    tree node = *at, *condition = &TREE_OPERAND(node, 0);
    bool ends_loop = index == none && loop_awaiting_test != none && breaks_out(node);

    if (index != none && TREE_CODE(node) == IF_STMT && IF_STMT_CONSTEXPR_P(node)) {
        pp_truth value = truth_of(*condition, subject.is_pattern);
        bound.statements[index].value = value == PP_VARIES ? PP_UNSETTLED : value;
    } else {
        if (ends_loop || index != none)
            bind_test(ends_loop ? std::exchange(loop_awaiting_test, none) : index, condition, ends_loop);
        visit_expression(condition);
    }
    last_defined = NULL_TREE;
    visit_statement(&TREE_OPERAND(node, 1));

    tree *then_definition = last_defined ? definitions[last_defined] : nullptr;
    visit_statement(&TREE_OPERAND(node, 2));
    if (is_coroutine && index == none && !ends_loop)
        note_expansion(at, then_definition);
}

/* Before GCC 15, `while (T x = f()) body` is `while (true) { T x = f(); if (!x) break; body }`. A test that
 * suspends a coroutine moves into the body in the same way. */
void binder::visit_loop(tree *at, statement_kind kind, tree *condition)
{
    tree node = *at;
    int index = claim_control(at, kind), outer_loop = std::exchange(loop_awaiting_test, none);
    size_t leaves_before = bound.leaves.size() + carried_leaves.size();

    if (index != none && statements[index].kind == statement_kind::range_for) {
        bound_statement &own = bound.statements[index];
        own.test = anchor_at(condition, placing::around_test);
        if (!ranges.empty())
            own.start = ranges.back();
        ranges.resize(ranges.size() - !ranges.empty());
    } else if (index != none && condition && *condition) {
        range test = statements[index].content;
        if (*condition == boolean_true_node &&
            (declared_name(tokens, test) != none || tokens.mentions(test, "co_await") ||
             tokens.mentions(test, "co_yield")))
            loop_awaiting_test = index;
        else
            bind_test(index, condition, false);
    }
    if (index != none && statements[index].step != none && TREE_CODE(node) == FOR_STMT && FOR_EXPR(node))
        claim_plain(statements[index].step, &FOR_EXPR(node), placing::before_statement);
    if (condition && *condition) {
        visit_expression(condition);

        /* GCC warns of a loop's pragma unless one plain test ends the loop's first or last block. */
        if (!subject.is_pattern && bound.leaves.size() + carried_leaves.size() - leaves_before >
                                       (kind == statement_kind::do_ ? 0 : 1))
            while (TREE_CODE(*condition) == ANNOTATE_EXPR)
                *condition = TREE_OPERAND(*condition, 0);
    }
    for (int i = 0; i < TREE_OPERAND_LENGTH(node); i++) {
        tree *operand = &TREE_OPERAND(node, i);
        if (*operand && VAR_P(*operand))
            declared_tokens.insert(tokens.at_location(DECL_SOURCE_LOCATION(*operand)));
        else if (operand != condition)
            visit_statement(operand);
    }
    loop_awaiting_test = outer_loop;
}

void binder::visit_switch(tree *at)
{
    tree node = *at;
    int index = claim_control(at, statement_kind::switch_);
    tree constant = constant_value(SWITCH_STMT_COND(node), subject.is_pattern);

    if (index != none && constant &&
        (pp_gcc_is_cxx() || !names.are_tested_by(subject.text, statements[index].content)))
        bound.statements[index].value = PP_NEVER;
    else if (index != none && subject.is_pattern)
        bound.statements[index].value = truth_of(SWITCH_STMT_COND(node), true);
    if (index == none || bound.statements[index].value != PP_NEVER)
        constant = NULL_TREE;

    visit_expression(&SWITCH_STMT_COND(node));
    switches.push_back({constant, index, none});
    visit_statement(&SWITCH_STMT_BODY(node));
    if (constant && switches.back().default_case != none) {
        bound.statements[switches.back().default_case].is_selectable =
            bound.statements[index].value == PP_NEVER;
        bound.statements[index].value = PP_ALWAYS;
    }
    switches.pop_back();
}

void binder::visit_case(tree *at)
{
    int index = claim_control(at, statement_kind::case_);
    if (index == none || switches.empty())
        return;

    open_switch &owner = switches.back();
    bound_statement &own = bound.statements[index];
    own.start.how = placing::on_case;
    if (!CASE_LOW(*at))
        owner.default_case = index;
    else if (owner.constant && selects(owner.constant, *at))
        bound.statements[owner.statement].value = PP_ALWAYS;
    else if (owner.constant)
        own.is_selectable = false;
}

} // namespace pp
