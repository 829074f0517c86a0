/* Finds every function and initialiser in the file, emitted or not. */
#ifndef PP_CLANG_BODIES_H
#define PP_CLANG_BODIES_H

#include "clang-pass/front/source.h"

namespace pp::front
{

/* Reports their centres and sites to core, and marks them in the tree. */
void markBodies(const Source &source, Notes &notes);

} // namespace pp::front

#endif
