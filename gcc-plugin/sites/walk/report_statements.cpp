/* The statements of a source, and their flow of control. See Note [What is a site]. */
#include "gcc-plugin/sites/walk/reporter.h"

namespace pp
{

static const char lost_statement[] =
    "a statement that GCC folded away, or of a form that the plugin does not know";

/* For each statement, and for the end, whether the first thing to happen from there is
 * __builtin_unreachable(). */
std::vector<bool> reporter::doom_of(const sequence &written, bool doomed) const
{
    std::vector<bool> doom(written.size() + 1, doomed);

    for (size_t i = written.size(); i-- > 0;) {
        const statement &own = statements[written[i]];
        if (own.kind == statement_kind::simple)
            doom[i] =
                is_unreachable(tokens, own.content) || (doom[i + 1] && does_nothing(tokens, own.content));
        else if (own.kind == statement_kind::do_)
            doom[i] = !own.branches[0].empty() && doom_of({own.branches[0].front()}, false).front();
        else
            doom[i] =
                doom[i + 1] && (own.kind == statement_kind::case_ || own.kind == statement_kind::label ||
                                own.kind == statement_kind::pragma);
    }
    return doom;
}

bool reporter::has_way_in(const sequence &written, bool cases_too) const
{
    return std::any_of(written.begin(), written.end(), [&](int index) {
        const statement &own = statements[index];
        return own.kind == statement_kind::label || (cases_too && own.kind == statement_kind::case_) ||
               std::any_of(own.branches.begin(), own.branches.end(), [&](const sequence &branch) {
                   return has_way_in(branch, cases_too && own.kind != statement_kind::switch_);
               });
    });
}

/* A variable of the same name counts too, which only keeps the label coverable. */
unsigned reporter::uses_of_label(int name)
{
    for (int at = mentions.empty() ? 0 : tokens.size(); at < tokens.size(); at++)
        if (tokens.is(at, CPP_NAME))
            mentions[tokens[at].text] += statements.around(at) == none ||
                                         statements[statements.around(at)].kind != statement_kind::label;
    return mentions[tokens[name].text];
}

void reporter::report_sequence(const sequence &written, bool doomed)
{
    std::vector<bool> doom = doom_of(written, doomed);

    for (size_t i = 0; i < written.size(); i++)
        report_statement(written[i], doom[i + 1]);
}

void reporter::report_statement(int index, bool doomed)
{
    if (index == none)
        return;

    const statement &written = statements[index];
    switch (written.kind) {
    case statement_kind::simple:
    case statement_kind::initialiser:
        return report_simple(index);
    case statement_kind::if_:
        return report_if(index, doomed);
    case statement_kind::while_:
    case statement_kind::do_:
    case statement_kind::for_:
    case statement_kind::range_for:
        return report_loop(index, doomed);
    case statement_kind::switch_:
        return report_switch(index, doomed);
    case statement_kind::case_:
        return report_case(index);
    case statement_kind::label:
        return pp_flow_label(body, tokens[written.first].text, uses_of_label(written.first));
    case statement_kind::try_:
        return report_try(index, doomed);
    case statement_kind::pragma:
        return report_expression(written.content);
    case statement_kind::function: /* It has a walk of its own. */
        return;
    }
}

void reporter::report_simple(int index)
{
    const statement &written = statements[index];
    bound_statement &own = bound.statements[index];
    int first = written.first;
    unsigned sites_before = sites;

    if (is_unreachable(tokens, written.content))
        return pp_flow_unreachable(body);
    if (tokens.is_any(first, {"break", "continue"}) && (!pp_flow_is_reached(body) || own.has_no_site))
        return pp_flow_leave(body);
    if (!own.is_found)
        report_unknown(first, lost_statement);
    else if (written.kind == statement_kind::initialiser ||
             (!own.has_no_site && !does_nothing(tokens, written.content)))
        count_statement(own.start, first);
    report_expression(written.content);
    if (own.is_found && sites == sites_before && own.work != none)
        report_unknown(own.work, "a call or store in a statement that seemed to have no code");

    if (tokens.is(first, "break"))
        pp_flow_break(body);
    else if (tokens.is(first, "continue"))
        pp_flow_continue(body);
    else if (tokens.is(first, "goto") && tokens.is(first + 1, CPP_NAME))
        pp_flow_goto(body, tokens[first + 1].text);
    else if (own.stops_by_constant)
        pp_flow_leave_by_constant(body);
    else if (own.never_returns || tokens.is_any(first, {"return", "goto"}) ||
             (pp_gcc_is_cxx() && tokens.is(first, "co_return")))
        pp_flow_leave(body);
}

void reporter::report_if(int index, bool doomed)
{
    const statement &written = statements[index];
    pp_truth value = bound.statements[index].value;

    report_statement(written.start, false);
    if (written.content.empty()) /* if consteval */
        value = tokens.is(written.first + 1, CPP_NOT) ? PP_ALWAYS : PP_NEVER;
    else if (value == PP_VARIES)
        value = report_test(index, doom_of(written.branches[1], doomed).front(),
                            doom_of(written.branches[0], doomed).front());

    pp_flow_if(body, value);
    report_sequence(written.branches[0], doomed);
    pp_flow_else(body);
    report_sequence(written.branches[1], doomed);
    pp_flow_end(body);
}

/* The compiler shares out the rounds, so the test is true as each starts, and false as the construct ends. */
void reporter::report_parallel_test(int index)
{
    const statement &written = statements[index];
    bound_statement &own = bound.statements[index];
    range test = tokens.unwrapped(written.content);
    int token = written.kind == statement_kind::range_for ? written.first : test.begin;

    count_statement(own.start, written.first);
    if (own.parallel_depth > 1)
        return report_unknown(token, "the test of a loop that OpenMP collapses with another");

    pp_token first = core_token(tokens, token);
    pp_leaf_tallies tallies = pp_body_condition(body, &first, spelling(tokens, test).c_str());
    count(own.test, token, tallies.start);
    count(own.test, token, tallies.outcome[true]);
    count(own.end, token, tallies.outcome[false]);
}

pp_truth reporter::report_loop_test(int index, bool doomed)
{
    const statement &written = statements[index];
    bound_statement &own = bound.statements[index];

    if (written.content.empty())
        return PP_ALWAYS;
    if (!own.parallel_depth && written.kind != statement_kind::range_for)
        return report_test(index, doomed, false);

    if (own.parallel_depth) {
        report_parallel_test(index);
    } else if (!own.is_found) {
        report_unknown(written.first, lost_statement);
    } else if (!own.has_no_site) {
        pp_token first = core_token(tokens, written.first);
        count_statement(own.start, written.first);
        count_leaf(own.test, written.first,
                   pp_body_condition(body, &first, spelling(tokens, written.content).c_str()), false);
    }
    report_expression(written.content);
    return PP_VARIES;
}

void reporter::report_loop(int index, bool doomed)
{
    const statement &written = statements[index];

    report_statement(written.start, false);
    pp_flow_loop(body, pp_flow_is_ruled_out(body) && has_way_in(written.branches[0], true));
    if (written.kind != statement_kind::do_)
        pp_flow_test(body, report_loop_test(index, doomed));
    report_sequence(written.branches[0], false);
    pp_flow_next(body);
    report_statement(written.step, false);
    if (written.kind == statement_kind::do_)
        pp_flow_test(body, report_loop_test(index, doomed));
    pp_flow_end(body);
}

/* Returns the tally of the first outcome. */
uint32_t reporter::report_cases(int index, bool doomed)
{
    const statement &written = statements[index];
    const sequence &inside = written.branches[0];
    std::vector<bool> doom = doom_of(inside, doomed);
    std::vector<std::string> labels;
    std::vector<pp_case> cases;

    labels.reserve(written.bodies.size());
    for (int first : written.bodies) {
        range label = statements[first].content;
        auto place = std::lower_bound(inside.begin(), inside.end(), first);
        labels.push_back(tokens.is(label.begin, "default") ? "default" : spelling(tokens, label));
        cases.push_back({labels.back().c_str(),
                         place != inside.end() && *place == first && doom[place - inside.begin()]});
    }
    if (!written.has_default)
        cases.push_back({nullptr, doomed});

    pp_token keyword = core_token(tokens, written.first);
    return pp_body_switch(body, &keyword, spelling(tokens, written.content).c_str(), cases.data(),
                          cases.size());
}

void reporter::report_switch(int index, bool doomed)
{
    const statement &written = statements[index];
    bound_statement &own = bound.statements[index];
    uint32_t first_tally = PP_NONE;

    report_statement(written.start, false);
    if (!own.is_found) {
        report_unknown(written.first, lost_statement);
    } else if (own.value == PP_VARIES && !own.has_no_site) {
        count_statement(own.start, written.first);
        first_tally = is_muted(tokens[written.first]) ? PP_NONE : report_cases(index, doomed);
    }
    if (first_tally != PP_NONE && !written.has_default) {
        own.end.cargo = own.end.cargo ? own.end.cargo : new_cargo();
        count(written.bodies.empty() ? own.start : own.end, written.first,
              first_tally + written.bodies.size());
    }
    report_expression(written.content);

    switches.emplace_back(index, first_tally);
    pp_flow_switch(body, written.has_default || own.value == PP_ALWAYS ? PP_NEVER : PP_VARIES);
    report_sequence(written.branches[0], doomed);
    pp_flow_end(body);
    switches.pop_back();
}

void reporter::report_case(int index)
{
    const statement &written = statements[index];
    bound_statement &own = bound.statements[index];

    pp_flow_case(body, own.is_selectable);
    if (switches.empty() || switches.back().second == PP_NONE || written.outcome == none)
        return;
    if (own.is_found)
        count(own.start, written.first, switches.back().second + written.outcome);
    else
        report_unknown(statements[switches.back().first].first, "a case that GCC folded away");
}

void reporter::report_try(int index, bool doomed)
{
    const std::vector<sequence> &branches = statements[index].branches;

    for (size_t i = 0; i + 1 < branches.size(); i++) {
        pp_flow_if(body, PP_VARIES);
        report_sequence(branches[i], doomed);
        pp_flow_else(body);
    }
    report_sequence(branches.back(), doomed);
    for (size_t i = 1; i < branches.size(); i++)
        pp_flow_end(body);
}

} // namespace pp
