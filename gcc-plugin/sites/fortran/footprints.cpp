#include "gcc-plugin/sites/fortran/footprints.h"

#include "gcc-plugin/sites/carriers/carriers.h"

namespace pp::fortran
{
namespace
{

/* NULL if it varies. `.false. .and. f(x)` is a constant, whether or not f is called. */
tree constant_of(tree value)
{
    while (TREE_CODE(value) == COMPOUND_EXPR || CONVERT_EXPR_P(value) || TREE_CODE(value) == NON_LVALUE_EXPR)
        value = TREE_OPERAND(value, TREE_CODE(value) == COMPOUND_EXPR ? 1 : 0);
    return TREE_CODE(value) == INTEGER_CST ? value : NULL_TREE;
}

/* The CASE_LABEL_EXPR that a value selects, or NULL. */
tree case_for(tree value, tree body)
{
    tree fallback = NULL_TREE;

    if (!body || TREE_CODE(body) != STATEMENT_LIST)
        return NULL_TREE;
    for (tree_stmt_iterator at = tsi_start(body); !tsi_end_p(at); tsi_next(&at)) {
        tree label = tsi_stmt(at);
        if (TREE_CODE(label) != CASE_LABEL_EXPR)
            continue;
        if (!CASE_LOW(label))
            fallback = label;
        else if (tree_int_cst_le(CASE_LOW(label), value) &&
                 tree_int_cst_le(value, CASE_HIGH(label) ? CASE_HIGH(label) : CASE_LOW(label)))
            return label;
    }
    return fallback;
}

uint32_t statement_label(tree destination)
{
    constexpr char prefix[] = "__label_";
    bool is_named = TREE_CODE(destination) == LABEL_DECL && DECL_NAME(destination);
    const char *name = is_named ? IDENTIFIER_POINTER(DECL_NAME(destination)) : "";

    return strncmp(name, prefix, strlen(prefix)) == 0 ? strtoul(name + strlen(prefix), nullptr, 10) : 0;
}

} // namespace

footprints::footprints(tree walked, const signposts &all) : function(walked), planted(all)
{
    hash_set<tree> nodes;

    visited = &nodes;
    walk(&DECL_SAVED_TREE(function));
    visited = nullptr;
}

void footprints::walk(tree *node)
{
    auto on_node = [](tree *each, int *descends, void *self) {
        *descends = static_cast<footprints *>(self)->visit(each);
        return NULL_TREE;
    };

    walk_tree(node, on_node, this, visited);
}

/* Returns whether the operands are still to be walked. */
bool footprints::visit(tree *node)
{
    switch (TREE_CODE(*node)) {
    case LABEL_EXPR:
        visit_label(node);
        return false;
    case CASE_LABEL_EXPR:
        if (!constant_of(SWITCH_COND(selection)))
            pending = {selection, PP_VARIES, nullptr};
        else if (*node == selected_case || pending.test != selection)
            pending = {selection, *node == selected_case ? PP_ALWAYS : PP_NEVER, nullptr};
        return false;
    case GOTO_EXPR:
        if (started)
            started->jumps.push_back({node, statement_label(GOTO_DESTINATION(*node)), pending});
        return false;
    case COND_EXPR:
        visit_if(*node);
        return false;
    case SWITCH_EXPR:
        visit_switch(*node);
        return false;
    case BIND_EXPR: {
        tree outer = std::exchange(binding, *node);
        walk(&BIND_EXPR_BODY(*node));
        binding = outer;
        return false;
    }
    default:
        return !TYPE_P(*node);
    }
}

void footprints::visit_label(tree *node)
{
    auto post = planted.find(LABEL_EXPR_LABEL(*node));
    if (post == planted.end())
        return;

    footprint &own = found[post->second.statement];
    own.at[post->second.stands] = node;
    *node = build_empty_stmt(UNKNOWN_LOCATION);
    if (post->second.stands == START)
        own.binding = binding;
    if (post->second.stands == ARM)
        own.arm_guard = pending;
    started = post->second.stands == START ? &own : nullptr;
    pending = {};
}

void footprints::visit_if(tree node)
{
    tree constant = constant_of(COND_EXPR_COND(node));
    tree *arms[] = {&COND_EXPR_ELSE(node), &COND_EXPR_THEN(node)};

    for (bool value : {true, false}) {
        pp_truth passes = !constant ? PP_VARIES : integer_zerop(constant) != value ? PP_ALWAYS : PP_NEVER;
        pending = {node, passes, arms[!value]};
        walk(arms[value]);
    }
    pending = {};
}

void footprints::visit_switch(tree node)
{
    tree constant = constant_of(SWITCH_COND(node));
    tree outer = std::exchange(selection, node);
    tree outer_case =
        std::exchange(selected_case, constant ? case_for(constant, SWITCH_BODY(node)) : NULL_TREE);

    walk(&SWITCH_BODY(node));
    selection = outer;
    selected_case = outer_case;
    pending = {};
}

const footprint &footprints::operator[](int index) const
{
    static const footprint missing;
    auto own = found.find(index);

    return own == found.end() ? missing : own->second;
}

int footprints::first_statement() const
{
    return found.empty() ? none : found.begin()->first;
}

void footprints::count(tree *at, uint32_t tally, location_t location)
{
    if (tally != PP_NONE)
        insertions.emplace_back(at, carry_tally(tally, location));
}

/* The variable lies in the construct's own BIND_EXPR, so that each thread of a parallel region has one. */
void footprints::count_straight_through(const footprint &construct, const std::vector<tree *> &detours,
                                        std::initializer_list<uint32_t> tallies, location_t location)
{
    tree carriers = NULL_TREE;

    for (uint32_t tally : tallies)
        if (tally != PP_NONE)
            append_to_statement_list_force(carry_tally(tally, location), &carriers);
    if (!carriers)
        return;
    if (detours.empty()) {
        insertions.emplace_back(construct.at[AFTER], carriers);
        return;
    }

    tree is_straight = create_tmp_var_raw(boolean_type_node, "straight");
    auto set = [&](tree *at, tree value) {
        insertions.emplace_back(at, build2_loc(location, MODIFY_EXPR, void_type_node, is_straight, value));
    };

    DECL_CONTEXT(is_straight) = function;
    DECL_CHAIN(is_straight) = std::exchange(BIND_EXPR_VARS(construct.binding), is_straight);
    pp_gcc_suppress_warnings(is_straight);
    set(construct.at[START], boolean_true_node);
    for (tree *detour : detours)
        set(detour, boolean_false_node);
    insertions.emplace_back(construct.at[AFTER], build3_loc(location, COND_EXPR, void_type_node, is_straight,
                                                            carriers, NULL_TREE));
}

void footprints::finish()
{
    for (auto insertion = insertions.rbegin(); insertion != insertions.rend(); ++insertion) {
        if (*insertion->first)
            put_before(insertion->first, insertion->second);
        else
            *insertion->first = insertion->second;
    }
    insertions.clear();
}

} // namespace pp::fortran
