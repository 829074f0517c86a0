/* A small program whose right counts are known, for trying flags on. */
#ifndef PPT_FLAGS_SAMPLE_H
#define PPT_FLAGS_SAMPLE_H

#include "tests/support/support.h"

#define SAMPLE_KEYS "auto-all mcdc"
#define SAMPLE_FILES "main.c weigh.c"

/* Copies main.c, weigh.c and sample.h to the scratch folder, and the first two as .cpp as well. */
void sample_copy(void);

/* The report of one run of ./app, with no earlier data. */
json_t *sample_run(void);

/* Of a report on `runs` runs. `suffix` is that of the files that were compiled. */
void sample_expect_counts(json_t *report, const char *suffix, long long runs);
void sample_expect_coverage(json_t *report, const char *suffix, long long runs);

/* Builds, runs and checks the sample as C, with these flags. */
void sample_check(const struct ppt_compiler *compiler, const char *flags);

#endif
