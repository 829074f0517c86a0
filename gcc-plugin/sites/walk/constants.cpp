#include "gcc-plugin/sites/walk/constants.h"

#include "gcc-plugin/sites/walk/constant_calls.h"
#include "gcc-plugin/sites/walk/statement_rules.h"

namespace pp
{
namespace
{

tree find_constant_variable(tree *node, int *, void *)
{
    return VAR_P(*node) && TREE_READONLY(*node) && DECL_INITIAL(*node) ? *node : NULL_TREE;
}

/* The folder only reads const variables when optimising. */
tree folded_c(tree expression)
{
    if (TREE_SIDE_EFFECTS(expression) ||
        !walk_tree_without_duplicates(&expression, find_constant_variable, nullptr))
        return expression;

    int level = std::exchange(optimize, 1);
    c_inhibit_evaluation_warnings++;
    expression = c_fully_fold(expression, false, nullptr);
    c_inhibit_evaluation_warnings--;
    optimize = level;
    return expression;
}

bool is_fixed(tree variable)
{
    if (pp_gcc_is_cxx() && DECL_DECLARED_CONSTEXPR_P(variable))
        return true;
    return TREE_READONLY(variable) && !TREE_THIS_VOLATILE(variable) && DECL_INITIAL(variable) &&
           (TREE_CONSTANT(DECL_INITIAL(variable)) || TREE_STATIC(variable));
}

tree find_run_time_value(tree *node, int *descend, void *calls_too)
{
    tree_code code = TREE_CODE(*node);
    bool reads = code == VAR_DECL ? !is_fixed(*node) && !(TREE_STATIC(*node) && TREE_READONLY(*node))
                                  : code == PARM_DECL || code == FIELD_DECL || code == COMPONENT_REF ||
                                        code == STMT_EXPR || code == LAMBDA_EXPR ||
                                        (code == CALL_EXPR && *static_cast<bool *>(calls_too));

    *descend = !TYPE_P(*node) && !is_unevaluated(*node);
    return reads ? *node : NULL_TREE;
}

/* A guess, for a pattern, which cannot be evaluated: `T::flag` and `sizeof(t) > 4` are constants. */
bool reads_run_time_value(tree expression, bool calls_too)
{
    return cp_walk_tree_without_duplicates(&expression, find_run_time_value, &calls_too);
}

tree folded_in_pattern(tree expression)
{
    if (reads_run_time_value(expression, false))
        return expression;

    processing_template_decl++;
    if (!instantiation_dependent_expression_p(expression))
        expression = fold_non_dependent_expr(expression, tf_none);
    processing_template_decl--;
    return expression;
}

} // namespace

tree constant_value(tree expression, bool is_pattern)
{
    expression = *inside_annotations(&expression);
    expression = !pp_gcc_is_cxx() ? folded_c(expression)
                 : is_pattern     ? folded_in_pattern(expression)
                                  : evaluate_with_calls(expression);
    while (CONVERT_EXPR_P(expression) || location_wrapper_p(expression) ||
           TREE_CODE(expression) == IMPLICIT_CONV_EXPR || TREE_CODE(expression) == NON_LVALUE_EXPR)
        expression = TREE_OPERAND(expression, 0);
    return TREE_CODE(expression) == INTEGER_CST ? expression : NULL_TREE;
}

pp_truth truth_of(tree condition, bool is_pattern)
{
    if (tree value = constant_value(condition, is_pattern))
        return integer_zerop(value) ? PP_NEVER : PP_ALWAYS;
    return is_pattern && !reads_run_time_value(condition, true) ? PP_UNSETTLED : PP_VARIES;
}

/* The elements of a pack are named `args#0` and so on. */
void run_time_names::declare(tree variable)
{
    if (const char *name = DECL_NAME(variable) ? IDENTIFIER_POINTER(DECL_NAME(variable)) : nullptr)
        locals[{name, strcspn(name, "#")}] = variable;
}

bool run_time_names::holds(const token_list &tokens, int at) const
{
    if (!tokens.is(at, CPP_NAME) || tokens.is(at - 1, CPP_DOT) || tokens.is(at - 1, CPP_DEREF) ||
        tokens.is(at - 1, CPP_NESTED_NAME_SPECIFIER))
        return false;

    auto local = locals.find(tokens[at].text);
    tree named = local == locals.end() ? lookup_name(get_identifier(tokens[at].text)) : local->second;
    if (!named || (!VAR_P(named) && TREE_CODE(named) != PARM_DECL && TREE_CODE(named) != FIELD_DECL))
        return false;

    bool takes_address = tokens.is(at - 1, CPP_AND) && tokens[at - 2].type <= CPP_LAST_PUNCTUATOR &&
                         !closes_bracket(tokens[at - 2].type);
    bool is_address = takes_address ? !tokens.is(at + 1, CPP_DEREF)
                                    : TREE_TYPE(named) && TREE_CODE(TREE_TYPE(named)) == ARRAY_TYPE &&
                                          !tokens.is(at + 1, CPP_OPEN_SQUARE);
    return !is_address && !(VAR_P(named) && is_fixed(named));
}

bool run_time_names::occur_in(const source &text, range expression) const
{
    for (int at = expression.begin; at < expression.end; at++)
        if (!text.unevaluated[at] && holds(text.tokens, at))
            return true;
    return false;
}

/* A variable is not read behind a constant that a decision or a built-in looks at first. */
bool run_time_names::are_tested_by(const source &text, range leaf) const
{
    const token_list &tokens = text.tokens;

    for (int at = leaf.begin; at < leaf.end; at++) {
        if (tokens.is(at, CPP_QUERY) || tokens.is(at, CPP_AND_AND) || tokens.is(at, CPP_OR_OR) ||
            tokens.is(at, CPP_OPEN_BRACE) ||
            (tokens.is(at, CPP_NAME) && !strncmp(tokens[at].text, "__builtin_", strlen("__builtin_")) &&
             !tokens.is(at, "__builtin_expect")))
            return false;
    }
    return occur_in(text, leaf);
}

} // namespace pp
