#include "clang-pass/passes/scopes.h"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

namespace pp::ir
{
namespace
{

/* Set in no discriminator of LLVM's own. */
constexpr uint32_t scopeTag = 1U << 31;

} // namespace

uint32_t Scopes::add(uint32_t parent, uint64_t centre)
{
    table.push_back({parent, centre});
    return table.size() - 1;
}

const Scopes::Scope &Scopes::operator[](uint32_t scope) const
{
    return table[scope];
}

uint32_t Scopes::commonAncestor(uint32_t first, uint32_t second) const
{
    while (first != second) {
        uint32_t &later = first > second ? first : second;
        later = table[later].parent;
    }
    return first;
}

void Scopes::adopt(Function &function, uint32_t body)
{
    if (!function.getSubprogram()) {
        DIBuilder builder(*function.getParent(), true, lentUnit);
        if (!lentUnit)
            lentUnit = builder.createCompileUnit(dwarf::DW_LANG_C99, builder.createFile("profplug", ""), "",
                                                 true, "", 0, "", DICompileUnit::NoDebug);
        DIFile *file = lentUnit->getFile();
        DISubroutineType *type = builder.createSubroutineType(builder.getOrCreateTypeArray({}));
        function.setSubprogram(builder.createFunction(file, "", "", file, 0, type, 0, DINode::FlagArtificial,
                                                      DISubprogram::SPFlagDefinition));
        builder.finalize();
    }
    bodies[function.getSubprogram()] = body;
    symbols[function.getSubprogram()] = function.getName().str();
    function.removeFnAttr("no-inline-line-tables");
}

void Scopes::place(Instruction &instruction, uint32_t scope)
{
    DISubprogram *function = instruction.getFunction()->getSubprogram();
    DILocation *location = instruction.getDebugLoc();
    if (isa<DbgInfoIntrinsic, AllocaInst, PHINode>(instruction) || (location && location->getInlinedAt()))
        return;
    LLVMContext &context = instruction.getContext();
    if (!location) {
        /* Debuggers find the end of the prologue by its having no locations. */
        if (function->getUnit() != lentUnit && !isa<CallBase>(instruction))
            return;
        location = DILocation::get(context, 0, 0, function);
    }

    DILocation *&tagged = placed[{location, scope}];
    if (!tagged) {
        DIFile *file = location->getFile();
        auto *number = DILexicalBlockFile::get(context, location->getScope(), file, scopeTag | scope);
        TempDILocation copy = location->clone();
        static_cast<MDNode &>(*copy).replaceOperandWith(0, DILexicalBlockFile::get(context, number, file, 0));
        tagged = MDNode::replaceWithUniqued(std::move(copy));
    }
    instruction.setDebugLoc(tagged);
}

uint32_t Scopes::bodyOf(const Function &function) const
{
    return bodies.lookup(function.getSubprogram());
}

uint32_t Scopes::scopeOf(const DILocation *location) const
{
    const DILocalScope *scope = location->getScope();
    while (const auto *layer = dyn_cast<DILexicalBlockFile>(scope)) {
        if (layer->getDiscriminator() & scopeTag)
            return layer->getDiscriminator() & ~scopeTag;
        scope = layer->getScope();
    }
    return bodies.lookup(scope->getSubprogram());
}

StringRef Scopes::symbolOf(const DILocation *location) const
{
    const DISubprogram *function = location->getScope()->getSubprogram();
    auto known = symbols.find(function);
    return known == symbols.end() ? function->getName() : StringRef(known->second);
}

} // namespace pp::ir
