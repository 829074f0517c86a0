/* Note [Calls that need not be constant]
 *
 *     int area = square(3);
 *
 * If square is constexpr, G++ works this out as it parses, at any -O level, and no plugin sees the call. So
 * the copy of a function's body that the evaluator keeps starts with a built-in of ours, which it asks us to
 * fold. We refuse while an ordinary local variable or a member is being initialised, unless the language
 * demands a constant there.
 *
 * Only there, because G++ counts on such folding elsewhere, as in OpenMP's clauses. Even there it does so to
 * withhold some warnings, so those are off until the initialiser ends.
 */
#include "gcc-plugin/sites/walk/constant_calls.h"

#include "gcc-plugin/base/adapter.h"
#include "gcc-plugin/sites/carriers/carriers.h"

namespace pp
{
namespace
{

tree permit;
bool is_ours;       /* the evaluation */
bool has_permitted; /* a call whose result the evaluator now remembers, and would not ask about again */
std::unordered_set<unsigned> declared;
std::vector<std::pair<int *, int>> silenced;
decltype(targetm.fold_builtin) fold_for_target;
decltype(targetm.insert_attributes) insert_for_target;

bool is_initialising()
{
    if (!current_function_decl || processing_template_decl || !cfun || !cp_function_chain)
        return false;

    const cp_binding_level *level = current_binding_level;
    tree newest = level->names;
    if (newest && VAR_P(newest) && !DECL_ARTIFICIAL(newest) && !declared.count(DECL_UID(newest)))
        return !TREE_STATIC(newest) && !DECL_DECLARED_CONSTEXPR_P(newest) &&
               !decl_maybe_constant_var_p(newest);
    return DECL_CONSTRUCTOR_P(current_function_decl) && level->level_chain &&
           level->level_chain->kind == sk_function_parms;
}

void silence_warnings()
{
    if (silenced.empty())
        for (int *flag : {&warn_sign_compare, &warn_conversion, &warn_sign_conversion, &warn_float_conversion,
                          &warn_format_security, &warn_format_nonliteral})
            silenced.emplace_back(flag, std::exchange(*flag, 0));
}

tree fold_permit(tree callee, int count, tree *arguments, bool ignore)
{
    if (callee != permit)
        return fold_for_target(callee, count, arguments, ignore);
    if (integer_onep(arguments[0]))
        return integer_zero_node;
    if (!is_ours && is_initialising()) {
        silence_warnings();
        return NULL_TREE;
    }
    has_permitted = true;
    return integer_zero_node;
}

/* The only hook that comes before a variable's initialiser. An instantiation may be part of an evaluation,
 * which needs its tables. */
void on_declarator(tree declaration, tree *attributes)
{
    insert_for_target(declaration, attributes);
    if (VAR_P(declaration) && current_function_decl && !current_instantiation() &&
        std::exchange(has_permitted, false))
        fini_constexpr();
}

} // namespace

void prepare_constant_calls()
{
    permit = pp_gcc_keep(build_fn_decl(
        "__profplug_permit", build_function_type_list(integer_type_node, boolean_type_node, NULL_TREE)));
    set_decl_built_in_function(permit, BUILT_IN_MD, 0);
    fold_for_target = std::exchange(targetm.fold_builtin, fold_permit);
    insert_for_target = std::exchange(targetm.insert_attributes, on_declarator);

    /* The built-in takes a few steps of each call. */
    constexpr_ops_limit += std::min(constexpr_ops_limit, HOST_WIDE_INT_MAX - constexpr_ops_limit);
}

/* A module could not take the built-in along. */
void keep_calls_of(tree function)
{
    constexpr_fundef *kept = flag_modules || !DECL_DECLARED_CONSTEXPR_P(function) ||
                                     DECL_IMMEDIATE_FUNCTION_P(function) || DECL_CLONED_FUNCTION_P(function)
                                 ? nullptr
                                 : retrieve_constexpr_fundef(function);
    tree question = kept && kept->body ? get_global_binding(get_identifier("__builtin_is_constant_evaluated"))
                                       : NULL_TREE;

    if (!question)
        return;

    tree is_demanded = build_call_nary(boolean_type_node, build_fold_addr_expr(OVL_FIRST(question)), 0);
    put_before(&kept->body, build_call_nary(integer_type_node, build_fold_addr_expr(permit), 1, is_demanded));
}

void end_initialiser(tree variable)
{
    if (variable && DECL_FUNCTION_SCOPE_P(variable))
        declared.insert(DECL_UID(variable));
    for (auto [flag, value] : std::exchange(silenced, {}))
        *flag = value;
}

tree evaluate_with_calls(tree expression)
{
    bool was_ours = std::exchange(is_ours, true);

    expression = maybe_constant_value(expression);
    is_ours = was_ours;
    return expression;
}

} // namespace pp
