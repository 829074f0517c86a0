/* From the options to the datasets of a report. */
#ifndef PP_MODEL_INPUTS_H
#define PP_MODEL_INPUTS_H

#include "report/model/report.h"

/* Sets the report's dataset and that of its baseline. Under --for, it takes that long. */
bool pp_load_datasets(struct pp_report *report, GError **error);

#endif
