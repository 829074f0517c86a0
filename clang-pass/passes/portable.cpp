#include "clang-pass/passes/portable.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace pp::ir
{
namespace
{

/* Stands for the counters until their number is known. */
constexpr StringLiteral countersSymbol = "__profplug_counters_to_come";

GlobalVariable *externalBytes(Module &module, StringRef name, GlobalValue::VisibilityTypes visibility)
{
    auto *type = ArrayType::get(Type::getInt8Ty(module.getContext()), 0);
    auto *bytes = cast<GlobalVariable>(module.getOrInsertGlobal(name, type));
    bytes->setVisibility(visibility);
    return bytes;
}

} // namespace

Constant *StepWriter::symbol(pp_value_kind kind)
{
    Module &module = *builder.GetInsertBlock()->getModule();
    if (kind == PP_VALUE_STATE)
        return state.notes.target.machine == PP_STATIC
                   ? externalBytes(module, countersSymbol, GlobalValue::HiddenVisibility)
                   : unitState(module, state);
    if (kind == PP_VALUE_THREAD) {
        GlobalVariable *thread = externalBytes(module, PP_THREAD_SYMBOL, GlobalValue::DefaultVisibility);
        thread->setThreadLocalMode(GlobalValue::InitialExecTLSModel);
        return thread;
    }
    if (!shape) {
        size_t size = 0;
        std::unique_ptr<char, decltype(&free)> bytes(pp_portable_shape(&state.notes.target, &plan, &size),
                                                     free);
        Constant *contents = ConstantDataArray::getString(module.getContext(), {bytes.get(), size}, false);
        shape = new GlobalVariable(module, contents->getType(), true, GlobalValue::PrivateLinkage, contents,
                                   "__profplug_shape");
        shape->setAlignment(Align(alignof(pp_shape)));
    }
    return shape;
}

Value *StepWriter::value(pp_value of, Type *type)
{
    if (of.kind == PP_VALUE_NUMBER)
        return builder.CreateTrunc(builder.getInt64(of.number), type);
    if (of.kind != PP_VALUE_VARIABLE)
        return builder.CreatePtrToInt(symbol(of.kind), type);
    AllocaInst *variable = variables[of.number];
    return builder.CreateZExtOrTrunc(builder.CreateLoad(variable->getAllocatedType(), variable), type);
}

Value *StepWriter::place(const pp_step &step)
{
    Value *base =
        builder.CreateIntToPtr(value(step.a, builder.getIntNTy(8 * state.notes.target.pointer_size)),
                               compat::bytePointer(builder.getContext()));
    Value *there = builder.CreateGEP(builder.getInt8Ty(), base,
                                     ConstantInt::getSigned(builder.getInt32Ty(), step.offset));
    return builder.CreatePointerCast(there, compat::pointerTo(builder.getIntNTy(8 * step.size)));
}

/* Of a step that has one. */
Value *StepWriter::resultOf(const pp_step &step, Type *type)
{
    if (step.kind == PP_STEP_SUM || step.kind == PP_STEP_PRODUCT) {
        Value *a = value(step.a, type);
        return builder.CreateBinOp(step.kind == PP_STEP_SUM ? Instruction::Add : Instruction::Mul, a,
                                   value(step.b, type));
    }
    if (step.kind == PP_STEP_HIDE) {
        auto *signature = FunctionType::get(type, type, false);
        CallInst *hidden =
            builder.CreateCall(signature, InlineAsm::get(signature, "", "=r,0", false), value(step.a, type));
        hidden->setDoesNotAccessMemory();
        hidden->setDoesNotThrow();
        return hidden;
    }
    if (step.kind == PP_STEP_CALL) {
        Type *pointer = compat::bytePointer(builder.getContext());
        Value *argument = builder.CreateIntToPtr(value(step.a, type), pointer);
        return builder.CreatePtrToInt(callRuntime(builder, step.function, pointer, argument), type);
    }

    Type *stored = builder.getIntNTy(8 * step.size);
    Value *there = place(step), *old = nullptr;
    if (step.kind == PP_STEP_ATOMIC_ADD)
        old = builder.CreateAtomicRMW(AtomicRMWInst::Add, there, value(step.b, stored), Align(step.size),
                                      AtomicOrdering::Monotonic);
    else
        old = builder.CreateAlignedLoad(stored, there, Align(step.size), true);
    return builder.CreateIntCast(old, type, step.kind == PP_STEP_LOAD_SIGNED);
}

void StepWriter::write(const pp_action &action)
{
    pp_steps steps = pp_portable_steps(&state.notes.target, &plan, &action);
    Instruction *test = nullptr;

    for (const pp_step &step : make_range(steps.at, steps.at + steps.count)) {
        Instruction *last = nullptr;
        if (step.kind == PP_STEP_IF_EQUAL || step.kind == PP_STEP_IF_UNEQUAL) {
            Value *a = value(step.a, builder.getIntNTy(8 * step.size));
            test = cast<Instruction>(
                builder.CreateICmp(step.kind == PP_STEP_IF_EQUAL ? CmpInst::ICMP_EQ : CmpInst::ICMP_NE, a,
                                   value(step.b, a->getType())));
            continue;
        }
        if (step.kind == PP_STEP_STORE) {
            Value *stored = value(step.b, builder.getIntNTy(8 * step.size));
            last = builder.CreateAlignedStore(stored, place(step), Align(step.size), true);
        } else {
            AllocaInst *result = variables[step.result];
            last = builder.CreateStore(resultOf(step, result->getAllocatedType()), result);
        }
        if (test)
            conditions.push_back({std::exchange(test, nullptr), last});
    }
}

/* From the last, since splitting a block takes as long as what follows in it. */
void StepWriter::branch()
{
    constexpr uint32_t usually = 2000;

    for (auto [test, last] : reverse(conditions)) {
        BasicBlock *before = test->getParent(), *after = before->splitBasicBlock(last->getNextNode());
        BasicBlock *taken = before->splitBasicBlock(test->getNextNode());
        builder.SetInsertPoint(before->getTerminator());
        builder.CreateCondBr(test, taken, after,
                             MDBuilder(builder.getContext()).createBranchWeights(1, usually));
        before->getTerminator()->eraseFromParent();
    }
}

void addPortableConstructor(Module &module)
{
    LLVMContext &context = module.getContext();
    Type *pointer = compat::bytePointer(context);
    auto address = [&](StringRef name, GlobalValue::VisibilityTypes visibility) {
        return ConstantExpr::getPointerCast(externalBytes(module, name, visibility), pointer);
    };
    Constant *contents =
        ConstantStruct::getAnon({address(PP_ANCHOR_SYMBOL, GlobalValue::DefaultVisibility),
                                 address("__start_" PP_DESCRIPTION_SECTION, GlobalValue::HiddenVisibility),
                                 address("__stop_" PP_DESCRIPTION_SECTION, GlobalValue::HiddenVisibility),
                                 Constant::getNullValue(pointer)});
    auto *shared = new GlobalVariable(module, contents->getType(), false, GlobalValue::WeakAnyLinkage,
                                      contents, PP_MODULE_SYMBOL);
    shared->setVisibility(GlobalValue::HiddenVisibility);
    shared->setComdat(module.getOrInsertComdat(PP_MODULE_SYMBOL));

    Function *constructor =
        Function::createWithDefaultAttr(FunctionType::get(Type::getVoidTy(context), false),
                                        GlobalValue::InternalLinkage, 0, PP_CONSTRUCTOR, &module);
    constructor->setDoesNotThrow();
    IRBuilder<> builder(BasicBlock::Create(context, "", constructor));
    callRuntime(builder, PP_REGISTER_ONCE, pointer, builder.CreatePointerCast(shared, pointer));
    builder.CreateRetVoid();
    appendToGlobalCtors(module, constructor, 0);
}

void addStaticUnit(Module &module, State &state)
{
    IRBuilder<> builder(module.getContext());
    size_t size = 0, before = 0;
    const void *description = pp_unit_describe(state.notes.unit, &size);
    pp_static_unit unit = pp_static_unit_of(description, &before);

    auto *type = ArrayType::get(builder.getInt8Ty(), unit.words * sizeof(uint64_t) + unit.flags);
    auto *counts = new GlobalVariable(module, type, false, GlobalValue::InternalLinkage,
                                      Constant::getNullValue(type), "__profplug_counts");
    counts->setAlignment(Align(unit.words ? alignof(uint64_t) : 1));
    Constant *start = ConstantExpr::getPointerCast(counts, compat::bytePointer(module.getContext()));
    if (GlobalVariable *counters = module.getNamedGlobal(countersSymbol)) {
        Constant *middle =
            ConstantExpr::getGetElementPtr(builder.getInt8Ty(), start, builder.getInt32(before));
        counters->replaceAllUsesWith(ConstantExpr::getPointerCast(middle, counters->getType()));
        counters->eraseFromParent();
    }

    Constant *contents =
        ConstantStruct::getAnon({start, builder.getInt32(unit.id_high), builder.getInt32(unit.id_low),
                                 builder.getInt32(unit.words), builder.getInt32(unit.flags)});
    auto *entry = new GlobalVariable(module, contents->getType(), true, GlobalValue::PrivateLinkage, contents,
                                     "__profplug_entry");
    entry->setSection(PP_STATIC_UNIT_SECTION);
    entry->setAlignment(Align(state.notes.target.pointer_size));
    appendToUsed(module, entry);

    /* IR has no way to ask for a section that is not loaded. */
    std::unique_ptr<char, decltype(&free)> text(
        pp_unloaded_description(&state.notes.target, description, size), free);
    module.appendModuleInlineAsm(text.get());
}

} // namespace pp::ir
