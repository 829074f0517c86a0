#include "gcc-plugin/sites/tokens/outline.h"

namespace pp
{

/* In f({1, 2}) the brace opens a list. */
static bool opens_statement_expression(const token_list &tokens, int at)
{
    return tokens.is(at, CPP_OPEN_BRACE) && tokens.is(at - 1, CPP_OPEN_PAREN) &&
           (!pp_gcc_is_cxx() || tokens.is_any(at + 1, {"if", "for", "while", "switch", "try"}) ||
            (tokens.is(at + 1, CPP_OPEN_BRACE) && tokens.is(tokens.partner(at + 1) - 1, CPP_SEMICOLON)) ||
            tokens.seek({at + 1, tokens.partner(at)}, CPP_SEMICOLON) < tokens.partner(at));
}

outline::outline(const token_list &all) : tokens(all), owners(all.size(), none)
{
    int body = tokens.is(0, CPP_COLON) ? read_initialisers(1) : 0;

    /* The handlers of a function's try block follow a body whose `try` is not among the tokens. */
    if (pp_gcc_is_cxx() && tokens.is(tokens.after(body), "catch"))
        body = read_try(body, tokens.size());
    for (int index : read_all({body, tokens.size()}))
        growing.push_back(index);
}

int outline::size() const
{
    return static_cast<int>(statements.size());
}

const statement &outline::operator[](int index) const
{
    return statements[index];
}

int outline::around(int token) const
{
    return token >= 0 && token < tokens.size() ? owners[token] : none;
}

const sequence &outline::top() const
{
    return growing;
}

const sequence *outline::inside(int brace) const
{
    auto found = tokens.is(brace, CPP_OPEN_BRACE) ? expressions.find(brace) : expressions.end();

    return found == expressions.end() ? nullptr : &found->second;
}

bool outline::has_label(const char *name) const
{
    return name && labels.count(name);
}

int outline::add(statement_kind kind, int first)
{
    statement added;

    added.kind = kind;
    added.first = first;
    added.parent = current;
    statements.push_back(added);
    growing.push_back(size() - 1);
    after_case &= kind == statement_kind::label || kind == statement_kind::pragma;
    return size() - 1;
}

/* Gives tokens to a statement, but for those in statement expressions, which hold statements of their own. */
void outline::take(int index, range own)
{
    int outer = std::exchange(current, index);

    for (int at = own.begin; at < std::min(own.end, tokens.size()); at++) {
        owners[at] = index;
        if (opens_statement_expression(tokens, at)) {
            sequence inner = read_all({at + 1, tokens.partner(at)});
            expressions[at] = std::move(inner);
            at = std::max(at, tokens.partner(at) - 1);
        }
    }
    current = outer;
}

sequence outline::read_all(range within)
{
    sequence outer = std::exchange(growing, {});

    for (int at = within.begin; at < within.end;)
        at = std::max(read(at, within.end), at + 1);
    return std::exchange(growing, std::move(outer));
}

/* Each read function that returns a number takes the index of a first token, and returns the index after the
 * last. */

int outline::read_branch(int index, int at, int end)
{
    sequence outer = std::exchange(growing, {});

    at = read(at, end);
    statements[index].branches.push_back(std::exchange(growing, std::move(outer)));
    after_case = false;
    return at;
}

int outline::read_prefixes(int at, int end)
{
    for (;;) {
        if (tokens.is(at, CPP_PRAGMA))
            at = read_whole(statement_kind::pragma, {at, tokens.partner(at)}) + 1;
        else if (tokens.is(at, CPP_OPEN_SQUARE) && tokens.is(at + 1, CPP_OPEN_SQUARE))
            at = tokens.after(at);
        else if (tokens.is_any(at, {"__attribute__", "__attribute"}))
            at = tokens.after(at + 1);
        else if (tokens.is_any(at, {"case", "default"}))
            at = read_case(at, end);
        else if (tokens.is(at, CPP_NAME) && tokens.is(at + 1, CPP_COLON) &&
                 !tokens.is_any(at, {"enum", "struct", "class"})) {
            labels.insert(tokens[at].text);
            at = read_whole(statement_kind::label, {at, at + 1}) + 1;
        } else
            return at;
    }
}

int outline::read_try(int at, int end)
{
    int index = add(statement_kind::try_, at);

    at = read_branch(index, at, end);
    while (tokens.is(at, "catch"))
        at = read_branch(index, tokens.after(at + 1), end);
    return at;
}

int outline::read(int at, int end)
{
    at = read_prefixes(at, end);
    if (at >= end)
        return end;
    if (tokens.is(at, CPP_SEMICOLON) || tokens.is(at, CPP_CLOSE_BRACE))
        return at + 1;
    if (tokens.is(at, CPP_OPEN_BRACE)) {
        for (int inner = at + 1; inner < tokens.partner(at);)
            inner = std::max(read(inner, tokens.partner(at)), inner + 1);
        after_case &= tokens.partner(at) > at + 1;
        return tokens.after(at);
    }
    if (tokens.is(at, "if"))
        return read_if(at, end);
    if (tokens.is(at, "while"))
        return read_loop_or_switch(statement_kind::while_, at, end);
    if (tokens.is(at, "for"))
        return read_loop_or_switch(statement_kind::for_, at, end);
    if (tokens.is(at, "switch"))
        return read_loop_or_switch(statement_kind::switch_, at, end);
    if (tokens.is(at, "do"))
        return read_do(at, end);
    if (pp_gcc_is_cxx() && tokens.is(at, "try"))
        return read_try(at + 1, end);
    if (tokens.is(at + 1, CPP_OPEN_BRACE) &&
        tokens.is_any(at, {"synchronized", "__transaction_atomic", "__transaction_relaxed"}))
        return read(at + 1, end);

    int last = end_of_simple(at, end), index = size();
    if (!tokens.is(last, CPP_OPEN_BRACE))
        return read_whole(statement_kind::simple, {at, last}) + 1;
    return read_branch(index, read_whole(statement_kind::function, {at, last}), end);
}

/* The semicolon, or the brace that opens the body of a nested C function. */
int outline::end_of_simple(int at, int end) const
{
    for (; at < end && !tokens.is(at, CPP_SEMICOLON); at = tokens.after(at)) {
        int name = tokens.partner(at - 1) - 1;
        if (!pp_gcc_is_cxx() && tokens.is(at, CPP_OPEN_BRACE) && tokens.is(at - 1, CPP_CLOSE_PAREN) &&
            tokens.is(name, CPP_NAME) &&
            !tokens.is_any(name, {"return", "sizeof", "__attribute__", "__extension__", "else", "do"}))
            return at;
    }
    return std::min(at, end);
}

int outline::read_whole(statement_kind kind, range whole)
{
    if (!whole.empty()) {
        int index = add(kind, whole.begin);
        statements[index].content = whole;
        take(index, {whole.begin, whole.end + !tokens.is(whole.end, CPP_OPEN_BRACE)});
    }
    return whole.end;
}

/* A statement in a header, which stands in no sequence. Returns its index, or none. */
int outline::read_clause(range whole)
{
    int index = whole.empty() ? none : size();

    read_whole(statement_kind::simple, whole);
    if (index != none)
        growing.pop_back();
    return index;
}

int outline::read_initialisers(int at)
{
    for (;;) {
        int first = at;
        while (at < tokens.size() && !opens_bracket(tokens[at].type))
            at++;
        at = tokens.after(at);
        at += tokens.is(at, CPP_ELLIPSIS);

        int index = add(statement_kind::initialiser, first);
        statements[index].content = {first, at};
        take(index, {first, at});
        if (!tokens.is(at, CPP_COMMA))
            return at;
        at++;
    }
}

/* Reads the statement before the semicolon in `if (init; test)`, and returns where the test starts. */
int outline::read_header(int index, range header)
{
    int semicolon = tokens.seek(header, CPP_SEMICOLON);

    take(index, {statements[index].first, header.begin});
    if (semicolon == header.end)
        return header.begin;

    int start = read_clause({header.begin, semicolon});
    statements[index].start = start;
    return semicolon + 1;
}

int outline::read_if(int at, int end)
{
    int index = add(statement_kind::if_, at), open = at + 1;

    while (tokens.is_any(open, {"constexpr", "consteval"}) || tokens.is(open, CPP_NOT))
        open++;
    if (tokens.is(open, CPP_OPEN_PAREN)) {
        range test = {read_header(index, {open + 1, tokens.partner(open)}), tokens.partner(open)};
        statements[index].content = test;
        take(index, {test.begin, test.end + 1});
        at = tokens.after(open);
    } else {
        take(index, {at, open});
        at = open;
    }
    at = read_branch(index, at, end);
    at = tokens.is(at, "else") ? read_branch(index, at + 1, end) : at;
    statements[index].branches.resize(2);
    return at;
}

/* The first colon that is not part of a ?:, or the end of the range. */
int outline::colon_of(range within) const
{
    int questions = 0;

    for (int at = within.begin; at < within.end; at = tokens.after(at)) {
        questions += tokens.is(at, CPP_QUERY);
        if (tokens.is(at, CPP_COLON) && questions-- == 0)
            return at;
    }
    return within.end;
}

void outline::read_for_header(int index, range rest)
{
    int semicolon = tokens.seek(rest, CPP_SEMICOLON);

    if (semicolon == rest.end) {
        statements[index].kind = statement_kind::range_for;
        statements[index].content = {colon_of(rest) + 1, rest.end};
        take(index, {rest.begin, rest.end + 1});
        return;
    }
    statements[index].content = {rest.begin, semicolon};
    take(index, {rest.begin, semicolon + 1});

    int step = read_clause({semicolon + 1, rest.end});
    statements[index].step = step;
    take(index, {rest.end, rest.end + 1});
}

int outline::read_loop_or_switch(statement_kind kind, int at, int end)
{
    int index = add(kind, at), open = at + 1;
    range rest = {read_header(index, {open + 1, tokens.partner(open)}), tokens.partner(open)};

    if (kind == statement_kind::for_) {
        read_for_header(index, rest);
    } else {
        statements[index].content = rest;
        take(index, {rest.begin, rest.end + 1});
    }

    int outer_switch = current_switch;
    if (kind == statement_kind::switch_)
        current_switch = index;
    at = read_branch(index, tokens.after(open), end);
    current_switch = outer_switch;
    return at;
}

int outline::read_do(int at, int end)
{
    int index = add(statement_kind::do_, at);

    take(index, {at, at + 1});
    at = read_branch(index, at + 1, end);
    if (!tokens.is(at, "while"))
        return at;
    statements[index].content = {at + 2, tokens.partner(at + 1)};
    take(index, {at, tokens.after(at + 1)});
    return tokens.after(at + 1) + 1;
}

int outline::read_case(int at, int end)
{
    bool shares_body = after_case;
    int index = add(statement_kind::case_, at), colon = colon_of({at + 1, end});

    statements[index].content = {at, colon};
    take(index, {at, colon + 1});
    if (current_switch != none) {
        statement &owner = statements[current_switch];
        if (!shares_body)
            owner.bodies.push_back(index);
        owner.has_default |= tokens.is(at, "default");
        statements[index].outcome = static_cast<int>(owner.bodies.size()) - 1;
        after_case = true;
    }
    return colon + 1;
}

} // namespace pp
