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
    outer.resize(decisions.size());
    for (const decision *found : outer_first) {
        outer[found - decisions.data()] = innermost[found->extent.begin];
        std::fill(innermost.begin() + found->extent.begin, innermost.begin() + found->extent.end,
                  found - decisions.data());
    }
}

int decision_list::size() const
{
    return static_cast<int>(decisions.size());
}

const decision &decision_list::operator[](int index) const
{
    return decisions[index];
}

const formula &decision_list::formula_at(int index) const
{
    return formulas[index];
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

int decision_list::outside(int decision) const
{
    return outer[decision];
}

bool decision_list::is_fold(int decision) const
{
    return decisions[decision].is_plain_value &&
           formulas[decisions[decision].root].kind == formula_kind::leaf;
}

bool decision_list::has_folds() const
{
    return folds > 0;
}

void decision_list::find_choices(range within)
{
    std::vector<int> answered; /* decisions whose false arm is still open */
    std::vector<std::pair<int, size_t>>
        asking; /* those whose ':' is to come, and how many were open at their '?' */
    auto end_arms = [&](int end) {
        for (; answered.size() > (asking.empty() ? 0 : asking.back().second); answered.pop_back())
            decisions[answered.back()].arms[false].end = end;
    };

    for (int at = within.begin; at < within.end; at = tokens.after(at)) {
        if (tokens.is(at, CPP_COLON) || tokens.is(at, CPP_COMMA) || tokens.is(at, CPP_SEMICOLON))
            end_arms(at);
        if (tokens.is(at, CPP_QUERY) && operand_start(at) < at) {
            asking.emplace_back(by_operator[at] = add({operand_start(at), at}, at), answered.size());
        } else if (tokens.is(at, CPP_COLON) && !asking.empty()) {
            decision &asked = decisions[asking.back().first];
            asked.arms[false].begin = at + 1;
            asked.arms[true] = {asked.owner + 1, at};
            answered.push_back(asking.back().first);
            asking.pop_back();
        }
    }
    end_arms(within.end);
}

/* The first operator of a fold over && or ||, if the range is all that its parentheses hold; else none. */
int decision_list::fold_operator(range inside) const
{
    if (!pp_gcc_is_cxx() || !tokens.is(inside.begin - 1, CPP_OPEN_PAREN) ||
        tokens.partner(inside.begin - 1) != inside.end)
        return none;

    auto is_logical = [&](int at) { return tokens.is(at, CPP_AND_AND) || tokens.is(at, CPP_OR_OR); };
    int dots = tokens.seek(inside, CPP_ELLIPSIS);
    if (dots == inside.begin)
        return is_logical(dots + 1) ? dots + 1 : none;
    return dots < inside.end && is_logical(dots - 1) && (dots + 1 == inside.end || is_logical(dots + 1))
               ? dots - 1
               : none;
}

/* A decision takes the operators in the parentheses inside it, so the outer ones are sought first. */
void decision_list::find_in(range within)
{
    int fold = fold_operator(within);

    if (fold != none && by_operator[fold] == none) {
        add({within.begin - 1, within.end + 1}, none);
        folds++;
    }
    find_choices(within);
    for (int at = within.begin; at < within.end; at = tokens.after(at))
        if (by_operator[at] == none && is_binary(at)) {
            range extent = {operand_start(at), operand_end(at, within.end)};
            if (outermost_operator(extent) != none)
                add(extent, none);
        }
    for (int at = within.begin; at < within.end; at = tokens.after(at))
        if (tokens.partner(at) > at && !tokens.is(at, CPP_PRAGMA))
            find_in({at + 1, tokens.partner(at)});
}

int decision_list::add(range extent, int owner)
{
    owner_is_muted = owner == none ? is_muted(tokens[outermost_operator(extent)]) : is_muted(tokens[owner]);

    int root = parse(extent);

    decisions.push_back({root, owner == none ? formulas[root].token : owner, extent, {}, owner == none});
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

/* The operators that bind most loosely, or none if something else binds more loosely than any. */
std::vector<int> decision_list::splits_of(range inside) const
{
    std::vector<int> splits;

    for (int at = inside.begin; at < inside.end; at = tokens.after(at)) {
        if (ends_operand(at))
            return {};
        if (!is_binary(at))
            continue;
        if (!splits.empty() && tokens.is(at, CPP_OR_OR) && !tokens.is(splits.back(), CPP_OR_OR))
            splits.clear();
        if (splits.empty() || tokens[at].type == tokens[splits.back()].type)
            splits.push_back(at);
    }
    return splits;
}

int decision_list::outermost_operator(range whole) const
{
    std::vector<int> splits = splits_of(whole);

    return splits.empty() ? fold_operator(tokens.unwrapped(whole)) : splits.back();
}

/* See Note [What is a condition]. */
int decision_list::parse(range whole)
{
    range inside = tokens.unwrapped(whole);
    std::vector<int> splits = splits_of(inside);
    auto made = [&](formula added) {
        if (added.token != none)
            by_operator[added.token] = size();
        formulas.push_back(added);
        return static_cast<int>(formulas.size()) - 1;
    };

    if (!splits.empty() && (owner_is_muted || !is_muted(tokens[splits.back()]))) {
        formula_kind kind = tokens.is(splits[0], CPP_OR_OR) ? formula_kind::or_ : formula_kind::and_;
        int left = parse({inside.begin, splits[0]});
        splits.push_back(inside.end);
        for (size_t i = 0; i + 1 < splits.size(); i++) {
            int right = parse({splits[i] + 1, splits[i + 1]});
            left = made({kind, {inside.begin, splits[i + 1]}, splits[i], left, right});
        }
        formulas[left].whole = whole;
        return left;
    }

    bool negates = false;
    bool is_unary = splits.empty();
    for (int at = inside.begin; at < inside.end && is_unary; at = tokens.after(at))
        is_unary = !ends_operand(at);
    range core = is_unary ? peeled(inside, negates) : range{0, 0};
    if (core.empty())
        return made({formula_kind::leaf, whole, fold_operator(inside), none, none});

    int inner = parse(core);
    if (formulas[inner].kind != formula_kind::leaf && negates)
        return made({formula_kind::not_, whole, formulas[inner].token, inner, none});
    formulas[inner].whole = whole;
    return inner;
}

} // namespace pp
