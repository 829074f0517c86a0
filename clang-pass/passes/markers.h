/* The calls that stand for probes while the optimiser works.
 *
 * They touch only memory that the program cannot name, so they keep their order and their number, and its
 * loads and stores move freely past them. Their names begin with "llvm." so that LLVM's cost models take them
 * for one instruction and not for a call.
 */
#ifndef PP_CLANG_MARKERS_H
#define PP_CLANG_MARKERS_H

#include "clang-pass/base/compat.h"
#include "clang-pass/base/notes.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace pp::ir
{
using namespace llvm;

enum class Marker {
    None,
    Tally,
    Enter,   /* the scope of its location */
    Resume,  /* likewise */
    Publish, /* makes the scope of its location the context, as a call would */
};

CallInst *addMarker(Instruction *before, Marker kind, uint32_t tally = 0);
Marker markerKind(const Instruction &instruction);
uint32_t markedTally(const Instruction &marker);

/* Empty unless the instruction is a direct call. */
StringRef symbolCalled(const Instruction &instruction);

/* Once no call of them is left. */
void eraseMarkerFunctions(Module &module);

/* The first place in a block for ordinary code: in the entry block, after the allocas. */
Instruction *startOf(BasicBlock &block);

/* An empty block that leads to `to`, whose phis are left alone. */
BasicBlock *blockLeadingTo(BasicBlock *to, const DebugLoc &location);

} // namespace pp::ir

#endif
