/* Copies the tokens of what the C++ parser has just read. */
#include "gcc-plugin/internals/parser_internals.h"
#include "gcc-plugin/sites/walk/source.h"

namespace pp
{
namespace
{

/* By the location of the function's name, which its instantiations share. */
std::unordered_map<location_t, std::shared_ptr<const source>> templates;

bool is_name_of(const cxx_token *at, tree declaration)
{
    return !at->purged &&
           get_pure_location(at->location) == get_pure_location(DECL_SOURCE_LOCATION(declaration));
}

/* A member may be declared below the constructor that is being parsed. */
const cxx_token *nearest_name(cxx_tokens file, tree declaration)
{
    for (const cxx_token *up = file.next, *down = file.next; up > file.begin || down < file.end;) {
        if (up > file.begin && is_name_of(--up, declaration))
            return up;
        if (down < file.end && is_name_of(down++, declaration))
            return down - 1;
    }
    return nullptr;
}

/* Steps backwards through the tokens that are not purged, and stops at the first. */
class cursor
{
public:
    explicit cursor(cxx_tokens file) : at(file.next), begin(file.begin) {}

    bool step()
    {
        while (at > begin)
            if (!(--at)->purged)
                return true;
        return false;
    }

    /* Steps to a token, or over a whole bracket to its opening one. */
    bool leap()
    {
        int depth = 0;

        while (step()) {
            depth += closes_bracket(type()) - opens_bracket(type());
            if (depth <= 0)
                return depth == 0;
        }
        return false;
    }

    cpp_ttype type() const
    {
        return static_cast<cpp_ttype>(at->type);
    }

    const cxx_token *at;

private:
    const cxx_token *begin;
};

std::shared_ptr<const source> copy(const cxx_token *begin, const cxx_token *end)
{
    std::vector<token> tokens;

    for (const cxx_token *at = begin; at < end; at++) {
        auto type = static_cast<cpp_ttype>(at->type);
        if (at->purged)
            continue;
        if (type == CPP_NAME || type == CPP_KEYWORD)
            tokens.push_back({CPP_NAME, at->location, at->value ? IDENTIFIER_POINTER(at->value) : ""});
        else
            tokens.push_back({type, at->location, nullptr});
    }
    return std::make_shared<source>(std::move(tokens));
}

/* From the brace of a function's last handler, goes to that of its body. */
void leap_over_handlers(cursor &position)
{
    for (cursor probe = position; probe.leap() && probe.type() == CPP_OPEN_PAREN && probe.step() &&
                                  probe.at->keyword == RID_CATCH && probe.leap();)
        position = probe;
}

/* From the brace of a constructor's body, goes to the colon before its initialisers, if any. */
void leap_over_initialisers(cursor &position, tree constructor)
{
    for (cursor probe = position; probe.leap() && !is_name_of(probe.at, constructor);) {
        if (probe.type() == CPP_COLON)
            position = probe;
        if (probe.type() == CPP_COLON || probe.type() == CPP_SEMICOLON)
            return;
    }
}

} // namespace

std::shared_ptr<const source> cxx_body_source(tree function, bool is_template)
{
    location_t name = get_pure_location(DECL_SOURCE_LOCATION(function));
    if (current_instantiation()) {
        auto found = templates.find(name);
        return found == templates.end() ? nullptr : found->second;
    }

    cxx_tokens file = cxx_file_tokens();
    cursor position(file);
    if (!position.leap() || position.type() != CPP_OPEN_BRACE)
        return nullptr;
    leap_over_handlers(position);
    if (DECL_CONSTRUCTOR_P(function))
        leap_over_initialisers(position, function);

    std::shared_ptr<const source> body = copy(position.at, file.next);
    if (is_template)
        templates[name] = body;
    return body;
}

std::shared_ptr<const source> cxx_declarator_source(tree variable_or_field)
{
    cxx_tokens file = cxx_file_tokens();
    const cxx_token *name =
        current_instantiation() && VAR_P(variable_or_field) ? nullptr : nearest_name(file, variable_or_field);
    if (!name)
        return nullptr;

    const cxx_token *end = name;
    for (int depth = 0; end < file.end && (depth > 0 || end->type != CPP_SEMICOLON); end++)
        if (!end->purged)
            depth += (end->type == CPP_OPEN_BRACE) - (end->type == CPP_CLOSE_BRACE);
    return copy(name, end);
}

} // namespace pp
