/* The sites of loops, and their control flow. */
#include "clang-pass/front/walker.h"

namespace pp::front
{

/* A while or a for. Any of its pieces but the content may be null. */
void Walker::loop(Stmt *loop, Expr *test, VarDecl *variable, Stmt *start, Stmt *content, Expr *step,
                  Link anchor)
{
    std::optional<Decision> decision;
    if (test)
        decision = analyse(linkTo(loop, test), loop->getBeginLoc());
    if (decision && isSite(*decision))
        count(anchor, loop->getBeginLoc());
    initStatement(loop, start);

    startLoop(content);
    if (decision) {
        conditionVariable(variable, decision->varies() ? linkTo(loop, test) : anchor);
        if (beforeUnreachable.contains(loop))
            pp_decision_forbid(decision->shared.get(), false);
        decide(*decision);
    }
    pp_truth value = decision ? decision->value() : PP_ALWAYS;
    pp_flow_test(body, value);
    if (value == PP_UNSETTLED)
        witness = PP_NONE;
    child(loop, content);
    nextRound(loop);
    child(loop, step);
    endBreakable(loop);
}

void Walker::doLoop(DoStmt *loop)
{
    startLoop(loop->getBody());
    child(loop, loop->getBody());
    nextRound(loop);
    Decision decision = analyse(linkTo(loop, loop->getCond()), loop->getWhileLoc());
    if (beforeUnreachable.contains(loop))
        pp_decision_forbid(decision.shared.get(), false);
    decide(decision);
    pp_flow_test(body, decision.value());
    endBreakable(loop);
}

void Walker::rangeFor(CXXForRangeStmt *loop, Link anchor)
{
    count(anchor, loop->getForLoc());
    initStatement(loop, loop->getInit());
    auto *range = cast<VarDecl>(loop->getRangeStmt()->getSingleDecl());
    accounts.claim(range->getInit());
    expression(range->getInitAddress());

    startLoop(loop->getBody());
    /* In a template the test may not be built yet. */
    Decision decision = rangeTest(loop, loop->getCond() ? linkTo(loop, loop->getCond()) : nullptr);
    if (beforeUnreachable.contains(loop))
        pp_decision_forbid(decision.shared.get(), false);
    report(decision);
    markLeaf(decision, 0);
    pp_flow_test(body, PP_VARIES);
    child(loop, loop->getBody());
    nextRound(loop);
    endBreakable(loop);
}

/* Its one condition stands at the keyword, and is shown as the range. */
Walker::Decision Walker::rangeTest(CXXForRangeStmt *loop, Link test)
{
    Decision decision(source, loop->getForLoc());
    addLeaf(decision, {test, PP_VARIES, nullptr, loop->getForLoc()}, loop->getRangeInit()->getSourceRange());
    return decision;
}

void Walker::startLoop(const Stmt *content)
{
    pp_flow_loop(body, pp_flow_is_ruled_out(body) && holdsLabel(content, true));
}

void Walker::nextRound(const Stmt *loop)
{
    pp_flow_next(body);
    if (compat::hasNamedLoops(context.getLangOpts()))
        pp_flow_label(body, continueLabel(loop), 0);
}

/* Of a loop or a switch. */
void Walker::endBreakable(const Stmt *statement)
{
    pp_flow_end(body);
    if (compat::hasNamedLoops(context.getLangOpts()))
        pp_flow_label(body, breakLabel(statement), 0);
}

/* To the flow, a break or continue that names its statement is a goto. These identify where it goes. */
const void *Walker::breakLabel(const Stmt *statement)
{
    return statement;
}

const void *Walker::continueLabel(const Stmt *loop)
{
    return reinterpret_cast<const char *>(loop) + 1;
}

} // namespace pp::front
