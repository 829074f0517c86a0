#include "gcc-plugin/sites/walk/statement_rules.h"

namespace pp
{
namespace
{

/* What follows `(void)`, `void` or `static_cast<void>`; else the range itself. */
range without_void_cast(const token_list &tokens, range whole)
{
    int at = whole.begin;

    if (tokens.is(at, CPP_OPEN_PAREN) && tokens.is(at + 1, "void") && tokens.is(at + 2, CPP_CLOSE_PAREN))
        at += 3;
    else if (tokens.is(at, "static_cast") && tokens.is(at + 2, "void") && tokens.is(at + 3, CPP_GREATER))
        at += 4;
    else if (tokens.is(at, "void"))
        at += 1;
    return tokens.unwrapped({at, whole.end});
}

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

tree find_label(tree *node, int *descend, void *data)
{
    auto *inside_switch = static_cast<bool *>(data);

    if (TREE_CODE(*node) == SWITCH_STMT && !*inside_switch) {
        bool inside = true;
        *descend = false;
        return walk_tree_without_duplicates(&SWITCH_STMT_BODY(*node), find_label, &inside);
    }
    bool is_label = (TREE_CODE(*node) == LABEL_EXPR && DECL_NAME(LABEL_EXPR_LABEL(*node))) ||
                    (TREE_CODE(*node) == CASE_LABEL_EXPR && !*inside_switch);
    return is_label ? *node : NULL_TREE;
}

} // namespace

bool does_nothing(const token_list &tokens, range expression_statement)
{
    range whole = tokens.unwrapped(expression_statement), rest = without_void_cast(tokens, whole);

    if (rest.begin != whole.begin && rest.end - rest.begin == 1)
        return true;
    for (int at = rest.begin; at < rest.end; at++) {
        if (tokens.is_any(at, {"sizeof", "alignof", "_Alignof", "__alignof__", "noexcept"}))
            at = tokens.after(at + 1) - 1;
        else if (tokens[at].type >= CPP_TEMPLATE_ID ||
                 (tokens.is(at, CPP_NAME) && !tokens.is_any(at, {"void", "true", "false", "nullptr"})))
            return false;
    }
    return true;
}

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

bool initialises_member(const token_list &tokens, const statement &initialiser, tree constructor)
{
    const token &name = tokens[initialiser.first];
    tree member = name.type == CPP_NAME && opens_bracket(tokens[initialiser.first + 1].type)
                      ? get_class_binding_direct(DECL_CONTEXT(constructor), get_identifier(name.text))
                      : NULL_TREE;

    return member && TREE_CODE(member) == FIELD_DECL;
}

bool has_way_in(tree statement)
{
    bool inside_switch = false;

    return walk_tree_without_duplicates(&statement, find_label, &inside_switch);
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

    tree callee = CALL_EXPR_FN(expression);
    if (!callee)
        return !strcmp(internal_fn_name(CALL_EXPR_IFN(expression)), "ASSUME");
    if (TREE_CODE(callee) == ADDR_EXPR)
        callee = TREE_OPERAND(callee, 0);
    return TREE_CODE(callee) == FUNCTION_DECL && fndecl_built_in_p(callee, BUILT_IN_NORMAL) &&
           (DECL_FUNCTION_CODE(callee) == BUILT_IN_CONSTANT_P ||
            strstr(IDENTIFIER_POINTER(DECL_NAME(callee)), "_object_size"));
}

} // namespace pp
