/* A function's flow graph and statements as core's blocks and events. */
#include "gcc-plugin/passes/passes.h"

namespace
{

bool is_memory_function(tree callee)
{
    switch (DECL_FUNCTION_CODE(callee)) {
    case BUILT_IN_MEMCPY:
    case BUILT_IN_MEMMOVE:
    case BUILT_IN_MEMSET:
    case BUILT_IN_STPCPY:
    case BUILT_IN_STRCPY:
        return true;
    default:
        return false;
    }
}

pp_event_kind kind_of_built_in(gcall *call, tree callee)
{
    int flags = gimple_call_flags(call);
    const char *name = IDENTIFIER_POINTER(DECL_NAME(callee));

    if (strstr(name, "__atomic_") == name || strstr(name, "__sync_") == name)
        return PP_EVENT_VOLATILE;
    if (DECL_BUILT_IN_CLASS(callee) == BUILT_IN_MD)
        return flags & (ECF_CONST | ECF_PURE) ? PP_EVENT_WORK : PP_EVENT_VOLATILE;
    if (DECL_BUILT_IN_CLASS(callee) != BUILT_IN_NORMAL || DECL_SAVED_TREE(callee))
        return PP_EVENT_CALL;
    if (is_inexpensive_builtin(callee) || replacement_internal_fn(call) != IFN_LAST)
        return PP_EVENT_WORK;
    return pp_gcc_is_library_function(callee, flags) ? PP_EVENT_LIBRARY : PP_EVENT_CALL;
}

pp_event_kind kind_of_call(gcall *call)
{
    tree callee = gimple_call_fndecl(call);

    if (gimple_call_internal_p(call))
        return gimple_vuse(call) ? PP_EVENT_MEMORY : PP_EVENT_WORK;
    if (pp_gcc_is_guaranteed_tail_call(call))
        return PP_EVENT_RETURN;
    if ((gimple_call_flags(call) & ECF_RETURNS_TWICE) ||
        (callee && DECL_NAME(callee) && pp_switches_context(IDENTIFIER_POINTER(DECL_NAME(callee)))))
        return PP_EVENT_SWITCH;
    return callee && fndecl_built_in_p(callee) ? kind_of_built_in(call, callee) : PP_EVENT_CALL;
}

pp_edge_kind kind_of_edge(edge link)
{
    gimple *last = gsi_stmt(gsi_last_bb(link->src));

    if (link->flags & (EDGE_EH | EDGE_ABNORMAL))
        return last && computed_goto_p(last) ? PP_EDGE_FIXED : PP_EDGE_UNWIND;
    return PP_EDGE_PLAIN;
}

bool takes_no_time(const gimple *statement)
{
    return !(is_gimple_assign(statement) || gimple_code(statement) == GIMPLE_COND ||
             gimple_code(statement) == GIMPLE_SWITCH || gimple_code(statement) == GIMPLE_ASM) ||
           gimple_clobber_p(statement) || gimple_assign_ssa_name_copy_p(const_cast<gimple *>(statement));
}

bool writes(gimple *statement)
{
    if (is_gimple_call(statement) && !gimple_call_internal_p(statement))
        return !(gimple_call_flags(statement) & (ECF_CONST | ECF_PURE));
    if (!gimple_vdef(statement))
        return false;

    tree target = gimple_get_lhs(statement);
    return !target || !auto_var_p(get_base_address(target));
}

/* Nothing has been hoisted yet, so this looks through a few steps of arithmetic. */
/* NOLINTNEXTLINE(misc-no-recursion): bounded */
bool is_invariant(tree value, class loop *around, int steps = 3)
{
    if (TREE_CODE(value) != SSA_NAME)
        return is_gimple_min_invariant(value);

    gimple *source = SSA_NAME_DEF_STMT(value);
    if (!gimple_bb(source) || !flow_bb_inside_loop_p(around, gimple_bb(source)))
        return true;

    bool invariant = steps && is_gimple_assign(source) && !gimple_vuse(source);
    for (unsigned i = 1; invariant && i < gimple_num_ops(source); i++)
        invariant = is_invariant(gimple_op(source, i), around, steps - 1);
    return invariant;
}

void describe_arguments(gimple *call, pp_event &event)
{
    event.is_invariant = true;
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        tree argument = gimple_call_arg(call, i);
        event.is_invariant &= is_invariant(argument, gimple_bb(call)->loop_father);
        event.arguments = iterative_hash_expr(argument, event.arguments);
    }
}

/* See Note [Types that wrappers allocate]. */
void announce_type(gimple *call, uint32_t type)
{
    gimple_stmt_iterator at = gsi_for_stmt(call);
    gcall *announcement = pp_gcc_runtime_call("__profplug_type", build_int_cst(ptr_type_node, type));

    DECL_WEAK(gimple_call_fndecl(announcement)) = 1;
    gimple_set_location(announcement, gimple_location(call));
    gsi_insert_before(&at, announcement, GSI_SAME_STMT);
}

class describer
{
public:
    describer(function *fun, pp_graph *graph) : fun(fun), graph(graph), markers(fun) {}

    /* `unwinding` is the statement by which exceptions leave, or NULL. */
    void describe(const gimple *unwinding);
    pp_gcc_block_numbers scopes_of_blocks();

private:
    uint32_t scope_of(const gimple *statement);
    uint32_t scope_of_marker(gimple *marker);
    uint32_t loop_of(const class loop *inner);
    uint32_t call_of(gimple *call);
    void add_marker(gimple *marker, pp_gcc_marker kind);
    void add_statement(gimple *statement);
    void add(pp_event_kind kind, gimple *statement, uint32_t scope, uint64_t value = 0, uint32_t type = 0);

    function *fun;
    pp_graph *graph;
    pp_gcc_scope_map markers;
    std::unordered_map<tree, uint32_t> scopes;
    std::unordered_map<const class loop *, uint32_t> loop_numbers;
    uint32_t allocated_type = 0;
};

uint32_t describer::scope_of_marker(gimple *marker)
{
    std::vector<gimple *> missing;

    for (; marker && !scopes.count(gimple_block(marker)); marker = markers.outside(marker))
        missing.push_back(marker);

    uint32_t scope = marker ? scopes[gimple_block(marker)] : 0;
    for (auto next = missing.rbegin(); next != missing.rend(); ++next) {
        bool resumed = pp_gcc_marker_kind(*next) == PP_MARK_RESUME;
        scope = scopes[gimple_block(*next)] =
            pp_graph_scope(graph, scope, resumed ? 0 : pp_gcc_marker_value(*next));
    }
    return scope;
}

uint32_t describer::scope_of(const gimple *statement)
{
    return gimple_block(statement) ? scope_of_marker(markers.around(gimple_block(statement))) : PP_NONE;
}

uint32_t describer::loop_of(const class loop *inner)
{
    uint32_t index = 0;

    for (unsigned depth = 1; depth <= loop_depth(inner); depth++) {
        const class loop *outer = superloop_at_depth(const_cast<class loop *>(inner), depth);
        index = loop_numbers.count(outer) ? loop_numbers[outer]
                                          : (loop_numbers[outer] = pp_graph_loop(graph, index));
    }
    return index;
}

/* As the centre wrote it: the outermost of the calls that were inlined there. */
uint32_t describer::call_of(gimple *call)
{
    tree callee = gimple_call_fndecl(call);
    if (!gimple_block(call) || !pp_gcc_wants(PP_ANY_POLICY) || (callee && pp_gcc_is_centre(callee)))
        return 0;

    const gimple *marker = markers.around(gimple_block(call));
    tree end = marker ? gimple_block(marker) : NULL_TREE;
    location_t location = gimple_location(call);
    for (tree block = gimple_block(call); block && block != end && TREE_CODE(block) == BLOCK;
         block = BLOCK_SUPERCONTEXT(block)) {
        tree origin = inlined_function_outer_scope_p(block) ? block_ultimate_origin(block) : NULL_TREE;
        if (origin && TREE_CODE(origin) == FUNCTION_DECL) {
            callee = origin;
            location = BLOCK_SOURCE_LOCATION(block);
        }
    }
    pp_position position = pp_gcc_position(location);
    return pp_unit_call(pp_gcc_unit(), &position, callee ? pp_gcc_symbol(callee).c_str() : nullptr);
}

void describer::add(pp_event_kind kind, gimple *statement, uint32_t scope, uint64_t value, uint32_t type)
{
    pp_event event = {kind, scope, value, type, statement, writes(statement), false, 0, 0};

    if (kind == PP_EVENT_CALL) {
        describe_arguments(statement, event);
        event.call = call_of(statement);
    }
    if (type && !scope)
        announce_type(statement, std::exchange(event.type, 0));
    pp_graph_event(graph, &event);
}

void describer::add_marker(gimple *marker, pp_gcc_marker kind)
{
    uint32_t scope = scope_of(marker);

    if (kind == PP_MARK_TALLY) {
        add(PP_EVENT_TALLY, marker, PP_NONE, pp_gcc_marker_value(marker));
    } else if (kind == PP_MARK_TYPE) {
        allocated_type = pp_gcc_marker_value(marker);
    } else if (kind == PP_MARK_REENTER || (kind == PP_MARK_ENTER && scope == PP_NONE)) {
        add(PP_EVENT_ENTER, marker,
            pp_graph_scope(graph, scope == PP_NONE ? 0 : scope, pp_gcc_marker_value(marker)));
    } else if (kind == PP_MARK_ENTER) {
        add(PP_EVENT_ENTER, marker, scope);
    } else if (kind == PP_MARK_RESUME && scope != PP_NONE) {
        gimple_stmt_iterator at = gsi_for_stmt(marker);
        gsi_insert_before(&at, pp_gcc_runtime_call("__profplug_resume", pp_gcc_marker_operand(marker)),
                          GSI_SAME_STMT);
        add(PP_EVENT_RESUME, marker, scope);
    }
}

void describer::add_statement(gimple *statement)
{
    if (pp_gcc_marker kind = pp_gcc_marker_kind(statement)) {
        add_marker(statement, kind);
    } else if (gimple_code(statement) == GIMPLE_RETURN) {
        add(PP_EVENT_RETURN, statement, PP_NONE);
    } else if (gcall *call = dyn_cast<gcall *>(statement)) {
        tree callee = gimple_call_fndecl(call);
        pp_event_kind call_kind = kind_of_call(call);
        bool allocates = callee && POINTER_TYPE_P(TREE_TYPE(TREE_TYPE(callee)));
        /* Only real calls are worth a store: others include the plumbing of landing pads. */
        add(call_kind, call, call_kind < PP_EVENT_VOLATILE ? PP_NONE : scope_of(call),
            callee ? DECL_UID(callee) + 1 : 0, allocates ? allocated_type : 0);
        allocated_type = 0;
    } else if (gimple_code(statement) == GIMPLE_ASM ||
               (!takes_no_time(statement) && gimple_has_volatile_ops(statement))) {
        add(PP_EVENT_VOLATILE, statement, scope_of(statement));
    } else if (!takes_no_time(statement)) {
        bool traps = gimple_could_trap_p(statement) &&
                     (gimple_vuse(statement) || (is_gimple_assign(statement) &&
                                                 !FLOAT_TYPE_P(TREE_TYPE(gimple_assign_rhs1(statement)))));
        add(traps ? PP_EVENT_MEMORY : PP_EVENT_WORK, statement, scope_of(statement));
    }
}

void describer::describe(const gimple *unwinding)
{
    std::vector<int> order(n_basic_blocks_for_fn(fun));
    std::vector<uint32_t> numbers(last_basic_block_for_fn(fun), PP_NONE);

    order.resize(pre_and_rev_post_order_compute_fn(fun, nullptr, order.data(), false));
    for (int index : order) {
        basic_block block = BASIC_BLOCK_FOR_FN(fun, index);
        numbers[index] = pp_graph_block(graph, loop_of(block->loop_father), block);
        allocated_type = 0;
        for (gimple_stmt_iterator at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at))
            if (gsi_stmt(at) == unwinding)
                add(PP_EVENT_RETURN, gsi_stmt(at), PP_NONE);
            else
                add_statement(gsi_stmt(at));
    }
    for (int index : order)
        for (edge out : BASIC_BLOCK_FOR_FN(fun, index)->succs)
            if (numbers[out->dest->index] != PP_NONE)
                pp_graph_edge(graph, numbers[index], numbers[out->dest->index], kind_of_edge(out), out);
}

pp_gcc_block_numbers describer::scopes_of_blocks()
{
    pp_gcc_block_numbers found;
    std::vector<tree> waiting = {DECL_INITIAL(fun->decl)};

    while (!waiting.empty()) {
        tree block = waiting.back();
        waiting.pop_back();
        if (!block || TREE_CODE(block) != BLOCK)
            continue;
        found[block] = scope_of_marker(markers.around(block));
        waiting.insert(waiting.end(), {BLOCK_CHAIN(block), BLOCK_SUBBLOCKS(block)});
    }
    return found;
}

} // namespace

pp_gcc_block_numbers pp_gcc_describe_function(function *fun, pp_graph *graph, const gimple *unwinding)
{
    loops_state_set(fun, LOOPS_NEED_FIXUP);
    loop_optimizer_init(AVOID_CFG_MODIFICATIONS);
    describer whole(fun, graph);
    whole.describe(unwinding);
    loop_optimizer_finalize(fun);
    return whole.scopes_of_blocks();
}

bool pp_gcc_switches_context(gcall *call)
{
    return kind_of_call(call) == PP_EVENT_SWITCH;
}

bool pp_gcc_is_library_function(tree callee, int flags)
{
    return fndecl_built_in_p(callee, BUILT_IN_NORMAL) &&
           ((flags & (ECF_CONST | ECF_PURE)) || is_memory_function(callee) ||
            ((flags & ECF_LEAF) && SCALAR_FLOAT_TYPE_P(TREE_TYPE(TREE_TYPE(callee)))));
}

/* A function that was only ever inlined may have no symbol, and the link-time optimiser has dropped what a
 * qualified name is made of. */
std::string pp_gcc_symbol(tree decl)
{
    if (DECL_ASSEMBLER_NAME_SET_P(decl)) {
        std::string symbol = targetm.strip_name_encoding(IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(decl)));
        return symbol.substr(0, symbol.find(' '));
    }
    return flag_generate_lto ? fndecl_name(decl) : pp_gcc_name(decl);
}
