/* Coverage in other tools' formats: see docs/reports.md. */
#ifndef PP_EXPORT_COVERAGE_H
#define PP_EXPORT_COVERAGE_H

#include "report/model/coverage/coverage.h"
#include "report/model/report.h"

pp_stream_output pp_write_lcov, pp_write_cobertura, pp_write_sonar, pp_write_markdown, pp_write_xml;
pp_stream_output pp_write_badge;
pp_path_output pp_write_gitlab, pp_write_history;

#endif
