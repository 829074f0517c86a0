/* GCC's declarations as core's names and facts. */
#include "gcc-plugin/base/adapter.h"

namespace
{

bool is_lambda(tree node)
{
    return pp_gcc_is_cxx() && TREE_CODE(node) == FUNCTION_DECL && DECL_NAME(node) && DECL_CONTEXT(node) &&
           LAMBDA_FUNCTION_P(node);
}

tree context_of(tree node)
{
    tree context = TYPE_P(node) ? TYPE_CONTEXT(node) : DECL_CONTEXT(node);

    while (context && TREE_CODE(context) == BLOCK)
        context = BLOCK_SUPERCONTEXT(context);
    return context && TREE_CODE(context) != TRANSLATION_UNIT_DECL ? context : NULL_TREE;
}

std::string type_name(tree type)
{
    if (pp_gcc_is_cxx() && LAMBDA_TYPE_P(type))
        return "{lambda}";

    tree name = TYPE_IDENTIFIER(TYPE_MAIN_VARIANT(type));
    return name && !IDENTIFIER_ANON_P(name) ? IDENTIFIER_POINTER(name) : "{unnamed}";
}

/* Empty for a scope that names leave out. */
std::string own_name(tree node)
{
    if (TYPE_P(node))
        return type_name(node);
    if (!DECL_NAME(node) || IDENTIFIER_ANON_P(DECL_NAME(node)) || is_lambda(node))
        return "";

    std::string name = IDENTIFIER_POINTER(DECL_NAME(node));
    if (!pp_gcc_is_cxx())
        return name;
    if (TREE_CODE(node) == NAMESPACE_DECL)
        return DECL_NAMESPACE_INLINE_P(node) || node == global_namespace ? "" : name;
    if (TREE_CODE(node) != FUNCTION_DECL)
        return name;
    if (DECL_CONSTRUCTOR_P(node) || DECL_DESTRUCTOR_P(node))
        return (DECL_DESTRUCTOR_P(node) ? "~" : "") + type_name(DECL_CONTEXT(node));
    if (DECL_CONV_FN_P(node))
        return "operator {conversion}";

    size_t space = name.find(" []");
    return space == std::string::npos ? name : name.erase(space, 1);
}

bool is_template(tree node)
{
    if (TYPE_P(node))
        return CLASS_TYPE_P(node) && CLASSTYPE_TEMPLATE_INFO(node) &&
               (!CLASSTYPE_TEMPLATE_SPECIALIZATION(node) || uses_template_parms(node));
    return TREE_CODE(node) == FUNCTION_DECL && DECL_LANG_SPECIFIC(node) && DECL_TEMPLATE_INFO(node) &&
           !DECL_TEMPLATE_SPECIALIZATION(node);
}

unsigned template_traits(tree decl)
{
    if (!pp_gcc_is_cxx() || !DECL_LANG_SPECIFIC(decl))
        return 0;
    if (DECL_TEMPLATE_INFO(decl) && DECL_TI_ARGS(decl) && uses_template_parms(DECL_TI_ARGS(decl)))
        return PP_IS_TEMPLATE | PP_IS_PATTERN;
    for (tree scope = decl; scope; scope = context_of(scope))
        if (is_template(scope))
            return PP_IS_TEMPLATE;
    return 0;
}

bool is_nested(tree decl)
{
    for (tree scope = context_of(decl); scope; scope = context_of(scope))
        if (TREE_CODE(scope) == FUNCTION_DECL)
            return true;
    return is_lambda(decl);
}

bool is_exported(tree decl)
{
    return TREE_PUBLIC(decl) && DECL_VISIBILITY(decl) != VISIBILITY_HIDDEN &&
           DECL_VISIBILITY(decl) != VISIBILITY_INTERNAL;
}

/* gfortran adds a C main, and helpers whose names no Fortran name can be. */
bool is_written_fortran(tree decl)
{
    const char *name = IDENTIFIER_POINTER(DECL_NAME(decl));

    return ISALPHA(name[0]) && !strchr(name, '.') && !id_equal(DECL_ASSEMBLER_NAME(decl), "main");
}

bool is_written_body(tree decl)
{
    if (!DECL_NAME(decl) || lookup_attribute("naked", DECL_ATTRIBUTES(decl)))
        return false;
    if (pp_gcc_is_fortran())
        return is_written_fortran(decl);
    if (DECL_ARTIFICIAL(decl) && !is_lambda(decl))
        return false;
    /* The deleting destructor only calls the one that the user wrote. */
    return !pp_gcc_is_cxx() || !DECL_LANG_SPECIFIC(decl) ||
           !(DECL_DEFAULTED_FN(decl) || DECL_THUNK_P(decl) || DECL_DELETING_DESTRUCTOR_P(decl));
}

void read_marks(tree decl, pp_function_facts &facts)
{
    for (tree mark = DECL_ATTRIBUTES(decl); (mark = lookup_attribute("profplug", mark));
         mark = TREE_CHAIN(mark)) {
        tree argument = tree_strip_any_location_wrapper(TREE_VALUE(TREE_VALUE(mark)));
        if (TREE_CODE(argument) == STRING_CST)
            pp_function_mark(&facts, TREE_STRING_POINTER(argument));
    }
}

} // namespace

std::string pp_gcc_name(tree node)
{
    std::string name;

    for (tree scope = node; scope; scope = context_of(scope)) {
        std::string own = own_name(scope);
        if (!own.empty())
            name = name.empty() ? own : own.append("::").append(name);
    }
    return name;
}

pp_gcc_function::pp_gcc_function(tree decl, bool with_symbol)
    : name(pp_gcc_name(decl)), is_written(is_written_body(decl))
{
    const function *body = DECL_STRUCT_FUNCTION(decl);

    facts.name = name.c_str();
    facts.position = pp_gcc_position(DECL_SOURCE_LOCATION(decl));
    facts.end_line =
        pp_gcc_position(body && body->function_end_locus ? body->function_end_locus : input_location)
            .named_line;
    facts.traits = template_traits(decl) | (is_nested(decl) ? PP_IS_NESTED : 0) |
                   (is_exported(decl) ? PP_IS_EXPORTED : 0) |
                   (DECL_DECLARED_INLINE_P(decl) ? PP_IS_INLINE : 0);
    if (with_symbol && pp_gcc_is_cxx() && !(facts.traits & (PP_IS_TEMPLATE | PP_IS_NESTED)))
        facts.symbol = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(decl));
    read_marks(decl, facts);
}
