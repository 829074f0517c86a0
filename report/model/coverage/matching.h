/* The longest common subsequence of two lists of hashes, by Myers's greedy algorithm. */
#ifndef PP_COVERAGE_MATCHING_H
#define PP_COVERAGE_MATCHING_H

#include <stdbool.h>
#include <stdint.h>

struct pp_sequence {
    const uint64_t *hashes;
    bool *matched;
    int32_t length;
};

/* Sets `matched` for the common items. Where the lists differ in over 2,000, only their common ends count. */
void pp_match(struct pp_sequence a, struct pp_sequence b);

#endif
