/* What a module needs of the runtime beyond its probes. */
#include "clang-pass/passes/portable.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace pp::ir
{
namespace
{

constexpr StringLiteral earlyFunction = "__profplug_early";

/* Takes the region's arguments and then a stack, under which it runs the region. */
Function *resumingRegion(Function &region, Type *stack)
{
    Module &module = *region.getParent();
    SmallVector<Type *, 8> parameters(region.getFunctionType()->params().begin(),
                                      region.getFunctionType()->params().end());
    parameters.push_back(stack);
    Function *wrapper = Function::Create(FunctionType::get(region.getReturnType(), parameters, false),
                                         Function::InternalLinkage, region.getName() + ".resume", module);
    wrapper->copyAttributesFrom(&region);

    SmallVector<Value *, 8> arguments;
    for (Argument &argument : wrapper->args())
        arguments.push_back(&argument);
    IRBuilder<> builder(BasicBlock::Create(module.getContext(), "", wrapper));
    Value *captured = arguments.pop_back_val();
    callRuntime(builder, resumeMark, builder.getInt8Ty(), captured);
    builder.CreateCall(&region, arguments);
    builder.CreateRetVoid();
    return wrapper;
}

void prepareResolvers(Module &module)
{
    for (GlobalIFunc &choice : module.ifuncs()) {
        Function *resolver = choice.getResolverFunction();
        /* Those that Clang writes for target_clones have no probes. */
        if (!resolver || resolver->isDeclaration() || resolver->getName().contains(".resolver"))
            continue;
        IRBuilder<> builder(startOf(resolver->getEntryBlock()));
        callRuntime(builder, earlyFunction, builder.getVoidTy(), {});
    }
}

/* A link without the runtime then fails on one symbol, whose name gives the cure. */
void weakenReferences(Module &module)
{
    /* A thread-local that is declared in IR but never used loses its type, which GNU ld then rejects. */
    module.appendModuleInlineAsm(PP_WEAK_REFERENCES);

    for (StringRef name : {resumeFunction, captureFunction, earlyFunction})
        if (Function *function = module.getFunction(name); function && function->isDeclaration()) {
            function->setLinkage(Function::ExternalWeakLinkage);
            function->setDSOLocal(false);
            function->addFnAttr(Attribute::NonLazyBind);
        }
}

/* Not pp_module_assembly(): LLVM's link-time optimiser drops the labels of repeated top-level assembly, and
 * cannot quote the anchor's name there. It does not look into a function's. */
void addConstructor(Module &module, pp_machine machine)
{
    LLVMContext &context = module.getContext();
    auto *type = FunctionType::get(Type::getVoidTy(context), false);
    Function *constructor =
        Function::createWithDefaultAttr(type, GlobalValue::WeakODRLinkage, 0, PP_CONSTRUCTOR, &module);
    constructor->setVisibility(GlobalValue::HiddenVisibility);
    constructor->setComdat(module.getOrInsertComdat(PP_CONSTRUCTOR));
    for (auto kind : {Attribute::Naked, Attribute::NoInline, Attribute::NoUnwind,
                      Attribute::DisableSanitizerInstrumentation})
        constructor->addFnAttr(kind);
    appendToUsed(module, constructor);

    std::unique_ptr<char, decltype(&free)> body(pp_constructor_body(machine), free);
    IRBuilder<> builder(BasicBlock::Create(context, "", constructor));
    builder.CreateCall(type, InlineAsm::get(type, body.get(), "", true));
    builder.CreateUnreachable();
}

void addDescription(Module &module, State &state)
{
    size_t size = 0;
    const auto *bytes = static_cast<const char *>(pp_unit_describe(state.notes.unit, &size));
    Constant *value = ConstantDataArray::getString(module.getContext(), StringRef(bytes, size), false);
    auto *description = new GlobalVariable(module, value->getType(), true, GlobalValue::PrivateLinkage, value,
                                           "__profplug_description");
    description->setSection(PP_DESCRIPTION_SECTION);
    description->setAlignment(Align(alignof(pp_description_header)));
    appendToUsed(module, description);

    if (GlobalVariable *unit = state.unitState) {
        auto *type = cast<StructType>(unit->getValueType());
        unit->setInitializer(
            ConstantStruct::get(type, Constant::getNullValue(type->getElementType(0)),
                                ConstantExpr::getPointerCast(description, type->getElementType(1))));
    }
}

} // namespace

CallInst *callRuntime(IRBuilder<> &builder, StringRef name, Type *result, ArrayRef<Value *> arguments)
{
    SmallVector<Type *, 1> parameters;
    for (const Value *argument : arguments)
        parameters.push_back(argument->getType());
    Module &module = *builder.GetInsertBlock()->getModule();
    CallInst *call = builder.CreateCall(
        module.getOrInsertFunction(name, FunctionType::get(result, parameters, false)), arguments);
    call->setDoesNotThrow();
    return call;
}

/* OpenMP's threads outlive a region, so each region is handed the stack that started it. */
void resumeInParallelRegions(Module &module)
{
    enum { CountArgument = 1, RegionArgument = 2 };
    Function *fork = module.getFunction("__kmpc_fork_call");
    if (!fork)
        return;
    for (User *user : make_early_inc_range(fork->users())) {
        auto *call = dyn_cast<CallInst>(user);
        auto *region =
            call ? dyn_cast<Function>(call->getArgOperand(RegionArgument)->stripPointerCasts()) : nullptr;
        if (!region || region->isDeclaration())
            continue;
        IRBuilder<> builder(call);
        SmallVector<Value *, 8> arguments(call->args());
        Value *stack = callRuntime(builder, captureFunction, compat::bytePointer(module.getContext()), {});
        arguments[CountArgument] = builder.CreateAdd(arguments[CountArgument], builder.getInt32(1));
        arguments[RegionArgument] = builder.CreatePointerCast(resumingRegion(*region, stack->getType()),
                                                              arguments[RegionArgument]->getType());
        arguments.push_back(stack);
        builder.CreateCall(fork, arguments);
        call->eraseFromParent();
    }
}

/* A pp_unit_state. Its description is filled in once there is one. */
GlobalVariable *unitState(Module &module, State &state)
{
    static_assert(offsetof(pp_unit_state, description) == sizeof(uint64_t));
    if (!state.unitState) {
        LLVMContext &context = module.getContext();
        auto *type = StructType::get(Type::getInt64Ty(context), compat::bytePointer(context));
        state.unitState = new GlobalVariable(module, type, false, GlobalValue::InternalLinkage,
                                             Constant::getNullValue(type), "__profplug_unit");
    }
    return state.unitState;
}

void finishModule(Module &module, State &state)
{
    for (Function &function : module) {
        function.removeFnAttr(loweredAttribute);
        function.removeFnAttr(reentersAttribute);
    }
    eraseMarkerFunctions(module);
    if (!state.mapsCode && state.notes.tracksLines)
        StripDebugInfo(module);
    pp_purity_finish(state.purity, state.notes.unit);
    if (state.notes.target.machine == PP_STATIC)
        return addStaticUnit(module, state);
    prepareResolvers(module);
    addDescription(module, state);
    if (state.notes.target.machine == PP_PORTABLE)
        return addPortableConstructor(module);
    addConstructor(module, state.notes.target.machine);
    weakenReferences(module);
    if (state.mapsCode)
        expectCode(*module.getFunction(PP_CONSTRUCTOR), std::move(state.scopes), std::move(state.lowered));
}

} // namespace pp::ir
