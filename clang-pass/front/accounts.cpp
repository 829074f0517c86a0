#include "clang-pass/front/accounts.h"

namespace pp::front
{
namespace
{

/* It runs nothing but its children. */
bool onlyHoldsCode(const Stmt *statement)
{
    return isa<CompoundStmt, NullStmt, DeclStmt, LabelStmt, SwitchCase, AttributedStmt, CXXTryStmt,
               CXXCatchStmt, CapturedStmt, CoroutineBodyStmt>(statement);
}

/* Whether its children are operands, which belong to the same site as itself. */
bool hasOperands(const Stmt *node)
{
    return isa<Expr, ReturnStmt, CoreturnStmt, IndirectGotoStmt, AsmStmt>(node);
}

} // namespace

void Accounts::check(const ASTContext &context, const Stmt *root, Report report) const
{
    llvm::DenseSet<const Stmt *> met;
    SmallVector<std::pair<const Stmt *, bool>, 32> waiting{{root, false}};
    while (!waiting.empty()) {
        std::pair<const Stmt *, bool> next = waiting.pop_back_val();
        const Stmt *node = next.first;
        if (excused.contains(node) || !met.insert(node).second)
            continue;
        checkNode(context, node, next.second, report);
        if (!isa<ConstantExpr>(node))
            forEachWrittenChild(node,
                                [&](const Stmt *child) { waiting.emplace_back(child, hasOperands(node)); });
    }
}

void Accounts::checkNode(const ASTContext &context, const Stmt *node, bool covered, Report report) const
{
    const auto *value = dyn_cast<Expr>(node);
    if (!value) {
        if (!claimed.contains(node) && !onlyHoldsCode(node))
            report(node->getBeginLoc(),
                   Twine("a statement that has no counter: ") + node->getStmtClassName());
        return;
    }
    if (!covered && !claimed.contains(value) && !isa<ConstantExpr>(value))
        report(value->getBeginLoc(), "an expression that belongs to no statement");
    if (isDecision(value) && !decided.contains(value) && !isConstant(context, value))
        forEachWrittenChild(value, [&](const Stmt *operand) {
            report(operand->getBeginLoc(), "a decision whose outcomes have no counters");
        });
}

void Unknowns::startBody(const pp_function_facts &facts)
{
    Body &body = bodies.emplace_back(Body{facts.name, facts});
    body.facts.name = body.name.c_str();
    body.facts.symbol = body.facts.label = nullptr;
}

void Unknowns::add(SourceLocation at, const Twine &reason)
{
    add(bodies.back(), at, reason);
}

void Unknowns::expect(uint32_t insertion, uint32_t witness, SourceLocation at)
{
    if (insertion != PP_NONE && witness != PP_NONE)
        expected.push_back({insertion, witness, at, &bodies.back()});
}

void Unknowns::addLost(const llvm::BitVector &generated)
{
    for (const Expected &each : expected)
        if (generated[each.witness] && !generated[each.insertion])
            add(*each.body, each.at, "the compiler generated no code for its counter");
}

/* A walk of its own, since the real one may have ended where code is ruled out. */
void Unknowns::add(const Body &body, SourceLocation at, const Twine &reason)
{
    if (pp_body *walk = pp_body_begin(source.unit, &body.facts)) {
        pp_position position = source.position(at);
        pp_body_unknown(walk, &position, reason.str().c_str());
        pp_body_end(walk);
    }
}

} // namespace pp::front
