/* --json: the whole report. */
#ifndef PP_REPORT_JSON_H
#define PP_REPORT_JSON_H

#include "report/model/report.h"

pp_stream_output pp_write_json;

#endif
