/* What single calls get: a centre under auto-calls, and the type that they allocate.
 *
 * Both are applied in GIMPLE, where a call's arguments are already evaluated. The front end's trees add what
 * GIMPLE has lost by then: casts of pointers, and calls such as printf that become other calls.
 */
#include "gcc-plugin/passes/passes.h"

namespace
{

/* Plain copies of built-in functions, which the gimplifier cannot fold. */
std::map<tree, tree> disguises, disguised;

/* By the DECL_UID of the function and the call's location. */
std::map<std::pair<unsigned, location_t>, uint32_t> allocated_types;

bool starts_with(tree decl, const char *prefix)
{
    return DECL_NAME(decl) && strncmp(IDENTIFIER_POINTER(DECL_NAME(decl)), prefix, strlen(prefix)) == 0;
}

void disguise(tree call)
{
    tree callee = get_callee_fndecl(call);

    if (!callee || !fndecl_built_in_p(callee, BUILT_IN_NORMAL) || starts_with(callee, "__") ||
        ALLOCA_FUNCTION_CODE_P(DECL_FUNCTION_CODE(callee)) || DECL_SAVED_TREE(callee) ||
        lookup_attribute("type generic", TYPE_ATTRIBUTES(TREE_TYPE(callee))))
        return;

    tree &plain = disguises[callee];
    if (!plain) {
        plain = pp_gcc_keep(copy_node(pp_gcc_keep(callee)));
        set_decl_built_in_function(plain, NOT_BUILT_IN, 0);
        disguised[plain] = callee;
    }
    CALL_EXPR_FN(call) = build1(ADDR_EXPR, TREE_TYPE(CALL_EXPR_FN(call)), plain);
}

std::string spell_type(tree type)
{
    static const std::map<std::string, const char *> spellings = {
        {"short int", "short"},
        {"long int", "long"},
        {"long long int", "long long"},
        {"short unsigned int", "unsigned short"},
        {"long unsigned int", "unsigned long"},
        {"long long unsigned int", "unsigned long long"}};
    std::string stars;

    for (; POINTER_TYPE_P(type) || TREE_CODE(type) == ARRAY_TYPE; type = TREE_TYPE(type))
        if (POINTER_TYPE_P(type))
            stars += stars.empty() ? " *" : "*";

    /* C has no name for `typedef struct {...} row` but the typedef's. */
    tree main = TYPE_MAIN_VARIANT(type);
    std::string name = !TYPE_NAME(main) && TYPE_NAME(type) ? IDENTIFIER_POINTER(TYPE_IDENTIFIER(type))
                       : pp_gcc_is_cxx()                   ? pp_gcc_name(main)
                       : TYPE_NAME(main)                   ? IDENTIFIER_POINTER(TYPE_IDENTIFIER(main))
                                                           : "{unnamed}";
    auto spelling = spellings.find(name);
    return (spelling == spellings.end() ? name : spelling->second) + stars;
}

tree allocation_in(tree expression)
{
    if (TREE_CODE(expression) == TARGET_EXPR && TARGET_EXPR_INITIAL(expression))
        expression = TARGET_EXPR_INITIAL(expression);
    while (CONVERT_EXPR_P(expression) || TREE_CODE(expression) == SAVE_EXPR)
        expression = TREE_OPERAND(expression, 0);

    tree callee = TREE_CODE(expression) == CALL_EXPR ? get_callee_fndecl(expression) : NULL_TREE;
    if (disguised.count(callee))
        callee = disguised[callee];
    return callee && (DECL_IS_MALLOC(callee) || fndecl_built_in_p(callee, BUILT_IN_REALLOC)) ? expression
                                                                                             : NULL_TREE;
}

struct body_walk {
    tree function;
    bool disguising;
    std::map<tree, tree> temporaries; /* `new` keeps the block in a temporary, and casts that */
};

void note_cast(body_walk &walk, tree cast)
{
    tree operand = TREE_OPERAND(cast, 0);

    if (TREE_CODE(operand) == POINTER_PLUS_EXPR)
        operand = TREE_OPERAND(operand, 0);

    auto kept = walk.temporaries.find(operand);
    tree call = kept == walk.temporaries.end() ? allocation_in(operand) : kept->second;
    if (!call || !EXPR_HAS_LOCATION(call) || VOID_TYPE_P(TREE_TYPE(TREE_TYPE(cast))))
        return;

    auto key = std::make_pair(DECL_UID(walk.function), EXPR_LOCATION(call));
    if (!allocated_types.count(key))
        allocated_types[key] = pp_unit_type(pp_gcc_unit(), spell_type(TREE_TYPE(TREE_TYPE(cast))).c_str());
}

tree visit_call(tree *node, int *, void *data)
{
    body_walk &walk = *static_cast<body_walk *>(data);

    if (TREE_CODE(*node) == CALL_EXPR && walk.disguising)
        disguise(*node);
    else if (TREE_CODE(*node) == TARGET_EXPR && allocation_in(*node))
        walk.temporaries[TARGET_EXPR_SLOT(*node)] = allocation_in(*node);
    else if (CONVERT_EXPR_P(*node) && TREE_TYPE(*node) && TREE_CODE(TREE_TYPE(*node)) == POINTER_TYPE)
        note_cast(walk, *node);
    return NULL_TREE;
}

void read_body(void *decl, void *)
{
    body_walk walk = {static_cast<tree>(decl), pp_gcc_wants(PP_AUTO_CALLS), {}};

    /* A disguised function could not be evaluated at compile time, nor be written to a module. */
    if (pp_gcc_is_cxx() &&
        (DECL_DECLARED_CONSTEXPR_P(walk.function) || (flag_modules && DECL_DECLARED_INLINE_P(walk.function))))
        walk.disguising = false;
    walk_tree_without_duplicates(&DECL_SAVED_TREE(walk.function), visit_call, &walk);
}

bool is_range_for_plumbing(const gcall *call)
{
    tree object = gimple_call_num_args(call) ? gimple_call_arg(call, 0) : NULL_TREE;

    if (object && TREE_CODE(object) == ADDR_EXPR)
        object = TREE_OPERAND(object, 0);
    return object && VAR_P(object) && starts_with(object, "__for_");
}

bool is_written_callee(tree callee)
{
    for (const char *prefix : {"__cxa_", "__dynamic_cast", "__atomic_", "__sync_", "_gfortran_", "_ZT"})
        if (starts_with(callee, prefix))
            return false;
    if (!pp_gcc_is_cxx() || !DECL_LANG_SPECIFIC(callee))
        return true;
    return !DECL_CONSTRUCTOR_P(callee) && !DECL_DESTRUCTOR_P(callee) && !DECL_CONV_FN_P(callee) &&
           !IDENTIFIER_NEWDEL_OP_P(DECL_NAME(callee)) &&
           (!DECL_ARTIFICIAL(callee) || LAMBDA_FUNCTION_P(callee));
}

/* The method that a virtual call names. */
tree static_callee(tree reference)
{
    tree methods = BINFO_VIRTUALS(TYPE_BINFO(obj_type_ref_class(reference)));
    tree entry = chain_index(static_cast<int>(tree_to_uhwi(OBJ_TYPE_REF_TOKEN(reference))), methods);

    return entry ? TREE_VALUE(entry) : NULL_TREE;
}

uint64_t centre_of(const gcall *call, const pp_gcc_function &caller)
{
    tree callee = gimple_call_fndecl(call);

    if (!callee && virtual_method_call_p(gimple_call_fn(call)))
        callee = static_callee(gimple_call_fn(call));
    /* Nothing of the caller's is left after a guaranteed tail call to end a centre. */
    if ((callee && !is_written_callee(callee)) || is_range_for_plumbing(call) ||
        pp_gcc_is_guaranteed_tail_call(call))
        return 0;

    pp_position position = pp_gcc_position(gimple_location(call));
    return pp_centre_call(pp_gcc_unit(), &caller.facts, callee ? pp_gcc_name(callee).c_str() : nullptr,
                          &position);
}

} // namespace

void pp_gcc_mark_call(gimple_stmt_iterator *at, const pp_gcc_function &caller)
{
    gcall *call = as_a<gcall *>(gsi_stmt(*at));
    if (gimple_call_internal_p(call))
        return;

    auto original = disguised.find(gimple_call_fndecl(call));
    if (original != disguised.end())
        gimple_call_set_fndecl(call, original->second);

    auto type = allocated_types.find({DECL_UID(DECL_ORIGIN(current_function_decl)), gimple_location(call)});
    tree callee = gimple_call_fndecl(call);
    if (type != allocated_types.end() && callee && POINTER_TYPE_P(TREE_TYPE(TREE_TYPE(callee))))
        gsi_insert_before(at, pp_gcc_marker_call(PP_MARK_TYPE, type->second), GSI_SAME_STMT);

    /* The functions that g++ makes for the initialisers of globals hold written calls too. */
    bool in_source = caller.written() || (pp_gcc_is_cxx() && DECL_LANG_SPECIFIC(current_function_decl) &&
                                          !DECL_DEFAULTED_FN(current_function_decl));
    uint64_t centre = pp_gcc_wants(PP_AUTO_CALLS) && in_source ? centre_of(call, caller) : 0;
    if (centre) {
        gcall *marker = pp_gcc_marker_call(PP_MARK_ENTER, centre);
        gbind *scope = pp_gcc_scope(marker, nullptr);

        gimple_set_location(marker, gimple_location(call));
        gsi_insert_before(at, scope, GSI_SAME_STMT);
        gsi_remove(at, false);
        gimple_bind_add_stmt(scope, call);
        *at = gsi_for_stmt(scope, at->seq);
    }
}

void pp_gcc_register_calls()
{
    pp_gcc_add_callback(PLUGIN_PRE_GENERICIZE, read_body);
}
