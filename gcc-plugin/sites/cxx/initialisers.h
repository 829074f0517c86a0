/* The sites of initialisers that stand outside any body. */
#ifndef PP_GCC_CXX_INITIALISERS_H
#define PP_GCC_CXX_INITIALISERS_H

#include "gcc-plugin/sites/walk/source.h"

namespace pp
{

/* A global or a static member that was just declared. */
void cxx_walk_global(tree variable);

/* The default initialisers of a class's members, and the default arguments of its methods, once they are
 * parsed. */
void cxx_walk_members(tree type);

/* The default initialisers that a constructor of a template's instantiation uses. `text` is its source, or
 * NULL. */
void cxx_walk_instantiated_members(tree constructor, const source *text);

void cxx_walk_default_arguments(tree function);

} // namespace pp

#endif
