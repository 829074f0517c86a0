/* The run's own row: what ran, how it ended, and what it used. SPDX-License-Identifier: MIT */
#ifndef PP_RUN_H
#define PP_RUN_H

#include "core/format/data_format.h"

/* With the lock held: fills in the row, and moves the store into its file. */
void pp_run_begin(uint32_t flags);

/* Leaves the runtime's own writing out of the run's figures. */
void pp_run_discount_io(uint64_t written_bytes);

/* The caller will not return to the program, though handlers may still run. */
void pp_run_end(enum pp_ending ending, int status);

/* Before a call that ends the run only if it succeeds. After it, PP_ENDING_NONE takes that back. */
void pp_run_expect(enum pp_ending ending);

#endif
