/* Centres for the dynamic initialisers of globals. g++ gathers them in a function of its own making, and
 * those of thread-local ones in another, as a row of statements that mention the variable they belong to. */
#include "gcc-plugin/passes/passes.h"

namespace
{

/* An initialiser may mention other globals, but its own variable is the one that was declared last. */
tree find_variable(tree *node, int *, void *data)
{
    tree &latest = *static_cast<tree *>(data);

    if (VAR_P(*node) && TREE_STATIC(*node) && !DECL_ARTIFICIAL(*node) && DECL_NAME(*node) &&
        (!latest ||
         linemap_location_before_p(line_table, DECL_SOURCE_LOCATION(latest), DECL_SOURCE_LOCATION(*node))))
        latest = *node;
    return NULL_TREE;
}

void mark_statement(tree *statement, tree &previous)
{
    tree variable = NULL_TREE;

    walk_tree_without_duplicates(statement, find_variable, &variable);
    if (!variable)
        return;

    pp_position position = pp_gcc_position(DECL_SOURCE_LOCATION(variable));
    uint64_t centre =
        pp_centre_initialiser(pp_gcc_unit(), main_input_filename, pp_gcc_name(variable).c_str(), &position);
    if (centre) {
        tree body = NULL_TREE;
        append_to_statement_list_force(
            pp_gcc_marker_expression(variable == previous ? PP_MARK_INSIDE : PP_MARK_ENTER, centre), &body);
        append_to_statement_list_force(*statement, &body);
        *statement = build3(BIND_EXPR, void_type_node, NULL_TREE, body, make_node(BLOCK));
        TREE_SIDE_EFFECTS(*statement) = 1;
    }
    previous = variable;
}

tree visit_initialiser(tree *node, int *descend, void *previous)
{
    tree_code code = TREE_CODE(*node);

    if (code == IF_STMT)
        walk_tree(&THEN_CLAUSE(*node), visit_initialiser, previous, nullptr);
    else if (code != STATEMENT_LIST && code != BIND_EXPR)
        mark_statement(node, *static_cast<tree *>(previous));
    *descend = code == STATEMENT_LIST || code == BIND_EXPR;
    return NULL_TREE;
}

void mark_initialisers(void *data, void *)
{
    tree decl = static_cast<tree>(data), previous = NULL_TREE;
    const char *name = DECL_ARTIFICIAL(decl) && DECL_NAME(decl) ? IDENTIFIER_POINTER(DECL_NAME(decl)) : "";

    if (strstr(name, "__static_initialization_and_destruction") == name || !strcmp(name, "__tls_init"))
        walk_tree(&DECL_SAVED_TREE(decl), visit_initialiser, &previous, nullptr);
}

} // namespace

void pp_gcc_register_initialisers()
{
    if (pp_gcc_is_cxx())
        pp_gcc_add_callback(PLUGIN_PRE_GENERICIZE, mark_initialisers);
}

void pp_gcc_add_constructor(tree body, int priority)
{
    cgraph_build_static_cdtor('I', body, priority);
    /* The first pass under -flto expects every function to have its flow graph. */
    symtab->process_new_functions();
}
