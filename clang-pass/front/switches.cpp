/* The outcomes of switch statements. */
#include "clang-pass/front/spelling.h"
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
        while (const auto *label = dyn_cast_or_null<SwitchCase>(statement)) {
            if (!stacking)
                bodies.emplace_back();
            bodies.back().push_back(label);
            stacking = true;
            statement = label->getSubStmt();
        }
        if (!statement)
            return;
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

bool hasDefault(const SwitchStmt *choice)
{
    const SwitchCase *label = choice->getSwitchCaseList();
    while (label && !isa<DefaultStmt>(label))
        label = label->getNextSwitchCase();
    return label != nullptr;
}

/* The label that a constant test selects, which may be none. Unset if that depends on the instantiation. */
std::optional<const SwitchCase *> constantSelection(const ASTContext &context, const SwitchStmt *choice)
{
    Expr::EvalResult result;
    if (choice->getCond()->isInstantiationDependent() || !choice->getCond()->EvaluateAsInt(result, context))
        return std::nullopt;
    const llvm::APSInt &value = result.Val.getInt();
    const SwitchCase *fallback = nullptr;
    for (const SwitchCase *label = choice->getSwitchCaseList(); label; label = label->getNextSwitchCase()) {
        if (isa<DefaultStmt>(label)) {
            fallback = label;
            continue;
        }
        const auto *valued = cast<CaseStmt>(label);
        if (valued->getLHS()->isInstantiationDependent() || lastValue(valued)->isInstantiationDependent())
            return std::nullopt;
        CaseRange range = rangeOf(context, valued, PP_NONE);
        if (llvm::APSInt::compareValues(range.low, value) <= 0 &&
            llvm::APSInt::compareValues(value, range.high) <= 0)
            return label;
    }
    return fallback;
}

} // namespace

void Walker::switchStatement(SwitchStmt *choice, Link anchor)
{
    Expr *test = choice->getCond();
    bool varies = !isConstant(context, test);
    if (varies)
        count(anchor, choice->getSwitchLoc());
    initStatement(choice, choice->getInit());
    conditionVariable(choice->getConditionVariable(), anchor);

    std::optional<const SwitchCase *> selected;
    if (varies) {
        if (body && !source.token(choice->getSwitchLoc()).muted)
            switchOutcomes(choice);
        accounts.claim(test);
        expression(linkTo(choice, test));
    } else {
        constant(test);
        selected = constantSelection(context, choice);
    }

    bool matches = selected ? *selected != nullptr : hasDefault(choice);
    pp_flow_switch(body, matches ? PP_NEVER : selected ? PP_ALWAYS : PP_VARIES);
    std::swap(selectedLabel, selected);
    witness = PP_NONE;
    child(choice, choice->getBody());
    selectedLabel = selected;
    endBreakable(choice);
}

/* Thousands may be stacked, each the child of the one before. */
void Walker::caseLabels(SwitchCase *label)
{
    for (;; label = cast<SwitchCase>(label->getSubStmt())) {
        pp_flow_case(body, !selectedLabel || *selectedLabel == label);
        if (const auto *valued = dyn_cast<CaseStmt>(label)) {
            accounts.excuse(valued->getLHS());
            accounts.excuse(lastValue(valued));
        }
        if (!isa<SwitchCase>(label->getSubStmt()))
            return child(label, label->getSubStmt());
    }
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
        texts.push_back(first ? spelling(context, {first->getCaseLoc(), lastValue(first)->getEndLoc()})
                              : "default");
    }
    std::vector<pp_case> names;
    names.reserve(texts.size() + 1);
    for (size_t i = 0; i < bodies.size(); i++)
        names.push_back({texts[i].c_str(), startsUnreachable(bodies[i].back())});
    if (fallback == bodies.size())
        names.push_back({nullptr, beforeUnreachable.contains(choice)});

    pp_token keyword = source.token(choice->getSwitchLoc());
    std::string text = spelling(context, survey.folds.restore(choice->getCond()->getSourceRange()));
    uint32_t first = pp_body_switch(body, &keyword, text.c_str(), names.data(), names.size());
    if (first == PP_NONE || (facts.traits & PP_IS_PATTERN))
        return;

    Insertion insertion = tallying(first + fallback);
    insertion.kind = Insertion::Switch;
    for (size_t i = 0; i < bodies.size(); i++)
        for (const SwitchCase *label : bodies[i])
            if (const auto *value = dyn_cast<CaseStmt>(label))
                insertion.cases.push_back(rangeOf(context, value, first + i));
    survey.unknowns.expect(edits.afterValue(linkTo(choice, choice->getCond()), std::move(insertion)), witness,
                           choice->getSwitchLoc());
}

} // namespace pp::front
