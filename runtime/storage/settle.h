/* See Note [Settling]. SPDX-License-Identifier: MIT */
#ifndef PP_SETTLE_H
#define PP_SETTLE_H

#include "core/format/data_format.h"

/* Settles the finished runs of this host, on behalf of the run that is starting. Whatever fails is left as it
 * was, for a report to read or to refuse. */
void pp_settle(int folder, const struct pp_run_row *starting);

#endif
