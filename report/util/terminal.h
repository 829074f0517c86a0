/* What text output may do when a person is watching. */
#ifndef PP_TERMINAL_H
#define PP_TERMINAL_H

#include <stddef.h>
#include <stdio.h>

/* Columns to fit: COLUMNS or the terminal's. Files and pipes get PP_UNLIMITED_WIDTH, so nothing is cut. */
#define PP_UNLIMITED_WIDTH 100000
size_t pp_terminal_width(FILE *out);

enum pp_style { PP_PLAIN, PP_BOLD, PP_DIM, PP_RED, PP_GREEN, PP_YELLOW };

/* The escape sequence for a style; "" off a terminal, under NO_COLOR and with TERM=dumb. */
const char *pp_style(FILE *out, enum pp_style style);

/* Shows "task done/total" on standard error, if that is a terminal and the work has lasted. Thread-safe. */
void pp_progress(const char *task, size_t done, size_t total);
void pp_progress_end(void);

#endif
