/* The event log. See Note [Tracing]. SPDX-License-Identifier: MIT */
#ifndef PP_TRACE_H
#define PP_TRACE_H

#include "runtime/base/system.h"

/* __profplug_trace returns at once unless this is set. */
extern PP_HIDDEN bool pp_tracing;

/* Its body. Returns the argument. */
uintptr_t pp_trace_event(uintptr_t tagged_slot);

/* These need the lock. */
void pp_trace_start(void);
void pp_trace_after_fork(void);

/* Says so if a trace was asked of code that cannot give one. Only at the end is it sure that none will. */
void pp_trace_explain_absence(void);

#endif
