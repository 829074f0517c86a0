/* A small project that most tests here report on. */
#ifndef PPT_COVERAGE_SAMPLE_H
#define PPT_COVERAGE_SAMPLE_H

#include "tests/support/support.h"

/* Writes src/calc.c and main.c. ./app calls sign() with each of its arguments. */
void sample_write(void);
void sample_build(const char *keys);

/* Writes, builds and runs ./app 5 0, which covers 9 of 13 lines, 6 of 8 branch outcomes, 2 of 3 functions and
 * 1 of 2 MC/DC conditions. Lines 4, 9, 11 and 12 of src/calc.c do not run. */
void sample_measure(const char *keys);

/* Makes the working folder a git repository, with all sources committed on the branch main. */
void sample_commit(void);

/* A total of a JSON report, as "HIT/TOTAL". */
char *ratio(json_t *report, const char *metric);

/* Runs profreport, expects that exit status, and returns standard error. */
char *expect_status(int status, const char *arguments);

#endif
