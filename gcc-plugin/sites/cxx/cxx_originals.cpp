/* Note [Folded initialisers]
 *
 * The C++ front end delays folding until a plugin has seen the function, except for the initialiser of a
 * variable: `int m = a > b ? a : b` arrives as a MAX_EXPR. But when the declaration ends, the fold cache
 * still says what that was made from. We put the originals back at once. They mean the same, and are
 * folded again with the rest of the function.
 */
#include "gcc-plugin/internals/parser_internals.h"
#include "gcc-plugin/sites/cxx/cxx_source.h"

namespace pp
{
namespace
{

struct original {
    tree expression;
    tree folded;
    unsigned nodes;
};

/* By folded expression; but where that is a mere variable, by the variable that it initialises. */
using original_map = std::unordered_map<tree, original>;

struct survey {
    tree folded;
    unsigned nodes = 0;
    bool has_sites = false; /* a decision, or a call that may have been evaluated */
};

/* Stops at what rules the original out: a placeholder for the variable, which the front end replaced in the
 * folded copy alone; a co_await, which G++ takes apart less surely when it is not folded; or the folded
 * expression itself, which may be in use inside the original. */
tree survey_node(tree *node, int *descend, void *data)
{
    auto *found = static_cast<survey *>(data);
    tree_code code = TREE_CODE(*node);

    found->nodes++;
    found->has_sites |=
        code == COND_EXPR || code == TRUTH_ANDIF_EXPR || code == TRUTH_ORIF_EXPR || code == CALL_EXPR;
    *descend = !TYPE_P(*node);
    return code == PLACEHOLDER_EXPR || code == CO_AWAIT_EXPR || code == CO_YIELD_EXPR ||
                   *node == found->folded
               ? *node
               : NULL_TREE;
}

/* Several expressions may fold to the same one. The largest holds the others. */
void remember(original_map &originals, tree variable, tree expression, tree folded)
{
    bool is_copy =
        DECL_P(folded) && EXPR_HAS_LOCATION(expression) &&
        linemap_location_before_p(line_table, DECL_SOURCE_LOCATION(variable), EXPR_LOCATION(expression));
    survey found = {is_copy ? NULL_TREE : folded};

    if (!(EXPR_P(folded) || is_copy) || TREE_CONSTANT(folded) || TREE_TYPE(expression) != TREE_TYPE(folded) ||
        cp_walk_tree_without_duplicates(&expression, survey_node, &found) || !found.has_sites)
        return;

    original &known = originals[is_copy ? variable : folded];
    if (found.nodes > known.nodes)
        known = {expression, folded, found.nodes};
}

struct restoration {
    original_map originals;
    tree variable;
};

void restore(restoration &work, tree *at, tree key)
{
    auto found = work.originals.find(key);

    if (found != work.originals.end() && found->second.folded == *at) {
        *at = found->second.expression;
        work.originals.erase(found);
    }
}

tree restore_node(tree *node, int *descend, void *data)
{
    restoration &work = *static_cast<restoration *>(data);

    if (EXPR_P(*node))
        restore(work, node, *node);
    if (TREE_CODE(*node) == INIT_EXPR && TREE_OPERAND(*node, 0) == work.variable)
        restore(work, &TREE_OPERAND(*node, 1), work.variable);
    *descend = !TYPE_P(*node) && !work.originals.empty();
    return NULL_TREE;
}

bool declares(tree statement, tree variable)
{
    if (TREE_CODE(statement) == CLEANUP_POINT_EXPR)
        statement = TREE_OPERAND(statement, 0);
    return TREE_CODE(statement) == DECL_EXPR && DECL_EXPR_DECL(statement) == variable;
}

/* The statements since the variable's declaration. Each cleanup among them has opened a list of its own. */
void restore_statements(restoration &work)
{
    for (unsigned depth = vec_safe_length(stmt_list_stack); depth-- > 0;)
        for (tree_stmt_iterator at = tsi_last((*stmt_list_stack)[depth]); !tsi_end_p(at); tsi_prev(&at)) {
            if (declares(tsi_stmt(at), work.variable) || work.originals.empty())
                return;
            if (TREE_CODE(tsi_stmt(at)) != CLEANUP_STMT)
                cp_walk_tree_without_duplicates(tsi_stmt_ptr(at), restore_node, &work);
        }
}

} // namespace

void cxx_restore_initialiser(tree variable)
{
    restoration work = {{}, variable};

    cxx_for_each_folded(
        [&](tree expression, tree folded) { remember(work.originals, variable, expression, folded); });
    clear_fold_cache();
    if (work.originals.empty())
        return;

    if (tree *queued = cxx_queued_initialiser(variable)) {
        cp_walk_tree_without_duplicates(queued, restore_node, &work);
    } else if (DECL_FUNCTION_SCOPE_P(variable) && building_stmt_list_p()) {
        if (DECL_INITIAL(variable) && !TREE_STATIC(variable)) {
            restore(work, &DECL_INITIAL(variable), variable);
            cp_walk_tree_without_duplicates(&DECL_INITIAL(variable), restore_node, &work);
        }
        restore_statements(work);
    }
}

tree *cxx_queued_initialiser(tree variable)
{
    tree queued = CP_DECL_THREAD_LOCAL_P(variable) ? tls_aggregates : static_aggregates;

    return queued && TREE_VALUE(queued) == variable && TREE_PURPOSE(queued) ? &TREE_PURPOSE(queued) : nullptr;
}

} // namespace pp
