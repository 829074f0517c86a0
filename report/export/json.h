/* --json: the whole report. */
#ifndef PP_REPORT_JSON_H
#define PP_REPORT_JSON_H

#include "report/model/report.h"

pp_stream_output pp_write_json;

/* Writes one value: null for NULL. */
void pp_write_coverage_json(const struct pp_coverage *coverage, FILE *out);

/* Writes members of a JSON object, each after a comma. Without a profile, every figure is null. */
void pp_write_profile_json(const struct pp_report *report, FILE *out);

#endif
