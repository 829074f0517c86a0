#include "gcc-plugin/sites/fortran/procedure.h"

namespace pp::fortran
{
namespace
{

class walker
{
public:
    walker(pp_body *counted, const outline &text, extent walked, footprints &trees);

    void walk();

    std::unordered_set<int> settled;

private:
    void walk_statement(int index);
    void pass_label(int index);
    void may_jump_to(uint32_t label);
    void count(int index, tree *at, uint32_t tally);
    bool count_start(int index);
    pp_leaf_tallies report_condition(int index);
    uint32_t report_switch(int index, const std::vector<const char *> &labels);
    void walk_action(int index);
    void walk_many_way_jump(int index);
    void walk_test(int index);
    void open_loop(int index);
    void open_select(int index);
    bool count_cases(int index, const std::vector<int> &arms);
    void close(int index);

    pp_body *body;
    const outline &source;
    extent statements;
    footprints &found;
    std::unordered_map<uint32_t, unsigned>
        labels; /* the jumps to each; core knows a label by this count's address */
    std::unordered_map<int, std::vector<tree *>> exits; /* by the construct that they leave */
    std::unordered_map<int, const guard *> last_tests;  /* of each if construct, so far */
    int masked = none;                                  /* the outermost where or forall around the walk */
    bool has_started = false;                           /* the executable part */
};

walker::walker(pp_body *counted, const outline &text, extent walked, footprints &trees)
    : body(counted), source(text), statements(walked), found(trees)
{
    for (int index = statements.begin; index < statements.end; index++) {
        if (source[index].is == kind::exit && found[index].at[START])
            exits[source[index].opener].push_back(found[index].at[START]);
        if (is_action(source[index].is))
            for (uint32_t label : source[index].targets)
                labels[label]++;
    }
}

void walker::walk()
{
    for (int index = statements.begin; index < statements.end; index++) {
        if (source[index].is != kind::end)
            pass_label(index);
        walk_statement(index);
    }
}

void walker::pass_label(int index)
{
    auto uses = labels.find(source[index].label);

    if (uses != labels.end())
        pp_flow_label(body, &uses->second, uses->second);
}

void walker::may_jump_to(uint32_t label)
{
    pp_flow_if(body, PP_VARIES);
    pp_flow_goto(body, &labels[label]);
    pp_flow_end(body);
}

void walker::count(int index, tree *at, uint32_t tally)
{
    found.count(at, tally, source.location_of(index));
}

/* Each statement in a where or forall acts on whole arrays, once each time that the construct does. */
bool walker::count_start(int index)
{
    tree *at = found[masked == none ? index : masked].at[START];
    pp_position position = source.position(source[index].start);

    if (at)
        count(index, at, pp_body_statement(body, &position));
    return at;
}

pp_leaf_tallies walker::report_condition(int index)
{
    pp_position position = source.position(source[index].test);
    pp_token first = {position, position, false, nullptr};

    return pp_body_condition(body, &first, source[index].text.c_str());
}

uint32_t walker::report_switch(int index, const std::vector<const char *> &case_labels)
{
    pp_position position = source.position(source[index].start);
    pp_token keyword = {position, position, false, nullptr};
    std::vector<pp_case> cases;

    cases.reserve(case_labels.size());
    for (const char *label : case_labels)
        cases.push_back({label, false});
    return pp_body_switch(body, &keyword, source[index].text.c_str(), cases.data(), cases.size());
}

void walker::walk_statement(int index)
{
    const statement &walked = source[index];

    has_started |= walked.is == kind::assignment_or_function ? found[index].at[START] != nullptr
                                                             : does_something(walked.is);
    if (pp_flow_is_ruled_out(body) && !divides_construct(walked.is))
        settled.insert(index);
    if (is_action(walked.is))
        return walk_action(index);
    if (is_loop(walked.is))
        return open_loop(index);
    if (is_select(walked.is))
        return open_select(index);

    switch (walked.is) {
    case kind::entry:
        return pp_flow_label(body, &walked, 1);
    case kind::if_:
        return walk_test(index);
    case kind::else_if:
        pp_flow_else(body);
        return walk_test(index);
    case kind::else_:
        return pp_flow_else(body);
    case kind::case_:
    case kind::default_:
        pp_flow_break(body);
        return pp_flow_case(body, !settled.count(index));
    case kind::masked:
        masked = masked == none ? index : masked;
        [[fallthrough]];
    case kind::active_block:
        if (count_start(index))
            settled.insert(index);
        return;
    case kind::end:
        return close(index);
    default:
        return;
    }
}

void walker::walk_action(int index)
{
    const statement &walked = source[index];

    /* A statement function is a declaration: its expression is part of each statement that uses it. */
    if (walked.is == kind::assignment_or_function && !has_started) {
        settled.insert(index);
        return;
    }
    if (!pp_rule_is_disabled("expression") && count_start(index))
        settled.insert(index);

    if (walked.is == kind::go_to)
        pp_flow_goto(body, &labels[walked.targets.front()]);
    else if (walked.is == kind::leave)
        pp_flow_leave(body);
    else if (walked.is == kind::exit)
        pp_flow_goto(body, &source[walked.opener]);
    else if (walked.is == kind::cycle)
        pp_flow_goto(body, &source[source[walked.opener].end]);
    else if (walked.is == kind::arithmetic_if || walked.is == kind::computed_go_to)
        walk_many_way_jump(index);
    else
        for (uint32_t label : walked.targets)
            may_jump_to(label);
}

/* It is a switch with a case for each label, unless a constant leaves it no choice. */
void walker::walk_many_way_jump(int index)
{
    const statement &walked = source[index];
    const footprint &own = found[index];
    std::unordered_map<uint32_t, std::vector<tree *>> jumps_to;
    std::vector<uint32_t> targets;
    bool falls_through = walked.is == kind::computed_go_to, varies = false;

    for (const jump &each : own.jumps)
        if (each.label && each.guarded.passes != PP_NEVER) {
            jumps_to[each.label].push_back(each.at);
            varies |= each.guarded.passes == PP_VARIES;
            falls_through &= each.guarded.passes == PP_VARIES;
        }

    std::unordered_set<uint32_t> listed;
    std::deque<std::string> texts;
    std::vector<const char *> case_labels;
    for (uint32_t label : walked.targets)
        if (jumps_to.count(label) && listed.insert(label).second) {
            targets.push_back(label);
            case_labels.push_back(texts.emplace_back(std::to_string(label)).c_str());
        }
    if (falls_through)
        case_labels.push_back(nullptr);

    uint32_t first =
        varies && !pp_rule_is_disabled("expression") ? report_switch(index, case_labels) : PP_NONE;
    for (size_t i = 0; first != PP_NONE && i < targets.size(); i++)
        for (tree *at : jumps_to[targets[i]])
            count(index, at, first + i);
    if (first != PP_NONE && falls_through)
        count(index, own.at[AFTER], first + targets.size());

    for (uint32_t label : walked.targets) {
        pp_flow_if(body, jumps_to.count(label) || !own.at[START] ? PP_VARIES : PP_NEVER);
        pp_flow_goto(body, &labels[label]);
        pp_flow_end(body);
    }
    if (!falls_through)
        pp_flow_leave(body);
}

/* An if or an else if. The last test of a construct leaves no COND_EXPR if it always holds; its arm then
 * seems to be guarded by the test before, or by nothing. */
void walker::walk_test(int index)
{
    bool is_first = source[index].is == kind::if_;
    const guard &own = found[index].arm_guard;
    const guard *before = std::exchange(last_tests[is_first ? index : source[index].opener], &own);
    tree *start = is_first ? found[index].at[START] : before->otherwise;

    if (pp_flow_is_ruled_out(body))
        settled.insert(index);
    if (!found[index].at[ARM] || !start || pp_rule_is_disabled("if"))
        return pp_flow_if(body, PP_VARIES);

    pp_truth truth = !is_first && before->test == own.test ? PP_ALWAYS : own.passes;
    if (truth == PP_VARIES) {
        pp_position position = source.position(source[index].start);
        count(index, start, pp_body_statement(body, &position));

        pp_leaf_tallies tallies = report_condition(index);
        count(index, start, tallies.start);
        count(index, found[index].at[ARM], tallies.outcome[true]);
        count(index, own.otherwise, tallies.outcome[false]);
    }
    settled.insert(index);
    pp_flow_if(body, truth);
}

/* The test of a do while is the last jump before its body, which leaves the loop. */
pp_truth truth_of_loop(kind is, const footprint &loop)
{
    if (is == kind::counted_do)
        return PP_VARIES;
    if (is == kind::endless_do || loop.jumps.empty())
        return PP_ALWAYS;

    pp_truth leaves = loop.jumps.back().guarded.passes;
    return leaves == PP_VARIES ? PP_VARIES : leaves == PP_ALWAYS ? PP_NEVER : PP_ALWAYS;
}

/* gfortran may test a loop before its body, behind it, or in a library. So the test is counted by its
 * outcomes: the body starts, or the loop ends with no exit statement. */
void walker::open_loop(int index)
{
    const footprint &own = found[index];
    bool is_whole = own.at[START] && own.at[ARM] && own.at[AFTER];
    pp_truth truth = is_whole ? truth_of_loop(source[index].is, own) : PP_VARIES;

    if (is_whole)
        settled.insert(index);
    if (is_whole && truth == PP_VARIES) {
        count_start(index);

        pp_leaf_tallies tallies = report_condition(index);
        count(index, own.at[ARM], tallies.start);
        count(index, own.at[ARM], tallies.outcome[true]);
        found.count_straight_through(own, exits[index], {tallies.start, tallies.outcome[false]},
                                     source.location_of(index));
    }
    pp_flow_loop(body, false);
    pp_flow_test(body, truth);
}

/* Settles the cases that cannot be selected: by a constant, or because gfortran has dropped them, as it does
 * `case (2:1)`. A default inside a select type may have no arm in the trees, and can still be selected. */
void walker::open_select(int index)
{
    std::vector<int> arms = source.arms_of(index), selectable;
    bool is_whole = found[index].at[START] && found[index].at[AFTER], is_constant = false, is_sure = false;
    bool is_on_type = source[index].is == kind::select_type;

    for (int arm : arms) {
        const footprint &own = found[arm];
        bool is_default = source[arm].is == kind::default_;
        if (own.at[ARM] ? own.arm_guard.passes == PP_NEVER : is_whole && !is_on_type)
            settled.insert(arm);
        else
            selectable.push_back(arm);
        is_whole &= own.at[ARM] || is_default || !is_on_type;
        is_constant |= own.at[ARM] && !is_on_type && own.arm_guard.passes != PP_VARIES;
        is_sure |= is_default || (own.at[ARM] && !is_on_type && own.arm_guard.passes == PP_ALWAYS);
    }
    if (is_whole)
        settled.insert(index);
    if (is_whole && !is_constant) {
        count_start(index);
        is_sure |= count_cases(index, selectable);
    }
    pp_flow_switch(body, is_sure ? PP_NEVER : PP_VARIES);
}

/* Returns whether one of the arms is always taken, as when both values of a logical have one. */
bool walker::count_cases(int index, const std::vector<int> &arms)
{
    std::vector<const char *> case_labels;
    std::vector<tree *> starts;
    bool has_default = false;

    for (int arm : arms) {
        case_labels.push_back(source[arm].text.c_str());
        has_default |= source[arm].is == kind::default_;
    }

    const guard &first_guard = found[arms.empty() ? none : arms.front()].arm_guard;
    bool is_complete =
        has_default || (arms.size() == 2 && first_guard.otherwise && source[index].is == kind::select_case);
    if (!is_complete)
        case_labels.push_back(nullptr);

    uint32_t first = report_switch(index, case_labels);
    if (first == PP_NONE)
        return is_complete;

    uint32_t without_arm = is_complete ? PP_NONE : first + arms.size();
    for (size_t i = 0; i < arms.size(); i++) {
        if (tree *at = found[arms[i]].at[ARM]) {
            count(arms[i], at, first + i);
            starts.push_back(at);
        } else {
            without_arm = first + i;
        }
    }
    found.count_straight_through(found[index], starts, {without_arm}, source.location_of(index));
    return is_complete;
}

void walker::close(int index)
{
    int opener = source[index].opener;
    kind is = source[opener].is;

    if (is_loop(is)) {
        pass_label(index);
        pp_flow_label(body, &source[index], 0);
        pp_flow_next(body);
    }
    if (is_loop(is) || is_select(is) || is == kind::if_)
        pp_flow_end(body);
    if (is == kind::if_)
        for (int arm : source.arms_of(opener))
            if (source[arm].is == kind::else_if)
                pp_flow_end(body);
    if (!is_loop(is))
        pass_label(index);
    pp_flow_label(body, &source[opener], 0);
    if (masked == opener)
        masked = none;
}

} // namespace

std::unordered_set<int> walk_procedure(pp_body *body, const outline &source, extent statements,
                                       footprints &found)
{
    walker procedure(body, source, statements, found);

    procedure.walk();
    return std::move(procedure.settled);
}

} // namespace pp::fortran
