/* Finds every declaration in the unit that holds code, emitted or not. */
#ifndef PP_CLANG_FINDER_H
#define PP_CLANG_FINDER_H

#include "clang-pass/front/source.h"

namespace pp::front
{

/* Functions with a body; globals, members and parameters with an initialiser; and whatever else has a body.
 * Templates are listed as well as their instantiations, and each function before what is declared in it. */
std::vector<Decl *> findBodies(const Source &source);

/* The code that such a declaration holds, less a constructor's initialisers. Null if it holds none. */
Stmt *codeOf(Decl *declaration);

} // namespace pp::front

#endif
