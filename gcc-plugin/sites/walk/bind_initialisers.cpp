/* Ties a constructor's initialisers to its trees, where their tokens do not: G++ gives the call that
 * constructs a base no location, and an initialiser that has nothing to do no tree. */
#include "gcc-plugin/sites/walk/binder.h"

namespace pp
{

void binder::note_base_call(tree *at)
{
    if (!pp_gcc_is_cxx() || subject.is_pattern || !statements.size() ||
        statements[0].kind != statement_kind::initialiser)
        return;

    auto find = [](tree *node, int *, void *) {
        tree callee = callee_of(*node);
        return callee && DECL_CONSTRUCTOR_P(callee) ? callee : NULL_TREE;
    };
    tree constructor = cp_walk_tree_without_duplicates(at, find, nullptr);
    if (constructor &&
        (DECL_BASE_CONSTRUCTOR_P(constructor) || DECL_CONTEXT(constructor) == DECL_CONTEXT(subject.function)))
        base_calls.emplace_back(anchor_at(at), DECL_CONTEXT(constructor));
}

/* The call that an initialiser makes: that of the class which it names, or under an alias the first that is
 * left. */
static auto find_base_call(std::vector<std::pair<anchor, tree>> &calls, const token_list &tokens,
                           const statement &written, tree owner)
{
    range name = {written.first,
                  tokens.partner(written.content.end - 1 - tokens.is(written.content.end - 1, CPP_ELLIPSIS))};
    std::string spelled = spelling(tokens, name);
    tree member = tokens.is(name.begin, CPP_NAME)
                      ? get_class_binding_direct(owner, get_identifier(tokens[name.begin].text))
                      : NULL_TREE;
    if (member && TREE_CODE(member) == FIELD_DECL)
        return calls.end();

    auto named = std::find_if(calls.begin(), calls.end(), [&](const auto &call) {
        return TYPE_IDENTIFIER(call.second) &&
               spelled.find(IDENTIFIER_POINTER(TYPE_IDENTIFIER(call.second))) != std::string::npos;
    });
    return named == calls.end() ? calls.begin() : named;
}

/* An initialiser with no code starts when the one before it has ended. */
void binder::claim_initialisers()
{
    anchor previous = subject.function && !subject.is_pattern ? anchor{entry_of(subject.function)} : anchor{};

    for (int index : statements.top()) {
        bound_statement &own = bound.statements[index];
        if (statements[index].kind != statement_kind::initialiser)
            break;
        if (!own.is_found) {
            auto call = find_base_call(base_calls, tokens, statements[index], DECL_CONTEXT(subject.function));
            own.is_found = true;
            own.start = call == base_calls.end() ? previous : call->first;
            if (call == base_calls.end())
                continue;
            base_calls.erase(call);
        }
        if (own.start.how == placing::before_statement)
            previous = {own.start.at, placing::after_statement, own.start.holder};
    }
}

} // namespace pp
