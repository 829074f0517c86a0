/* Writes each function's code map. See Note [The program counter names the leaf].
 *
 * Note [Watching the assembly printer]
 *
 * A plugin can add no pass to LLVM's code generator. But a function may name a garbage collector, whose
 * printer is handed the assembly printer before any code, and can add a handler that sees every instruction.
 * The module's constructor names such a collector. Bitcode must never do so: its reader lacks the plugin.
 */
#ifndef PP_CLANG_CODE_MAP_H
#define PP_CLANG_CODE_MAP_H

#include "clang-pass/passes/scopes.h"

namespace pp::ir
{

/* Of a function whose calls are PP_EVENT_LIBRARY. */
constexpr StringLiteral libraryAttribute = "profplug-library";

/* What lowering knew of a function. Scopes are numbered as in its graph. */
struct LoweredFunction {
    std::vector<uint64_t> shape;
    std::vector<uint32_t> paths;                              /* for each scope */
    DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> nested; /* by parent, and number in Scopes */
};

using LoweredFunctions = StringMap<LoweredFunction>;

LoweredFunction loweredAs(const pp_plan &plan, DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> nested);

/* Has the maps written when the constructor's module is printed. */
void expectCode(Function &constructor, Scopes scopes, LoweredFunctions functions);

} // namespace pp::ir

#endif
