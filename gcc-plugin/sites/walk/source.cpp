#include "gcc-plugin/sites/walk/source.h"

namespace pp
{

bool has_arm_below(const source &text, int decision)
{
    const pp::decision &choice = text.decisions[decision];
    int holder = text.statements.around(choice.owner);

    return holder != none && position_of(text.tokens, choice.arms[false].begin).named_line !=
                                 position_of(text.tokens, text.statements[holder].first).named_line;
}

/* Of `T *p = f()`, the name. */
static range shown_of(const token_list &tokens, range leaf)
{
    int name = declared_name(tokens, leaf);

    return name == none ? tokens.unwrapped(leaf) : range{name, name + 1};
}

void describe_formula(const source &text, pp_decision *shared, int index,
                      const std::function<std::optional<pp_truth>(int)> &leaf_value)
{
    const formula &own = text.decisions.formula_at(index);

    if (std::optional<pp_truth> value = leaf_value(index)) {
        range shown = shown_of(text.tokens, own.whole);
        pp_token first = core_token(text.tokens, shown.begin);
        pp_decision_add_leaf(shared, *value, &first,
                             *value == PP_VARIES ? spelling(text.tokens, shown, own.whole).c_str() : nullptr);
        return;
    }

    pp_token written = core_token(text.tokens, own.token);
    describe_formula(text, shared, own.left, leaf_value);
    if (own.right != none)
        describe_formula(text, shared, own.right, leaf_value);
    pp_decision_add_operator(shared,
                             own.kind == formula_kind::not_   ? PP_NOT
                             : own.kind == formula_kind::and_ ? PP_AND
                                                              : PP_OR,
                             &written);
}

} // namespace pp
