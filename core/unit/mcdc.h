/* Masking MC/DC: which conditions still decide a decision's outcome, step by step. Private to core. */
#ifndef PP_MCDC_H
#define PP_MCDC_H

#include "core/unit/decision.h"

#define PP_MCDC_MAX_CONDITIONS 32

/* Fills `keep`, `set` and `report` of steps[2 * N + VALUE] for the Nth leaf that varies and is reached. */
void pp_mcdc_plan(struct pp_decision *decision, struct pp_mcdc_step *steps);

#endif
