/* Markers: statements that stand for a probe until it is lowered.
 *
 * Note [Markers]
 *
 * A marker is a call of an internal function that we borrow. It has side effects, so the optimiser keeps it
 * and its order; it touches no memory of the program's; and it weighs nothing with the inliner.
 *
 * A scope marker's BLOCK is its scope. The inliner copies blocks with the statements in them, so the blocks
 * around any statement give the centres that it runs in, however deep it was inlined, and with or without -g.
 */
#ifndef PP_GCC_MARKERS_H
#define PP_GCC_MARKERS_H

#include "gcc-plugin/base/compat.h"

enum pp_gcc_marker {
    PP_MARK_NONE,
    PP_MARK_ENTER,   /* a scope, entered here; the value is its centre */
    PP_MARK_INSIDE,  /* a scope that was entered before: a coroutine carries on */
    PP_MARK_RESUME,  /* a scope under a captured stack, which is the value */
    PP_MARK_REENTER, /* the scope's centre calls itself, by a tail call that became a jump */
    PP_MARK_TALLY,
    PP_MARK_TYPE,    /* the next call allocates this type */
    PP_MARK_BARRIER, /* the call before is not in tail position */
    PP_MARK_PLACE,   /* an OpenMP directive stood here */
};

gcall *pp_gcc_marker_call(pp_gcc_marker kind, tree value);
gcall *pp_gcc_marker_call(pp_gcc_marker kind, uint64_t value);
tree pp_gcc_marker_expression(pp_gcc_marker kind, uint64_t value);

inline gcall *pp_gcc_tally_marker(uint32_t tally)
{
    return pp_gcc_marker_call(PP_MARK_TALLY, tally);
}

pp_gcc_marker pp_gcc_marker_kind(const gimple *statement);
tree pp_gcc_marker_operand(const gimple *marker);
uint64_t pp_gcc_marker_value(const gimple *marker);

/* Deletes the marker and moves on to the next statement. */
void pp_gcc_remove_marker(gimple_stmt_iterator *at);

/* The scope markers of a function that has a flow graph, by their blocks. */
class pp_gcc_scope_map
{
public:
    explicit pp_gcc_scope_map(function *fun);

    /* The marker of the innermost scope around a block, or NULL. */
    gimple *around(tree block);

    gimple *outside(const gimple *marker)
    {
        return around(BLOCK_SUPERCONTEXT(gimple_block(marker)));
    }

private:
    std::unordered_map<tree, gimple *> markers;
};

#endif
