#include "gcc-plugin/sites/carriers/carriers.h"

#include "gcc-plugin/base/adapter.h"

namespace pp
{
namespace
{

const char case_attribute[] = "profplug case";

std::vector<slot> slots;

tree carrier(tree value, unsigned slot, location_t location)
{
    tree call = build_call_expr_internal_loc(location, IFN_LAUNDER, TREE_TYPE(value), 2, value,
                                             build_int_cst(unsigned_type_node, slot));
    TREE_SIDE_EFFECTS(call) = 1;
    TREE_NOTHROW(call) = 1;
    return call;
}

tree point_carrier(unsigned slot, location_t location)
{
    tree call = carrier(integer_zero_node, slot, location);

    return build1_loc(location, NOP_EXPR, void_type_node, call);
}

} // namespace

leaf_slots new_leaf_slots()
{
    slots.insert(slots.end(), {{false, {}}, {true, {}}, {false, {}}});
    return {static_cast<unsigned>(slots.size() - 3)};
}

void add_to_slot(unsigned slot, uint32_t tally)
{
    slots[slot].tallies.push_back(tally);
}

tree carry_leaf(tree truth, leaf_slots leaf, location_t location)
{
    tree started =
        build2_loc(location, COMPOUND_EXPR, TREE_TYPE(truth), point_carrier(leaf.start, location), truth);

    return carrier(started, leaf.outcome(false), location);
}

bool carries_leaf(tree node, leaf_slots *leaf)
{
    if (TREE_CODE(node) != CALL_EXPR || CALL_EXPR_FN(node) || CALL_EXPR_IFN(node) != IFN_LAUNDER ||
        call_expr_nargs(node) != 2)
        return false;

    unsigned slot = tree_to_uhwi(CALL_EXPR_ARG(node, 1));
    leaf->start = slot - 1;
    return slots[slot].forks;
}

bool has_carrier(tree expression)
{
    auto find = [](tree *node, int *, void *) {
        leaf_slots unused = {0};
        return carries_leaf(*node, &unused) ? *node : NULL_TREE;
    };

    return walk_tree_without_duplicates(&expression, find, nullptr);
}

tree carry_tally(uint32_t tally, location_t location)
{
    slots.push_back({false, {tally}});
    return point_carrier(slots.size() - 1, location);
}

void carry_case(tree label, uint32_t tally, uint32_t no_match)
{
    tree tallies =
        build_tree_list(build_int_cstu(uint32_type_node, no_match), build_int_cstu(uint32_type_node, tally));

    DECL_ATTRIBUTES(label) = tree_cons(get_identifier(case_attribute), tallies, DECL_ATTRIBUTES(label));
}

tree *inside_annotations(tree *condition)
{
    while (TREE_CODE(*condition) == ANNOTATE_EXPR || TREE_CODE(*condition) == CLEANUP_POINT_EXPR)
        condition = &TREE_OPERAND(*condition, 0);
    return condition;
}

leaf_slots put_carrier(tree *condition, location_t location)
{
    leaf_slots slots = new_leaf_slots();

    condition = inside_annotations(condition);
    *condition = carry_leaf(*condition, slots, location);
    return slots;
}

void put_before(tree *statement, tree carrier)
{
    tree list = alloc_stmt_list();

    append_to_statement_list_force(carrier, &list);
    append_to_statement_list_force(*statement, &list);
    *statement = list;
}

void count_entry(tree function, uint32_t tally)
{
    tree *body = &DECL_SAVED_TREE(function);

    put_before(TREE_CODE(*body) == BIND_EXPR ? &BIND_EXPR_BODY(*body) : body,
               carry_tally(tally, DECL_SOURCE_LOCATION(function)));
    TREE_SIDE_EFFECTS(*body) = 1;
}

bool is_parallel_construct(tree node)
{
    return TREE_CODE(node) >= OACC_PARALLEL && TREE_CODE(node) <= OMP_MASTER &&
           strcmp(get_tree_code_name(TREE_CODE(node)), "omp_dispatch") != 0;
}

const slot *slots_of(const gimple *statement)
{
    bool is_carrier = gimple_call_internal_p(statement, IFN_LAUNDER) && gimple_call_num_args(statement) == 2;

    return is_carrier ? &slots[tree_to_uhwi(gimple_call_arg(statement, 1))] : nullptr;
}

bool carries_case(tree label, uint32_t *tally, uint32_t *no_match)
{
    tree attribute = lookup_attribute(case_attribute, DECL_ATTRIBUTES(label));
    if (!attribute)
        return false;

    *tally = tree_to_uhwi(TREE_VALUE(TREE_VALUE(attribute)));
    *no_match = tree_to_uhwi(TREE_PURPOSE(TREE_VALUE(attribute)));
    return true;
}

} // namespace pp
