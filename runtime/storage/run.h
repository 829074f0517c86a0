/* The run's own row: what ran, how it ended, and what it used. Callers hold the lock.
 * SPDX-License-Identifier: MIT */
#ifndef PP_RUN_H
#define PP_RUN_H

#include "core/format/data_format.h"

/* The first fills in the row. The second moves the store into its file. */
void pp_run_identify(uint32_t flags);
void pp_run_begin(void);

/* Leaves the runtime's own writing out of the run's figures. */
void pp_run_discount_io(uint64_t written_bytes);

/* Notes how the run ends, and what it has used. */
void pp_run_note_ending(enum pp_ending ending, int status);

#endif
