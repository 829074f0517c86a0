/* --json: the whole report. */
#ifndef PP_REPORT_JSON_H
#define PP_REPORT_JSON_H

#include "report/model/report.h"

#include <jansson.h>

pp_stream_output pp_write_json;

/* Writes one value: null for NULL. */
void pp_write_coverage_json(const struct pp_coverage *coverage, FILE *out);

/* Writes members of a JSON object, each after a comma. Without a profile, every figure is null. */
void pp_write_profile_json(const struct pp_report *report, FILE *out);

/* With growth: a centre's "growth", and the value of the report's. */
json_t *pp_json_powers(const struct pp_growth *growth, uint32_t centre);
void pp_write_growth_json(const struct pp_report *report, FILE *out);

#endif
