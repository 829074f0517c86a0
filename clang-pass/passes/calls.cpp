/* See Note [Calls that leave the centres]. */
#include "clang-pass/passes/passes.h"

#include <llvm/Support/Path.h>

namespace pp::ir
{
namespace
{

std::string fullPath(const DIFile *file)
{
    SmallString<128> path(sys::path::is_absolute(file->getFilename()) ? "" : file->getDirectory());
    sys::path::append(path, file->getFilename());
    return path.str().str();
}

} // namespace

/* As the centre wrote it: the outermost of the calls that were inlined there. */
uint32_t describeCall(const CallBase &call, const State &state)
{
    const auto *function = dyn_cast<Function>(call.getCalledOperand()->stripPointerCastsAndAliases());
    const DILocation *location = call.getDebugLoc();
    if (!location || markerKind(call) != Marker::None || symbolCalled(call) == resumeFunction ||
        (function && state.scopes.bodyOf(*function)))
        return 0;

    StringRef callee = function ? function->getName() : symbolCalled(call);
    for (; !state.scopes.scopeOf(location) && location->getInlinedAt(); location = location->getInlinedAt())
        callee = state.scopes.symbolOf(location);
    callee.consume_front("\1"); /* of a name that an asm label gave */

    std::string compiled = fullPath(location->getScope()->getSubprogram()->getUnit()->getFile());
    std::string named = fullPath(location->getFile());
    pp_position position = {};
    position.file = location->getLine() ? compiled.c_str() : nullptr;
    position.named_file = named.c_str();
    position.named_line = location->getLine();
    return pp_unit_call(state.notes.unit, &position, callee.empty() ? nullptr : callee.str().c_str());
}

void announceType(Instruction &call, uint32_t type)
{
    IRBuilder<> builder(&call);
    Value *id = ConstantInt::get(builder.getIntPtrTy(call.getModule()->getDataLayout()), type);
    Function *runtime = callRuntime(builder, "__profplug_type", builder.getVoidTy(), id)->getCalledFunction();

    runtime->setLinkage(Function::ExternalWeakLinkage);
    runtime->addFnAttr(Attribute::NonLazyBind);
}

} // namespace pp::ir
