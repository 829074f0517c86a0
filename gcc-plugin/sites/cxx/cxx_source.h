/* The source of C++ bodies and initialisers. */
#ifndef PP_GCC_CXX_SOURCE_H
#define PP_GCC_CXX_SOURCE_H

#include "gcc-plugin/sites/walk/source.h"

namespace pp
{

/* Both read what was just parsed, and return NULL if they cannot. A pattern's source is kept for its
 * instantiations. Ask for every lambda and local method, since that is what leaves it out of the body around
 * it. */
std::shared_ptr<const source> cxx_body_source(tree function, bool is_pattern);
std::shared_ptr<const source> cxx_declarator_source(tree variable_or_field);

/* The dynamic initialiser of a global that was just declared, or NULL. */
tree *cxx_queued_initialiser(tree variable);

/* Once a variable is declared. See Note [Folded initialisers]. */
void cxx_restore_initialiser(tree variable);

} // namespace pp

#endif
