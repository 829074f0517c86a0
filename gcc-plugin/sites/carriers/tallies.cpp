#include "gcc-plugin/sites/carriers/tallies.h"

#include "gcc-plugin/base/adapter.h"
#include "gcc-plugin/sites/carriers/carriers.h"

namespace pp
{
namespace
{

/* Builds the statements that stand for one carrier or switch. */
class expansion
{
public:
    expansion(const gimple *original, std::unordered_map<uint32_t, tree> &mcdc_states)
        : location(gimple_location(original)), states(mcdc_states)
    {
    }

    void add(gimple *statement)
    {
        gimple_set_location(statement, location);
        gimple_seq_add_stmt_without_update(&statements, statement);
    }

    void count(const std::vector<uint32_t> &tallies)
    {
        for (uint32_t tally : tallies)
            add(pp_gcc_tally_marker(tally));
        for (uint32_t tally : tallies)
            if (const pp_mcdc_step *step = pp_unit_mcdc_step(pp_gcc_unit(), tally))
                take_step(*step);
    }

    /* Returns a label that counts the tallies and goes on to `target`. */
    tree detour(const std::vector<uint32_t> &tallies, tree target)
    {
        tree label = new_label();

        add(gimple_build_label(label));
        count(tallies);
        add(gimple_build_goto(target));
        return label;
    }

    /* Counts the first list if the value is 0, else the second. */
    void fork(tree value, const std::vector<uint32_t> &if_false, const std::vector<uint32_t> &if_true)
    {
        tree end = new_label();
        gcond *test = gimple_build_cond(NE_EXPR, value, build_zero_cst(TREE_TYPE(value)), end, end);

        add(test);
        gimple_cond_set_true_label(test, detour(if_true, end));
        gimple_cond_set_false_label(test, detour(if_false, end));
        add(gimple_build_label(end));
    }

    gimple_seq statements = nullptr;

private:
    static tree new_label()
    {
        return create_artificial_label(UNKNOWN_LOCATION);
    }

    tree computed(tree_code operation, tree operand, uint64_t constant)
    {
        tree result = create_tmp_var(uint64_type_node);

        add(gimple_build_assign(result, operation, operand, build_int_cstu(uint64_type_node, constant)));
        return result;
    }

    void take_step(const pp_mcdc_step &step)
    {
        tree &state = states[step.decision];
        if (!state) {
            state = create_tmp_var(uint64_type_node, "mcdc");
            pp_gcc_suppress_warnings(state);
        }
        add(gimple_build_assign(
            state, step.keep ? computed(BIT_IOR_EXPR, computed(BIT_AND_EXPR, state, step.keep), step.set)
                             : build_int_cstu(uint64_type_node, step.set)));

        for (uint64_t left = step.report; left; left &= left - 1) {
            uint64_t bit = least_bit_hwi(left);
            uint32_t tally = step.first_tally + ctz_hwi(bit);
            if (step.set & bit)
                count({tally});
            else if (step.keep & bit)
                fork(computed(BIT_AND_EXPR, state, bit), {}, {tally});
        }
    }

    location_t location;
    std::unordered_map<uint32_t, tree> &states;
};

/* Whether a statement hands on a truth value unchanged, as a conversion or the pragma of a loop does. */
bool passes_on(gimple *statement, tree value)
{
    if (gimple_call_internal_p(statement, IFN_ANNOTATE))
        return gimple_call_arg(statement, 0) == value;
    return is_gimple_assign(statement) && gimple_assign_rhs1(statement) == value &&
           (CONVERT_EXPR_CODE_P(gimple_assign_rhs_code(statement)) ||
            (gimple_assign_rhs_code(statement) == NE_EXPR && integer_zerop(gimple_assign_rhs2(statement))));
}

/* The jump that follows a fork and does nothing but test its result; `at` moves to it. Else NULL. */
gcond *jump_on(tree result, gimple_stmt_iterator &at)
{
    for (gsi_next(&at); !gsi_end_p(at) && passes_on(gsi_stmt(at), result); gsi_next(&at))
        result = gimple_get_lhs(gsi_stmt(at));

    gcond *jump = gsi_end_p(at) ? nullptr : dyn_cast<gcond *>(gsi_stmt(at));
    bool tests_result = jump && gimple_cond_lhs(jump) == result && integer_zerop(gimple_cond_rhs(jump)) &&
                        (gimple_cond_code(jump) == NE_EXPR || gimple_cond_code(jump) == EQ_EXPR);
    return tests_result ? jump : nullptr;
}

/* What the folder has proved constant must still remove dead code, also at -O0. */
void count_on_edges(gcond *jump, tree value, cargo_id if_false, expansion &code)
{
    bool sense = gimple_cond_code(jump) == NE_EXPR;

    if (TREE_CODE(value) == INTEGER_CST)
        gimple_cond_set_lhs(jump, fold_convert(TREE_TYPE(gimple_cond_lhs(jump)), value));
    gimple_cond_set_true_label(jump, code.detour(tallies_of(if_false + sense), gimple_cond_true_label(jump)));
    gimple_cond_set_false_label(jump,
                                code.detour(tallies_of(if_false + !sense), gimple_cond_false_label(jump)));
}

/* A fork before a jump counts on the jump's own edges, so that the program tests nothing twice. */
void lower_carrier(gimple_stmt_iterator *at, expansion &code)
{
    gimple *call = gsi_stmt(*at);
    tree value = gimple_call_arg(call, 0), result = gimple_call_lhs(call);
    cargo_id own = cargo_of(call);
    gimple_stmt_iterator at_jump = *at;
    gcond *jump = is_fork(own) && result ? jump_on(result, at_jump) : nullptr;

    if (jump) {
        count_on_edges(jump, value, own, code);
        gsi_insert_seq_after_without_update(&at_jump, std::exchange(code.statements, nullptr), GSI_SAME_STMT);
    }
    code.add(result ? gimple_build_assign(result, value) : gimple_build_nop());
    if (!is_fork(own))
        code.count(tallies_of(own));
    else if (!jump)
        code.fork(result ? result : value, tallies_of(own), tallies_of(own + 1));
    gsi_replace_with_seq(at, code.statements, false);
}

void lower_switch(gimple_stmt_iterator *at, expansion &code)
{
    gswitch *jump = as_a<gswitch *>(gsi_stmt(*at));
    cargo_id no_match = 0;
    std::unordered_map<uint32_t, tree> detours;

    /* Label 0 is the default, which has no attribute if the compiler made it. */
    for (unsigned i = gimple_switch_num_labels(jump); i-- > 0;) {
        tree label = copy_node(gimple_switch_label(jump, i));
        cargo_id cargo = 0;
        if (!carries_case(CASE_LABEL(label), &cargo, &no_match) && i == 0)
            cargo = no_match;
        if (tallies_of(cargo).empty())
            continue;

        tree &detour = detours[tallies_of(cargo).front()];
        if (!detour)
            detour = code.detour(tallies_of(cargo), CASE_LABEL(label));
        CASE_LABEL(label) = detour;
        gimple_switch_set_label(jump, i, label);
    }
    if (code.statements)
        gsi_insert_seq_after_without_update(at, code.statements, GSI_CONTINUE_LINKING);
}

/* A fault ends a stretch as a call does: what follows it did not run. */
bool may_not_finish(gimple *statement)
{
    return is_gimple_call(statement) || gimple_code(statement) == GIMPLE_ASM ||
           (!gimple_clobber_p(statement) &&
            (gimple_has_volatile_ops(statement) || gimple_could_trap_p(statement)));
}

} // namespace

unsigned lower_carriers(function *lowered)
{
    gimple_seq body = gimple_body(lowered->decl);
    std::unordered_map<uint32_t, tree> mcdc_states;

    for (gimple_stmt_iterator at = gsi_start(body); !gsi_end_p(at); gsi_next(&at)) {
        gimple *statement = gsi_stmt(at);
        expansion code(statement, mcdc_states);
        if (cargo_of(statement))
            lower_carrier(&at, code);
        else if (gimple_code(statement) == GIMPLE_SWITCH)
            lower_switch(&at, code);
    }

    /* A coroutine that resumes in the middle of a decision has forgotten its start, and must invent none. */
    if (lowered->coroutine_component) {
        std::map<uint32_t, tree> in_order(mcdc_states.begin(), mcdc_states.end());
        gimple_stmt_iterator start = gsi_start(body);
        for (const auto &state : in_order)
            gsi_insert_before_without_update(
                &start, gimple_build_assign(state.second, build_zero_cst(uint64_type_node)), GSI_SAME_STMT);
    }
    gimple_set_body(lowered->decl, body);
    return 0;
}

unsigned join_markers(function *lowered)
{
    basic_block block;

    FOR_EACH_BB_FN (block, lowered) {
        std::vector<gimple *> stretch;
        std::vector<uint32_t> tallies;
        auto end_stretch = [&] {
            if (stretch.size() > 1) {
                gimple *joined =
                    pp_gcc_tally_marker(pp_unit_join_tallies(pp_gcc_unit(), tallies.data(), tallies.size()));
                gimple_stmt_iterator first = gsi_for_stmt(stretch.front());
                gimple_set_location(joined, gimple_location(stretch.front()));
                gsi_insert_before(&first, joined, GSI_SAME_STMT);
                for (gimple *marker : stretch) {
                    gimple_stmt_iterator at = gsi_for_stmt(marker);
                    gsi_remove(&at, true);
                }
            }
            stretch.clear();
            tallies.clear();
        };

        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            if (pp_gcc_marker_kind(gsi_stmt(at)) == PP_MARK_TALLY) {
                stretch.push_back(gsi_stmt(at));
                tallies.push_back(pp_gcc_marker_value(gsi_stmt(at)));
            } else if (may_not_finish(gsi_stmt(at))) {
                end_stretch();
            }
        }
        end_stretch();
    }
    return 0;
}

} // namespace pp
