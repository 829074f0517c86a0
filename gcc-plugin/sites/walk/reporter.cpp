/* The tokens of an expression, and the placing of carriers. */
#include "gcc-plugin/sites/walk/reporter.h"

#include "gcc-plugin/base/adapter.h"

namespace pp
{

reporter::reporter(const walk &walked, bindings &found, pp_body *counted)
    : subject(walked), tokens(walked.text.tokens), statements(walked.text.statements),
      decisions(walked.text.decisions), bound(found), body(counted),
      is_template(walked.function && (pp_gcc_function(walked.function).facts.traits & PP_IS_TEMPLATE)),
      dead_until(tokens.size() + 1)
{
    std::vector<int> outer_first;

    for (int index = 0; index < decisions.size(); index++)
        if (decisions[index].is_plain_value || decisions[index].selects_arm())
            outer_first.push_back(index);
    std::stable_sort(outer_first.begin(), outer_first.end(),
                     [&](int a, int b) { return decisions[a].extent.end > decisions[b].extent.end; });
    for (int index : outer_first)
        values.emplace(decisions[index].extent.begin, index);
    for (bound_variable &variable : bound.variables)
        variables.emplace(variable.token, &variable);
    std::stable_sort(bound.decisions.begin(), bound.decisions.end(),
                     [](const auto &a, const auto &b) { return a.decision < b.decision; });
}

void reporter::report_unknown(int token, const char *reason)
{
    pp_position position = position_of(tokens, token);

    pp_body_unknown(body, &position, reason);
}

/* Puts the carrier in, unless it is there, and returns its cargo. That is 0 in a pattern. */
cargo_id reporter::place(anchor &spot, int token)
{
    if (spot.cargo || !spot.at)
        return spot.cargo;

    location_t location = tokens[token].location;
    tree *at = spot.how == placing::around_test || spot.how == placing::before_value
                   ? inside_annotations(spot.at)
                   : spot.at;
    spot.cargo = new_cargo();
    if (spot.how == placing::before_statement)
        put_before(at, carry(spot.cargo, location));
    else if (spot.how == placing::after_statement)
        put_after(at, carry(spot.cargo, location));
    else if (spot.how == placing::before_value)
        *at = build2(COMPOUND_EXPR, TREE_TYPE(*at), carry(spot.cargo, location), *at);
    else if (spot.how == placing::around_test)
        *at = carry_leaf(*at, spot.cargo, location);
    else
        carry_case(CASE_LABEL(*at), spot.cargo, bound.statements[switches.back().first].end.cargo);

    /* Else the folder would drop the carrier, or evaluate it twice. */
    for (tree *around = spot.at; around != at; around = &TREE_OPERAND(*around, 0))
        TREE_SIDE_EFFECTS(*around) = 1;
    for (int index = spot.holder; index != none && bound.holders[index].node;
         index = bound.holders[index].outer) {
        tree node = std::exchange(bound.holders[index].node, NULL_TREE);
        if (EXPR_P(node) || TREE_CODE(node) == CONSTRUCTOR || TREE_CODE(node) == STATEMENT_LIST) {
            TREE_SIDE_EFFECTS(node) = 1;
            TREE_CONSTANT(node) = 0;
        }
    }
    return spot.cargo;
}

void reporter::count(anchor &spot, int token, uint32_t tally)
{
    if (tally != PP_NONE)
        add_cargo(place(spot, token), tally);
}

void reporter::count_statement(anchor &spot, int token)
{
    pp_position position = position_of(tokens, token);

    count(spot, token, pp_body_statement(body, &position));
    sites++;
}

void reporter::report_token(int at)
{
    for (auto [next, end] = variables.equal_range(at); next != end; ++next)
        count_statement(next->second->start, at);
    if (tokens[at].nested != UNKNOWN_LOCATION) {
        pp_position position = pp_gcc_position(tokens[at].nested);
        pp_body_nested(body, &position);
    } else if (const sequence *inner = statements.inside(at)) {
        report_sequence(*inner, false);
    } else if ((tokens.is(at, CPP_SEMICOLON) || tokens.is(at, CPP_PREPARSED_EXPR)) &&
               !subject.text.unevaluated[at]) {
        report_unknown(at, "a statement inside a form that the plugin does not know");
    }
}

/* What may be evaluated or not changes nothing of whether the walk is reached. */
void reporter::report_expression(range whole)
{
    int dead_end = 0, optional_end = 0;
    auto unless_dead = [&](int at, auto report) {
        dead_end = std::max(dead_end, dead_until[at]);
        if (at >= dead_end && at >= optional_end && decisions.around(at) == none &&
            !subject.text.unevaluated[at])
            return report();
        pp_flow_if(body, at < dead_end ? PP_NEVER : PP_VARIES);
        report();
        pp_flow_end(body);
    };

    for (int at = whole.begin; at < whole.end; at = statements.inside(at) ? tokens.after(at) : at + 1) {
        for (auto [next, end] = values.equal_range(at); next != end; ++next) {
            optional_end = std::max(optional_end, decisions[next->second].arms[false].end);
            unless_dead(at, [&, decision = next->second] { report_value(decision); });
        }
        unless_dead(at, [&] { report_token(at); });
    }
}

/* The tokens of a nested C function are among its parent's, and those of an old-style one start with its
 * parameters. */
static sequence statements_of(const walk &subject)
{
    const token_list &tokens = subject.text.tokens;
    const outline &statements = subject.text.statements;
    if (pp_gcc_is_cxx())
        return statements.top();

    int brace = tokens.at_location(DECL_STRUCT_FUNCTION(subject.function)->function_start_locus);
    int header = statements.around(brace - 1);
    if (decl_function_context(subject.function) && header != none &&
        statements[header].kind == statement_kind::function)
        return statements[header].branches[0];

    sequence own;
    for (int index : statements.top())
        if (!tokens.is(brace, CPP_OPEN_BRACE) ||
            (statements[index].first > brace && statements[index].first < tokens.partner(brace)))
            own.push_back(index);
    return own;
}

void report_body(const walk &subject, bindings &bound, pp_body *body)
{
    reporter(subject, bound, body).report_sequence(statements_of(subject), false);
}

void report_initialiser(const walk &subject, bindings &bound, pp_body *body)
{
    reporter(subject, bound, body).report_expression({0, subject.text.tokens.size()});
}

} // namespace pp
