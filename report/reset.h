/* --reset. */
#ifndef PP_RESET_H
#define PP_RESET_H

#include "report/model/report.h"

/* Removes the counts from the data folders that the inputs lead to, but for the baseline's. */
pp_command pp_reset;

#endif
