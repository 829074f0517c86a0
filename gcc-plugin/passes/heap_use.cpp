/* See Note [Watching the heap]. */
#include "gcc-plugin/passes/passes.h"

extern "C" {
#include "core/format/abi.h"
#include "core/plan/heap_use.h"
}

namespace
{

tree quiet_map, quiet_mask;

tree watcher(const std::string &name)
{
    static std::map<std::string, tree> declared;
    tree &decl = declared[name];

    if (!decl) {
        bool takes_two =
            name == "__profplug_hand" || name == "__profplug_returned" || name == "__profplug_find_quiet_map";
        decl = pp_gcc_keep(build_fn_decl(
            name.c_str(), build_function_type_list(void_type_node, ptr_type_node,
                                                   takes_two ? ptr_type_node : NULL_TREE, NULL_TREE)));
        SET_DECL_ASSEMBLER_NAME(decl, DECL_NAME(decl));
        DECL_WEAK(decl) = 1;
        DECL_ATTRIBUTES(decl) = tree_cons(get_identifier("leaf"), NULL_TREE, NULL_TREE);
    }
    return decl;
}

/* The statements that work out the pointers, and then the call. */
gimple_seq watch(const gimple *neighbour, const char *name, std::initializer_list<tree> pointers)
{
    gimple_seq code = nullptr;
    auto_vec<tree, 2> arguments;

    for (tree pointer : pointers) {
        gimple_seq steps = nullptr;
        arguments.quick_push(force_gimple_operand(fold_convert(ptr_type_node, unshare_expr(pointer)), &steps,
                                                  true, NULL_TREE));
        gimple_seq_add_seq_without_update(&code, steps);
    }
    gimple_seq_add_stmt_without_update(&code, gimple_build_call_vec(watcher(name), arguments));
    gimple_seq_set_location(code, gimple_location(neighbour));
    return code;
}

void add_after(gcall *call, const char *name, std::initializer_list<tree> pointers)
{
    gimple_stmt_iterator at = gsi_for_stmt(call);

    if (pp_gcc_is_guaranteed_tail_call(call))
        return;
    if (!stmt_ends_bb_p(call))
        gsi_insert_seq_after(&at, watch(call, name, pointers), GSI_SAME_STMT);
    else if (edge onward = find_fallthru_edge(gimple_bb(call)->succs))
        gsi_insert_seq_on_edge(onward, watch(call, name, pointers));
}

struct touches {
    std::unordered_set<tree> followed; /* pointers, since the last call: one touch serves a whole block */
    std::vector<pp_gcc_rare_code> calls;
};

/* The address is the last of the pointers. See Note [The quiet map]. */
pp_gcc_rare_code add_unless_quiet(gimple *statement, const char *name, std::initializer_list<tree> pointers)
{
    gimple_seq code = watch(statement, name, pointers), test = nullptr;
    gimple_stmt_iterator call = gsi_last(code), at = gsi_for_stmt(statement);
    auto compute = [&](tree type, tree_code operation, tree a, tree b = NULL_TREE) {
        gimple_seq_add_stmt_without_update(&test, gimple_build_assign(make_ssa_name(type), operation, a, b));
        return gimple_assign_lhs(gimple_seq_last_stmt(test));
    };

    tree cell = compute(sizetype, NOP_EXPR, gimple_call_arg(gsi_stmt(call), pointers.size() - 1));
    cell = compute(sizetype, RSHIFT_EXPR, cell, size_int(PP_CELL_BITS));
    cell = compute(sizetype, BIT_AND_EXPR, cell, compute(sizetype, VAR_DECL, quiet_mask));
    cell = compute(ptr_type_node, POINTER_PLUS_EXPR, compute(ptr_type_node, VAR_DECL, quiet_map), cell);

    tree byte = build2(MEM_REF, char_type_node, cell, build_int_cst(build_pointer_type(char_type_node), 0));
    TREE_THIS_VOLATILE(byte) = TREE_SIDE_EFFECTS(byte) = TREE_THIS_NOTRAP(byte) = 1;
    compute(boolean_type_node, EQ_EXPR, compute(char_type_node, MEM_REF, byte),
            build_zero_cst(char_type_node));

    pp_gcc_rare_code rare = {gimple_seq_last_stmt(test), gsi_stmt(call)};
    gimple_seq_set_location(test, gimple_location(statement));
    gsi_insert_seq_before_without_update(&call, test, GSI_SAME_STMT);
    gsi_insert_seq_before(&at, code, GSI_SAME_STMT);
    return rare;
}

bool may_point_to_heap(tree value)
{
    return TREE_CODE(value) == SSA_NAME && POINTER_TYPE_P(TREE_TYPE(value));
}

bool watch_access(gimple *statement, tree base, tree reference, void *data)
{
    touches &made = *static_cast<touches *>(data);

    if (TREE_CODE(base) != MEM_REF || !may_point_to_heap(TREE_OPERAND(base, 0)) ||
        !made.followed.insert(TREE_OPERAND(base, 0)).second)
        return false;
    while (TREE_CODE(reference) == BIT_FIELD_REF || TREE_CODE(reference) == VIEW_CONVERT_EXPR ||
           (TREE_CODE(reference) == COMPONENT_REF && DECL_BIT_FIELD(TREE_OPERAND(reference, 1))))
        reference = TREE_OPERAND(reference, 0);
    made.calls.push_back(add_unless_quiet(statement, "__profplug_touch", {build_fold_addr_expr(reference)}));
    return false;
}

/* The result may have been stored straight into a variable that lives in memory. */
tree pointer_from(const gcall *call)
{
    tree result = gimple_call_lhs(call);

    return result && POINTER_TYPE_P(TREE_TYPE(result)) ? result : null_pointer_node;
}

void watch_call(gcall *call, touches &made)
{
    tree decl = gimple_call_fndecl(call);
    const cgraph_node *node = decl ? cgraph_node::get(decl) : nullptr;
    bool is_built_in = decl && fndecl_built_in_p(decl);
    pp_callee_kind kind = decl ? pp_kind_of_callee(pp_gcc_symbol(decl).c_str()) : PP_CALLEE_USES;
    tree callee = is_built_in ? null_pointer_node : gimple_call_fn(call);

    if (TREE_CODE(callee) == OBJ_TYPE_REF)
        callee = OBJ_TYPE_REF_EXPR(callee);
    if (kind == PP_CALLEE_ALLOCATES)
        add_after(call, "__profplug_allocated", {pointer_from(call)});
    if (kind == PP_CALLEE_ALLOCATES_AT && gimple_call_num_args(call))
        add_after(call, "__profplug_allocated_at", {gimple_call_arg(call, 0)});
    /* A function that has been written out is no longer a definition. */
    if (kind != PP_CALLEE_USES || (gimple_call_flags(call) & (ECF_CONST | ECF_RETURNS_TWICE)) ||
        (node && !DECL_EXTERNAL(decl) && (node->definition || TREE_ASM_WRITTEN(decl))))
        return;
    for (unsigned i = 0; i < gimple_call_num_args(call); i++)
        if (may_point_to_heap(gimple_call_arg(call, i)))
            made.calls.push_back(
                add_unless_quiet(call, "__profplug_hand", {callee, gimple_call_arg(call, i)}));
    if (!is_built_in)
        add_after(call, "__profplug_returned", {callee, pointer_from(call)});
}

tree file_variable(const char *name, tree value)
{
    tree decl = pp_gcc_keep(build_decl(BUILTINS_LOCATION, VAR_DECL, get_identifier(name), TREE_TYPE(value)));

    SET_DECL_ASSEMBLER_NAME(decl, DECL_NAME(decl));
    TREE_STATIC(decl) = TREE_ADDRESSABLE(decl) = DECL_ARTIFICIAL(decl) = DECL_IGNORED_P(decl) = 1;
    DECL_INITIAL(decl) = value;
    varpool_node::add(decl);
    varpool_node::get(decl)->analyze();
    varpool_node::get(decl)->force_output = true;
    return decl;
}

tree untyped_address(tree decl)
{
    return fold_convert(ptr_type_node, build_fold_addr_expr(decl));
}

void list_watched(void *, void *)
{
    tree body = NULL_TREE;
    cgraph_node *node;

    if (seen_error())
        return;
    quiet_map =
        file_variable("__profplug_quiet_map", fold_convert(ptr_type_node, build_string_literal(2, "\1")));
    quiet_mask = file_variable("__profplug_quiet_mask", size_zero_node);
    append_to_statement_list(build_call_expr(watcher("__profplug_find_quiet_map"), 2,
                                             untyped_address(quiet_map), untyped_address(quiet_mask)),
                             &body);
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
        if (!DECL_EXTERNAL(node->decl) && !DECL_STATIC_CHAIN(node->decl) &&
            (node->address_taken || (TREE_PUBLIC(node->decl) && !DECL_COMDAT(node->decl))))
            append_to_statement_list(
                build_call_expr(watcher("__profplug_watched"), 1, untyped_address(node->decl)), &body);
    pp_gcc_add_constructor(body, MAX_RESERVED_INIT_PRIORITY);
}

} // namespace

void pp_gcc_watch_heap(function *fun)
{
    std::vector<std::vector<gimple *>> blocks;
    touches made;
    basic_block block;

    if (!pp_gcc_wants(PP_HEAP_USE))
        return;
    FOR_EACH_BB_FN (block, fun) {
        blocks.emplace_back();
        for (gimple_stmt_iterator at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at))
            if (!gimple_clobber_p(gsi_stmt(at)) &&
                !(is_gimple_call(gsi_stmt(at)) && gimple_call_internal_p(gsi_stmt(at))))
                blocks.back().push_back(gsi_stmt(at));
    }
    for (const std::vector<gimple *> &statements : blocks) {
        made.followed.clear();
        for (gimple *statement : statements) {
            gcall *call = dyn_cast<gcall *>(statement);
            if (!call || !(gimple_call_flags(call) & ECF_RETURNS_TWICE))
                walk_stmt_load_store_ops(statement, &made, watch_access, watch_access);
            if (call) {
                watch_call(call, made);
                made.followed.clear();
            }
        }
    }
    gsi_commit_edge_inserts();
    pp_gcc_branch(made.calls);
    mark_virtual_operands_for_renaming(fun);
    update_ssa(TODO_update_ssa);
    cgraph_edge::rebuild_edges();
}

void pp_gcc_register_heap_use()
{
    if (pp_gcc_wants(PP_HEAP_USE))
        pp_gcc_add_callback(PLUGIN_ALL_IPA_PASSES_START, list_watched);
}
