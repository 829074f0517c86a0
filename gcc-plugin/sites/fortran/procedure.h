/* Walks the statements of one procedure, and gives each its sites.
 *
 * The language leaves open which operands of .and. and .or. are evaluated, and gfortran's choice depends on
 * -O. So a whole logical expression is one condition.
 */
#ifndef PP_GCC_FORTRAN_PROCEDURE_H
#define PP_GCC_FORTRAN_PROCEDURE_H

#include "gcc-plugin/sites/fortran/footprints.h"

namespace pp::fortran
{

/* Returns the statements that it has settled: they have all their sites, or a reason to have none. */
std::unordered_set<int> walk_procedure(pp_body *body, const outline &source, extent statements,
                                       footprints &found);

} // namespace pp::fortran

#endif
