/* A cleanup around a whole function, so that its caller's context can be put back when an exception passes.
 *
 * A handler with probes restores its own context, but one in a library without them does not. The cleanup is
 * added after inlining, where it is needed once per machine function and cannot sway the inliner.
 */
#include "gcc-plugin/passes/passes.h"

namespace
{

/* The internal call that dispatches longjmp is not marked nothrow, but is no real call. */
bool may_throw_out(gimple *statement)
{
    gcall *call = dyn_cast<gcall *>(statement);
    bool candidate = call ? !gimple_call_internal_p(call) && !pp_gcc_is_guaranteed_tail_call(call)
                          : gimple_code(statement) == GIMPLE_RESX;

    return candidate && stmt_can_throw_external(cfun, statement);
}

std::vector<gimple *> find_throwers()
{
    std::vector<gimple *> throwers;
    basic_block block;

    FOR_EACH_BB_FN (block, cfun)
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
            if (may_throw_out(gsi_stmt(at)))
                throwers.push_back(gsi_stmt(at));
    return throwers;
}

eh_region add_outermost_region()
{
    eh_region others = cfun->eh->region_tree;

    /* libgcc's personality does for cleanups, and does not pull in the C++ library. */
    if (!DECL_FUNCTION_PERSONALITY(cfun->decl)) {
        static tree plain = pp_gcc_keep(build_personality_function("gcc"));
        DECL_FUNCTION_PERSONALITY(cfun->decl) = others ? lang_hooks.eh_personality() : plain;
    }
    cfun->eh->region_tree = nullptr;

    eh_region region = gen_eh_region_cleanup(nullptr);
    region->inner = others;
    for (; others; others = others->next_peer)
        others->outer = region;
    return region;
}

} // namespace

gimple *pp_gcc_catch_unwinding()
{
    std::vector<gimple *> throwers = flag_exceptions ? find_throwers() : std::vector<gimple *>();
    if (throwers.empty())
        return nullptr;

    eh_region region = add_outermost_region();
    eh_landing_pad pad = gen_eh_landing_pad(region);
    basic_block block = create_empty_bb(EXIT_BLOCK_PTR_FOR_FN(cfun)->prev_bb);
    gimple *resume = gimple_build_resx(region->index);

    block->count = profile_count::zero();
    add_bb_to_loop(block, current_loops->tree_root);
    pad->post_landing_pad = gimple_block_label(block);
    EH_LANDING_PAD_NR(pad->post_landing_pad) = pad->index;

    gimple_stmt_iterator end = gsi_last_bb(block);
    gsi_insert_after(&end, resume, GSI_NEW_STMT);
    for (gimple *thrower : throwers) {
        if (!stmt_ends_bb_p(thrower))
            split_block(gimple_bb(thrower), thrower);
        add_stmt_to_eh_lp(thrower, pad->index);
        make_edge(gimple_bb(thrower), block, EDGE_EH)->probability = profile_probability::never();
    }
    return resume;
}
