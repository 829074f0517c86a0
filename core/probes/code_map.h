/* Decides where a function's code map has its ranges. See Note [The program counter names the leaf]. */
#ifndef PP_CODE_MAP_H
#define PP_CODE_MAP_H

#include "core/format/code_map_format.h"

#include <stdbool.h>
#include <stddef.h>

/* Follows the instructions in their final order. */
struct pp_code_walk {
    uint32_t role;  /* of the last instruction; at first, the path of the function's own centre */
    bool started;   /* false at the start of each map */
    bool at_target; /* the adapter sets it at a label */

    /* The adapter sets this after a division or a square root. The ticks of the next instruction are nearly
     * all that one's, so it keeps the path. See Note [A tick comes one instruction late]. */
    bool after_division;
};

/* Takes one instruction, and says whether it starts a range of the walk's role. `path` is PP_NONE if the
 * compiler has lost track. `assembly` is its text if it is inline assembly, else NULL. */
bool pp_code_step(struct pp_code_walk *walk, uint32_t path, const char *assembly, bool is_movable_call);

/* How many 64-bit words of a shape its map holds. */
size_t pp_code_shape_words(const struct pp_shape *shape);

#endif
