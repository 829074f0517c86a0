/* The sites of statements and variables, and the control flow between them. */
#include "clang-pass/front/walker.h"

#include <clang/AST/Attr.h>

namespace pp::front
{
namespace
{

bool doesSomething(const ASTContext &context, const Expr *expression)
{
    expression = expression->IgnoreParens();
    if (const auto *cast = dyn_cast<ExplicitCastExpr>(expression); cast && cast->getType()->isVoidType()) {
        expression = cast->getSubExpr()->IgnoreParenImpCasts();
        if (isa<DeclRefExpr>(expression))
            return false;
    }
    if (isa<CXXScalarValueInitExpr>(expression))
        return false;
    /* A call of a constexpr function is still made. */
    return expression->HasSideEffects(context) || !isConstant(context, expression);
}

/* Null unless the statement is a switch, or a loop that starts with a test. */
Link testOf(Stmt *statement)
{
    const Expr *test = nullptr;
    if (const auto *loop = dyn_cast<WhileStmt>(statement))
        test = loop->getCond();
    else if (const auto *counted = dyn_cast<ForStmt>(statement))
        test = counted->getCond();
    else if (const auto *choice = dyn_cast<SwitchStmt>(statement))
        test = choice->getCond();
    return test ? linkTo(statement, test) : nullptr;
}

bool isSwitchedOff(const Stmt *statement)
{
    const char *rule = isa<Expr>(statement)         ? "expression"
                       : isa<ReturnStmt>(statement) ? "return"
                       : isa<IfStmt>(statement)     ? "if"
                                                    : nullptr;
    return rule && pp_rule_is_disabled(rule);
}

/* Of an `if constexpr` or an `if consteval`. */
pp_truth compileTimeTruth(const ASTContext &context, const IfStmt *choice)
{
    bool value = choice->isNegatedConsteval();
    if (choice->isConstexpr() && (choice->getCond()->isValueDependent() ||
                                  !choice->getCond()->EvaluateAsBooleanCondition(value, context, true)))
        return PP_UNSETTLED;
    return value ? PP_ALWAYS : PP_NEVER;
}

} // namespace

/* A statement that no rule takes is left for the accounts to find. */
void Walker::statement(Link link, Link anchor)
{
    Stmt *node = *link;
    if (!node)
        return;
    if (!anchor)
        anchor = link;

    if (!isSwitchedOff(node) && isa<Expr>(node))
        expressionStatement(link, anchor);
    else if (!isSwitchedOff(node) && (container(node, anchor) || controlStatement(node, anchor)))
        accounts.claim(node);
    else if (pp_flow_is_ruled_out(body) && !holdsLabel(node, true))
        accounts.excuse(node);
    witness = PP_NONE;
}

void Walker::child(Stmt *parent, const Stmt *child)
{
    if (child)
        statement(linkTo(parent, child));
}

/* That of an if, a switch or a for, after which the rest is generated whatever it does. */
void Walker::initStatement(Stmt *parent, const Stmt *start)
{
    uint32_t started = witness;
    child(parent, start);
    witness = started;
}

/* False unless the statement merely holds others, or declarations. */
bool Walker::container(Stmt *node, Link anchor)
{
    if (auto *braces = dyn_cast<CompoundStmt>(node))
        block(braces);
    else if (auto *declaration = dyn_cast<DeclStmt>(node))
        declarations(declaration);
    else if (auto *first = dyn_cast<SwitchCase>(node))
        caseLabels(first);
    else if (auto *named = dyn_cast<LabelStmt>(node))
        label(named);
    else if (auto *marked = dyn_cast<AttributedStmt>(node))
        attributed(anchor, marked);
    else if (auto *attempt = dyn_cast<CXXTryStmt>(node))
        tryStatement(attempt);
    else
        return isa<NullStmt>(node);
    return true;
}

bool Walker::controlStatement(Stmt *node, Link anchor)
{
    if (auto *choice = dyn_cast<IfStmt>(node))
        ifStatement(choice, anchor);
    else if (auto *selection = dyn_cast<SwitchStmt>(node))
        switchStatement(selection, anchor);
    else if (auto *plain = dyn_cast<WhileStmt>(node))
        loop(plain, plain->getCond(), plain->getConditionVariable(), nullptr, plain->getBody(), nullptr,
             anchor);
    else if (auto *counted = dyn_cast<ForStmt>(node))
        loop(counted, counted->getCond(), counted->getConditionVariable(), counted->getInit(),
             counted->getBody(), counted->getInc(), anchor);
    else if (auto *repeat = dyn_cast<DoStmt>(node))
        doLoop(repeat);
    else if (auto *range = dyn_cast<CXXForRangeStmt>(node))
        rangeFor(range, anchor);
    else if (auto *pragma = dyn_cast<OMPExecutableDirective>(node))
        directive(pragma, anchor);
    else if (isa<ReturnStmt, CoreturnStmt, BreakStmt, ContinueStmt, GotoStmt, IndirectGotoStmt, AsmStmt>(
                 node))
        jump(node, anchor);
    else
        return false;
    return true;
}

void Walker::expressionStatement(Link link, Link anchor)
{
    auto *value = cast<Expr>(*link);
    accounts.claim(value);
    if (isUnreachable(value))
        return pp_flow_unreachable(body);
    bool stops = body && stopsByConstant(context, value);
    if (body && doesSomething(context, value))
        count(anchor, survey.folds.restore(value->getSourceRange()).getBegin());
    expression(link);
    if (neverCompletes(value))
        pp_flow_leave(body);
    else if (stops)
        pp_flow_leave_by_constant(body);
}

void Walker::block(CompoundStmt *block)
{
    bool unreachableNext = false;
    for (const Stmt *each : llvm::reverse(block->body())) {
        if (unreachableNext)
            noteUnreachableAfter(each);
        unreachableNext = isa<NullStmt>(each) ? unreachableNext : startsUnreachable(each);
    }
    for (Stmt *&each : block->body())
        statement(&each);
}

/* It then also follows whatever the statement ends with. */
void Walker::noteUnreachableAfter(const Stmt *statement)
{
    while (statement && beforeUnreachable.insert(statement).second) {
        if (const auto *braces = dyn_cast<CompoundStmt>(statement)) {
            statement = braces->body_back();
        } else if (const auto *choice = dyn_cast<IfStmt>(statement)) {
            noteUnreachableAfter(choice->getThen());
            statement = choice->getElse();
        } else if (const auto *label = dyn_cast<SwitchCase>(statement)) {
            statement = label->getSubStmt();
        } else if (isa<LabelStmt, AttributedStmt>(statement)) {
            statement = *statement->child_begin();
        }
    }
}

void Walker::tryStatement(CXXTryStmt *attempt)
{
    unsigned handlers = attempt->getNumHandlers();
    pp_flow_if(body, PP_VARIES);
    child(attempt, attempt->getTryBlock());
    for (unsigned i = 0; i < handlers; i++) {
        pp_flow_else(body);
        if (i + 1 < handlers)
            pp_flow_if(body, PP_VARIES);
        child(attempt->getHandler(i), attempt->getHandler(i)->getHandlerBlock());
    }
    for (unsigned i = 0; i < handlers; i++)
        pp_flow_end(body);
}

/* Nothing may come between a loop and its hints, or between musttail and its call. */
void Walker::attributed(Link link, AttributedStmt *attributed)
{
    Stmt *inner = attributed->getSubStmt();
    if (!hasSpecificAttr<MustTailAttr>(attributed->getAttrs()) || !isa<ReturnStmt>(inner))
        return statement(linkTo(attributed, inner), isa<Expr>(inner) ? nullptr : link);

    accounts.claim(inner);
    count(link, inner->getBeginLoc());
    if (auto *tail =
            dyn_cast<CallExpr>(cast<ReturnStmt>(inner)->getRetValue()->IgnoreUnlessSpelledInSource()))
        operands(tail);
    pp_flow_leave(body);
}

void Walker::label(LabelStmt *label)
{
    pp_flow_label(body, label->getDecl(), labelUses.lookup(label->getDecl()));
    /* A loop must stay directly under a label that may be its name. */
    Stmt *inner = label->getSubStmt();
    statement(linkTo(label, inner), compat::hasNamedLoops(context.getLangOpts()) ? testOf(inner) : nullptr);
}

/* Or an asm, which may be one. */
void Walker::jump(Stmt *node, Link anchor)
{
    if (!isa<BreakStmt, ContinueStmt>(node) || pp_flow_is_reached(body))
        count(anchor, node->getBeginLoc());
    if (auto *end = dyn_cast<CoreturnStmt>(node)) {
        const Expr *operand = end->getOperand();
        bool passed = end->getPromiseCall() && !(operand && operand->getType()->isVoidType());
        suspension(end, passed ? end->getPromiseCall() : operand, end->getKeywordLoc());
    } else {
        operands(node);
    }

    if (const Stmt *named = compat::namedTarget(node))
        pp_flow_goto(body, isa<BreakStmt>(node) ? breakLabel(named) : continueLabel(named));
    else if (const auto *direct = dyn_cast<GotoStmt>(node))
        pp_flow_goto(body, direct->getLabel());
    else if (isa<BreakStmt>(node))
        pp_flow_break(body);
    else if (isa<ContinueStmt>(node))
        pp_flow_continue(body);
    else if (!isa<AsmStmt>(node))
        pp_flow_leave(body);
}

void Walker::declarations(DeclStmt *statement)
{
    for (Decl *&declaration : statement->decls()) {
        nested(declaration);
        auto *variable = dyn_cast<VarDecl>(declaration);
        bool runs =
            variable && (isInitialisedAtRunTime(variable) || variable->getType()->isVariableArrayType());
        if (runs) {
            uint32_t tally = statementTally(variable->getLocation());
            uint32_t insertion =
                tally == PP_NONE ? PP_NONE : edits.beforeVariable(statement, variable, tallying(tally));
            survey.unknowns.expect(insertion, std::exchange(witness, insertion), variable->getLocation());
        }
        /* The lengths of arrays, then the initialiser. */
        Decl **end = &declaration + 1;
        for (Stmt *&each : llvm::make_range(StmtIterator(&declaration, end), StmtIterator(end, end))) {
            auto *value = cast_or_null<Expr>(each);
            if (value && variable && !runs) {
                constant(value);
            } else if (value && (runs || !value->HasSideEffects(context))) {
                accounts.claim(value);
                expression(&each);
            }
        }
    }
}

void Walker::conditionVariable(VarDecl *variable, Link anchor)
{
    if (!variable || !variable->getInit())
        return;
    if (!isInitialisedAtRunTime(variable))
        return constant(variable->getInit());
    count(anchor, variable->getLocation());
    accounts.claim(variable->getInit());
    expression(variable->getInitAddress());
}

void Walker::ifStatement(IfStmt *choice, Link anchor)
{
    if (choice->isConsteval() || choice->isConstexpr()) {
        child(choice, choice->getInit());
        conditionVariable(choice->getConditionVariable(), anchor);
        if (choice->isConstexpr())
            constant(choice->getCond());
        return arms(choice, compileTimeTruth(context, choice));
    }

    Decision decision = analyse(linkTo(choice, choice->getCond()), choice->getIfLoc());
    if (isSite(decision))
        count(anchor, choice->getIfLoc());
    initStatement(choice, choice->getInit());
    conditionVariable(choice->getConditionVariable(), anchor);

    if (startsUnreachable(choice->getThen()))
        pp_decision_forbid(decision.shared.get(), true);
    if (choice->getElse() ? startsUnreachable(choice->getElse()) : beforeUnreachable.contains(choice))
        pp_decision_forbid(decision.shared.get(), false);
    decide(decision);
    arms(choice, decision.value());
}

void Walker::arms(IfStmt *choice, pp_truth test)
{
    uint32_t tested = witness = test == PP_VARIES ? witness : PP_NONE;
    pp_flow_if(body, test);
    child(choice, choice->getThen());
    pp_flow_else(body);
    witness = tested;
    child(choice, choice->getElse());
    pp_flow_end(body);
}

} // namespace pp::front
