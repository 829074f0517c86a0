#include "gcc-plugin/base/adapter.h"

namespace
{

/* Every GCC that we support has it, and its real calls have no arguments. */
constexpr internal_fn BORROWED = IFN_HWASAN_CHOOSE_TAG;

void describe_effects()
{
    static const char no_memory[] = ".c. . ";

    if (TREE_STRING_LENGTH(internal_fn_fnspec_array[BORROWED]) != sizeof no_memory - 1)
        internal_fn_fnspec_array[BORROWED] = build_string(sizeof no_memory - 1, no_memory);
}

tree constant(uint64_t value)
{
    return build_int_cstu(long_long_unsigned_type_node, value);
}

} // namespace

gcall *pp_gcc_marker_call(pp_gcc_marker kind, tree value)
{
    describe_effects();
    return gimple_build_call_internal(BORROWED, 2, constant(kind), value);
}

gcall *pp_gcc_marker_call(pp_gcc_marker kind, uint64_t value)
{
    return pp_gcc_marker_call(kind, constant(value));
}

tree pp_gcc_marker_expression(pp_gcc_marker kind, uint64_t value)
{
    describe_effects();
    return build_call_expr_internal_loc(UNKNOWN_LOCATION, BORROWED, void_type_node, 2, constant(kind),
                                        constant(value));
}

pp_gcc_marker pp_gcc_marker_kind(const gimple *statement)
{
    if (!gimple_call_internal_p(statement, BORROWED) || gimple_call_num_args(statement) != 2)
        return PP_MARK_NONE;
    return static_cast<pp_gcc_marker>(TREE_INT_CST_LOW(gimple_call_arg(statement, 0)));
}

tree pp_gcc_marker_operand(const gimple *marker)
{
    return gimple_call_arg(marker, 1);
}

uint64_t pp_gcc_marker_value(const gimple *marker)
{
    return TREE_INT_CST_LOW(pp_gcc_marker_operand(marker));
}

void pp_gcc_remove_marker(gimple_stmt_iterator *at)
{
    gimple *marker = gsi_stmt(*at);

    unlink_stmt_vdef(marker);
    gsi_remove(at, true);
    release_defs(marker);
}

pp_gcc_scope_map::pp_gcc_scope_map(function *fun)
{
    basic_block block;

    FOR_EACH_BB_FN (block, fun)
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            gimple *statement = gsi_stmt(at);
            pp_gcc_marker kind = pp_gcc_marker_kind(statement);
            if (kind >= PP_MARK_ENTER && kind <= PP_MARK_RESUME && gimple_block(statement))
                markers.emplace(gimple_block(statement), statement);
        }
}

gimple *pp_gcc_scope_map::around(tree block)
{
    for (tree outer = block; outer && TREE_CODE(outer) == BLOCK; outer = BLOCK_SUPERCONTEXT(outer)) {
        auto found = markers.find(outer);
        if (found != markers.end())
            return markers.emplace(block, found->second).first->second;
    }
    if (block)
        markers.emplace(block, nullptr);
    return nullptr;
}
