/* The values that a test needs, for a condition to decide its decision's outcome unmasked. */
#ifndef PP_WITNESS_H
#define PP_WITNESS_H

#include "core/unit/decision_private.h"

/* As pp_condition_entry.needs has them; "" if constants leave none. The caller frees the text. */
char *pp_decision_witness(const struct pp_unit *unit, const struct pp_decision *decision,
                          const struct pp_subexpression *leaf, bool value);

#endif
