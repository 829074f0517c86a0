/* Replaces each function's markers by the probes that core plans.
 *
 * This happens right after inlining, so that only the functions that are left pay for a look-up, and before
 * the passes that merge like code from different centres. Counters alone can wait until the loop
 * optimiser, by when jump threading has joined many of their runs. Under -flto it happens before the link,
 * after the early inliner alone: the objects then hold no marker, and the link needs no plugin.
 */
#include "gcc-plugin/passes/passes.h"
#include "gcc-plugin/passes/portable.h"

namespace
{

struct survey {
    bool centres = false;  /* some marker is a scope's */
    bool anything = false; /* core may have something to add */
    std::vector<gimple *> markers;
    std::vector<gcall *> tail_calls;
};

survey take_survey(function *fun)
{
    survey found;
    basic_block block;

    FOR_EACH_BB_FN (block, fun) {
        found.anything |=
            pp_gcc_wants(PP_ANY_POLICY) && (bb_has_eh_pred(block) || bb_has_abnormal_pred(block));
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            gcall *call = dyn_cast<gcall *>(gsi_stmt(at));
            pp_gcc_marker kind = call ? pp_gcc_marker_kind(call) : PP_MARK_NONE;
            if (kind)
                found.markers.push_back(call);
            else if (call && pp_gcc_is_guaranteed_tail_call(call))
                found.tail_calls.push_back(call);
            found.centres |= kind >= PP_MARK_ENTER && kind <= PP_MARK_REENTER;
            found.anything |= kind || (call && pp_gcc_switches_context(call));
        }
    }
    return found;
}

/* The return that follows a guaranteed tail call may be shared with paths that restore the context there. */
void give_own_return(gcall *call)
{
    basic_block block = gimple_bb(call);
    edge rest = stmt_ends_bb_p(call) ? find_fallthru_edge(block->succs) : split_block(block, call);
    if (!rest)
        return;

    basic_block own = split_edge(rest);
    gimple_stmt_iterator at = gsi_last_bb(own);
    remove_edge(single_succ_edge(own));
    make_single_succ_edge(own, EXIT_BLOCK_PTR_FOR_FN(cfun), 0);
    gsi_insert_after(&at, gimple_build_return(gimple_call_lhs(call)), GSI_NEW_STMT);
}

bool is_ifunc_resolver(function *fun)
{
    ipa_ref *alias;

    FOR_EACH_ALIAS (cgraph_node::get(fun->decl), alias)
        if (alias->referring->ifunc_resolver)
            return true;
    return false;
}

bool lowers_early()
{
    return flag_generate_lto;
}

pp_purity *purity()
{
    static pp_purity *const found = pp_purity_new();

    return found;
}

void weigh_purity(function *fun, const pp_graph *graph)
{
    bool is_final = decl_binds_to_current_def_p(fun->decl) || DECL_DECLARED_INLINE_P(fun->decl);
    bool is_seen = is_final && !lookup_attribute("noipa", DECL_ATTRIBUTES(fun->decl));

    if (opt_for_fn(fun->decl, flag_ipa_pure_const))
        pp_purity_add(purity(), graph, is_seen ? DECL_UID(fun->decl) + 1 : 0);
}

void finish_unit()
{
    pp_purity_finish(purity(), pp_gcc_unit());
    pp_gcc_finish_unit();
}

void lower(function *fun)
{
    survey found = take_survey(fun);
    pp_target target = pp_gcc_target();
    bool has_contexts = found.centres && target.machine != PP_STATIC;
    bool resolver = target.machine != PP_STATIC && is_ifunc_resolver(fun);
    if (!found.anything && !resolver)
        return;

    free_dominance_info(CDI_DOMINATORS);
    if (has_contexts)
        for (gcall *call : found.tail_calls)
            give_own_return(call);

    const gimple *unwinding = has_contexts ? pp_gcc_catch_unwinding() : nullptr;
    split_edge(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(fun)));
    delete_unreachable_blocks();

    pp_graph *graph = pp_graph_new(pp_gcc_unit());
    pp_gcc_block_numbers scopes = pp_gcc_describe_function(fun, graph, unwinding);
    const pp_plan *plan = pp_graph_plan(graph, opt_for_fn(fun->decl, optimize) > 0);
    pp_gcc_emit(plan);
    weigh_purity(fun, graph);
    if (pp_gcc_wants(PP_ANY_POLICY) && !lowers_early() && pp_has_assembly(&target))
        pp_gcc_expect_code(fun, plan, std::move(scopes));
    pp_graph_free(graph);

    if (resolver)
        gsi_insert_on_edge_immediate(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(fun)),
                                     pp_gcc_runtime_call("__profplug_early", NULL_TREE));
    for (gimple *marker : take_survey(fun).markers) {
        gimple_stmt_iterator at = gsi_for_stmt(marker);
        pp_gcc_remove_marker(&at);
    }
    mark_virtual_operands_for_renaming(fun);
    cleanup_tree_cfg(TODO_update_ssa);
    if (need_ssa_update_p(fun))
        update_ssa(TODO_update_ssa);
    cgraph_edge::rebuild_edges();
}

/* The condition is that of the passes among which lower_before_loops() stands. */
bool lowers_late()
{
    return !pp_gcc_wants(PP_ANY_POLICY) && optimize && !optimize_debug;
}

unsigned lower_after_inlining(function *fun)
{
    if (!lowers_early() && !lowers_late()) {
        lower(fun);
        pp_gcc_watch_heap(fun);
    }
    return 0;
}

unsigned lower_before_loops(function *fun)
{
    if (!lowers_early() && lowers_late())
        lower(fun);
    return 0;
}

class lower_before_link : public simple_ipa_opt_pass
{
public:
    lower_before_link()
        : simple_ipa_opt_pass(
              {SIMPLE_IPA_PASS, "profplug-early", OPTGROUP_NONE, TV_PLUGIN_RUN, 0, 0, 0, 0, 0}, g)
    {
    }

    bool gate(function *) override
    {
        return lowers_early() && !seen_error();
    }

    unsigned execute(function *) override
    {
        cgraph_node *node;

        FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node) {
            push_cfun(DECL_STRUCT_FUNCTION(node->decl));
            if (gimple_in_ssa_p(cfun)) {
                lower(cfun);
                pp_gcc_watch_heap(cfun);
            }
            free_dominance_info(CDI_DOMINATORS);
            pop_cfun();
        }
        finish_unit();
        return 0;
    }
};

/* The call in a thunk has no block, and so would leave none to the function that is inlined there. */
void give_thunks_blocks(void *, void *)
{
    cgraph_node *node;

    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
        for (cgraph_edge *call = node->callees; call; call = call->next_callee)
            if (call->call_stmt && !gimple_block(call->call_stmt) && DECL_INITIAL(node->decl) &&
                TREE_CODE(DECL_INITIAL(node->decl)) == BLOCK)
                gimple_set_block(call->call_stmt, DECL_INITIAL(node->decl));
}

/* What is inlined from a function that debuggers ignore, such as the wrapper of a thread-local variable,
 * loses its blocks. So one that has taken in a centre stays out of line. So does one with very many markers:
 * they weigh nothing, and a template that calls its predecessor twice would double them at each step. */
unsigned limit_inlining(function *fun)
{
    enum { MOST_MARKERS = 1000 };
    survey found = take_survey(fun);

    if ((DECL_IGNORED_P(fun->decl) && found.centres) ||
        (found.markers.size() > MOST_MARKERS && !DECL_DISREGARD_INLINE_LIMITS(fun->decl)))
        DECL_UNINLINABLE(fun->decl) = 1;
    return 0;
}

void finish(void *, void *)
{
    if (!lowers_early() && !seen_error())
        finish_unit();
}

} // namespace

void pp_gcc_register_lowering()
{
    pp_gcc_add_pass("profplug-lower", PASS_POS_INSERT_AFTER, "adjust_alignment", lower_after_inlining);
    pp_gcc_add_pass("profplug-counters", PASS_POS_INSERT_BEFORE, "fix_loops", lower_before_loops);
    pp_gcc_add_pass(new lower_before_link, PASS_POS_INSERT_BEFORE, "free-fnsummary");
    pp_gcc_add_pass("profplug-limit", PASS_POS_INSERT_AFTER, "einline", limit_inlining);
    pp_gcc_register_code_maps();
    pp_gcc_add_callback(PLUGIN_ALL_IPA_PASSES_END, give_thunks_blocks);
    pp_gcc_add_callback(PLUGIN_FINISH_UNIT, finish);
}
