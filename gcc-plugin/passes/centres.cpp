/* Gives each centre its scope and marker: see Note [Markers].
 *
 * The pass runs while GIMPLE is still nested, where a block's end is plain to see, and before `lower`, which
 * builds the tree of blocks from that nesting.
 */
#include "gcc-plugin/passes/passes.h"

namespace
{

std::unordered_set<unsigned> centre_functions; /* by DECL_UID */

struct walk_state {
    const pp_gcc_function &function;
    gcall *pending; /* the marker of a mark whose block is still to come */
};

gimple_seq prepend(gimple *first, gimple_seq rest)
{
    gimple_seq all = gimple_seq_alloc_with_stmt(first);

    gimple_seq_add_seq(&all, rest);
    return all;
}

bool calls(const gimple *statement, const char *name)
{
    tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;

    return callee && DECL_NAME(callee) && id_equal(DECL_NAME(callee), name);
}

gcall *marker_of_label(const gimple *call)
{
    const char *label = c_getstr(gimple_call_arg(call, 0));
    pp_position position = pp_gcc_position(gimple_location(call));
    uint64_t centre = label ? pp_centre_label(pp_gcc_unit(), label, &position) : 0;

    return centre ? pp_gcc_marker_call(PP_MARK_ENTER, centre) : nullptr;
}

/* Drops the call that opens a mark, and returns the marker for its block. */
gcall *take_mark(gimple_stmt_iterator *at)
{
    gimple *call = gsi_stmt(*at);
    gcall *marker = nullptr;

    if (calls(call, "__profplug_scc")) {
        marker = marker_of_label(call);
    } else if (pp_gcc_wants(PP_ANY_POLICY)) {
        tree stack = create_tmp_reg(ptr_type_node);
        gsi_insert_before(at, gimple_build_assign(stack, gimple_call_arg(call, 0)), GSI_SAME_STMT);
        marker = pp_gcc_marker_call(PP_MARK_RESUME, stack);
    }

    tree result = gimple_call_lhs(call);
    gsi_replace(at,
                result ? gimple_build_assign(result, build_zero_cst(TREE_TYPE(result))) : gimple_build_nop(),
                false);
    return marker;
}

bool ends_mark(gimple *statement)
{
    if (gimple_code(statement) != GIMPLE_TRY)
        return false;
    for (gimple *cleanup = gimple_try_cleanup(statement); cleanup; cleanup = cleanup->next)
        if (calls(cleanup, "__profplug_scc_end"))
            return true;
    return false;
}

/* A mark is a variable with a cleanup, so its block is the `try` that follows its initialiser. */
tree visit(gimple_stmt_iterator *at, bool *handled, walk_stmt_info *walk)
{
    walk_state &state = *static_cast<walk_state *>(walk->info);
    gimple *statement = gsi_stmt(*at);

    if (state.pending && ends_mark(statement)) {
        gimple_set_location(state.pending, gimple_location(statement));
        gimple_try_set_eval(as_a<gtry *>(statement), gimple_seq_alloc_with_stmt(pp_gcc_scope(
                                                         state.pending, gimple_try_eval(statement))));
        state.pending = nullptr;
    }
    if (!is_gimple_call(statement))
        return NULL_TREE;

    *handled = true;
    if (calls(statement, "__profplug_scc") || calls(statement, "__profplug_scc_resume"))
        state.pending = take_mark(at);
    else if (calls(statement, "__profplug_scc_end"))
        gsi_replace(at, gimple_build_nop(), false);
    else if (pp_gcc_wants(PP_ANY_POLICY))
        pp_gcc_mark_call(at, state.function);
    return NULL_TREE;
}

unsigned mark_centres(function *fun)
{
    /* A coroutine's body is moved into a function of its own, which runs at each resumption. */
    tree ramp = pp_gcc_is_cxx() && DECL_ARTIFICIAL(fun->decl) ? coro_get_ramp_function(fun->decl) : NULL_TREE;
    pp_gcc_function own(ramp ? ramp : fun->decl, true);
    walk_state state = {own, nullptr};
    walk_stmt_info walk = {};
    gimple_seq body = gimple_body(fun->decl);

    walk.info = &state;
    walk_gimple_seq_mod(&body, visit, nullptr, &walk);

    uint64_t centre = own.written() ? pp_centre_function(pp_gcc_unit(), &own.facts) : 0;
    if (centre) {
        gcall *marker = pp_gcc_marker_call(ramp ? PP_MARK_INSIDE : PP_MARK_ENTER, centre);

        centre_functions.insert(DECL_UID(DECL_ORIGIN(fun->decl)));
        /* A bind without a block of its own lies in the function's outermost one. */
        gimple_set_location(marker, DECL_SOURCE_LOCATION(fun->decl));
        body = gimple_seq_alloc_with_stmt(gimple_build_bind(NULL_TREE, prepend(marker, body), NULL_TREE));
    }
    gimple_set_body(fun->decl, body);
    return 0;
}

/* When optimising, GCC drops an unused function before any pass sees it. It is a centre all the same, with no
 * entries, so that the list of centres does not depend on -O. */
std::vector<tree> parsed;

void note_parsed(void *decl, void *)
{
    pp_position position = pp_gcc_position(DECL_SOURCE_LOCATION(static_cast<tree>(decl)));

    if (pp_unit_includes(pp_gcc_unit(), &position))
        parsed.push_back(pp_gcc_keep(static_cast<tree>(decl)));
}

void list_unused(void *, void *)
{
    for (tree decl : parsed) {
        if (pp_gcc_is_cxx() && DECL_IMMEDIATE_FUNCTION_P(decl))
            continue;
        pp_gcc_function function(decl, true);
        if (function.written())
            pp_centre_function(pp_gcc_unit(), &function.facts);
    }
}

/* Splitting a function leaves the part that was split off without its blocks. */
void keep_functions_whole(void *gate, void *)
{
    if (current_pass && strcmp(current_pass->name, "fnsplit") == 0)
        *static_cast<bool *>(gate) = false;
}

} // namespace

gbind *pp_gcc_scope(gcall *marker, gimple_seq body)
{
    return gimple_build_bind(NULL_TREE, prepend(marker, body), make_node(BLOCK));
}

bool pp_gcc_is_centre(tree function)
{
    return centre_functions.count(DECL_UID(DECL_ORIGIN(function)));
}

void pp_gcc_register_centres()
{
    pp_gcc_add_pass("profplug-centres", PASS_POS_INSERT_BEFORE, "omplower", mark_centres);
    if (!pp_gcc_wants(PP_ANY_POLICY))
        return;
    pp_gcc_add_callback(PLUGIN_PRE_GENERICIZE, note_parsed);
    pp_gcc_add_callback(PLUGIN_ALL_IPA_PASSES_START, list_unused);
    pp_gcc_add_callback(PLUGIN_OVERRIDE_GATE, keep_functions_whole);
}
