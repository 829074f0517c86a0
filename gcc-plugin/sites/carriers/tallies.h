/* Turns carriers into tally markers. See Note [Carriers]. */
#ifndef PP_GCC_TALLIES_H
#define PP_GCC_TALLIES_H

#include "gcc-plugin/base/compat.h"

namespace pp
{

/* Replaces the carriers in a body that has no flow graph yet: there, cases with one target are still apart.
 */
unsigned lower_carriers(function *lowered);

/* Replaces each stretch of markers in a flow graph by one. */
unsigned join_markers(function *lowered);

} // namespace pp

#endif
