/* Conditions: their leaves, which of those are constant, and the arms of ?:. */
#include "clang-pass/front/walker.h"

#include <clang/Basic/Builtins.h>

namespace pp::front
{
namespace
{

/* A guess, for a template that cannot be evaluated. */
bool readsRunTimeValue(const Stmt *node)
{
    if (!node || isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(node))
        return false;
    if (const auto *name = dyn_cast<DeclRefExpr>(node)) {
        const auto *variable = dyn_cast<VarDecl>(name->getDecl());
        if (!variable)
            return isa<BindingDecl>(name->getDecl());
        bool fixed = variable->getType().isConstQualified() && !isa<ParmVarDecl>(variable) &&
                     variable->getInit() && !variable->hasLocalStorage();
        return !variable->isConstexpr() && !fixed;
    }
    return isa<CallExpr, CXXThisExpr, CXXDependentScopeMemberExpr, CXXNewExpr, CXXThrowExpr, StmtExpr>(
               node) ||
           llvm::any_of(node->children(), readsRunTimeValue);
}

bool callsBuiltin(const Expr *expression, unsigned builtin)
{
    const auto *call = dyn_cast<CallExpr>(expression);
    return call && call->getBuiltinCallee() == builtin;
}

/* Looks through whatever keeps or inverts a truth value. */
Expr *peel(Expr *expression, bool &negated)
{
    for (;;) {
        expression = expression->IgnoreParens();
        auto *unary = dyn_cast<UnaryOperator>(expression);
        auto *conversion = dyn_cast<CastExpr>(expression);
        if (auto *full = dyn_cast<ExprWithCleanups>(expression)) {
            expression = full->getSubExpr();
        } else if (unary && unary->getOpcode() == UO_LNot) {
            negated = !negated;
            expression = unary->getSubExpr();
        } else if (conversion &&
                   (conversion->getType()->isBooleanType() ||
                    (isa<ImplicitCastExpr>(conversion) && conversion->getCastKind() == CK_IntegralCast))) {
            expression = conversion->getSubExpr();
        } else if (callsBuiltin(expression, Builtin::BI__builtin_expect) ||
                   callsBuiltin(expression, Builtin::BI__builtin_expect_with_probability)) {
            expression = cast<CallExpr>(expression)->getArg(0);
        } else {
            return expression;
        }
    }
}

Truth truthOf(const ASTContext &context, Expr *leaf)
{
    if (isConstant(context, leaf)) {
        bool value = false;
        if (leaf->isInstantiationDependent())
            return Truth::Unsettled;
        if (leaf->EvaluateAsBooleanCondition(value, context))
            return value ? Truth::True : Truth::False;
    }
    bool negated = false;
    return callsBuiltin(peel(leaf, negated), Builtin::BI__builtin_constant_p) ? Truth::Unsettled
                                                                              : Truth::Varies;
}

Truth opposite(Truth truth)
{
    return truth == Truth::True ? Truth::False : truth == Truth::False ? Truth::True : truth;
}

/* `decisive` is False for && and True for ||. */
Truth combine(Truth left, Truth right, Truth decisive)
{
    if (left == decisive || right == decisive)
        return decisive;
    return left == opposite(decisive) || right == Truth::Varies ? right : left;
}

} // namespace

bool isConstant(const ASTContext &context, const Expr *expression)
{
    if (expression->isInstantiationDependent() || expression->getType().isNull())
        return !readsRunTimeValue(expression);
    return expression->isEvaluatable(context);
}

bool Walker::Decision::varies() const
{
    return llvm::any_of(terms, [](const Term &term) { return term.leaf && term.truth == Truth::Varies; });
}

/* `owner` is the keyword or operator that tests the expression. */
Walker::Decision Walker::analyse(Slot slot, SourceLocation owner)
{
    Decision decision;
    decision.truth = addTerms(decision, slot, source.inSystemMacro(owner), true);
    return decision;
}

Truth Walker::addTerms(Decision &decision, Slot slot, bool silent, bool live)
{
    auto *whole = cast<Expr>(*slot);
    bool negated = false;
    auto *logical = dyn_cast<BinaryOperator>(peel(whole, negated));
    if (!logical || !logical->isLogicalOp() || logical->getType()->isVectorType()) {
        Truth truth = live ? truthOf(context, whole) : Truth::False;
        decision.terms.push_back({PP_NOT, slot, truth, truth == Truth::Varies && body && !silent});
        return truth;
    }

    bool conjunction = logical->getOpcode() == BO_LAnd;
    Truth decisive = conjunction ? Truth::False : Truth::True;
    silent = silent || source.inSystemMacro(logical->getOperatorLoc());
    auto operand = logical->child_begin();
    Truth left = addTerms(decision, &*operand, silent, live);
    Truth right = addTerms(decision, &*++operand, silent, live && left != decisive);
    Truth truth = combine(left, right, decisive);
    decision.terms.push_back({conjunction ? PP_AND : PP_OR, nullptr, truth, false});
    if (!negated)
        return truth;
    decision.terms.push_back({PP_NOT, nullptr, opposite(truth), false});
    return opposite(truth);
}

void Walker::decide(const Decision &decision)
{
    if (decision.terms.empty())
        return;
    const pp_token nowhere = {{}, {}, false};
    pp_decision *shared = pp_decision_new(&nowhere);
    SourceLocation start;
    for (const Term &term : decision.terms) {
        if (!term.leaf) {
            pp_decision_add_operator(shared, term.code, &nowhere);
            continue;
        }
        const Expr *written = cast<Expr>(*term.leaf)->IgnoreUnlessSpelledInSource();
        pp_position at = source.position(written->getBeginLoc());
        pp_token first = {at, at, false};
        first.position.origin = PP_FROM_FILE;
        pp_truth value = term.reported                ? PP_VARIES
                         : term.truth == Truth::True  ? PP_ALWAYS
                         : term.truth == Truth::False ? PP_NEVER
                                                      : PP_UNSETTLED;
        pp_decision_add_leaf(shared, value, &first,
                             term.reported ? source.spelling(written->getSourceRange()).c_str() : nullptr);
        start = start.isValid() ? start : written->getBeginLoc();
    }
    if (const char *warning = pp_decision_report(shared, body)) {
        DiagnosticsEngine &diagnostics = context.getDiagnostics();
        diagnostics.Report(start, diagnostics.getCustomDiagID(DiagnosticsEngine::Warning, "profplug: %0"))
            << warning;
    }
    uint32_t leaf = 0;
    for (const Term &term : decision.terms) {
        if (!term.leaf)
            continue;
        markLeaf(term.leaf, pp_decision_leaf_tallies(shared, leaf++));
        if (term.truth == Truth::Varies)
            expression(term.leaf);
    }
    pp_decision_free(shared);
}

void Walker::markLeaf(Slot slot, pp_leaf_tallies tallies)
{
    if (slot && tallies.start != PP_NONE) {
        edits.onOutcome(slot, tallies.outcome[false], tallies.outcome[true]);
        edits.before(slot, tallySite(tallies.start));
    }
}

void Walker::outcomes(Slot slot, SourceLocation at, SourceRange text)
{
    pp_token first = {source.position(at), source.position(at), false};
    markLeaf(slot, pp_body_condition(body, &first, source.spelling(text).c_str()));
}

/* The arms are counted on the condition's outcomes: an arm may be an lvalue, a throw or an object to elide.
 */
void Walker::conditional(Slot slot, AbstractConditionalOperator *choice)
{
    auto *gnu = dyn_cast<BinaryConditionalOperator>(choice);
    Slot test = slotOf(choice, choice->getCond());
    Decision decision = analyse(test, choice->getQuestionLoc());
    if (gnu) /* The test only names the first operand's value. */
        decision.terms.front().truth = decision.truth = truthOf(context, gnu->getCommon());
    if (!decision.varies() && isConstant(context, choice))
        return;
    if (!gnu || decision.varies())
        decide(decision);
    if (gnu && decision.varies())
        expression(slotOf(choice, gnu->getCommon()));

    auto arm = [&](const Expr *value, bool live) {
        if (!live)
            return PP_NONE;
        uint32_t tally = statementTally(value->IgnoreUnlessSpelledInSource()->getBeginLoc());
        expression(slotOf(choice, value));
        return tally;
    };
    uint32_t ifTrue = arm(choice->getTrueExpr(), !gnu && decision.truth != Truth::False);
    uint32_t ifFalse = arm(choice->getFalseExpr(), decision.truth != Truth::True);
    if (!body)
        return;
    if (decision.varies() || decision.truth == Truth::Unsettled)
        edits.onOutcome(test, ifFalse, ifTrue);
    else
        edits.before(slot, tallySite(decision.truth == Truth::True ? ifTrue : ifFalse));
}

} // namespace pp::front
