/* Masking MC/DC: which conditions still decide a decision's outcome, step by step. Private to core. */
#ifndef PP_MCDC_H
#define PP_MCDC_H

#include "core/unit/sites.h"

static inline bool pp_mcdc_is_condition(uint32_t term)
{
    return term < PP_DECISION_FALSE;
}

/* Fills `keep`, `set` and `report` of steps[2 * N + VALUE] for the Nth condition of a decision. */
void pp_mcdc_plan(const uint32_t *postfix, size_t length, struct pp_mcdc_step *steps);

#endif
