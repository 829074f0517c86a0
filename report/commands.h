/* The options that act on the data itself. */
#ifndef PP_DATA_COMMANDS_H
#define PP_DATA_COMMANDS_H

#include "report/model/report.h"

pp_stream_output pp_write_merged;

/* Removes the counts from the data folders that the inputs lead to, but for the baseline's. */
pp_command pp_reset;

#endif
