/* Describes a function to core/plan/graph.h once inlining is over. */
#include "clang-pass/passes/passes.h"

#include <deque>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/xxhash.h>
#include <llvm/Transforms/Scalar/IndVarSimplify.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

namespace pp::ir
{
namespace
{

bool costsNothing(const Instruction &instruction)
{
    const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction);
    return isa<PHINode, AllocaInst, BitCastInst, LandingPadInst, BranchInst, UnreachableInst>(instruction) ||
           (intrinsic && intrinsic->isAssumeLikeIntrinsic());
}

pp_event_kind intrinsicKind(const CallBase &call)
{
    switch (call.getIntrinsicID()) {
    case Intrinsic::eh_sjlj_setjmp:
        return PP_EVENT_SWITCH;
    case Intrinsic::memcpy:
    case Intrinsic::memmove:
    case Intrinsic::memset: {
        /* A short one becomes a few moves. */
        const auto *length = dyn_cast<ConstantInt>(call.getArgOperand(2));
        return length && length->getValue().ule(128) ? PP_EVENT_MEMORY : PP_EVENT_LIBRARY;
    }
    case Intrinsic::sin:
    case Intrinsic::cos:
    case Intrinsic::pow:
    case Intrinsic::exp:
    case Intrinsic::exp2:
    case Intrinsic::log:
    case Intrinsic::log2:
    case Intrinsic::log10:
        return PP_EVENT_LIBRARY;
    default:
        if (!call.willReturn())
            return PP_EVENT_VOLATILE;
        return call.mayReadOrWriteMemory() ? PP_EVENT_MEMORY : PP_EVENT_WORK;
    }
}

uint64_t identityOf(const Function &function)
{
    return xxHash64(function.getName()) | 1;
}

bool writes(const Instruction &instruction)
{
    if (const auto *store = dyn_cast<StoreInst>(&instruction))
        return !isa<AllocaInst>(getUnderlyingObject(store->getPointerOperand()));
    return instruction.mayWriteToMemory();
}

/* Describes one function. It holds the handles of edges, so it must outlive the plan. */
class Describer
{
public:
    Describer(pp_graph *graph, const State &state, const TargetLibraryInfo &library)
        : graph(graph), state(state), scopes(state.scopes), library(library)
    {
    }

    void describe(Function &function)
    {
        DominatorTree dominators(function);
        LoopInfo loops(dominators);
        DenseMap<const Loop *, uint32_t> loopNumbers;
        for (const Loop *loop : loops.getLoopsInPreorder()) {
            uint32_t number = pp_graph_loop(graph, loopNumbers.lookup(loop->getParentLoop()));
            loopNumbers[loop] = number;
        }

        ReversePostOrderTraversal<Function *> order(&function);
        for (BasicBlock *block : order) {
            blockNumbers[block] = pp_graph_block(graph, loopNumbers.lookup(loops.getLoopFor(block)), block);
            for (Instruction &instruction : *block)
                if (!addEvent(instruction, loops.getLoopFor(block)))
                    break;
        }
        for (BasicBlock *block : order)
            addEdges(block);
    }

    /* Whether any instruction lies in a scope, so that the function will change the context. */
    bool findScopes(const Function &function)
    {
        for (const Instruction &instruction : instructions(function))
            if (!costsNothing(instruction))
                scopeAt(instruction.getDebugLoc());
        return !nested.empty();
    }

    LoweredFunction lowered(const pp_plan &plan)
    {
        return loweredAs(plan, std::move(nested));
    }

private:
    uint32_t scopeAt(const DILocation *location)
    {
        if (!location)
            return 0;
        if (auto known = located.find(location); known != located.end())
            return known->second;
        uint32_t scope = nest(scopeAt(location->getInlinedAt()), scopes.scopeOf(location));
        return located[location] = scope;
    }

    /* The graph's number for a function's own scope, where the function is inlined into `outer`. */
    uint32_t nest(uint32_t outer, uint32_t own)
    {
        if (!own)
            return outer;
        uint32_t parent = nest(outer, scopes[own].parent);
        auto [entry, added] = nested.try_emplace({parent, own});
        if (added)
            entry->second = pp_graph_scope(graph, parent, scopes[own].centre);
        return entry->second;
    }

    /* False once the function has returned. */
    bool addEvent(Instruction &instruction, const Loop *loop)
    {
        if (costsNothing(instruction))
            return true;
        const DILocation *location = instruction.getDebugLoc();
        pp_event event = {};
        event.kind = kindOf(instruction);
        event.scope = location || isa<CallBase>(instruction) ? scopeAt(location) : PP_NONE;
        event.handle = &instruction;
        event.writes = writes(instruction);
        if (event.kind == PP_EVENT_TALLY)
            event.value = markedTally(instruction);
        if (const auto *call = dyn_cast<CallBase>(&instruction); call && event.kind == PP_EVENT_CALL) {
            if (const Function *callee = call->getCalledFunction())
                event.value = identityOf(*callee);
            event.is_invariant = loop && loop->hasLoopInvariantOperands(call);
            for (const Value *argument : call->args())
                event.arguments = hash_combine(event.arguments, argument);
            if (call->hasFnAttr(typeAttribute))
                call->getFnAttr(typeAttribute).getValueAsString().getAsInteger(10, event.type);
            if (state.profiled)
                event.call = describeCall(*call, state);
            if (event.type && !event.scope)
                announceType(instruction, std::exchange(event.type, 0));
        }
        if (auto *call = dyn_cast<CallBase>(&instruction);
            call && event.kind == PP_EVENT_LIBRARY && state.mapsCode && !isa<IntrinsicInst>(call))
            call->getCalledFunction()->addFnAttr(libraryAttribute);
        if (symbolCalled(instruction) != resumeFunction)
            pp_graph_event(graph, &event);
        return event.kind != PP_EVENT_RETURN;
    }

    pp_event_kind kindOf(const Instruction &instruction) const
    {
        switch (markerKind(instruction)) {
        case Marker::Tally:
            return PP_EVENT_TALLY;
        case Marker::Enter:
            return PP_EVENT_ENTER;
        case Marker::Resume:
            return PP_EVENT_RESUME;
        case Marker::Publish:
            return PP_EVENT_CALL;
        case Marker::None:
            break;
        }
        if (const auto *call = dyn_cast<CallBase>(&instruction))
            return callKind(*call);
        if (isa<ReturnInst>(instruction) || (isa<ResumeInst>(instruction) && !nested.empty()))
            return PP_EVENT_RETURN;
        if (instruction.isVolatile() || instruction.isAtomic())
            return PP_EVENT_VOLATILE;
        bool mayTrap = instruction.isIntDivRem() && !isSafeToSpeculativelyExecute(&instruction);
        return instruction.mayReadOrWriteMemory() || mayTrap ? PP_EVENT_MEMORY : PP_EVENT_WORK;
    }

    pp_event_kind callKind(const CallBase &call) const
    {
        const Function *callee = call.getCalledFunction();
        if (call.isMustTailCall())
            return PP_EVENT_RETURN;
        if (call.isInlineAsm())
            return PP_EVENT_VOLATILE;
        if (callee && callee->isIntrinsic())
            return intrinsicKind(call);
        if (call.hasFnAttr(Attribute::ReturnsTwice) || pp_switches_context(symbolCalled(call).str().c_str()))
            return PP_EVENT_SWITCH;
        /* What allocates returns a pointer with no alias. */
        LibFunc known;
        bool simple = callee && callee->isDeclaration() && library.getLibFunc(*callee, known) &&
                      library.has(known) && call.willReturn() && call.doesNotThrow() &&
                      callee->doesNotFreeMemory() && !call.returnDoesNotAlias();
        return simple ? PP_EVENT_LIBRARY : PP_EVENT_CALL;
    }

    void addEdges(BasicBlock *from)
    {
        const Instruction *jump = from->getTerminator();
        SmallPtrSet<const BasicBlock *, 4> done;
        for (BasicBlock *to : successors(from)) {
            pp_edge_kind kind = PP_EDGE_PLAIN;
            if (to->isEHPad())
                kind = PP_EDGE_UNWIND;
            else if (isa<IndirectBrInst, CallBrInst>(jump))
                kind = PP_EDGE_FIXED;
            if (done.insert(to).second)
                pp_graph_edge(graph, blockNumbers[from], blockNumbers[to], kind,
                              &edges.emplace_back(from, to));
        }
    }

    pp_graph *graph;
    const State &state;
    const Scopes &scopes;
    const TargetLibraryInfo &library;
    DenseMap<const BasicBlock *, uint32_t> blockNumbers;
    DenseMap<const DILocation *, uint32_t> located;
    DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> nested;
    std::deque<Edge> edges;
};

Constant *cleanupPersonality(Module &module)
{
    if (Function *cxx = module.getFunction("__gxx_personality_v0"))
        return cxx;
    /* This one runs cleanups too, and needs no C++ library. */
    auto *type = FunctionType::get(Type::getInt32Ty(module.getContext()), true);
    return cast<Constant>(module.getOrInsertFunction("__gcc_personality_v0", type).getCallee());
}

/* A handler without probes cannot put the context right, so the function does as the exception leaves. This
 * sends every exception through a `resume`, which then counts as a return. */
void catchExceptionalExits(Function &function)
{
    SmallVector<CallInst *, 16> throwers;
    for (Instruction &instruction : instructions(function)) {
        auto *call = dyn_cast<CallInst>(&instruction);
        if (auto *pad = dyn_cast<LandingPadInst>(&instruction))
            pad->setCleanup(true);
        else if (call && !call->doesNotThrow() && !call->isMustTailCall() && !call->isInlineAsm() &&
                 !isa<IntrinsicInst>(call))
            throwers.push_back(call);
    }
    if (throwers.empty())
        return;

    LLVMContext &context = function.getContext();
    if (!function.hasPersonalityFn())
        function.setPersonalityFn(cleanupPersonality(*function.getParent()));
    IRBuilder<> builder(BasicBlock::Create(context, "", &function));
    LandingPadInst *pad =
        builder.CreateLandingPad(StructType::get(compat::bytePointer(context), builder.getInt32Ty()), 0);
    pad->setCleanup(true);
    builder.CreateResume(pad);
    for (CallInst *call : reverse(throwers))
        changeToInvokeAndSplitBasicBlock(call, pad->getParent());
}

void removeHints(CallBase &call)
{
    if (call.hasFnAttr(noMergeAttribute))
        call.removeFnAttr(Attribute::NoMerge);
    for (StringRef hint : {noMergeAttribute, typeAttribute})
        if (call.hasFnAttr(hint))
            call.setAttributes(call.getAttributes().removeFnAttribute(call.getContext(), hint));
}

/* Several passes of LLVM's code generator take time in the square of a block's length, and probes make a
 * block of calls three times as long. The pieces cost no jump, and stay apart because their addresses are
 * taken. */
void splitLongBlocks(Function &function)
{
    constexpr unsigned mostProbes = 256;
    SmallVector<Instruction *, 4> starts;
    for (BasicBlock &block : function) {
        unsigned probes = 0;
        for (Instruction &instruction : block)
            if (auto *call = dyn_cast<CallInst>(&instruction); call && call->isInlineAsm() &&
                                                               call->onlyAccessesInaccessibleMemory() &&
                                                               ++probes % mostProbes == 0)
                starts.push_back(call);
    }
    for (Instruction *start : reverse(starts))
        BlockAddress::get(start->getParent()->splitBasicBlock(start));
}

/* A count that stays in its loop is a 64-bit sum to the vectoriser, which then takes fewer elements at a
 * time. LLVM has already run the pass that replaces such a sum by the number of rounds. */
void useTripCounts(Function &function, FunctionAnalysisManager &analyses)
{
    analyses.invalidate(function, PreservedAnalyses::none());
    FunctionPassManager passes;
    passes.addPass(createFunctionToLoopPassAdaptor(IndVarSimplifyPass()));
    passes.run(function, analyses);
}

} // namespace

bool lowerFunction(Function &function, State &state, FunctionAnalysisManager &analyses, bool optimise)
{
    if (function.isDeclaration() || function.hasFnAttribute(loweredAttribute) ||
        function.hasFnAttribute(Attribute::Naked))
        return false;
    function.addFnAttr(loweredAttribute);
    EliminateUnreachableBlocks(function);

    std::unique_ptr<pp_graph, decltype(&pp_graph_free)> graph(pp_graph_new(state.notes.unit), pp_graph_free);
    Describer describer(graph.get(), state, analyses.getResult<TargetLibraryAnalysis>(function));
    bool callersUnknown = !function.hasLocalLinkage() || function.hasAddressTaken();
    if (describer.findScopes(function) && callersUnknown && !function.doesNotThrow() &&
        state.notes.target.machine != PP_STATIC)
        catchExceptionalExits(function);
    describer.describe(function);
    const pp_plan &plan = *pp_graph_plan(graph.get(), optimise && !function.hasOptNone());
    carryOut(function, state, plan);
    if (optimise && !function.hasOptNone())
        pp_purity_add(state.purity, graph.get(), function.hasExactDefinition() ? identityOf(function) : 0);
    if (state.mapsCode && plan.count)
        state.lowered[function.getName()] = describer.lowered(plan);

    for (Instruction &instruction : make_early_inc_range(instructions(function))) {
        if (markerKind(instruction) != Marker::None)
            instruction.eraseFromParent();
        else if (auto *call = dyn_cast<CallBase>(&instruction))
            removeHints(*call);
    }
    if (optimise)
        splitLongBlocks(function);
    if (std::any_of(plan.actions, plan.actions + plan.count,
                    [](const pp_action &action) { return action.operation == PP_INCREMENT; }))
        useTripCounts(function, analyses);
    return true;
}

} // namespace pp::ir
