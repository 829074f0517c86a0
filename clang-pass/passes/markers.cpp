#include "clang-pass/passes/markers.h"

namespace pp::ir
{
namespace
{

constexpr std::pair<Marker, StringLiteral> markerNames[] = {
    {Marker::Tally, "llvm.profplug.tally"},
    {Marker::Enter, "llvm.profplug.enter"},
    {Marker::Resume, "llvm.profplug.resume"},
    {Marker::Publish, "llvm.profplug.publish"},
};

Function *markerFunction(Module &module, Marker kind)
{
    StringRef name = find_if(markerNames, [&](const auto &entry) { return entry.first == kind; })->second;
    if (Function *declared = module.getFunction(name))
        return declared;
    LLVMContext &context = module.getContext();
    auto *type = FunctionType::get(Type::getVoidTy(context), {Type::getInt32Ty(context)}, false);
    Function *function = Function::Create(type, Function::ExternalLinkage, name, module);
    function->setOnlyAccessesInaccessibleMemory();
    for (Attribute::AttrKind attribute : {Attribute::NoUnwind, Attribute::WillReturn, Attribute::NoFree,
                                          Attribute::NoSync, Attribute::NoRecurse, Attribute::NoCallback})
        function->addFnAttr(attribute);
    return function;
}

} // namespace

CallInst *addMarker(Instruction *before, Marker kind, uint32_t tally)
{
    IRBuilder<> builder(before);
    CallInst *marker =
        builder.CreateCall(markerFunction(*before->getModule(), kind), builder.getInt32(tally));
    marker->addFnAttr(Attribute::NoMerge);
    marker->addFnAttr(Attribute::get(before->getContext(), "call-inline-cost", "0"));
    return marker;
}

Marker markerKind(const Instruction &instruction)
{
    const auto *call = dyn_cast<CallInst>(&instruction);
    const Function *callee = call ? call->getCalledFunction() : nullptr;
    if (callee && callee->isIntrinsic() && callee->getIntrinsicID() == Intrinsic::not_intrinsic)
        for (const auto &[kind, name] : markerNames)
            if (callee->getName() == name)
                return kind;
    return Marker::None;
}

uint32_t markedTally(const Instruction &marker)
{
    return cast<ConstantInt>(marker.getOperand(0))->getZExtValue();
}

StringRef symbolCalled(const Instruction &instruction)
{
    const auto *call = dyn_cast<CallBase>(&instruction);
    const auto *callee =
        call ? dyn_cast<GlobalValue>(call->getCalledOperand()->stripPointerCasts()) : nullptr;
    return callee ? callee->getName() : "";
}

void eraseMarkerFunctions(Module &module)
{
    for (const auto &entry : markerNames)
        if (Function *function = module.getFunction(entry.second))
            function->eraseFromParent();
}

Instruction *startOf(BasicBlock &block)
{
    Instruction *start = &*block.getFirstInsertionPt();
    while (isa<AllocaInst>(start) && cast<AllocaInst>(start)->isStaticAlloca())
        start = start->getNextNode();
    return start;
}

BasicBlock *blockLeadingTo(BasicBlock *to, const DebugLoc &location)
{
    BasicBlock *block = BasicBlock::Create(to->getContext(), "", to->getParent(), to);
    BranchInst::Create(to, block)->setDebugLoc(location);
    return block;
}

} // namespace pp::ir
