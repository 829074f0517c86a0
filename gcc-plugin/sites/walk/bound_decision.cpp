#include "gcc-plugin/sites/walk/bound_decision.h"

#include "gcc-plugin/base/adapter.h"
#include "gcc-plugin/sites/walk/statement_rules.h"

namespace pp
{
namespace
{

truth opposite(truth value)
{
    return value == truth::varies ? value : value == truth::always ? truth::never : truth::always;
}

bool is_hint(tree call)
{
    tree callee = CALL_EXPR_FN(call) ? cp_get_fndecl_from_callee(CALL_EXPR_FN(call), false) : NULL_TREE;

    return callee && (fndecl_built_in_p(callee, BUILT_IN_EXPECT) ||
                      fndecl_built_in_p(callee, BUILT_IN_EXPECT_WITH_PROBABILITY));
}

/* The && or || under negations, conversions and hints, or NULL. */
tree logical_operation(tree node)
{
    for (;;) {
        switch (TREE_CODE(node)) {
        case TRUTH_ANDIF_EXPR:
        case TRUTH_ORIF_EXPR:
            return node;
        case NE_EXPR:
        case EQ_EXPR:
        case TRUTH_NOT_EXPR:
        case ANNOTATE_EXPR:
        case CLEANUP_POINT_EXPR:
        case SAVE_EXPR:
        case NOP_EXPR:
        case CONVERT_EXPR:
        case NON_LVALUE_EXPR:
        case VIEW_CONVERT_EXPR:
        case PAREN_EXPR:
        case IMPLICIT_CONV_EXPR:
        case STATIC_CAST_EXPR:
            node = TREE_OPERAND(node, 0);
            break;
        case CALL_EXPR:
            if (!is_hint(node))
                return NULL_TREE;
            node = CALL_EXPR_ARG(node, 0);
            break;
        default:
            return NULL_TREE;
        }
    }
}

/* A guess, for a template that cannot be evaluated: `T::flag` and `sizeof(t) > 4` are constants. */
bool reads_run_time_value(tree condition)
{
    auto find = [](tree *node, int *descend, void *) {
        tree_code code = TREE_CODE(*node);
        bool is_fixed = VAR_P(*node) &&
                        (DECL_DECLARED_CONSTEXPR_P(*node) || (TREE_STATIC(*node) && TREE_READONLY(*node)));
        *descend = !TYPE_P(*node) && !is_unevaluated(*node);
        return (code == VAR_DECL && !is_fixed) || code == PARM_DECL || code == FIELD_DECL ||
                       code == CALL_EXPR || code == COMPONENT_REF || code == STMT_EXPR
                   ? *node
                   : NULL_TREE;
    };

    return walk_tree_without_duplicates(&condition, find, nullptr);
}

/* std::is_constant_evaluated() is false whenever anything is counted. */
truth truth_at_run_time(const token_list &tokens, range leaf)
{
    truth value = truth::never;

    for (leaf = tokens.unwrapped(leaf); tokens.is(leaf.begin, CPP_NOT);
         leaf = tokens.unwrapped({leaf.begin + 1, leaf.end}))
        value = opposite(value);
    leaf.begin += tokens.is(leaf.begin, CPP_NESTED_NAME_SPECIFIER);
    bool asks = leaf.end - leaf.begin == 3 &&
                tokens.is_any(leaf.begin, {"is_constant_evaluated", "__is_constant_evaluated",
                                           "__builtin_is_constant_evaluated"});
    return asks ? value : truth::varies;
}

pp_token token_at(const walk_context &context, int index)
{
    const token &written = context.text.tokens[index];
    pp_position position = pp_gcc_position(written.location);

    return {position, position, is_from_system_macro(written)};
}

void fill(leaf_slots slots, pp_leaf_tallies tallies, bool inverted)
{
    if (tallies.start != PP_NONE)
        add_to_slot(slots.start, tallies.start);
    for (bool value : {false, true})
        if (tallies.outcome[value] != PP_NONE)
            add_to_slot(slots.outcome(value != inverted), tallies.outcome[value]);
}

/* Each instantiation comes to the same decision again. */
void warn_once(location_t location, const char *message)
{
    static std::set<location_t> warned;

    if (message && warned.insert(location).second)
        inform(location, "profplug: %s", message); /* a warning would fail under -Werror */
}

} // namespace

uint32_t walk_context::report_statement(int token) const
{
    pp_position position = pp_gcc_position(text.tokens[token].location);

    return pp_body_statement(body, &position);
}

truth constant_truth(tree condition, bool is_template)
{
    condition = *inside_annotations(&condition);
    if (!pp_gcc_is_cxx())
        return c_constant_truth(condition);

    if (!is_template)
        condition = maybe_constant_value(condition);
    while (CONVERT_EXPR_P(condition) || location_wrapper_p(condition) ||
           TREE_CODE(condition) == IMPLICIT_CONV_EXPR)
        condition = TREE_OPERAND(condition, 0);
    if (TREE_CODE(condition) != INTEGER_CST)
        return truth::varies;
    return integer_zerop(condition) ? truth::never : truth::always;
}

int declared_name(const token_list &tokens, range condition)
{
    int name = std::min(tokens.seek(condition, CPP_EQ), tokens.seek(condition, CPP_OPEN_BRACE)) - 1;
    cpp_ttype before = tokens[name - 1].type;
    bool follows_type =
        (before == CPP_NAME && !tokens.is_any(name - 1, {"co_await", "new", "sizeof"})) ||
        before == CPP_TEMPLATE_ID || before == CPP_DECLTYPE ||
        ((before == CPP_MULT || before == CPP_AND || before == CPP_AND_AND) && tokens.is(name + 1, CPP_EQ));

    return pp_gcc_is_cxx() && name > condition.begin && name + 1 < condition.end &&
                   tokens.is(name, CPP_NAME) && follows_type &&
                   tokens[condition.begin].type > CPP_LAST_PUNCTUATOR
               ? name
               : none;
}

bound_decision::bound_decision(const walk_context &walk, int decision, tree *condition, bool inverted)
    : context(walk), written(walk.text.decisions[decision])
{
    const term &top = context.text.decisions.term_at(written.root);

    if (pp_gcc_is_cxx())
        root = bind(written.root, condition, inverted);
    else if (top.kind == term_kind::leaf && !written.selects_arm())
        root = bind_leaf(top, condition, false);
    else
        root = bind_guarded(written.root);
}

void bound_decision::report_range(const walk_context &context, const statement &loop, tree *condition)
{
    pp_token first = token_at(context, loop.first);
    pp_leaf_tallies tallies =
        pp_body_condition(context.body, &first, spelling(context.text.tokens, loop.content).c_str());

    if (condition && !first.muted)
        fill(put_carrier(condition, context.text.tokens[loop.first].location), tallies, false);
}

int bound_decision::add(part added)
{
    if (added.kind == term_kind::not_) {
        added.value = opposite(parts[added.left].value);
    } else if (added.kind != term_kind::leaf) {
        truth decisive = added.kind == term_kind::and_ ? truth::never : truth::always;
        truth left = parts[added.left].value, right = parts[added.right].value;
        added.value = left == decisive || right == decisive ? decisive : left == truth::varies ? left : right;
    }
    parts.push_back(added);
    return static_cast<int>(parts.size()) - 1;
}

/* Where the source has && and the tree has ||, a ! above has been pushed down to the operands. Where the tree
 * has neither, the operator is overloaded, and the whole is one leaf. */
int bound_decision::bind(int term_index, tree *condition, bool inverted)
{
    const decision_list &decisions = context.text.decisions;
    const term &own = decisions.term_at(term_index);
    tree operation = own.kind == term_kind::leaf ? NULL_TREE : logical_operation(*condition);
    if (!operation)
        return bind_leaf(own, condition, inverted);

    part bound = {own.kind, &own};
    if (own.kind == term_kind::not_) {
        bound.left = bind(own.left, condition, false);
    } else {
        bool is_dual = (own.kind == term_kind::and_) != (TREE_CODE(operation) == TRUTH_ANDIF_EXPR);
        bound.left = bind(own.left, &TREE_OPERAND(operation, 0), is_dual);
        bound.right = bind(own.right, &TREE_OPERAND(operation, 1), is_dual);
    }
    return add(bound);
}

int bound_decision::bind_leaf(const term &own, tree *condition, bool inverted)
{
    part leaf = {term_kind::leaf, &own};

    /* What __builtin_constant_p says depends on the optimiser, so it is neither a constant nor a condition.
     */
    if (context.text.tokens.mentions(own.whole, "__builtin_constant_p"))
        return add(leaf);

    leaf.value = constant_truth(*condition, context.is_template);
    if (inverted)
        leaf.value = opposite(leaf.value);
    if (leaf.value == truth::varies)
        leaf.value = truth_at_run_time(context.text.tokens, own.whole);
    if (context.is_template ? reads_run_time_value(*condition) : INTEGRAL_TYPE_P(TREE_TYPE(*condition)))
        leaf.condition = condition;
    leaf.inverted = inverted;
    return add(leaf);
}

int bound_decision::bind_guarded(int term_index)
{
    const term &own = context.text.decisions.term_at(term_index);
    part bound = {own.kind, &own};

    if (own.left != none)
        bound.left = bind_guarded(own.left);
    if (own.right != none)
        bound.right = bind_guarded(own.right);

    auto guarded = context.text.guarded_leaves.find(term_index);
    if (guarded != context.text.guarded_leaves.end()) {
        bound.value = guarded->second.value;
        bound.slots = guarded->second.slots;
        bound.has_slots = bound.value == truth::varies;
    }
    return add(bound);
}

truth bound_decision::value() const
{
    return parts[root].value;
}

bool bound_decision::reaches_right(const part &operation) const
{
    return operation.right != none &&
           parts[operation.left].value != (operation.kind == term_kind::and_ ? truth::never : truth::always);
}

bool bound_decision::tests_anything(int index) const
{
    const part &own = parts[index];

    if (own.kind == term_kind::leaf)
        return own.value == truth::varies && (own.condition || own.has_slots);
    return tests_anything(own.left) || (reaches_right(own) && tests_anything(own.right));
}

bool bound_decision::is_constant() const
{
    return !tests_anything(root);
}

void bound_decision::describe(int index, pp_decision *shared, std::vector<part *> &leaves)
{
    const token_list &tokens = context.text.tokens;
    part &own = parts[index];

    if (own.kind != term_kind::leaf) {
        pp_token at = token_at(context, own.written->token);
        describe(own.left, shared, leaves);
        if (own.right != none)
            describe(own.right, shared, leaves);
        pp_decision_add_operator(shared,
                                 own.kind == term_kind::not_   ? PP_NOT
                                 : own.kind == term_kind::and_ ? PP_AND
                                                               : PP_OR,
                                 &at);
        return;
    }
    range shown = tokens.unwrapped(own.written->whole);
    int name = declared_name(tokens, own.written->whole);
    if (name != none)
        shown = {name, name + 1};
    pp_token first = token_at(context, shown.begin);
    first.position.origin = PP_FROM_FILE;
    pp_truth value = own.value == truth::always       ? PP_ALWAYS
                     : own.value == truth::never      ? PP_NEVER
                     : own.condition || own.has_slots ? PP_VARIES
                                                      : PP_UNSETTLED;
    pp_decision_add_leaf(shared, value, &first, spelling(tokens, shown).c_str());
    leaves.push_back(&own);
}

void bound_decision::report()
{
    pp_token owner = token_at(context, written.owner);
    if (is_constant() || owner.muted)
        return;

    std::vector<part *> leaves;
    pp_decision *shared = pp_decision_new(&owner);
    describe(root, shared, leaves);
    for (bool value : {false, true})
        if (written.arms[value] != none) {
            pp_token first = token_at(context, written.arms[value]);
            first.position.origin = PP_FROM_FILE;
            pp_decision_add_arm(shared, value, &first);
        }
    warn_once(context.text.tokens[written.owner].location, pp_decision_report(shared, context.body));
    for (size_t i = 0; i < leaves.size() && !context.is_template; i++) {
        pp_leaf_tallies tallies = pp_decision_leaf_tallies(shared, i);
        part &leaf = *leaves[i];
        if (tallies.start != PP_NONE)
            fill(leaf.condition
                     ? put_carrier(leaf.condition, context.text.tokens[leaf.written->whole.begin].location)
                     : leaf.slots,
                 tallies, leaf.inverted);
    }
    pp_decision_free(shared);
}

} // namespace pp
