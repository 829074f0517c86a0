#include "gcc-plugin/sites/walk/statement_rules.h"

#include "gcc-plugin/sites/carriers/carriers.h"
#include "gcc-plugin/sites/walk/constants.h"

namespace pp
{
namespace
{

bool is_written_with_initialiser(const token_list &tokens, int name)
{
    if (tokens.is(tokens.after(name), CPP_OPEN_PAREN))
        return true;
    for (int at = name; at < tokens.size(); at = tokens.after(at)) {
        if (tokens.is(at, CPP_EQ) || tokens.is(at, CPP_OPEN_BRACE))
            return true;
        if (tokens.is(at, CPP_COMMA) || tokens.is(at, CPP_SEMICOLON))
            break;
    }
    return false;
}

} // namespace

bool declaration_runs_code(const token_list &tokens, tree variable, int name, bool is_template)
{
    tree type = TREE_TYPE(variable);
    if (DECL_EXTERNAL(variable) || !type || type == error_mark_node)
        return false;

    bool has_variable_length = DECL_SIZE(variable) && TREE_CODE(DECL_SIZE(variable)) != INTEGER_CST;
    if (!pp_gcc_is_cxx())
        return !TREE_STATIC(variable) && (DECL_INITIAL(variable) || has_variable_length);

    if (DECL_DECLARED_CONSTEXPR_P(variable) || (DECL_DECOMPOSITION_P(variable) && DECL_NAME(variable)))
        return false;
    if (TREE_STATIC(variable) && (DECL_INITIALIZED_BY_CONSTANT_EXPRESSION_P(variable) ||
                                  (DECL_INITIAL(variable) && TREE_CONSTANT(DECL_INITIAL(variable)) &&
                                   (is_template || !DECL_NONTRIVIALLY_INITIALIZED_P(variable)))))
        return false;

    tree element = strip_array_types(type);
    return has_variable_length || is_written_with_initialiser(tokens, name) ||
           (CLASS_TYPE_P(element) && TYPE_HAS_COMPLEX_DFLT(element));
}

tree expression_of(tree statement)
{
    while (TREE_CODE(statement) == EXPR_STMT || TREE_CODE(statement) == CLEANUP_POINT_EXPR ||
           CONVERT_EXPR_P(statement)) {
        if (!TREE_OPERAND(statement, 0))
            break;
        statement = TREE_OPERAND(statement, 0);
    }
    return statement;
}

/* The operand that surely runs, where a constant selects one and the front end has left the choice in the
 * tree. */
static tree selected_by_constant(tree expression, bool is_pattern)
{
    tree_code code = TREE_CODE(expression);
    tree test = code == COND_EXPR || code == TRUTH_ORIF_EXPR
                    ? constant_value(TREE_OPERAND(expression, 0), is_pattern)
                    : NULL_TREE;

    if (!test || (code == TRUTH_ORIF_EXPR && !integer_zerop(test)))
        return NULL_TREE;
    return TREE_OPERAND(expression, code == COND_EXPR && integer_zerop(test) ? 2 : 1);
}

bool stops_by_constant(const token_list &tokens, range written, tree statement, bool is_pattern)
{
    bool chooses = false;
    for (int at = written.begin; at < written.end; at++)
        chooses |= tokens.is(at, CPP_QUERY) || tokens.is(at, CPP_OR_OR);
    if (!chooses || !tokens.is(written.begin, CPP_OPEN_PAREN))
        return false;

    tree expression = expression_of(statement);
    if (tree selected = selected_by_constant(expression, is_pattern))
        expression = expression_of(selected);
    while (TREE_CODE(expression) == COMPOUND_EXPR || TREE_CODE(expression) == NE_EXPR ||
           carried_leaf(expression))
        expression = expression_of(carried_leaf(expression) ? TREE_OPERAND(CALL_EXPR_ARG(expression, 0), 1)
                                                            : TREE_OPERAND(expression, 0));
    return never_returns(expression);
}

bool never_returns(tree statement)
{
    tree expression = expression_of(statement), callee = callee_of(expression);

    return TREE_CODE(expression) == THROW_EXPR || (callee && TREE_THIS_VOLATILE(callee));
}

tree callee_of(tree call)
{
    tree callee = TREE_CODE(call) == CALL_EXPR        ? CALL_EXPR_FN(call)
                  : TREE_CODE(call) == AGGR_INIT_EXPR ? AGGR_INIT_EXPR_FN(call)
                                                      : NULL_TREE;

    while (callee && (TREE_CODE(callee) == ADDR_EXPR || CONVERT_EXPR_P(callee) || location_wrapper_p(callee)))
        callee = TREE_OPERAND(callee, 0);
    return callee && TREE_CODE(callee) == FUNCTION_DECL ? callee : NULL_TREE;
}

bool is_unevaluated(tree expression)
{
    switch (TREE_CODE(expression)) {
    case SIZEOF_EXPR:
    case ALIGNOF_EXPR:
    case NOEXCEPT_EXPR:
    case REQUIRES_EXPR:
    case TEMPLATE_ID_EXPR:
        return true;
    case CALL_EXPR:
        break;
    default:
        return false;
    }

    if (!CALL_EXPR_FN(expression))
        return !strcmp(internal_fn_name(CALL_EXPR_IFN(expression)), "ASSUME");

    tree callee = callee_of(expression);
    return callee && fndecl_built_in_p(callee, BUILT_IN_NORMAL) &&
           (DECL_FUNCTION_CODE(callee) == BUILT_IN_CONSTANT_P ||
            strstr(IDENTIFIER_POINTER(DECL_NAME(callee)), "_object_size"));
}

} // namespace pp
