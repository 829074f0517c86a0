/* Tells which functions of all units are one body in the source. */
#ifndef PP_COVERAGE_JOIN_H
#define PP_COVERAGE_JOIN_H

#include "report/model/coverage/gather.h"

/* A function as one unit describes it. */
struct pp_function_copy {
    const struct pp_source *source;
    struct pp_gathered_unit *unit;
    const struct pp_function_entry *entry;
    uint32_t index; /* in the unit */
    uint32_t rank;  /* private: among the unit's namesakes on that line, such as lambdas */
};

/* Fills in the units' `functions`, and returns what they point to. It reorders the copies. */
GPtrArray *pp_join_functions(struct pp_function_copy *copies, size_t count);

#endif
