/* Which centres an instruction runs in, however often it is inlined.
 *
 * Note [Scopes ride on debug locations]
 *
 * The inliner already records, for every instruction, the chain of calls that it came through: the inlinedAt
 * of its location. So each location is given the number of its scope within its own function, and the chain
 * then spells out the whole nesting.
 *
 * The number is the discriminator of a DILexicalBlockFile, a node that makes no block in DWARF and survives
 * the cloning of a function. A second one, with no discriminator, keeps the first out of the line table. The
 * user's debug information is therefore unchanged. Without -g, Clang tracks lines as it does for its remarks.
 * Functions that still have none are lent some, in a compile unit that is never emitted.
 */
#ifndef PP_CLANG_SCOPES_H
#define PP_CLANG_SCOPES_H

#include "clang-pass/passes/markers.h"

#include <llvm/IR/DebugInfoMetadata.h>

namespace pp::ir
{

class Scopes
{
public:
    /* A scope within one function as it was written. Scope 0 is the caller's context. */
    struct Scope {
        uint32_t parent;
        uint64_t centre; /* 0 after PROFPLUG_RESUME */
    };

    uint32_t add(uint32_t parent, uint64_t centre);
    const Scope &operator[](uint32_t scope) const;
    uint32_t commonAncestor(uint32_t first, uint32_t second) const;

    /* Makes sure that the function has locations. `body` is the scope of the function as a whole. */
    void adopt(Function &function, uint32_t body);
    void place(Instruction &instruction, uint32_t scope);

    uint32_t bodyOf(const Function &function) const;

    /* In the innermost function only: the rest is in the location's inlinedAt. */
    uint32_t scopeOf(const DILocation *location) const;

    /* Of the function that a location was written in. */
    StringRef symbolOf(const DILocation *location) const;

private:
    std::vector<Scope> table{{0, 0}};
    DenseMap<const DISubprogram *, uint32_t> bodies; /* for locations that the optimiser made up */
    DenseMap<const DISubprogram *, std::string> symbols;
    DenseMap<std::pair<const DILocation *, uint32_t>, DILocation *> placed;
    DICompileUnit *lentUnit = nullptr;
};

} // namespace pp::ir

#endif
