/* examples/calendar, which every route to a report is tried on. */
#ifndef PPT_CALENDAR_H
#define PPT_CALENDAR_H

#include "tests/support/support.h"

/* Copies the example into the scratch folder. */
void ppt_copy_calendar(void);

/* Expects the counts of one run of both its tests, and no file that is not the example's. */
void ppt_expect_calendar(json_t *report);

/* Builds, tests and reports on it with the profplug in a folder of the scratch folder. */
void ppt_expect_calendar_with(const char *prefix, const char *cc);

#endif
