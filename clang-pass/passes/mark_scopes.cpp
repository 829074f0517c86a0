/* Finds where each scope of a function begins and ends. */
#include "clang-pass/passes/passes.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace pp::ir
{
namespace
{

/* Gives each instruction of one function its scope, and marks where scopes are entered. */
class ScopeWriter
{
public:
    ScopeWriter(Function &function, State &state, const Placeholders &insertions, bool reenters)
        : function(function), state(state), scopes(state.scopes), insertions(insertions), reenters(reenters)
    {
    }

    void write(uint64_t centre)
    {
        uint32_t outer = reenters ? scopes.add(0, 0) : 0;
        uint32_t body = centre ? scopes.add(outer, centre) : outer;
        scopes.adopt(function, body);

        DenseMap<const BasicBlock *, uint32_t> atEnd;
        for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function)) {
            current = block->isEntryBlock() ? body : PP_NONE;
            for (const BasicBlock *from : predecessors(block))
                if (auto known = atEnd.find(from); known != atEnd.end())
                    current =
                        current == PP_NONE ? known->second : scopes.commonAncestor(current, known->second);
            for (Instruction &instruction : make_early_inc_range(*block))
                visit(instruction);
            atEnd[block] = current;
        }
        giveUp(0);
        if (centre)
            enter(startOf(function.getEntryBlock()), body);
        if (reenters) {
            place(addMarker(startOf(function.getEntryBlock()), Marker::Resume), outer);
            function.addFnAttr(reentersAttribute);
            function.addFnAttr(Attribute::NoInline);
        }
    }

private:
    struct Expected {
        const Insertion *insertion;
        Instruction *placeholder;
        uint32_t scope;
    };

    void visit(Instruction &instruction)
    {
        auto *call = dyn_cast<CallBase>(&instruction);
        if (const Insertion *insertion = insertions.lookup(&instruction)) {
            if (insertion->kind == Insertion::Call)
                expected.push_back({insertion, &instruction, current});
            else if (insertion->kind == Insertion::Initialiser)
                enter(&instruction, current = scopes.add(current, insertion->centre));
        } else if (call && !call->isInlineAsm() && markerKind(*call) == Marker::None) {
            visitCall(*call);
        } else {
            scopes.place(instruction, current);
        }
    }

    void visitCall(CallBase &call)
    {
        const Insertion *insertion = claim(call);
        uint32_t scope = insertion && insertion->centre ? scopes.add(current, insertion->centre) : current;
        StringRef symbol = symbolCalled(call);
        if (scope != current)
            enter(&call, scope);

        if (symbol == labelMark || symbol == resumeMark) {
            /* A mark that is no centre has an end too. */
            for (const User *user : call.users())
                if (const auto *store = dyn_cast<StoreInst>(user))
                    opened[store->getPointerOperand()] = current;
            current = symbol == resumeMark ? resume(call) : scope;
        } else if (symbol == endMark) {
            current = opened.lookup(call.getArgOperand(0)->stripPointerCasts());
        } else {
            scopes.place(call, scope);
            if (reenters && symbol == function.getName())
                place(addMarker(&call, Marker::Publish), scope);
            if (insertion && insertion->type)
                call.addFnAttr(
                    Attribute::get(call.getContext(), typeAttribute, std::to_string(insertion->type)));
            /* Calls from two scopes must stay two calls. */
            if (!isa<IntrinsicInst>(call) && !call.cannotMerge()) {
                call.addFnAttr(Attribute::NoMerge);
                call.addFnAttr(Attribute::get(call.getContext(), noMergeAttribute));
            }
        }
    }

    /* A insertion comes before its call's arguments, and so before their insertions and calls: the innermost
     * insertion that expects this callee is the one. */
    const Insertion *claim(const CallBase &call)
    {
        if (expected.empty())
            return nullptr;
        StringRef symbol = isa<GlobalIFunc>(call.getCalledOperand()) ? "" : symbolCalled(call);
        bool intrinsic = symbol.consume_front("llvm.");
        symbol = symbol.split('.').first;
        std::string name = intrinsic ? symbol.str() : state.notes.calleeName(symbol);
        for (size_t i = expected.size(); i-- > 0;) {
            const Insertion *insertion = expected[i].insertion;
            if (symbol.empty()
                    ? insertion->maybeIndirect
                    : !name.empty() && (insertion->callee.empty() ? !intrinsic : insertion->callee == name)) {
                giveUp(i + 1);
                expected.pop_back();
                return insertion;
            }
        }
        return nullptr;
    }

    /* Clang expanded these calls in place, as it does for abs and std::move. They still count. */
    void giveUp(size_t first)
    {
        for (const Expected &lost : drop_begin(expected, first))
            if (lost.insertion->centre)
                enter(lost.placeholder, scopes.add(lost.scope, lost.insertion->centre));
        expected.resize(first);
    }

    void enter(Instruction *before, uint32_t scope)
    {
        place(addMarker(before, Marker::Enter), scope);
    }

    uint32_t resume(CallBase &mark)
    {
        IRBuilder<> builder(&mark);
        Value *stack = mark.getArgOperand(0);
        CallInst *call = callRuntime(builder, resumeFunction, builder.getVoidTy(), stack);
        uint32_t scope = scopes.add(current, 0);
        place(call, current);
        place(addMarker(&mark, Marker::Resume), scope);
        return scope;
    }

    /* For a new instruction, which has the location of its neighbour. */
    void place(Instruction *instruction, uint32_t scope)
    {
        instruction->setDebugLoc({});
        scopes.place(*instruction, scope);
    }

    Function &function;
    State &state;
    Scopes &scopes;
    const Placeholders &insertions;
    bool reenters; /* see Note [Self calls that become loops] */
    uint32_t current = 0;
    std::vector<Expected> expected;
    DenseMap<const Value *, uint32_t> opened; /* the scope around a mark, by the mark's variable */
};

} // namespace

void writeScopes(Function &function, State &state, const Placeholders &insertions, uint64_t centre,
                 bool reenters)
{
    ScopeWriter(function, state, insertions, reenters).write(centre);
}

} // namespace pp::ir
