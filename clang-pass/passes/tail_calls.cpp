/* Note [Self calls that become loops]
 *
 * LLVM turns a function's call of itself in tail position into a jump to its start. Left alone, that would
 * count each round as a call from the original caller, and would lose any centre that was inlined in between.
 * So every self call is kept from LLVM's pass, which is run here on those that can be counted:
 *
 * - A call from the function's own body changes no context. The entry moves out of the loop, and each jump
 *   back enters the centre under itself.
 * - A call from a mark, or one that is a centre itself, does change the context. A function that is written
 *   with such a call *re-enters*: the call's context is published before the jump, and the function's start
 *   looks its record up again, as after PROFPLUG_RESUME.
 */
#include "clang-pass/passes/passes.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Scalar/TailRecursionElimination.h>

namespace pp::ir
{
namespace
{

SmallVector<CallInst *, 4> selfCalls(Function &function)
{
    SmallVector<CallInst *, 4> calls;
    for (User *user : function.users())
        if (auto *call = dyn_cast<CallInst>(user))
            if (call->getFunction() == &function && call->getCalledFunction() == &function &&
                !call->isMustTailCall())
                calls.push_back(call);
    return calls;
}

/* The scope of the outermost function, or PP_NONE inside a scope of one that was inlined into it. */
uint32_t writtenScope(const Instruction &instruction, const Scopes &scopes)
{
    const DILocation *location = instruction.getDebugLoc();
    for (; location && location->getInlinedAt(); location = location->getInlinedAt())
        if (scopes.scopeOf(location))
            return PP_NONE;
    return location ? scopes.scopeOf(location) : 0;
}

void countRounds(BasicBlock &head, uint32_t body, const Scopes &scopes)
{
    auto enter = find_if(head, [&](const Instruction &instruction) {
        return markerKind(instruction) == Marker::Enter && writtenScope(instruction, scopes) == body;
    });
    if (enter == head.end())
        return;
    DILocation *outer = enter->getDebugLoc();
    DILocation *again = DILocation::get(head.getContext(), 0, 0, outer->getScope(), outer);
    enter->eraseFromParent();
    for (BasicBlock *from : predecessors(&head))
        addMarker(from->getTerminator(), Marker::Enter)->setDebugLoc(from->isEntryBlock() ? outer : again);
}

} // namespace

bool eliminateSelfCalls(Function &function, State &state, FunctionAnalysisManager &analyses)
{
    SmallVector<CallInst *, 4> calls = selfCalls(function);
    if (!state.profiled || calls.empty() || function.hasOptNone())
        return false;

    bool reenters = function.hasFnAttribute(reentersAttribute);
    uint32_t body = state.scopes.bodyOf(function);
    for (CallInst *call : calls) {
        uint32_t scope = writtenScope(*call, state.scopes);
        bool countable = reenters ? scope != PP_NONE : scope == body;
        call->setTailCallKind(countable ? CallInst::TCK_None : CallInst::TCK_NoTail);
    }

    BasicBlock &start = function.getEntryBlock();
    analyses.invalidate(function, PreservedAnalyses::none());
    TailCallElimPass().run(function, analyses);
    if (!start.isEntryBlock() && !reenters)
        countRounds(start, body, state.scopes);

    for (CallInst *call : selfCalls(function))
        call->setTailCallKind(CallInst::TCK_NoTail);
    return true;
}

} // namespace pp::ir
