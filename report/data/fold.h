/* Recursion folding: entering a centre that is already on the stack pushes nothing. */
#ifndef PP_FOLD_H
#define PP_FOLD_H

#include "report/data/raw_profile.h"

/* A stack of distinct centres. Stack 0 is the root, and a parent's number is below its children's. */
struct pp_stack {
    uint64_t parent, centre;
};
#define PP_STACKS ((struct pp_table){.keys = 2, .columns = 2})

/* Where a path leads. */
struct pp_placement {
    uint32_t centre; /* the one that is running */
    uint32_t node;   /* the stack */
    uint32_t home;   /* the stack that pushed the running centre: `node` or an ancestor */
    bool folded;     /* the last step pushed nothing */
};

/* Places each path, and fills `stacks`, in linear time. A parent must come before its children. `centres`
 * numbers each path's last centre, from 1 and without large gaps. Under PP_RAW_CUT_SHORT, where stacks are
 * unknown, each centre stands alone. The caller frees the result. */
struct pp_placement *pp_fold(const struct pp_raw_context *paths, const uint32_t *centres, uint32_t count,
                             struct pp_table *stacks);

#endif
