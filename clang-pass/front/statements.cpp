/* The sites of statements and variables. */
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
Slot testOf(Stmt *statement)
{
    const Expr *test = nullptr;
    if (const auto *loop = dyn_cast<WhileStmt>(statement))
        test = loop->getCond();
    else if (const auto *counted = dyn_cast<ForStmt>(statement))
        test = counted->getCond();
    else if (const auto *choice = dyn_cast<SwitchStmt>(statement))
        test = choice->getCond();
    return test ? slotOf(statement, test) : nullptr;
}

bool leavesUninitialised(const Expr *initialiser)
{
    const auto *construction = dyn_cast<CXXConstructExpr>(initialiser);
    return construction && construction->getConstructor()->isTrivial() && construction->getNumArgs() == 0 &&
           construction->getParenOrBraceRange().isInvalid();
}

} // namespace

bool isInitialisedAtRunTime(const VarDecl *variable)
{
    const Expr *value = variable->getInit();
    if (!value || variable->isConstexpr() || leavesUninitialised(value))
        return false;
    if (variable->hasLocalStorage())
        return true;
    ASTContext &context = variable->getASTContext();
    if (!context.getLangOpts().CPlusPlus)
        return false;
    if (variable->isTemplated())
        return !isConstant(context, value);
    return !variable->hasConstantInitialization() &&
           !value->isConstantInitializer(context, variable->getType()->isReferenceType()) &&
           !variable->evaluateValue();
}

bool holdsLabel(const Stmt *statement, bool casesToo)
{
    if (!statement || isa<Expr>(statement))
        return false;
    if (isa<LabelStmt>(statement) || (casesToo && isa<SwitchCase>(statement)))
        return true;
    return llvm::any_of(statement->children(), [&](const Stmt *child) {
        return holdsLabel(child, casesToo && !isa<SwitchStmt>(statement));
    });
}

Walker::Walker(const Source &source, Edits &edits, const pp_function_facts &facts)
    : source(source), context(source.context), edits(edits), facts(facts),
      body(pp_body_begin(source.unit, &facts))
{
    edits.startBody(facts.traits & PP_IS_PATTERN);
}

Walker::~Walker()
{
    if (body)
        pp_body_end(body);
}

uint32_t Walker::entryTally() const
{
    return body ? pp_body_entry(body) : PP_NONE;
}

void Walker::function(FunctionDecl *function)
{
    if (auto *constructor = dyn_cast<CXXConstructorDecl>(function))
        for (CXXCtorInitializer *&initialiser : constructor->inits())
            if (initialiser->isWritten())
                memberInitialiser(initialiser);
    Stmt *block = function->getBody();
    if (auto *coroutine = dyn_cast<CoroutineBodyStmt>(block))
        block = coroutine->getBody();
    for (Stmt *&child : block->children())
        statement(&child);
}

void Walker::initialiser(Slot slot, SourceLocation name)
{
    count(slot, name);
    expression(slot);
}

void Walker::memberInitialiser(CXXCtorInitializer *&initialiser)
{
    if (!initialiser->isAnyMemberInitializer())
        return operands(initialiser->getInit());
    Slot slot = edits.standIn(initialiser->getInit(), [&initialiser, &arena = context](Stmt *edited) {
        const CXXCtorInitializer *old = initialiser;
        auto replace = [&](auto *member) {
            initialiser =
                new (arena) CXXCtorInitializer(arena, member, old->getMemberLocation(), old->getLParenLoc(),
                                               cast<Expr>(edited), old->getRParenLoc());
        };
        if (old->isIndirectMemberInitializer())
            replace(old->getIndirectMember());
        else
            replace(old->getMember());
        initialiser->setSourceOrder(old->getSourceOrder());
    });
    this->initialiser(slot, initialiser->getMemberLocation());
}

void Walker::statement(Slot slot, Slot anchor)
{
    Stmt *node = *slot;
    if (!node)
        return;
    if (!anchor)
        anchor = slot;

    if (auto *value = dyn_cast<Expr>(node)) {
        if (body && doesSomething(context, value))
            count(anchor, node->getBeginLoc());
        expression(slot);
    } else if (auto *declaration = dyn_cast<DeclStmt>(node)) {
        declarations(declaration);
    } else if (auto *choice = dyn_cast<IfStmt>(node)) {
        ifStatement(choice, anchor);
    } else if (auto *selection = dyn_cast<SwitchStmt>(node)) {
        switchStatement(selection, anchor);
    } else if (auto *label = dyn_cast<SwitchCase>(node)) {
        part(label, label->getSubStmt());
    } else if (auto *loop = dyn_cast<WhileStmt>(node)) {
        Truth truth = loopCondition(loop, loop->getCond(), loop->getConditionVariable(), nullptr, anchor);
        part(loop, loop->getBody(), truth != Truth::False);
    } else if (auto *counted = dyn_cast<ForStmt>(node)) {
        Truth truth = loopCondition(counted, counted->getCond(), counted->getConditionVariable(),
                                    counted->getInit(), anchor);
        part(counted, counted->getInc(), truth != Truth::False);
        part(counted, counted->getBody(), truth != Truth::False);
    } else if (auto *repeat = dyn_cast<DoStmt>(node)) {
        part(repeat, repeat->getBody());
        decide(analyse(slotOf(repeat, repeat->getCond()), repeat->getWhileLoc()));
    } else if (auto *range = dyn_cast<CXXForRangeStmt>(node)) {
        rangeFor(range, anchor);
    } else if (auto *handler = dyn_cast<CXXCatchStmt>(node)) {
        part(handler, handler->getHandlerBlock());
    } else if (auto *marked = dyn_cast<AttributedStmt>(node)) {
        attributed(anchor, marked);
    } else if (auto *pragma = dyn_cast<OMPExecutableDirective>(node)) {
        directive(pragma, anchor);
    } else if (auto *end = dyn_cast<CoreturnStmt>(node)) {
        count(anchor, node->getBeginLoc());
        const Expr *operand = end->getOperand();
        bool passed = end->getPromiseCall() && !(operand && operand->getType()->isVoidType());
        suspension(end, passed ? end->getPromiseCall() : operand, end->getKeywordLoc());
    } else if (isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt, IndirectGotoStmt, AsmStmt>(node)) {
        count(anchor, node->getBeginLoc());
        operands(node);
    } else if (auto *named = dyn_cast<LabelStmt>(node)) {
        /* A loop must stay directly under a label that may be its name. */
        Stmt *inner = named->getSubStmt();
        statement(slotOf(named, inner),
                  compat::hasNamedLoops(context.getLangOpts()) ? testOf(inner) : nullptr);
    } else if (isa<CompoundStmt, CXXTryStmt>(node)) {
        for (Stmt *&child : node->children())
            statement(&child);
    }
}

void Walker::part(Stmt *parent, const Stmt *child, bool live)
{
    if (child && (live || holdsLabel(child, true)))
        statement(slotOf(parent, child));
}

/* Nothing may come between a loop and its hints, or between musttail and its call. */
void Walker::attributed(Slot slot, AttributedStmt *attributed)
{
    Stmt *inner = attributed->getSubStmt();
    if (hasSpecificAttr<MustTailAttr>(attributed->getAttrs()) && isa<ReturnStmt>(inner)) {
        count(slot, inner->getBeginLoc());
        if (auto *tail =
                dyn_cast<CallExpr>(cast<ReturnStmt>(inner)->getRetValue()->IgnoreUnlessSpelledInSource()))
            operands(tail);
        return;
    }
    statement(slotOf(attributed, inner), isa<Expr>(inner) ? nullptr : slot);
}

void Walker::declarations(DeclStmt *statement)
{
    for (Decl *&declaration : statement->decls()) {
        auto *variable = dyn_cast<VarDecl>(declaration);
        if (!variable || !(isInitialisedAtRunTime(variable) || variable->getType()->isVariableArrayType()))
            continue;
        if (body)
            edits.beforeVariable(statement, variable, tallySite(statementTally(variable->getLocation())));
        /* The lengths of arrays, then the initialiser. */
        Decl **end = &declaration + 1;
        for (Stmt *&child : llvm::make_range(StmtIterator(&declaration, end), StmtIterator(end, end)))
            expression(&child);
    }
}

void Walker::conditionVariable(VarDecl *variable, Slot anchor)
{
    if (!variable || !isInitialisedAtRunTime(variable))
        return;
    count(anchor, variable->getLocation());
    expression(variable->getInitAddress());
}

void Walker::ifStatement(IfStmt *choice, Slot anchor)
{
    if (choice->isConsteval())
        return part(choice, choice->isNegatedConsteval() ? choice->getThen() : choice->getElse());

    Decision decision = analyse(slotOf(choice, choice->getCond()), choice->getIfLoc());
    if (choice->isConstexpr()) {
        decision.terms.clear();
    } else if (decision.varies()) {
        count(anchor, choice->getIfLoc());
    }
    part(choice, choice->getInit());
    conditionVariable(choice->getConditionVariable(), anchor);
    decide(decision);
    part(choice, choice->getThen(), decision.truth != Truth::False);
    part(choice, choice->getElse(), decision.truth != Truth::True);
}

Truth Walker::loopCondition(Stmt *loop, Expr *test, VarDecl *variable, const Stmt *start, Slot anchor)
{
    if (!test) {
        part(loop, start);
        return Truth::True;
    }
    Slot slot = slotOf(loop, test);
    Decision decision = analyse(slot, loop->getBeginLoc());
    if (decision.varies())
        count(anchor, loop->getBeginLoc());
    part(loop, start);
    conditionVariable(variable, decision.varies() ? slot : anchor);
    decide(decision);
    return decision.truth;
}

void Walker::rangeFor(CXXForRangeStmt *loop, Slot anchor)
{
    count(anchor, loop->getForLoc());
    part(loop, loop->getInit());
    auto *range = cast<VarDecl>(loop->getRangeStmt()->getSingleDecl());
    if (body && !source.inSystemMacro(loop->getForLoc())) {
        /* In a template the test may not be built yet. */
        Slot test = loop->getCond() ? slotOf(loop, loop->getCond()) : nullptr;
        outcomes(test, loop->getForLoc(), range->getInit()->getSourceRange());
    }
    expression(range->getInitAddress());
    part(loop, loop->getBody());
}

/* OpenMP rebuilds the heads of its loops and the statement of an atomic, so those stay as they are. */
void Walker::directive(OMPExecutableDirective *directive, Slot anchor)
{
    if (!directive->hasAssociatedStmt() || directive->isStandaloneDirective())
        return;
    Stmt *inner = directive->getRawStmt();
    if (isa<OMPAtomicDirective>(directive))
        return count(anchor, inner->getBeginLoc());

    if (auto *nest = dyn_cast<OMPLoopBasedDirective>(directive)) {
        Stmt *innermost = nullptr;
        OMPLoopBasedDirective::doForAllLoops(inner, true, nest->getLoopsNumber(), [&](unsigned, Stmt *loop) {
            count(anchor, loop->getBeginLoc());
            innermost = loop;
            return false;
        });
        if (auto *counted = dyn_cast_or_null<ForStmt>(innermost))
            part(counted, counted->getBody());
        else if (auto *range = dyn_cast_or_null<CXXForRangeStmt>(innermost))
            part(range, range->getBody());
    } else if (isa<CapturedStmt>(directive->getAssociatedStmt())) {
        CapturedStmt *region = directive->getInnermostCapturedStmt();
        statement(edits.standIn(inner, [region](Stmt *edited) {
            /* The statement is held twice, and the region keeps it after its captures. */
            *reinterpret_cast<Slot>(region->capture_init_end()) = edited;
            region->getCapturedDecl()->setBody(edited);
        }));
    } else {
        part(directive, inner);
    }
}

uint32_t Walker::statementTally(SourceLocation at)
{
    pp_position position = source.position(at);
    return body ? pp_body_statement(body, &position) : PP_NONE;
}

void Walker::count(Slot anchor, SourceLocation at)
{
    if (body)
        edits.before(anchor, tallySite(statementTally(at)));
}

} // namespace pp::front
