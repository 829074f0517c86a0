/* Ends the run, at exit or from a hook. SPDX-License-Identifier: MIT */
#ifndef PP_ENDING_H
#define PP_ENDING_H

#include "core/format/data_format.h"

/* The caller will not return to the program, though handlers may still run. */
void pp_end_run(enum pp_ending ending, int status);

/* Before a call that ends the run only if it succeeds. After it, PP_ENDING_NONE takes that back. */
void pp_expect_ending(enum pp_ending ending);

#endif
