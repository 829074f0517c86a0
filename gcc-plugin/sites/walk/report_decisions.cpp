/* Hands the decisions of a source to core, which has the rules: see Note [What is a condition]. */
#include "gcc-plugin/sites/walk/reporter.h"

namespace pp
{
namespace
{

const char lost_decision[] = "a decision that GCC folded away or rewrote";

/* Each instantiation comes to the same decision again. A warning would fail under -Werror. */
void inform_once(location_t location, const char *message)
{
    static std::set<location_t> informed;

    if (message && informed.insert(location).second)
        inform(location, "profplug: %s", message);
}

} // namespace

std::pair<bound_decision *, bound_decision *> reporter::bindings_of(int decision)
{
    bound_decision *all = bound.decisions.data();

    return std::equal_range(all, all + bound.decisions.size(), bound_decision{decision, 0, 0, {}},
                            [](const auto &a, const auto &b) { return a.decision < b.decision; });
}

reporter::shared_decision reporter::describe(const bound_decision &found)
{
    pp_token owner = core_token(tokens, decisions[found.decision].owner);
    shared_decision shared(pp_decision_new(&owner), pp_decision_free);
    int next_leaf = found.first_leaf;

    describe_formula(subject.text, shared.get(), decisions[found.decision].root,
                     [&](int index) -> std::optional<pp_truth> {
                         if (next_leaf == found.first_leaf + found.leaf_count ||
                             bound.leaves[next_leaf].formula != index)
                             return std::nullopt;
                         return bound.leaves[next_leaf++].value;
                     });
    return shared;
}

void reporter::count_leaf(anchor &test, int token, pp_leaf_tallies tallies, bool inverted)
{
    if (tallies.start == PP_NONE || !place(test, token))
        return;
    add_cargo(test.cargo, tallies.start);
    for (bool value : {false, true})
        add_cargo(outcome_cargo(test.cargo, value != inverted), tallies.outcome[value]);
}

void reporter::rule_out(range dead)
{
    dead_until[dead.begin] = std::max(dead_until[dead.begin], dead.end);
}

void reporter::report_described(pp_decision *shared, bound_decision &found)
{
    int owner = decisions[found.decision].owner;

    inform_once(tokens[owner].location, pp_decision_report(shared, body));
    count(found.start, owner, pp_decision_start_tally(shared));
    for (int i = 0; i < found.leaf_count; i++) {
        bound_leaf &leaf = bound.leaves[found.first_leaf + i];
        range whole = decisions.formula_at(leaf.formula).whole;
        count_leaf(leaf.test, whole.begin, pp_decision_leaf_tallies(shared, i), leaf.inverted);
        if (!pp_decision_reaches(shared, i) || leaf.value == PP_NEVER || leaf.value == PP_ALWAYS)
            rule_out(whole);
    }
    sites++;
}

/* The test of an if or a loop, and the statement itself, which is a site only if that varies. */
pp_truth reporter::report_test(int index, bool doomed_if_false, bool doomed_if_true)
{
    const statement &written = statements[index];
    bound_statement &own = bound.statements[index];
    auto [found, end] = bindings_of(decisions.of_statement(index));
    pp_truth value = PP_VARIES;

    if (found == end || !own.is_found) {
        report_unknown(written.kind == statement_kind::do_ ? written.content.begin : written.first,
                       lost_decision);
    } else if (found->leaf_count) {
        shared_decision shared = describe(*found);
        const bound_leaf *leaves = &bound.leaves[found->first_leaf];
        bool may_vary =
            is_template && std::any_of(leaves, leaves + found->leaf_count,
                                       [](const bound_leaf &leaf) { return leaf.value == PP_VARIES; });
        if ((may_vary || pp_decision_varies(shared.get())) && written.kind != statement_kind::do_)
            count_statement(own.start, written.first);
        for (bool outcome : {false, true})
            if (outcome ? doomed_if_true : doomed_if_false)
                pp_decision_forbid(shared.get(), outcome);
        report_described(shared.get(), *found);
        value = pp_decision_value(shared.get());
    }
    report_expression(written.content);
    return value;
}

/* Arms need every leaf that selects them to take a carrier. Where a constant does so, they need one of their
 * own. */
static bool can_count_arms(const bindings &bound, const bound_decision &found, pp_decision *shared,
                           bool is_pattern)
{
    if (!pp_decision_varies(shared))
        return found.start.at || found.start.cargo ||
               (is_pattern && pp_decision_value(shared) == PP_UNSETTLED);
    return is_pattern ||
           std::none_of(&bound.leaves[found.first_leaf], &bound.leaves[found.first_leaf] + found.leaf_count,
                        [](const bound_leaf &leaf) { return leaf.value == PP_UNSETTLED; });
}

void reporter::report_value(int decision)
{
    const pp::decision &written = decisions[decision];
    auto [found, end] = bindings_of(decision);

    if (found == end)
        report_unknown(written.extent.begin, lost_decision);
    for (bool repeats = end - found > 1; found != end && found->leaf_count; found++) {
        shared_decision shared = describe(*found);
        for (bool value : {false, true}) {
            range arm = written.arms[value];
            if (arm.empty())
                continue;

            pp_token first = core_token(tokens, tokens.unwrapped(arm).begin);
            if (can_count_arms(bound, *found, shared.get(), subject.is_pattern))
                pp_decision_add_arm(shared.get(), value, &first);
            if (is_unreachable(tokens, arm))
                pp_decision_forbid(shared.get(), value);
            if (pp_decision_value(shared.get()) == (value ? PP_NEVER : PP_ALWAYS) && !repeats)
                rule_out(arm);
        }
        report_described(shared.get(), *found);
    }
}

} // namespace pp
