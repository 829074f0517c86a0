/* --merge: the data itself, as one file. */
#ifndef PP_EXPORT_MERGED_H
#define PP_EXPORT_MERGED_H

#include "report/model/report.h"

pp_stream_output pp_write_merged;

#endif
