#include "gcc-plugin/sites/fortran/account.h"

namespace pp::fortran
{
namespace
{

void report(pp_body *body, const outline &source, int index, const char *reason)
{
    pp_position position = source.position(source[index].start);

    /* The walk may have ended in code that is ruled out. This label can be reached from anywhere. */
    pp_flow_label(body, &source, 1);
    pp_body_unknown(body, &position, reason);
}

} // namespace

void account_for_text(pp_body *body, const outline &source, extent statements,
                      const std::unordered_set<int> &settled)
{
    for (int index = statements.begin; index < statements.end; index++)
        if (does_something(source[index].is) && !settled.count(index))
            report(body, source, index,
                   is_action(source[index].is) ? "a statement that was not found in the compiler's code"
                                               : "a construct that was not found in the compiler's code");
}

/* Code in a statement that does something is that statement's, for which the text answers. Code in the other
 * kinds is the compiler's own: it sets up and releases what a declaration or a heading names, runs a
 * directive, or closes a construct. So is code with no location. */
void account_for_trees(pp_body *body, const outline &source, tree function)
{
    std::set<int> strays;
    std::function<void(tree)> check = [&](tree node) {
        bool acts =
            TREE_CODE(node) == CALL_EXPR || TREE_CODE(node) == MODIFY_EXPR || TREE_CODE(node) == GOTO_EXPR;
        int index = acts ? source.statement_at(EXPR_LOCATION(node)) : none;
        if (index != none && source[index].is_one_line_if)
            index++;
        if (index != none && source[index].is == kind::unrecognised)
            strays.insert(index);
    };
    auto on_node = [](tree *node, int *, void *data) {
        (*static_cast<decltype(check) *>(data))(*node);
        return NULL_TREE;
    };

    walk_tree_without_duplicates(&DECL_SAVED_TREE(function), on_node, &check);
    for (int index : strays)
        report(body, source, index, "a statement of a kind that profplug does not know");
}

} // namespace pp::fortran
