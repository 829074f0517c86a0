/* See Note [Watching the heap]. */
#include "clang-pass/passes/passes.h"

extern "C" {
#include "core/format/abi.h"
#include "core/plan/heap_use.h"
}

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace pp::ir
{
namespace
{

/* A null value stands for a null pointer. */
void addWatch(Instruction *before, StringRef name, ArrayRef<Value *> pointers)
{
    IRBuilder<> builder(before);
    Type *type = compat::bytePointer(before->getContext());
    SmallVector<Value *, 2> arguments;
    for (Value *pointer : pointers)
        arguments.push_back(pointer ? builder.CreatePointerCast(pointer, type)
                                    : Constant::getNullValue(type));
    callRuntime(builder, name, builder.getVoidTy(), arguments)
        ->getCalledFunction()
        ->setLinkage(Function::ExternalWeakLinkage);
}

void addWatchAfter(CallBase &call, StringRef name, ArrayRef<Value *> pointers)
{
    if (auto *invoke = dyn_cast<InvokeInst>(&call))
        addWatch(SplitBlockPredecessors(invoke->getNormalDest(), invoke->getParent(), "")->getTerminator(),
                 name, pointers);
    else if (isa<CallInst>(call) && !call.isMustTailCall())
        addWatch(call.getNextNode(), name, pointers);
}

struct QuietMap {
    GlobalVariable *cells, *mask;
};

/* The address is the last of the pointers. See Note [The quiet map]. */
void addUnlessQuiet(Instruction *before, StringRef name, ArrayRef<Value *> pointers, QuietMap map)
{
    constexpr uint32_t quietAccesses = 1000;
    IRBuilder<> builder(before);
    Type *word = map.mask->getValueType(), *byte = builder.getInt8Ty();
    Value *cell =
        builder.CreateAnd(builder.CreateLShr(builder.CreatePtrToInt(pointers.back(), word), PP_CELL_BITS),
                          builder.CreateLoad(word, map.mask));
    Value *cells = builder.CreateLoad(map.cells->getValueType(), map.cells);
    Value *isNews =
        builder.CreateIsNull(builder.CreateLoad(byte, builder.CreateGEP(byte, cells, cell), true));

    addWatch(SplitBlockAndInsertIfThen(isNews, before, false,
                                       MDBuilder(before->getContext()).createBranchWeights(1, quietAccesses)),
             name, pointers);
}

bool mayPointToHeap(const Value *value)
{
    return value->getType()->isPointerTy() && !value->getType()->getPointerAddressSpace() &&
           !isa<AllocaInst, Constant>(getUnderlyingObject(value));
}

Value *accessedBy(Instruction &instruction)
{
    return isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction) ? instruction.getOperand(0)
                                                              : getLoadStorePointerOperand(&instruction);
}

void watchCall(CallBase &call, QuietMap map)
{
    const auto *function = dyn_cast<Function>(call.getCalledOperand()->stripPointerCastsAndAliases());
    const auto *intrinsic = dyn_cast<IntrinsicInst>(&call);
    pp_callee_kind kind = function ? pp_kind_of_callee(function->getName().str().c_str()) : PP_CALLEE_USES;
    Value *callee = intrinsic ? nullptr : call.getCalledOperand();
    Value *result =
        call.getType()->isPointerTy() && !call.getType()->getPointerAddressSpace() ? &call : nullptr;

    if (kind == PP_CALLEE_ALLOCATES)
        addWatchAfter(call, "__profplug_allocated", result);
    if (kind == PP_CALLEE_ALLOCATES_AT && call.arg_size() && call.getArgOperand(0)->getType()->isPointerTy())
        addWatchAfter(call, "__profplug_allocated_at", call.getArgOperand(0));
    if (kind != PP_CALLEE_USES || call.isInlineAsm() || call.doesNotAccessMemory() ||
        call.hasFnAttr(Attribute::ReturnsTwice) || (intrinsic && intrinsic->isAssumeLikeIntrinsic()))
        return;

    bool hasBody = function && !function->isDeclarationForLinker();
    for (Use &argument : call.args()) {
        bool isCopied = call.isByValArgument(argument.getOperandNo());
        if (mayPointToHeap(argument) && (!hasBody || isCopied))
            addUnlessQuiet(&call, "__profplug_hand", {isCopied ? nullptr : callee, argument}, map);
    }
    if (!hasBody && !intrinsic)
        addWatchAfter(call, "__profplug_returned", {callee, result});
}

void watchFunction(Function &function, QuietMap map)
{
    SmallVector<Instruction *, 32> accesses;
    SmallVector<CallBase *, 32> calls;
    for (BasicBlock &block : function) {
        /* One touch serves a whole block of the heap, until the next call. */
        SmallPtrSet<const Value *, 8> touched;
        for (Instruction &instruction : block) {
            Value *address = accessedBy(instruction);
            if (address && mayPointToHeap(address) && touched.insert(address->stripInBoundsOffsets()).second)
                accesses.push_back(&instruction);
            if (auto *call = dyn_cast<CallBase>(&instruction);
                call && !call->isInlineAsm() && !isa<DbgInfoIntrinsic>(call)) {
                calls.push_back(call);
                touched.clear();
            }
        }
    }
    /* From the last, since splitting a block takes as long as what follows in it. */
    for (CallBase *call : reverse(calls))
        watchCall(*call, map);
    for (Instruction *access : reverse(accesses))
        addUnlessQuiet(access, "__profplug_touch", accessedBy(*access), map);
}

} // namespace

void watchHeap(Module &module)
{
    constexpr int lastReservedPriority = 100;
    LLVMContext &context = module.getContext();
    auto variable = [&](Constant *value) {
        return new GlobalVariable(module, value->getType(), false, GlobalValue::PrivateLinkage, value);
    };
    const QuietMap map = {variable(variable(ConstantInt::get(Type::getInt8Ty(context), 1))),
                          variable(ConstantInt::get(module.getDataLayout().getIntPtrType(context), 0))};
    SmallVector<Function *, 32> callable;
    for (Function &function : module) {
        if (function.isDeclarationForLinker() || function.hasFnAttribute(Attribute::Naked))
            continue;
        if (function.hasAddressTaken() || function.hasExternalLinkage())
            callable.push_back(&function);
        watchFunction(function, map);
    }

    Function *constructor =
        Function::createWithDefaultAttr(FunctionType::get(Type::getVoidTy(context), false),
                                        Function::InternalLinkage, 0, "__profplug_list_watched", &module);
    Instruction *end = IRBuilder<>(BasicBlock::Create(context, "", constructor)).CreateRetVoid();
    addWatch(end, "__profplug_find_quiet_map", {map.cells, map.mask});
    for (Function *function : callable)
        addWatch(end, "__profplug_watched", function);
    appendToGlobalCtors(module, constructor, lastReservedPriority);
}

} // namespace pp::ir
