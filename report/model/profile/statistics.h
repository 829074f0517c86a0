/* What sampling lets one say. The parts that outputs use are declared in profile.h. */
#ifndef PP_STATISTICS_H
#define PP_STATISTICS_H

#include "report/model/profile/profile.h"

/* Whether two samplings of the same true time could differ this much, at 99 % confidence. */
bool pp_change_is_noise(const struct pp_profile *before, const struct pp_cost *was,
                        const struct pp_profile *after, const struct pp_cost *is);

#endif
