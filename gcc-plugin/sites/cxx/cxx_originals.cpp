/* Note [Folded initialisers]
 *
 * The C++ front end delays folding until a plugin has seen the function, except for the initialiser of a
 * variable: `int m = a > b ? a : b` arrives as a MAX_EXPR. But when the declaration ends, the fold cache
 * still says what that was made from. We note those pairs, and the walk puts the originals back. They mean
 * the same, and are folded again with the rest of the function.
 */
#include "gcc-plugin/internals/parser_internals.h"
#include "gcc-plugin/sites/walk/source.h"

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
std::unordered_map<tree, original> originals;

struct survey {
    tree folded;
    unsigned nodes = 0;
    bool has_sites = false; /* a decision, or a call that may have been evaluated */
};

/* Stops at what rules the original out: a placeholder for the variable, which the front end replaced in the
 * folded copy alone; or the folded expression itself, which may be in use inside the original. */
tree survey_node(tree *node, int *descend, void *data)
{
    auto *found = static_cast<survey *>(data);
    tree_code code = TREE_CODE(*node);

    found->nodes++;
    found->has_sites |=
        code == COND_EXPR || code == TRUTH_ANDIF_EXPR || code == TRUTH_ORIF_EXPR || code == CALL_EXPR;
    *descend = !TYPE_P(*node);
    return code == PLACEHOLDER_EXPR || *node == found->folded ? *node : NULL_TREE;
}

/* Several expressions may fold to the same one. The largest holds the others. */
void remember(tree variable, tree expression, tree folded)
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

} // namespace

void cxx_mark_originals()
{
    for (auto &pair : originals) {
        gt_ggc_mx_tree_node(pair.first);
        gt_ggc_mx_tree_node(pair.second.expression);
    }
}

void cxx_remember_originals(tree variable)
{
    cxx_for_each_folded([&](tree expression, tree folded) { remember(variable, expression, folded); });
    clear_fold_cache();
}

void cxx_restore_original(tree *expression, tree variable)
{
    auto found = originals.find(DECL_P(*expression) ? variable : *expression);

    if (found != originals.end() && found->second.folded == *expression) {
        *expression = found->second.expression;
        originals.erase(found);
    }
}

} // namespace pp
