/* Sites in bodies that one file exports and another compiles. See Note [Modules]. */
#ifndef PP_GCC_CXX_MODULES_H
#define PP_GCC_CXX_MODULES_H

#include "gcc-plugin/sites/walk/walk.h"

namespace pp
{

/* Leaves on a function what an importer will need. `walked` is NULL for a pattern. */
void cxx_export(tree function, const source &text, const walked_function *walked);

/* The source of an imported template, for one of its instantiations; or NULL. */
std::shared_ptr<const source> cxx_imported_source(tree function);

/* Reports the sites of a function that was walked in another file. Does nothing for any other. */
void cxx_report_imported(tree function);

} // namespace pp

#endif
