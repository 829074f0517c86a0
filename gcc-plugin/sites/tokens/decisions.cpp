#include "gcc-plugin/sites/tokens/decisions.h"

namespace pp
{

static bool has_test(const statement &written)
{
    return !written.content.empty() &&
           (written.kind == statement_kind::if_ || written.kind == statement_kind::while_ ||
            written.kind == statement_kind::do_ || written.kind == statement_kind::for_);
}

decision_list::decision_list(const token_list &all, const outline &outlined)
    : tokens(all), statements(outlined), by_statement(outlined.size(), none), by_operator(all.size(), none),
      innermost(all.size(), none)
{
    for (int index = 0; index < statements.size(); index++)
        if (has_test(statements[index]))
            by_statement[index] = add(statements[index].content, statements[index].first);
    find_in({0, tokens.size()});

    std::vector<const decision *> outer_first;
    for (const decision &found : decisions)
        outer_first.push_back(&found);
    std::stable_sort(outer_first.begin(), outer_first.end(), [](const decision *a, const decision *b) {
        return a->extent.end - a->extent.begin > b->extent.end - b->extent.begin;
    });
    for (const decision *found : outer_first)
        std::fill(innermost.begin() + found->extent.begin, innermost.begin() + found->extent.end,
                  found - decisions.data());
}

int decision_list::size() const
{
    return static_cast<int>(decisions.size());
}

const decision &decision_list::operator[](int index) const
{
    return decisions[index];
}

const term &decision_list::term_at(int index) const
{
    return terms[index];
}

int decision_list::of_statement(int statement) const
{
    return by_statement[statement];
}

int decision_list::of_operator(int token) const
{
    return token == none ? none : by_operator[token];
}

int decision_list::around(int token) const
{
    return token == none ? none : innermost[token];
}

/* A decision takes the operators in the parentheses inside it, so the outer ones are sought first. */
void decision_list::find_in(range within)
{
    std::vector<int> asking; /* decisions whose ':' is still to come */

    for (int at = within.begin; at < within.end; at = tokens.after(at)) {
        if (tokens.is(at, CPP_QUERY) && operand_start(at) < at) {
            asking.push_back(by_operator[at] = add({operand_start(at), at}, at));
        } else if (tokens.is(at, CPP_COLON) && !asking.empty()) {
            decision &asked = decisions[asking.back()];
            asked.arms[0] = inside_parentheses(at + 1);
            asked.arms[1] = asked.owner + 1 < at ? inside_parentheses(asked.owner + 1) : none;
            asking.pop_back();
        }
    }
    for (int at = within.begin; at < within.end; at = tokens.after(at))
        if (by_operator[at] == none && is_binary(at))
            add({operand_start(at), operand_end(at, within.end)}, none);
    for (int at = within.begin; at < within.end; at = tokens.after(at))
        if (tokens.partner(at) > at && !tokens.is(at, CPP_PRAGMA))
            find_in({at + 1, tokens.partner(at)});
}

int decision_list::add(range extent, int owner)
{
    int root = parse(extent);

    decisions.push_back(
        {root, owner == none ? terms[root].token : owner, extent, {none, none}, owner == none});
    return size() - 1;
}

/* Whether a token binds more loosely than ||, or belongs to no expression. */
bool decision_list::ends_operand(int at) const
{
    cpp_ttype type = tokens[at].type;

    if (tokens.is(at - 1, "operator") && pp_gcc_is_cxx())
        return false;
    return type == CPP_COMMA || type == CPP_SEMICOLON || type == CPP_QUERY || type == CPP_COLON ||
           type == CPP_EQ || (type >= CPP_PLUS_EQ && type <= CPP_LSHIFT_EQ) || type == CPP_EOF ||
           type == CPP_PRAGMA || type == CPP_PRAGMA_EOL || (type == CPP_ELLIPSIS && !pp_gcc_is_cxx()) ||
           (type == CPP_MULT && tokens.is(at - 1, "goto")) ||
           tokens.is_any(at, {"return", "case", "__attribute__"}) ||
           (pp_gcc_is_cxx() && tokens.is_any(at, {"throw", "co_return", "co_yield"}));
}

/* The first token of an operand, past any parentheses around the whole of it. */
int decision_list::inside_parentheses(int at) const
{
    int next = tokens.after(at);
    bool is_whole = (ends_operand(next) && !tokens.is(next, CPP_QUERY)) || closes_bracket(tokens[next].type);

    return is_whole ? tokens.unwrapped({at, next}).begin : at;
}

int decision_list::operand_start(int at) const
{
    int holder = statements.around(at), first = holder == none ? at : statements[holder].first;

    while (at > first && !ends_operand(at - 1) && !opens_bracket(tokens[at - 1].type))
        at = std::min(at - 1, tokens.partner(at - 1));

    /* An obsolete designator has no '=': { [0] a && b }. */
    while (!pp_gcc_is_cxx() && tokens.is(at, CPP_OPEN_SQUARE))
        at = tokens.after(at);
    return at;
}

int decision_list::operand_end(int at, int end) const
{
    while (at < end && !ends_operand(at))
        at = tokens.after(at);
    return std::min(at, end);
}

/* As in (void *)&&label. To take (flag) && label for it too only costs a condition. */
bool decision_list::is_label_address(int at) const
{
    if (!tokens.is(at + 1, CPP_NAME) || !tokens.is(at - 1, CPP_CLOSE_PAREN))
        return false;

    int open = tokens.partner(at - 1);
    bool is_call = tokens.is(open - 1, CPP_NAME) && !tokens.is_any(open - 1, {"return", "__extension__"});
    return !is_call && tokens.is(open + 1, CPP_NAME) &&
           (tokens.is(at - 2, CPP_NAME) || tokens.is(at - 2, CPP_MULT) ||
            tokens.is(at - 2, CPP_CLOSE_PAREN)) &&
           statements.has_label(tokens[at + 1].text);
}

/* Whether a token is an && or || between two operands, and not that of `T &&` or of a label's address. */
bool decision_list::is_binary(int at) const
{
    if (!tokens.is(at, CPP_AND_AND) && !tokens.is(at, CPP_OR_OR))
        return false;

    cpp_ttype before = tokens[at - 1].type, next = tokens[at + 1].type;
    bool follows_operand = before > CPP_LAST_PUNCTUATOR || closes_bracket(before) ||
                           before == CPP_PLUS_PLUS || before == CPP_MINUS_MINUS ||
                           (before == CPP_GREATER && pp_gcc_is_cxx());
    bool precedes_operand = !ends_operand(at + 1) && !closes_bracket(next) && next != CPP_GREATER &&
                            next != CPP_RSHIFT && next != CPP_ELLIPSIS;
    int holder = statements.around(at);
    return follows_operand && precedes_operand && !ends_operand(at - 1) && holder != none &&
           statements[holder].first < at && !(pp_gcc_is_cxx() && tokens.is(at - 1, "operator")) &&
           !tokens.is(at - 1, "__extension__") && !(tokens.is(at, CPP_AND_AND) && is_label_address(at));
}

/* What is inside a !, a cast to bool or a hint at the start of the range; else an empty range. */
range decision_list::peeled(range whole, bool &negates) const
{
    int at = whole.begin;
    auto is_bool = [&](int type) { return tokens.is_any(type, {"bool", "_Bool"}); };

    negates = tokens.is(at, CPP_NOT);
    if (negates || tokens.is(at, "__extension__") || is_bool(at))
        return {at + 1, whole.end};
    if (tokens.is(at, CPP_OPEN_PAREN) && is_bool(at + 1) && tokens.is(at + 2, CPP_CLOSE_PAREN))
        return {at + 3, whole.end};
    if (tokens.is(at, "static_cast") && is_bool(at + 2))
        return {at + 4, whole.end};
    if (tokens.is_any(at, {"__builtin_expect", "__builtin_expect_with_probability"}) &&
        tokens.after(at + 1) == whole.end)
        return {at + 2, tokens.seek({at + 2, whole.end - 1}, CPP_COMMA)};
    return {0, 0};
}

int decision_list::parse(range whole)
{
    range inside = tokens.unwrapped(whole);
    term parsed = {term_kind::leaf, whole, none, none, none};
    int split = none;
    bool is_looser = false;

    for (int at = inside.begin; at < inside.end && !is_looser; at = tokens.after(at)) {
        is_looser = ends_operand(at);
        if (is_binary(at) && (tokens.is(at, CPP_OR_OR) || !tokens.is(split, CPP_OR_OR)))
            split = at;
    }

    bool negates = false;
    range core = is_looser || split != none ? range{0, 0} : peeled(inside, negates);
    if (!is_looser && split != none) {
        by_operator[split] = size();
        parsed.kind = tokens.is(split, CPP_OR_OR) ? term_kind::or_ : term_kind::and_;
        parsed.token = split;
        parsed.left = parse({inside.begin, split});
        parsed.right = parse({split + 1, inside.end});
    } else if (!core.empty()) {
        int inner = parse(core);
        if (terms[inner].kind == term_kind::leaf || !negates) {
            terms[inner].whole = whole;
            return inner;
        }
        parsed = {term_kind::not_, whole, terms[inner].token, inner, none};
    }
    terms.push_back(parsed);
    return static_cast<int>(terms.size()) - 1;
}

} // namespace pp
