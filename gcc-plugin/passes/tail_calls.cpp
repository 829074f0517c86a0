/* Lets GCC turn self tail calls into loops, without losing who called whom.
 *
 * Direct recursion changes no context, so a jump back to the start only needs its own count: the function's
 * ENTER moves out of the new loop, and each jump gets a REENTER. A self call made from inside another centre
 * does change the context, so it stays a call.
 */
#include "gcc-plugin/passes/passes.h"

namespace
{

template <typename Visit> void for_each_statement(function *fun, Visit visit)
{
    basic_block block;

    FOR_EACH_BB_FN (block, fun)
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at);)
            if (!visit(&at))
                gsi_next(&at);
}

unsigned rename_memory(function *fun)
{
    mark_virtual_operands_for_renaming(fun);
    return TODO_update_ssa_only_virtuals;
}

unsigned guard_self_calls(function *fun)
{
    std::unique_ptr<pp_gcc_scope_map> scopes;
    bool changed = false;

    for_each_statement(fun, [&](gimple_stmt_iterator *at) {
        gimple *call = gsi_stmt(*at);
        tree callee = is_gimple_call(call) ? gimple_call_fndecl(call) : NULL_TREE;
        if (!callee || !recursive_call_p(fun->decl, callee) || stmt_ends_bb_p(call) ||
            pp_gcc_is_guaranteed_tail_call(as_a<gcall *>(call)))
            return false;
        if (!scopes)
            scopes = std::make_unique<pp_gcc_scope_map>(fun);

        gimple *scope = scopes->around(gimple_block(call));
        if (scope && gimple_block(scope) != DECL_INITIAL(fun->decl)) {
            gsi_insert_after(at, pp_gcc_marker_call(PP_MARK_BARRIER, uint64_t{0}), GSI_NEW_STMT);
            changed = true;
        }
        return false;
    });
    return changed ? rename_memory(fun) : 0;
}

bool split_entry(function *fun, gimple *enter)
{
    basic_block head = gimple_bb(enter);

    while (single_pred_p(head))
        head = single_pred(head);
    if (head == ENTRY_BLOCK_PTR_FOR_FN(fun))
        return false;

    calculate_dominance_info(CDI_DOMINATORS);
    for (edge in : *head->preds) {
        bool again = dominated_by_p(CDI_DOMINATORS, in->src, head);
        gcall *marker =
            pp_gcc_marker_call(again ? PP_MARK_REENTER : PP_MARK_ENTER, pp_gcc_marker_operand(enter));
        gimple_set_location(marker, gimple_location(enter));
        gsi_insert_on_edge(in, marker);
    }

    gimple_stmt_iterator at = gsi_for_stmt(enter);
    pp_gcc_remove_marker(&at);
    gsi_commit_edge_inserts();
    return true;
}

unsigned count_jumps(function *fun)
{
    gimple *enter = nullptr;

    for_each_statement(fun, [&](gimple_stmt_iterator *at) {
        pp_gcc_marker kind = pp_gcc_marker_kind(gsi_stmt(*at));
        if (kind == PP_MARK_ENTER && gimple_block(gsi_stmt(*at)) == DECL_INITIAL(fun->decl))
            enter = gsi_stmt(*at);
        if (kind == PP_MARK_BARRIER)
            pp_gcc_remove_marker(at);
        return kind == PP_MARK_BARRIER;
    });
    return enter && split_entry(fun, enter) ? rename_memory(fun) : 0;
}

} // namespace

void pp_gcc_register_tail_calls()
{
    pp_gcc_add_pass("profplug-guard", PASS_POS_INSERT_BEFORE, "tailr", guard_self_calls);
    pp_gcc_add_pass("profplug-jumps", PASS_POS_INSERT_AFTER, "tailr", count_jumps);
}
