/* OpenMP rebuilds its clauses, the heads of its loops and the statement of an atomic, so no marker can go
 * inside those. They are counted from outside, and a decision in one is left for the accounts to find. */
#include "clang-pass/front/walker.h"

namespace pp::front
{
namespace
{

/* The body of a for or a range-for. */
Link contentOf(Stmt *loop)
{
    auto *counted = dyn_cast<ForStmt>(loop);
    return linkTo(loop, counted ? counted->getBody() : cast<CXXForRangeStmt>(loop)->getBody());
}

} // namespace

void Walker::directive(OMPExecutableDirective *directive, Link anchor)
{
    for (const Expr *value : clauseExpressions(directive)) {
        accounts.claim(value);
        if (value->HasSideEffects(context) && !isConstant(context, value))
            count(anchor, value->getBeginLoc());
    }
    if (!directive->hasAssociatedStmt() || directive->isStandaloneDirective())
        return;

    Stmt *inner = directive->getRawStmt();
    if (isa<OMPAtomicDirective>(directive))
        return atomic(inner, anchor);
    /* Another thread may run the block, so what follows does not depend on how it ends. */
    pp_flow_if(body, PP_VARIES);
    if (auto *nest = dyn_cast<OMPLoopBasedDirective>(directive)) {
        sharedLoops(nest, anchor);
    } else if (isa<CapturedStmt>(directive->getAssociatedStmt())) {
        CapturedStmt *region = directive->getInnermostCapturedStmt();
        statement(edits.standIn(inner, [region](Stmt *edited) {
            /* The statement is held twice, and the region keeps it after its captures. */
            *reinterpret_cast<Link>(region->capture_init_end()) = edited;
            region->getCapturedDecl()->setBody(edited);
        }));
    } else {
        child(directive, inner);
    }
    pp_flow_end(body);
}

void Walker::atomic(Stmt *update, Link anchor)
{
    if (auto *pair = dyn_cast<CompoundStmt>(update)) {
        for (Stmt *each : pair->body())
            atomic(each, anchor);
    } else if (isa<Expr>(update)) {
        accounts.claim(update);
        count(anchor, update->getBeginLoc());
    }
}

/* A nest with other code between its loops, or with a loop that another directive transforms, is unknown. */
void Walker::sharedLoops(OMPLoopBasedDirective *nest, Link anchor)
{
    unsigned depth = 0;
    for (Stmt *loop = nest->getRawStmt()->IgnoreContainers(); isa<ForStmt, CXXForRangeStmt>(loop);
         loop = (*contentOf(loop))->IgnoreContainers()) {
        sharedLoop(loop, anchor, nest->getLoopsNumber() == 1);
        if (++depth == nest->getLoopsNumber()) {
            startLoop(loop);
            pp_flow_test(body, PP_VARIES);
            statement(contentOf(loop));
            nextRound(loop);
            return endBreakable(loop);
        }
    }
}

/* A thread that meets the directive starts the loop once, and ends it once. Each round of a loop that is
 * `alone` has passed its test and taken its step; in a nest, only the rounds of the innermost exist. */
void Walker::sharedLoop(Stmt *loop, Link anchor, bool alone)
{
    accounts.claim(loop);
    count(anchor, loop->getBeginLoc());
    auto *counted = dyn_cast<ForStmt>(loop);
    auto *range = dyn_cast<CXXForRangeStmt>(loop);
    if (Stmt *start = counted ? counted->getInit() : range->getRangeStmt()) {
        accounts.claim(start);
        if (isa<DeclStmt>(start))
            forEachWrittenChild(start, [&](const Stmt *value) { accounts.claim(value); });
        if (counted)
            count(anchor, start->getBeginLoc());
    }
    if (!alone) {
        if (!pp_flow_is_ruled_out(body))
            survey.unknowns.add(loop->getBeginLoc(), "the test of a loop that OpenMP merges with others");
        return;
    }

    Decision decision = counted ? Decision(source, counted->getForLoc()) : rangeTest(range, nullptr);
    if (counted) {
        SourceRange test = leafTokens(counted->getCond());
        addLeaf(decision, {nullptr, PP_VARIES, nullptr, test.getBegin()}, test);
        accounts.claim(counted->getCond());
        accounts.claim(counted->getInc());
    }
    report(decision);
    pp_leaf_tallies tallies = pp_decision_leaf_tallies(decision.shared.get(), 0);
    for (uint32_t tally : {tallies.start, tallies.outcome[false]})
        if (tally != PP_NONE)
            edits.after(anchor, tallying(tally));
    for (uint32_t tally : {tallies.start, tallies.outcome[true]})
        mark(contentOf(loop), tally, decision.leaves.front().start);
    if (counted)
        count(contentOf(loop), counted->getInc()->getBeginLoc());
}

} // namespace pp::front
