/* The first pass. It sees the code exactly as Clang generated it, so placeholders and marks still nest as
 * written.
 */
#include "clang-pass/passes/passes.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>

namespace pp::ir
{
namespace
{

Placeholders findPlaceholders(Module &module, const Notes &notes)
{
    Placeholders found;
    /* In C++ the name is mangled. */
    auto function =
        find_if(module, [](const Function &each) { return each.getName().contains(placeholderFunction); });
    if (function == module.end())
        return found;
    for (User *user : make_early_inc_range(function->users())) {
        auto *call = cast<CallInst>(user);
        for (User *reader : call->users())
            if (isa<AssumeInst>(reader))
                found[cast<Instruction>(reader)] = &notes.insertions[markedTally(*call)];
        call->replaceAllUsesWith(ConstantInt::getTrue(module.getContext()));
        BasicBlock *block = call->getParent();
        bool checked = !isa<AssumeInst>(call->getNextNode()); /* by UBSan */
        call->eraseFromParent();
        if (checked)
            ConstantFoldTerminator(block);
    }
    function->eraseFromParent();
    return found;
}

void reportGenerated(const Module &module, const Notes &notes, const Placeholders &placeholders)
{
    BitVector insertions(notes.insertions.size());
    for (const auto &placeholder : placeholders)
        insertions.set(placeholder.second - notes.insertions.data());
    std::vector<StringRef> symbols;
    for (const Function &function : module)
        if (!function.isDeclaration())
            symbols.push_back(function.getName());
    if (notes.reportGenerated) /* unless the file has errors */
        notes.reportGenerated(insertions, symbols);
}

bool isMark(const Instruction &instruction)
{
    StringRef symbol = symbolCalled(instruction);
    return symbol == labelMark || symbol == resumeMark || symbol == endMark;
}

/* A marker in a function that is declared const or pure would be deleted or moved along with its calls. */
void allowProbes(Function &function)
{
    compat::allowSideEffects(function);
    for (User *user : function.users())
        if (auto *call = dyn_cast<CallBase>(user); call && call->getCalledOperand() == &function)
            compat::allowSideEffects(*call);
}

void markFunction(Function &function, State &state, Placeholders &insertions, bool debugInfo)
{
    SmallVector<Instruction *, 32> placeholders, marks;
    bool scoped = false, nested = false, recursive = false;
    const Insertion *entry = nullptr;
    for (Instruction &instruction : instructions(function)) {
        if (const Insertion *insertion = insertions.lookup(&instruction)) {
            placeholders.push_back(&instruction);
            entry = insertion->kind == Insertion::Entry ? insertion : entry;
            scoped = scoped || insertion->centre || insertion->type;
            nested = nested || (insertion->kind == Insertion::Call && insertion->centre);
        } else if (isMark(instruction)) {
            marks.push_back(&instruction);
            scoped = nested = true;
        } else if (const auto *call = dyn_cast<CallInst>(&instruction)) {
            recursive = recursive || (call->getCalledOperand() == &function && !call->isMustTailCall());
        }
    }
    if (scoped || !placeholders.empty())
        allowProbes(function);

    writeTallies(function, state.notes.unit, placeholders, insertions);

    /* With -g, a function that is left without locations takes those of its callers when it is inlined. */
    bool reenters =
        nested && recursive && !function.hasOptNone() && !function.hasFnAttribute(Attribute::AlwaysInline);
    if (state.profiled && (scoped || !debugInfo || function.getSubprogram()))
        writeScopes(function, state, insertions, entry ? entry->centre : 0, reenters);

    for (Instruction *mark : marks) {
        if (!mark->getType()->isVoidTy())
            mark->replaceAllUsesWith(Constant::getNullValue(mark->getType()));
        mark->eraseFromParent();
    }
    for (Instruction *placeholder : placeholders) {
        insertions.erase(placeholder); /* a later instruction may get its address */
        placeholder->eraseFromParent();
    }
    if (!placeholders.empty())
        joinTallies(function, state.notes.unit);
}

} // namespace

void markModule(Module &module, State &state)
{
    Placeholders insertions = findPlaceholders(module, state.notes);
    reportGenerated(module, state.notes, insertions);
    if (state.profiled && state.notes.target.machine != PP_STATIC)
        resumeInParallelRegions(module);

    bool debugInfo = module.getNamedMetadata("llvm.dbg.cu");
    for (Function &function : module)
        if (!function.isDeclaration())
            markFunction(function, state, insertions, debugInfo);
    for (StringRef name : {labelMark, resumeMark, endMark})
        if (Function *mark = module.getFunction(name); mark && mark->use_empty())
            mark->eraseFromParent();
}

} // namespace pp::ir
