/* Finds the operators and leaves of decisions for core/unit/decision.h, and marks the leaves. */
#include "clang-pass/front/spelling.h"
#include "clang-pass/front/walker.h"

#include <clang/Basic/Builtins.h>

namespace pp::front
{
namespace
{

bool callsBuiltin(const Expr *expression, unsigned builtin)
{
    const auto *call = dyn_cast<CallExpr>(expression);
    return call && call->getBuiltinCallee() == builtin;
}

/* The operand, if the node only keeps or inverts its truth; else null. */
Expr *truthOperand(Expr *node)
{
    if (auto *parentheses = dyn_cast<ParenExpr>(node))
        return parentheses->getSubExpr();
    if (auto *full = dyn_cast<ExprWithCleanups>(node))
        return full->getSubExpr();
    if (auto *unary = dyn_cast<UnaryOperator>(node))
        return unary->getOpcode() == UO_LNot || unary->getOpcode() == UO_Extension ? unary->getSubExpr()
                                                                                   : nullptr;
    if (auto *conversion = dyn_cast<CastExpr>(node)) {
        bool keeps =
            conversion->getCastKind() == CK_IntegralCast || conversion->getCastKind() == CK_LValueToRValue;
        return conversion->getType()->isBooleanType() || (keeps && isa<ImplicitCastExpr>(conversion))
                   ? conversion->getSubExpr()
                   : nullptr;
    }
    bool expects = callsBuiltin(node, Builtin::BI__builtin_expect) ||
                   callsBuiltin(node, Builtin::BI__builtin_expect_with_probability);
    return expects ? cast<CallExpr>(node)->getArg(0) : nullptr;
}

pp_truth truthOf(const ASTContext &context, Expr *leaf)
{
    if (isConstant(context, leaf)) {
        bool value = false;
        if (leaf->isInstantiationDependent())
            return PP_UNSETTLED;
        if (leaf->EvaluateAsBooleanCondition(value, context))
            return value ? PP_ALWAYS : PP_NEVER;
    }
    while (Expr *operand = truthOperand(leaf))
        leaf = operand;
    return callsBuiltin(leaf, Builtin::BI__builtin_constant_p) ? PP_UNSETTLED : PP_VARIES;
}

/* The innermost of a leaf and the parentheses around it that the file spells, as it does IS_SMALL(n). */
SourceRange shownTokens(const ASTContext &context, const Expr *leaf, SourceRange tokens)
{
    SourceRange shown = tokens;
    if (tokens.getBegin().isFileID() || !textInFile(context, tokens).empty())
        return shown;
    while (const auto *parentheses = dyn_cast<ParenExpr>(leaf->IgnoreImplicit())) {
        if (!textInFile(context, parentheses->getSourceRange()).empty())
            shown = parentheses->getSourceRange();
        leaf = parentheses->getSubExpr();
    }
    return shown;
}

} // namespace

Walker::Decision::Decision(const Source &source, SourceLocation owner)
    : shared(nullptr, pp_decision_free), owner(owner)
{
    pp_token token = source.token(owner);
    shared.reset(pp_decision_new(&token));
}

pp_truth Walker::Decision::value() const
{
    return pp_decision_value(shared.get());
}

bool Walker::Decision::varies() const
{
    return pp_decision_varies(shared.get());
}

/* Otherwise Clang may know the value of a leaf that core does not, and generate no code for some others. */
bool Walker::Decision::isSettled() const
{
    return llvm::none_of(leaves, [](const Leaf &leaf) { return leaf.value == PP_UNSETTLED; });
}

/* Whether the keyword that tests it is a site. `N > 0 && v > N` is a constant when N is 0, but its statement
 * runs in every instantiation, and the counts must add up. */
bool Walker::isSite(const Decision &decision) const
{
    auto varies = [](const Leaf &leaf) { return leaf.value == PP_VARIES; };
    return facts.traits & PP_IS_TEMPLATE ? llvm::any_of(decision.leaves, varies) : decision.varies();
}

/* `owner` is the keyword or operator that tests the expression. */
Walker::Decision Walker::analyse(Link link, SourceLocation owner)
{
    Decision decision(source, owner);
    accounts.claim(*link);
    addOperand(decision, link);
    return decision;
}

void Walker::addOperand(Decision &decision, Link link)
{
    auto *whole = cast<Expr>(*link);
    bool negated = false;
    Expr *peeled = peel(whole, negated);
    const CXXFoldExpr *fold = foldAt(peeled->IgnoreUnlessSpelledInSource());
    auto *logical = !fold && isDecision(peeled) ? dyn_cast<BinaryOperator>(peeled) : nullptr;
    pp_token token = logical ? source.token(logical->getOperatorLoc()) : pp_token{};
    if (!logical || !pp_decision_splits(decision.shared.get(), &token)) {
        SourceRange tokens = leafTokens(whole);
        return addLeaf(decision, {link, truthOf(context, whole), fold, tokens.getBegin()},
                       body ? shownTokens(context, whole, tokens) : tokens);
    }

    accounts.claimDecision(logical);
    for (Stmt *&operand : logical->children())
        addOperand(decision, &operand);
    pp_decision_add_operator(decision.shared.get(), logical->getOpcode() == BO_LAnd ? PP_AND : PP_OR, &token);
    if (negated)
        pp_decision_add_operator(decision.shared.get(), PP_NOT, nullptr);
}

void Walker::addLeaf(Decision &decision, Leaf leaf, SourceRange tokens)
{
    pp_token first = source.token(leaf.start);
    std::string text = body && leaf.value == PP_VARIES ? spelling(context, tokens) : "";
    pp_decision_add_leaf(decision.shared.get(), leaf.value, &first, text.c_str());
    decision.leaves.push_back(leaf);
}

/* Looks through whatever keeps or inverts a truth value, as far as a fold. */
Expr *Walker::peel(Expr *expression, bool &negated) const
{
    for (Expr *operand; !foldAt(expression) && (operand = truthOperand(expression)); expression = operand)
        if (const auto *unary = dyn_cast<UnaryOperator>(expression))
            negated = negated != (unary->getOpcode() == UO_LNot);
    return expression;
}

/* The fold over && or || that starts at this node, unless the walk is already inside it. */
const CXXFoldExpr *Walker::foldAt(const Expr *node) const
{
    const CXXFoldExpr *fold = survey.folds.logicalAt(node);
    return fold && !openFolds.contains(fold) && node == node->IgnoreUnlessSpelledInSource() ? fold : nullptr;
}

/* Inside any parentheses. */
SourceRange Walker::leafTokens(const Expr *leaf) const
{
    const Expr *written = leaf->IgnoreUnlessSpelledInSource();
    const CXXFoldExpr *fold = foldAt(written);
    return fold ? Folds::inside(fold) : survey.folds.restore(written->getSourceRange());
}

void Walker::report(Decision &decision)
{
    if (const char *warning = pp_decision_report(decision.shared.get(), body)) {
        DiagnosticsEngine &diagnostics = context.getDiagnostics();
        diagnostics.Report(decision.owner,
                           diagnostics.getCustomDiagID(DiagnosticsEngine::Warning, "profplug: %0"))
            << warning;
    }
}

/* Reports it, marks its leaves and walks them. */
void Walker::decide(Decision &decision)
{
    report(decision);
    uint32_t before = decision.isSettled() ? witness : PP_NONE;
    for (uint32_t number = 0; number < decision.leaves.size(); number++) {
        witness = before;
        markLeaf(decision, number);
        pp_flow_if(body, pp_decision_reaches(decision.shared.get(), number) ? PP_VARIES : PP_NEVER);
        insideLeaf(decision.leaves[number]);
        pp_flow_end(body);
    }
    witness = before;
}

void Walker::markLeaf(const Decision &decision, uint32_t number)
{
    const Leaf &leaf = decision.leaves[number];
    pp_leaf_tallies tallies = pp_decision_leaf_tallies(decision.shared.get(), number);
    if (leaf.link && (tallies.outcome[false] != PP_NONE || tallies.outcome[true] != PP_NONE))
        edits.onOutcome(leaf.link, tallies.outcome[false], tallies.outcome[true]);
    if (leaf.link && tallies.start != PP_NONE)
        mark(leaf.link, tallies.start, leaf.start);
}

void Walker::insideLeaf(const Leaf &leaf)
{
    if (leaf.value != PP_VARIES)
        return constant(cast<Expr>(*leaf.link));
    if (leaf.fold) {
        openFolds.insert(leaf.fold);
        witness = PP_NONE; /* a constant among its operands keeps the later ones from being generated */
    }
    expression(leaf.link);
    openFolds.erase(leaf.fold);
}

/* An && or || that nothing tests, or else a piece of the fold that the walk is inside. */
void Walker::logical(Link link)
{
    auto *node = cast<Expr>(*link);
    const CXXFoldExpr *fold = survey.folds.logicalAt(node);
    if (isa<CXXFoldExpr>(node) || (fold && fold->getEllipsisLoc() == node->getExprLoc())) {
        if (fold)
            accounts.claimDecision(node);
        return operands(node);
    }
    Decision decision = analyse(link, node->getExprLoc());
    decide(decision);
}

void Walker::conditional(Link link, AbstractConditionalOperator *choice)
{
    if (pp_rule_is_disabled("choice"))
        return;
    auto *gnu = dyn_cast<BinaryConditionalOperator>(choice);
    Link test = linkTo(choice, choice->getCond());
    Decision decision =
        gnu ? Decision(source, choice->getQuestionLoc()) : analyse(test, choice->getQuestionLoc());
    if (gnu) { /* The test only names the first operand's value. */
        SourceRange tokens = leafTokens(gnu->getCommon());
        addLeaf(decision,
                {test, truthOf(context, gnu->getCommon()),
                 foldAt(gnu->getCommon()->IgnoreUnlessSpelledInSource()), tokens.getBegin()},
                shownTokens(context, gnu->getCommon(), tokens));
    }
    if (!decision.varies() && isConstant(context, choice))
        return constant(choice);
    accounts.claimDecision(choice);

    const Expr *arms[] = {choice->getFalseExpr(), gnu ? nullptr : choice->getTrueExpr()};
    for (bool value : {true, false}) {
        if (!arms[value])
            continue;
        pp_token first = source.token(leafTokens(arms[value]).getBegin());
        pp_decision_add_arm(decision.shared.get(), value, &first);
        if (startsUnreachable(arms[value]))
            pp_decision_forbid(decision.shared.get(), value);
    }
    uint32_t before = witness;
    decide(decision);
    if (uint32_t tally = pp_decision_start_tally(decision.shared.get()); tally != PP_NONE)
        mark(link, tally, choice->getQuestionLoc());
    if (gnu)
        insideLeaf({linkTo(choice, gnu->getCommon()), decision.value(), decision.leaves.front().fold, {}});

    uint32_t tested = decision.isSettled() ? before : PP_NONE;
    pp_flow_if(body, decision.value());
    for (bool value : {true, false}) {
        witness = tested;
        if (arms[value])
            expression(linkTo(choice, arms[value]));
        (value ? pp_flow_else : pp_flow_end)(body);
    }
    witness = before;
}

/* A fold that nothing tests. That of a pack of one has its operand's type and value. */
void Walker::foldValue(Link link, const CXXFoldExpr *fold)
{
    auto *whole = cast<Expr>(*link);
    QualType type = whole->getType();
    uint32_t before = witness;
    Leaf leaf = {link, PP_VARIES, fold, Folds::inside(fold).getBegin()};
    bool overloaded = isa<CXXOperatorCallExpr>(whole) && whole->getExprLoc() == fold->getEllipsisLoc();
    if (type->isDependentType() || (type->isScalarType() && !overloaded)) {
        leaf.value = truthOf(context, whole);
        Decision decision(source, fold->getEllipsisLoc());
        addLeaf(decision, leaf, Folds::inside(fold));
        report(decision);
        pp_leaf_tallies tallies = pp_decision_leaf_tallies(decision.shared.get(), 0);
        if (tallies.start != PP_NONE && !edits.onValue(link, tallies.outcome[false], tallies.outcome[true]))
            survey.unknowns.add(leaf.start, "a fold whose value cannot be read without changing the program");
        mark(link, tallies.start, leaf.start);
    }
    insideLeaf(leaf);
    witness = before;
}

} // namespace pp::front
