#include "gcc-plugin/sites/tokens/tokens.h"

namespace pp
{

bool opens_bracket(cpp_ttype type)
{
    return type == CPP_OPEN_PAREN || type == CPP_OPEN_SQUARE || type == CPP_OPEN_BRACE || type == CPP_PRAGMA;
}

bool closes_bracket(cpp_ttype type)
{
    return type == CPP_CLOSE_PAREN || type == CPP_CLOSE_SQUARE || type == CPP_CLOSE_BRACE ||
           type == CPP_PRAGMA_EOL;
}

token_list::token_list(std::vector<token> all) : tokens(std::move(all)), partners(tokens.size())
{
    std::vector<int> open;

    by_location.reserve(tokens.size());
    for (int at = 0; at < size(); at++) {
        partners[at] = at;
        by_location.emplace(get_pure_location(tokens[at].location), at);
        if (opens_bracket(tokens[at].type)) {
            open.push_back(at);
        } else if (closes_bracket(tokens[at].type) && !open.empty()) {
            std::swap(partners[at], partners[open.back()]);
            open.pop_back();
        }
    }
    by_location.erase(UNKNOWN_LOCATION);
}

int token_list::size() const
{
    return static_cast<int>(tokens.size());
}

const std::vector<token> &token_list::all() const
{
    return tokens;
}

const token &token_list::operator[](int at) const
{
    static const token outside = {CPP_EOF, UNKNOWN_LOCATION, nullptr};

    return at >= 0 && at < size() ? tokens[at] : outside;
}

bool token_list::is(int at, cpp_ttype type) const
{
    return (*this)[at].type == type;
}

bool token_list::is(int at, const char *word) const
{
    return is(at, CPP_NAME) && tokens[at].text[0] == word[0] && strcmp(tokens[at].text, word) == 0;
}

bool token_list::is_any(int at, std::initializer_list<const char *> words) const
{
    return std::any_of(words.begin(), words.end(), [&](const char *word) { return is(at, word); });
}

int token_list::partner(int at) const
{
    return at >= 0 && at < size() ? partners[at] : at;
}

bool token_list::is_balanced() const
{
    for (int at = 0; at < size(); at++)
        if (opens_bracket(tokens[at].type) && !is(partner(at), static_cast<cpp_ttype>(tokens[at].type + 1)))
            return false;
    return true;
}

int token_list::after(int at) const
{
    return std::max(at, partner(at)) + 1;
}

int token_list::seek(range within, cpp_ttype type) const
{
    for (int at = within.begin; at < within.end; at = after(at))
        if (is(at, type))
            return at;
    return within.end;
}

bool token_list::mentions(range within, const char *word) const
{
    for (int at = within.begin; at < within.end; at++)
        if (is(at, word))
            return true;
    return false;
}

range token_list::unwrapped(range whole) const
{
    while (is(whole.begin, CPP_OPEN_PAREN) && partner(whole.begin) == whole.end - 1 &&
           whole.end - whole.begin > 2 && !is(whole.begin + 1, CPP_OPEN_BRACE))
        whole = {whole.begin + 1, whole.end - 1};
    return whole;
}

int token_list::at_location(location_t location) const
{
    auto found = by_location.find(get_pure_location(location));

    return found == by_location.end() ? none : found->second;
}

} // namespace pp
