/* Note [Coroutines]
 *
 * No plugin event comes before G++ has taken apart each statement that may suspend. Such a statement is then
 * a block of steps with temporaries of the compiler's own, and an && or || with a co_await on its right is an
 * if:
 *
 *     if (a && co_await b) ...      { if (a) { awaiter = b; t = co_await awaiter; } else t = false; }  if (t)
 * ...
 *
 * The binder notes how each temporary is defined, and so finds the decision again. The steps come before
 * their use.
 */
#include "gcc-plugin/sites/walk/binder.h"

namespace pp
{

/* A block whose trees all belong to one statement is where that starts. */
void binder::claim_suspension(tree *at)
{
    struct search {
        const binder &owner;
        int found;
    } state = {*this, none};
    auto find_other = [](tree *node, int *, void *data) {
        search &own = *static_cast<search *>(data);
        int index = own.owner.statements.around(own.owner.token_of(*node));
        if (own.found == none)
            own.found = index;
        return TREE_CODE(*node) == DECL_EXPR && !DECL_ARTIFICIAL(DECL_EXPR_DECL(*node)) ? *node
               : index != none && index != own.found                                    ? *node
                                                                                        : NULL_TREE;
    };

    if (cp_walk_tree_without_duplicates(at, find_other, &state) || state.found == none)
        return;
    claim_plain(state.found, at, placing::before_statement);
    if (!bound.statements[state.found].start.at && statements[state.found].kind != statement_kind::range_for)
        bound.statements[state.found].start = anchor_at(at);
}

void binder::note_definition(tree node)
{
    node = expression_of(node);
    last_defined =
        TREE_CODE(node) == INIT_EXPR || TREE_CODE(node) == MODIFY_EXPR ? TREE_OPERAND(node, 0) : NULL_TREE;
    if (last_defined)
        definitions[last_defined] = &TREE_OPERAND(node, 1);
}

/* The test of an expanded || is the opposite of its left operand. */
static tree *left_operand(tree *test, bool is_and)
{
    return is_and ? test : TREE_CODE(*test) == TRUTH_NOT_EXPR ? &TREE_OPERAND(*test, 0) : nullptr;
}

/* After an if of the compiler's own, whose else was the last to define anything. */
void binder::note_expansion(tree *at, tree *then_definition)
{
    tree otherwise = last_defined ? *definitions[last_defined] : NULL_TREE;

    unclaimed_ifs.emplace_back(at, holder);
    if (!then_definition || (otherwise != boolean_false_node && otherwise != boolean_true_node))
        return;

    bool is_and = otherwise == boolean_false_node;
    expansions[*at] = {left_operand(is_and ? &IF_COND(*at) : defined_as(&IF_COND(*at)), is_and),
                       then_definition, is_and};
    definitions[last_defined] = at;
}

/* Only the compiler's own temporaries are defined once, and are nothing but their definition. */
tree *binder::defined_as(tree *at) const
{
    if (!is_coroutine || !*at || !VAR_P(*at))
        return at;

    const char *name = DECL_NAME(*at) ? IDENTIFIER_POINTER(DECL_NAME(*at)) : nullptr;
    bool is_temporary = !name || strstr(name, "__ifcd_") == name || strstr(name, "ifcd.") == name;
    auto found = is_temporary ? definitions.find(*at) : definitions.end();

    return found == definitions.end() ? at : found->second;
}

binder::operation binder::expanded_operation(tree node) const
{
    if (!is_coroutine)
        return {};
    if (auto found = expansions.find(node); found != expansions.end())
        return found->second;
    if (TREE_CODE(node) != COND_EXPR || tokens.is(token_of(node), CPP_QUERY) ||
        (COND_EXPR_ELSE(node) != boolean_false_node && COND_EXPR_ELSE(node) != boolean_true_node))
        return {};

    bool is_and = COND_EXPR_ELSE(node) == boolean_false_node;
    return {left_operand(&COND_EXPR_COND(node), is_and), &COND_EXPR_THEN(node), is_and};
}

/* The decisions that no statement tests, from the outermost in. */
void binder::claim_expansions()
{
    for (auto next = unclaimed_ifs.rbegin(); next != unclaimed_ifs.rend(); ++next) {
        holder = next->second;
        if (expanded_operation(*next->first).left)
            claim_logical(next->first);
        claim_choice(*next->first);
    }
}

} // namespace pp
