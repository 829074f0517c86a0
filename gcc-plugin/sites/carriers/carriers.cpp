#include "gcc-plugin/sites/carriers/carriers.h"

#include "gcc-plugin/base/adapter.h"

namespace pp
{
namespace
{

const char case_attribute[] = "profplug case";

/* The ids of a leaf's start and outcomes are the first three of four. */
constexpr cargo_id IDS_OF_A_LEAF = 4;

std::unordered_map<cargo_id, std::vector<uint32_t>> cargoes;

tree id_of(cargo_id cargo)
{
    return build_int_cstu(long_long_unsigned_type_node, cargo);
}

tree carrier(tree value, cargo_id cargo, location_t location)
{
    tree call = build_call_expr_internal_loc(location, IFN_LAUNDER, TREE_TYPE(value), 2, value, id_of(cargo));

    TREE_SIDE_EFFECTS(call) = 1;
    TREE_NOTHROW(call) = 1;
    return call;
}

void put_in_order(tree *statement, tree first, tree second)
{
    tree list = alloc_stmt_list();

    append_to_statement_list_force(first, &list);
    append_to_statement_list_force(second, &list);
    *statement = list;
}

} // namespace

cargo_id new_cargo()
{
    static cargo_id last = flag_modules ? cargo_id{crc32_string(0, main_input_filename)} << 32 : 0;

    return last += IDS_OF_A_LEAF;
}

bool is_fork(cargo_id cargo)
{
    return cargo % IDS_OF_A_LEAF == 1;
}

void add_cargo(cargo_id cargo, uint32_t tally)
{
    if (cargo && tally != PP_NONE)
        cargoes[cargo].push_back(tally);
}

const std::vector<uint32_t> &tallies_of(cargo_id cargo)
{
    return cargoes[cargo];
}

tree carry(cargo_id cargo, location_t location)
{
    return build1_loc(location, NOP_EXPR, void_type_node, carrier(integer_zero_node, cargo, location));
}

tree carry_leaf(tree truth, cargo_id leaf, location_t location)
{
    tree started = build2_loc(location, COMPOUND_EXPR, TREE_TYPE(truth), carry(leaf, location), truth);

    return carrier(started, outcome_cargo(leaf, false), location);
}

cargo_id carried_leaf(tree node)
{
    if (TREE_CODE(node) != CALL_EXPR || CALL_EXPR_FN(node) || CALL_EXPR_IFN(node) != IFN_LAUNDER ||
        call_expr_nargs(node) != 2)
        return 0;

    cargo_id cargo = tree_to_uhwi(CALL_EXPR_ARG(node, 1));
    return is_fork(cargo) ? cargo - 1 : 0;
}

tree carry_tally(uint32_t tally, location_t location)
{
    cargo_id cargo = new_cargo();

    add_cargo(cargo, tally);
    return carry(cargo, location);
}

void carry_case(tree label, cargo_id cargo, cargo_id no_match)
{
    DECL_ATTRIBUTES(label) =
        tree_cons(get_identifier(case_attribute), build_tree_list(id_of(no_match), id_of(cargo)),
                  DECL_ATTRIBUTES(label));
}

tree *inside_annotations(tree *condition)
{
    while (TREE_CODE(*condition) == ANNOTATE_EXPR || TREE_CODE(*condition) == CLEANUP_POINT_EXPR)
        condition = &TREE_OPERAND(*condition, 0);
    return condition;
}

void put_before(tree *statement, tree carrier)
{
    put_in_order(statement, carrier, *statement);
}

void put_after(tree *statement, tree carrier)
{
    put_in_order(statement, *statement, carrier);
}

tree *entry_of(tree function)
{
    tree *body = &DECL_SAVED_TREE(function);

    return TREE_CODE(*body) == BIND_EXPR ? &BIND_EXPR_BODY(*body) : body;
}

void count_entry(tree function, tree carrier)
{
    put_before(entry_of(function), carrier);
    TREE_SIDE_EFFECTS(DECL_SAVED_TREE(function)) = 1;
}

bool is_parallel_construct(tree node)
{
    return TREE_CODE(node) >= OACC_PARALLEL && TREE_CODE(node) <= OMP_MASTER &&
           strcmp(get_tree_code_name(TREE_CODE(node)), "omp_dispatch") != 0;
}

cargo_id cargo_of(const gimple *statement)
{
    bool is_carrier = gimple_call_internal_p(statement, IFN_LAUNDER) && gimple_call_num_args(statement) == 2;

    return is_carrier ? tree_to_uhwi(gimple_call_arg(statement, 1)) : 0;
}

bool carries_case(tree label, cargo_id *cargo, cargo_id *no_match)
{
    tree attribute = lookup_attribute(case_attribute, DECL_ATTRIBUTES(label));
    if (!attribute)
        return false;

    *cargo = tree_to_uhwi(TREE_VALUE(TREE_VALUE(attribute)));
    *no_match = tree_to_uhwi(TREE_PURPOSE(TREE_VALUE(attribute)));
    return true;
}

} // namespace pp
