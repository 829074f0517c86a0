/* Where the passes stand in LLVM's pipeline: see Note [From the tree to the probes] in notes.h. */
#ifndef PP_CLANG_PIPELINE_H
#define PP_CLANG_PIPELINE_H

#include "clang-pass/base/compat.h"
#include "clang-pass/base/notes.h"

namespace pp::ir
{

/* `notes` must be complete by the time the pipeline runs. */
void addPasses(llvm::PassBuilder &builder, const Notes &notes);

/* Whether a file is the bitcode from the first step of Note [Compiling in two steps]. */
bool passesAlreadyRan(llvm::StringRef path);

} // namespace pp::ir

#endif
