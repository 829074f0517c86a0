/* What to call the programs that ran. */
#ifndef PP_PROGRAMS_H
#define PP_PROGRAMS_H

#include "report/data/dataset.h"

/* The base name of the one program that ran, or the first and how many more; the caller frees it. */
char *pp_programs_name(const struct pp_dataset *dataset);

/* The base name of a run's program. */
const char *pp_program_name(const struct pp_run *run);

#endif
