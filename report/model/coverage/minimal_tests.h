/* A small set of tests that keeps every line, outcome, function and MC/DC condition that the tests cover. */
#ifndef PP_COVERAGE_MINIMAL_TESTS_H
#define PP_COVERAGE_MINIMAL_TESTS_H

#include "report/model/coverage/coverage.h"

struct pp_minimal_tests {
    bool *chosen;        /* for each label; the caller frees it. None that is chosen can be dropped. */
    uint32_t count;      /* of those chosen */
    uint64_t unlabelled; /* how many of those things only runs without a label covered */
};

/* The model must have been built for --minimal-tests or for HTML. */
struct pp_minimal_tests pp_find_minimal_tests(const struct pp_coverage *coverage);

#endif
