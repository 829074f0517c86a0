/* Names each function and initialiser in the unit, and has it walked. */
#ifndef PP_CLANG_BODIES_H
#define PP_CLANG_BODIES_H

#include "clang-pass/front/source.h"

#include <clang/CodeGen/ModuleBuilder.h>

namespace pp::front
{

/* Reports their centres and sites to core, marks them in the tree, and sets Notes::reportGenerated. */
void markBodies(const CompilerInstance &compiler, Notes &notes, CodeGenerator &generator);

} // namespace pp::front

#endif
