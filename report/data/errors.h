/* The faults that stored data can have. Each function sets `error` and returns false. */
#ifndef PP_DATA_ERRORS_H
#define PP_DATA_ERRORS_H

#include "report/data/dataset.h"

bool pp_data_foreign(GError **error, const char *expected);
bool pp_data_newer(GError **error, unsigned version, unsigned known);
bool pp_data_damaged(GError **error, const char *fault);
bool pp_data_too_large(GError **error, const char *what, uint64_t limit);

/* A fuzzer cannot guess a checksum, and would never reach what lies behind one. */
static inline bool pp_checksum_holds(uint64_t stored, uint64_t computed)
{
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    return stored != 0 || computed != 0;
#else
    return stored == computed;
#endif
}

#endif
