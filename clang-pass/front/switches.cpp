/* The outcomes of switch statements. */
#include "clang-pass/front/walker.h"

namespace pp::front
{
namespace
{

/* The labels of a switch in source order, grouped by the body that they lead to. */
class CaseBodies
{
public:
    explicit CaseBodies(const SwitchStmt *choice)
    {
        scan(choice->getBody());
    }

    std::vector<SmallVector<const SwitchCase *, 2>> bodies;

private:
    void scan(const Stmt *statement)
    {
        if (!statement)
            return;
        if (const auto *label = dyn_cast<SwitchCase>(statement)) {
            if (!stacking)
                bodies.emplace_back();
            bodies.back().push_back(label);
            stacking = true;
            return scan(label->getSubStmt());
        }
        bool runs = !isa<CompoundStmt, LabelStmt, AttributedStmt, NullStmt>(statement);
        stacking = stacking && !runs;
        if (isa<Expr, SwitchStmt>(statement))
            return;
        for (const Stmt *child : statement->children()) {
            scan(child);
            stacking = stacking && !runs;
        }
    }

    bool stacking = false; /* nothing has run since the last label */
};

const Expr *lastValue(const CaseStmt *label)
{
    return label->getRHS() ? label->getRHS() : label->getLHS();
}

CaseRange rangeOf(const ASTContext &context, const CaseStmt *label, uint32_t tally)
{
    return {label->getLHS()->EvaluateKnownConstInt(context), lastValue(label)->EvaluateKnownConstInt(context),
            tally};
}

const SwitchCase *labelFor(const ASTContext &context, const SwitchStmt *choice, const llvm::APSInt &value)
{
    const SwitchCase *fallback = nullptr;
    for (const SwitchCase *label = choice->getSwitchCaseList(); label; label = label->getNextSwitchCase()) {
        if (isa<DefaultStmt>(label)) {
            fallback = label;
            continue;
        }
        CaseRange range = rangeOf(context, cast<CaseStmt>(label), PP_NONE);
        if (llvm::APSInt::compareValues(range.low, value) <= 0 &&
            llvm::APSInt::compareValues(value, range.high) <= 0)
            return label;
    }
    return fallback;
}

bool holds(const Stmt *statement, const Stmt *wanted)
{
    return statement && (statement == wanted || llvm::any_of(statement->children(), [&](const Stmt *child) {
                             return holds(child, wanted);
                         }));
}

bool endsInJump(const Stmt *statement)
{
    if (const auto *label = dyn_cast<SwitchCase>(statement))
        return endsInJump(label->getSubStmt());
    if (const auto *block = dyn_cast<CompoundStmt>(statement))
        return !block->body_empty() && endsInJump(block->body_back());
    return isa<BreakStmt, ContinueStmt, ReturnStmt, GotoStmt>(statement);
}

} // namespace

void Walker::switchStatement(SwitchStmt *choice, Slot anchor)
{
    bool constant = isConstant(context, choice->getCond());
    if (!constant)
        count(anchor, choice->getSwitchLoc());
    part(choice, choice->getInit());
    conditionVariable(choice->getConditionVariable(), anchor);
    if (constant)
        return constantSwitch(choice);

    if (body && !source.inSystemMacro(choice->getSwitchLoc()))
        switchOutcomes(choice);
    expression(slotOf(choice, choice->getCond()));
    part(choice, choice->getBody());
}

void Walker::switchOutcomes(SwitchStmt *choice)
{
    auto bodies = CaseBodies(choice).bodies;
    std::vector<std::string> texts;
    size_t fallback = bodies.size();
    for (const auto &labels : bodies) {
        if (llvm::any_of(labels, [](const SwitchCase *label) { return isa<DefaultStmt>(label); }))
            fallback = texts.size();
        const auto *first = dyn_cast<CaseStmt>(labels.front());
        texts.push_back(first ? source.spelling({first->getCaseLoc(), lastValue(first)->getEndLoc()})
                              : "default");
    }
    std::vector<pp_case> names;
    names.reserve(texts.size() + 1);
    for (const std::string &text : texts)
        names.push_back({text.c_str(), false});
    if (fallback == bodies.size())
        names.push_back({nullptr, false});

    pp_position position = source.position(choice->getSwitchLoc());
    std::string text = source.spelling(choice->getCond()->getSourceRange());
    uint32_t first = pp_body_switch(body, &position, text.c_str(), names.data(), names.size());
    if (first == PP_NONE || (facts.traits & PP_IS_PATTERN))
        return;

    Site site = tallySite(first + fallback);
    site.kind = Site::Switch;
    for (size_t i = 0; i < bodies.size(); i++)
        for (const SwitchCase *label : bodies[i])
            if (const auto *value = dyn_cast<CaseStmt>(label))
                site.cases.push_back(rangeOf(context, value, first + i));
    edits.afterValue(slotOf(choice, choice->getCond()), std::move(site));
}

/* Only the statements from the matching label to the next jump can run. */
void Walker::constantSwitch(SwitchStmt *choice)
{
    if ((facts.traits & PP_IS_PATTERN) || !isa<CompoundStmt>(choice->getBody()))
        return part(choice, choice->getBody());
    const SwitchCase *taken = labelFor(context, choice, choice->getCond()->EvaluateKnownConstInt(context));
    bool live = false;
    for (Stmt *&child : choice->getBody()->children()) {
        live = live || holds(child, taken) || holdsLabel(child, false);
        if (live)
            statement(&child);
        live = live && !endsInJump(child);
    }
}

} // namespace pp::front
