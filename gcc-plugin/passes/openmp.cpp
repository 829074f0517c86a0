/* Gives blocks to the calls that OpenMP's directives become: see Note [Markers].
 *
 * GCC makes them without one, so they would be in no scope, and a region would run under whichever centre
 * happened to be current. Each takes the block of the statement before it. For a region or a task, which runs
 * centres of its own, that statement is a marker left in the directive's place.
 */
#include "gcc-plugin/passes/passes.h"

namespace
{

unsigned mark_directives(function *fun)
{
    basic_block block;

    FOR_EACH_BB_FN (block, fun) {
        gimple_stmt_iterator at = gsi_last_nondebug_bb(block);
        gimple *last = gsi_stmt(at);
        if (!last || (gimple_code(last) != GIMPLE_OMP_PARALLEL && gimple_code(last) != GIMPLE_OMP_TASK))
            continue;

        gcall *marker = pp_gcc_marker_call(PP_MARK_PLACE, uint64_t{0});
        gimple_set_location(marker, gimple_location(last));
        gsi_insert_before(&at, marker, GSI_SAME_STMT);
    }
    return 0;
}

unsigned place_calls(function *fun)
{
    std::vector<tree> scopes(last_basic_block_for_fn(fun), DECL_INITIAL(fun->decl)); /* at each block's end */
    std::vector<int> order(n_basic_blocks_for_fn(fun));

    order.resize(pre_and_rev_post_order_compute_fn(fun, nullptr, order.data(), false));
    calculate_dominance_info(CDI_DOMINATORS);
    for (int index : order) {
        basic_block block = BASIC_BLOCK_FOR_FN(fun, index);
        tree &scope = scopes[index] = scopes[get_immediate_dominator(CDI_DOMINATORS, block)->index];

        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at);) {
            gimple *statement = gsi_stmt(at);
            if (gimple_block(statement) && !is_gimple_debug(statement))
                scope = gimple_block(statement);
            else if (is_gimple_call(statement) && scope && TREE_CODE(scope) == BLOCK)
                gimple_set_block(statement, scope);
            if (pp_gcc_marker_kind(statement) == PP_MARK_PLACE)
                gsi_remove(&at, true);
            else
                gsi_next(&at);
        }
    }
    free_dominance_info(CDI_DOMINATORS);
    return 0;
}

} // namespace

void pp_gcc_register_openmp()
{
    if (!flag_openmp)
        return;
    pp_gcc_add_pass("profplug-directives", PASS_POS_INSERT_BEFORE, "ompexp", mark_directives);
    pp_gcc_add_pass("profplug-places", PASS_POS_INSERT_BEFORE, "ssa", place_calls);
}
